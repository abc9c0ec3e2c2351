// The parts of C that the corpus and Csmith use little, under each relocation model.

// RUN: %emit-ir -O0 %s -o %t.O0.ll && %compare --file %t.O0.ll
// RUN: %emit-ir -O2 %s -o %t.O2.ll && %compare --file %t.O2.ll
// RUN: %stock-llc -filetype=obj %t.O0.ll -o %t.o && %link %t.o -lm -o %t && %run %t > %t.expected

// RUN: %emit-ir -O1 -fno-pic %s -o - | %llc -O1 -relocation-model=static -filetype=obj -o %t.o
// RUN: %link %t.o -lm -o %t && %run %t | diff %t.expected -

// RUN: %emit-ir -O3 -fPIC -fomit-frame-pointer %s -o - \
// RUN:   | %llc -O3 -relocation-model=pic -filetype=obj -o %t.o
// RUN: %gcc -shared %t.o -lm -o %t.so && %gcc %t.so -o %t
// RUN: %run -L /usr/aarch64-linux-gnu %t | diff %t.expected -

#include <alloca.h>
#include <complex.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define OPAQUE __attribute__((noinline))

volatile int seven = 7;
extern int missing __attribute__((weak));
static int table[5000] = {[4999] = 3};
int *const tableEnd = &table[4999];

OPAQUE long fill(volatile char *bytes, long size) {
  long sum = 0;
  for (long i = 0; i < size; i += 1 + size / 50)
    sum += bytes[i] = (char)(i * seven);
  return sum;
}

OPAQUE long variableArrays(int count) {
  _Alignas(128) char aligned[40];
  long sum = fill(aligned, sizeof aligned) + (uintptr_t)aligned % 128;
  for (int i = 1; i < count; ++i) {
    char varying[i * 33];
    sum += fill(varying, sizeof varying);
    printf("%d %d %d %d %d %d %d %d %ld\n", i, 2, 3, 4, 5, 6, 7, varying[0], sum);
  }
  return sum + fill(alloca(count), count) + aligned[39];
}

OPAQUE long farFrame(long a, long b, long c, long d, long e, long f, long g, long h, long last) {
  char before[70000];
  volatile long middle = a * b + c * d + e * f + g * h;
  char after[1 << 20];
  return fill(before, sizeof before) + fill(after, sizeof after) + middle + last + before[0];
}

static jmp_buf escape;

OPAQUE void descend(int depth) {
  if (depth == 0)
    longjmp(escape, seven);
  descend(depth - 1);
  puts("not reached");
}

OPAQUE int jumpBack(int kept) {
  volatile int changed = 1;
  if (setjmp(escape))
    return changed * 100 + kept;
  changed = 2;
  descend(5);
  return -1;
}

OPAQUE int interpret(const char *program) {
  static void *const handlers[] = {&&stop, &&increment, &&twice};
  int value = 0;
  goto *handlers[*program++];
increment:
  ++value;
  goto *handlers[*program++];
twice:
  value *= 2;
  goto *handlers[*program++];
stop:
  return value;
}

OPAQUE int classify(int letter) {
  switch (letter) {
  case 'a' ... 'f': return seven;
  case 'g': seven = 7; // fall through
  case 'h': return letter * seven;
  case 'i': return -seven;
  case 'k': return putchar('k');
  case 'm': return seven << 3;
  case -100000: return 1;
  default: return 0;
  }
}

OPAQUE double sumTwice(int count, ...) {
  va_list first, second;
  va_start(first, count);
  va_copy(second, first);
  vprintf("%d %g\n", first);
  double sum = 0;
  for (int i = 0; i < count; ++i) {
    sum += va_arg(second, int);
    sum += va_arg(second, double);
  }
  va_end(first);
  va_end(second);
  return sum;
}

struct __attribute__((packed)) Packed {
  char tag;
  long long wide : 43;
  unsigned narrow : 5;
  double real;
};

OPAQUE struct Packed repack(struct Packed value) {
  value.wide = value.wide * -seven;
  value.narrow += 29;
  value.real /= seven;
  return value;
}

OPAQUE void copyBytes(int count) {
  char text[64];
  memset(text, '.', sizeof text);
  memcpy(text + 1, "the quick brown fox jumps", 23);
  memmove(text + 3, text + 1, 15);
  memmove(text + 30, text, count);
  memset(text + 40, count + 'a', 11);
  printf("%.64s\n", text);
}

OPAQUE void arithmetic(int n) {
  const double complex z = (n + 2.0 * I) * (0.5 - n * I) / (1 + n * I);
  const long double third = n / 3.0L;
  const _BitInt(77) odd = (_BitInt(77))-n << 60;
  const unsigned __int128 wide = (unsigned __int128)0x123456789abcdef * -(uint64_t)n / 1000003;
  int product;
  const int overflowed = __builtin_mul_overflow(n, 0x20000000, &product);
  printf("%.6f %.6f %.25Lf %g\n", creal(z), cimag(z), third, (double)((_Float16)n / 3));
  printf("%ld %lx %lx\n", (long)(odd / 1000), (long)(wide >> 64), (long)wide);
  printf("%d %d %d %d %d %d\n", overflowed, product, __builtin_parity(n), __builtin_clrsb(n),
         __builtin_ffs(n * 8), __builtin_expect(n > 3, 0) != 0);
  printf("%d %d %d\n", fpclassify(third), !!signbit(-third), isinf(n / 0.0F));
  __builtin_prefetch(table + n);
}

int main(void) {
  printf("%ld\n", variableArrays(seven));
  printf("%ld\n", farFrame(1, 2, 3, 4, 5, 6, seven, 8, 9));
  printf("%d %d\n", jumpBack(seven), interpret("\1\2\2\1\2"));
  for (int letter = 'Z'; letter < 'p'; ++letter)
    printf("%d ", classify(letter));
  printf("%g\n", sumTwice(9, 1, .5, 2, .25, 3, 1., 4, 2., 5, 3., 6, 4., 7, 5., 8, 6., 9, 7.));
  const struct Packed packed = repack((struct Packed){'p', 123456789012, 9, 10.5});
  printf("%c %lld %u %g\n", packed.tag, (long long)packed.wide, packed.narrow, packed.real);
  copyBytes(seven);
  arithmetic(seven);
  table[seven] = 4;
  printf("%d %d %d\n", &missing == NULL, *tableEnd, tableEnd[seven - 4999]);
}
