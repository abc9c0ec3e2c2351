# llc moves a bfloat through a float, and GCC 12's library cannot narrow it again.
.globl __truncsfbf2
__truncsfbf2:
  psrld $16, %xmm0
  ret
