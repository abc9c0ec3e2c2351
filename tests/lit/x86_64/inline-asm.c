// Inline assembly with fixed registers, classes, memory, flags, labels and the x87 stack.

// RUN: %against-clang -x c %s -O0
// RUN: %against-clang -x c %s -O2 -mavx

#include <cpuid.h>
#include <emmintrin.h>
#include <stdio.h>

static volatile long double reals[] = {1.5L, -3, 8};
static volatile unsigned long words[] = {0xfedcba9876543210, 77};

static void integers(unsigned long x, unsigned long y) {
  unsigned long low, high;
  __asm__("mulq %3" : "=a"(low), "=d"(high) : "0"(x), "rm"(y) : "cc");
  __asm__("rolq %%cl, %0" : "+r"(x) : "c"((unsigned char)y));
  unsigned short halves = y;
  __asm__("xchgb %b0, %h0" : "+Q"(halves));
  __asm__("addq %1, %0\n shlq %2, %0" : "+r"(y) : "e"(-5L), "J"(3));
  printf("%lx %lx %lx %x %lx\n", low, high, x, halves, y);

  unsigned a, b, c, d;
  __cpuid(0, a, b, c, d);
  printf("%x %x %x\n", b, c, d);
}

static void memory(long step) {
  long cells[3] = {1, 2, 3}, old = step;
  __asm__ volatile("lock xaddq %1, %0" : "+m"(cells[1]), "+r"(old));
  char text[8], *to = text;
  const char *from = "strings";
  unsigned long count = sizeof text;
  __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(count) : : "memory");
  printf("%ld %ld %s\n", cells[1], old, text);
}

// No register is left for these addresses.
static int table[4] = {5, 6, 7, 8};
static void crowded(int x) {
  _Alignas(64) int cell = x;
  __asm__ volatile("movl %1, %%eax\n addl 4+%2, %%eax\n movl %%eax, %0"
                   : "=m"(table[3])
                   : "m"(cell), "o"(table)
                   : "rax", "rbx", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "r12",
                     "r13", "r14", "r15");
  printf("%d\n", table[3]);
}

static void fields(long *f) {
  __asm__ volatile("incq %0\n decq %7" : "+m"(f[0]), "+m"(f[1]), "+m"(f[2]), "+m"(f[3]),
                   "+m"(f[4]), "+m"(f[5]), "+m"(f[6]), "+m"(f[7]));
  printf("%ld %ld\n", f[0], f[7]);
}

static void flags(unsigned long x, unsigned long y) {
  _Bool carries, isZero;
  int isLess;
  __asm__("subq %4, %0" : "+r"(x), "=@ccc"(carries), "=@ccz"(isZero), "=@ccl"(isLess) : "r"(y));
  printf("%lx %d %d %d\n", x, carries, isZero, isLess);
  __asm__ goto("testq %0, %0\n js %l1" : : "r"(x) : "cc" : negative);
  puts("not negative");
negative:;
}

static void vectors(double x) {
  __m128i lanes = _mm_set1_epi32(x);
  __asm__("addsd %1, %0" : "+x"(x) : "x"(2.0));
  __asm__("paddd %0, %0" : "+x"(lanes));
  printf("%g %d\n", x, _mm_cvtsi128_si32(lanes));
}

// `kept` is live across each, so the stack has to be put in order round them.
static void x87(long double x, long double y, long double kept) {
  long double root, scaled, sine, cosine, total = x;
  double narrow;
  long whole;
  __asm__("fsqrt" : "=t"(root) : "0"(kept));
  __asm__("fscale" : "=t"(scaled) : "0"(x), "u"(y));
  __asm__("fsincos" : "=t"(cosine), "=u"(sine) : "0"(x));
  __asm__("fadd %1, %0" : "+&t"(total) : "f"(y));
  __asm__("fchs" : "=t"(narrow) : "0"((double)y));
  __asm__("fistpll %0" : "=m"(whole) : "t"(kept) : "st");
  __asm__("fyl2x" : "=t"(y) : "0"(kept), "u"(y) : "st(1)");
  printf("%Lg %Lg %Lg %Lg %Lg %g %ld %Lg %Lg\n", root, scaled, sine, cosine, total, narrow, whole,
         y, kept);
}

int main(void) {
  integers(words[0], words[1]);
  memory(words[1]);
  crowded(words[1]);
  fields((long[8]){0});
  flags(words[0], words[1]), flags(words[1], words[0]), flags(words[1], words[1]);
  vectors(reals[2]);
  for (int round = 0; round < 9; ++round)
    x87(reals[0], reals[1], reals[2] + round);
}
