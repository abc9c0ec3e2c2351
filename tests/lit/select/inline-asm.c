// Inline assembly with register operands, beside llc's build.
// RUN: %emit-ir -O0 %s -o %t.O0.ll && %compare --file %t.O0.ll
// RUN: %emit-ir -O2 %s -o %t.O2.ll && %compare --file %t.O2.ll
#include <stdio.h>

static volatile long seed = 0x123456789abcdef;

int main(void) {
  long a = seed, b = seed >> 7, sum, difference;
  __asm__("add %0, %2, %3\n sub %1, %2, %3" : "=&r"(sum), "=r"(difference) : "r"(a), "r"(b));
  printf("early clobber %lx %lx\n", sum, difference);

  signed char narrow = (signed char)a;
  __asm__("add %w0, %w0, %1" : "+r"(narrow) : "i"(100));
  printf("tied, narrow %d\n", narrow);

  double real = (double)b;
  __asm__("fadd %d0, %d0, %d1" : "+w"(real) : "w"(0.5f * real));
  printf("floating point %a\n", real);

  // Values that are live across the statement must keep out of what it destroys.
  __asm__ volatile("mov x8, xzr\n mov x9, xzr\n mov x19, xzr\n cmp x8, x9" ::: "x8", "x9", "x19", "cc");
  printf("clobbers %lx %lx\n", a, b);

  register long number __asm__("x8") = 64; // write
  register long result __asm__("x0") = 1;
  register const char *text __asm__("x1") = "named registers\n";
  register int length __asm__("x2") = 16;
  __asm__ volatile("mov %w2, %w2\n svc 0" : "+r"(result) : "r"(text), "r"(length), "r"(number) : "memory");
  long written = result;
  printf("wrote %ld\n", written);
}
