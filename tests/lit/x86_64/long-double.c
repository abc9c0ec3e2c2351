// The x87 unit: arithmetic, comparisons, conversions, classes and calls, with its stack kept level.

// RUN: %against-clang -x c %s -O0
// RUN: %against-clang -x c %s -O2
// RUN: %against-clang -x c %s -O2 -march=x86-64-v3 -fno-math-errno

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#define APART __attribute__((noinline))

static volatile long double values[] = {0,        -0.0L,     1,        -2.5L,    0.1L,    3e9L,
                                        0x1p63L,  0x1p-16400L, LDBL_MAX, INFINITY, -INFINITY, NAN,
                                        0x1.fffffffffffffffep63L};
static volatile unsigned long numbers[] = {0, 1, 0x80000001, -1UL, 0x8000008000000001, -129UL};

static void show(long double x) { printf(isnan(x) ? " nan" : " %La", x); }

APART long double sum(int count, ...) {
  va_list list;
  va_start(list, count);
  long double total = 0;
  while (count-- > 0)
    total += va_arg(list, long double) * va_arg(list, double);
  va_end(list);
  return total;
}

APART long double complex turned(long double complex z) {
  return __builtin_complex(-cimagl(z), creall(z));
}
APART long double noisy(void) { return values[2]; }
APART void dropsResult(void) { noisy(); }

static void one(long double x) {
  show(-x), show(fabsl(x)), show(sqrtl(fabsl(x))), show(floorl(x)), show((float)x), show((double)x);
  show((_Float16)x), show((__float128)x), show(cimagl(turned(x)));
  printf(" %d %d %d %d %d %d", fpclassify(x), !!isfinite(x), !!isinf(x), !!isnormal(x),
         !!signbit(x), __builtin_isfpclass(x, 0x90));
  if (x >= 0 && x < 0x1p64L)
    printf(" %lu %lu", (unsigned long)x, (unsigned long)(__int128)x);
  if (x >= 0 && x < 0x1p32L)
    printf(" %u", (unsigned)x);
  if (fabsl(x) < 100)
    printf(" %d %d %ld %ld", (signed char)x, (int)x, (long)x, lrintl(x));
  putchar('\n');
}

static void two(long double x, long double y) {
  show(x + y), show(x - y), show(x * y), show(x / y), show(copysignl(x, y)), show(x < y ? x : y);
  show(sum(2, x, 2.0, y, 0.5));
  printf(" %d%d%d%d%d%d%d%d\n", x == y, x != y, x < y, x <= y, x > y, x >= y, isunordered(x, y),
         islessgreater(x, y));
}

int main(void) {
  for (int round = 0; round < 9; ++round)
    dropsResult();
  for (unsigned i = 0; i < sizeof values / sizeof *values; ++i) {
    one(values[i]);
    for (unsigned j = 0; j < sizeof values / sizeof *values; ++j)
      two(values[i], values[j]);
  }
  for (unsigned i = 0; i < sizeof numbers / sizeof *numbers; ++i) {
    const unsigned long n = numbers[i];
    show(n), show((long)n), show((unsigned)n), show((int)n), show((short)n), show((unsigned char)n);
    show((float)n), show((double)n), show((__int128)n << 40);
  }
}
