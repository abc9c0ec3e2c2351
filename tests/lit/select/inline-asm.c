// Inline assembly with register, flag and immediate operands, beside llc's build.
// RUN: %emit-ir -O0 %s -o %t.O0.ll && %compare --file %t.O0.ll
// RUN: %emit-ir -O2 %s -o %t.O2.ll && %compare --file %t.O2.ll

// An __int128 takes two registers, as with GCC. llc loses the upper half.
// RUN: %emit-ir -O2 -DUPPER %s -o - | %llc -filetype=obj -o %t.o && %link %t.o -o %t
// RUN: %run %t | FileCheck %s
// CHECK: upper half 123456789abcdef, lower 10000000005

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

  for (long other = a - 1; other <= a + 1; ++other) {
    _Bool isLess;
    long isSame, carries;
    __asm__("subs %3, %4, %5" : "=@cclt"(isLess), "=@cceq"(isSame), "=@cccs"(carries), "=r"(sum)
            : "r"(a), "r"(other));
    printf("flags %d %ld %ld %ld\n", isLess, isSame, carries, sum);
  }

  __asm__("add %0, %0, %1\n and %0, %0, %2\n add %0, %0, %3\n add %0, %0, %4\n orr %0, %0, %x5"
          : "+r"(sum) : "I"(4095), "L"(0xff00ff00ff00ff00), "rI"(7L), "rI"(0x12345L), "rz"(0L));
  printf("immediates %lx\n", sum);

  static const long table[] = {11, 22, 33};
  __asm__("adrp %0, %1\n ldr %0, [%0, :lo12:%1]" : "=r"(sum) : "S"(&table[2]));
  printf("symbol %ld\n", sum);

  // Alternatives make clang pass the output by its address.
  typedef float Floats __attribute__((vector_size(16)));
  Floats lanes = {1, 2, 3, (float)b};
  __asm__("" : "+g,w"(lanes));
  __asm__("" : "+r,m"(sum) : : "memory");
  printf("indirect %a %a %ld\n", lanes[0], lanes[3], sum);

  float bits = 1.5f;
  __int128 pair = (__int128)a << 64 | 5;
  __asm__("add %w0, %w0, 1" : "+r"(bits), "+r"(pair));
  printf("reshaped %a %lx\n", bits, (long)pair);
#ifdef UPPER
  __asm__("orr %0, %0, 1 << 40" : "+r"(pair));
  printf("upper half %lx, lower %lx\n", (long)(pair >> 64), (long)pair);
#endif

  register long number __asm__("x8") = 64; // write
  register long result __asm__("x0") = 1;
  register const char *text __asm__("x1") = "named registers\n";
  register int length __asm__("x2") = 16;
  __asm__ volatile("mov %w2, %w2\n svc 0" : "+r"(result) : "r"(text), "r"(length), "r"(number) : "memory");
  long written = result;
  printf("wrote %ld\n", written);
}
