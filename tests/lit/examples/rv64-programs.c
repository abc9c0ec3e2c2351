// Calls to and from GCC's code, and frames of every kind, against GCC's build of the same file.
// DEFINE: %{compare} = %rv64-compare --file %s --link %S/Inputs/callers.c --link=-funwind-tables
// RUN: %{compare} --cflag=-DWIDE --cflag=-DDYNAMIC --link=-DWIDE --link=-DDYNAMIC --cflag=-gdwarf-4
// RUN: %{compare} --flag=-global-isel --cflag=-DDYNAMIC --link=-DDYNAMIC
// RUN: %{compare} --plugin %mixed-plugin --march=rv64im-mixed
#include <stdio.h>

#define APART __attribute__((noinline))

long call_many(long (*)(signed char, unsigned char, short, unsigned short, int, unsigned, long,
                        long, int, short, long));
long take_many(signed char, unsigned char, short, unsigned short, int, unsigned, long, long, int,
               short, long);
void show_wide(long, long, long, long, long, long, long, __int128, long, __int128);
void show_variadic(int, ...);
void fill(volatile char *, long);
int unwinds_to_main(void);

volatile long seed = -123456789012345;

APART long pass_on(signed char a, unsigned char b, short c, unsigned short d, int e, unsigned f,
                   long g, long h, int i, short j, long k) {
  return take_many(a - 127, b + 100, c * 200, d + 9000, e, f, k, h, i, j, g) + 1;
}

APART long far_objects(void) {
  volatile char before[5000], huge[300000], after[5000];
  fill(before, 5000), fill(huge, 300000), fill(after, 5000);
  return before[4999] + 3 * huge[250001] + 5 * after[4321];
}

// More values than registers, some of them live across a call, in a frame with far spill slots.
#define EIGHT(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7)
#define ALL(f) EIGHT(f, 1) EIGHT(f, 2) EIGHT(f, 3) EIGHT(f, 4) EIGHT(f, 5)
#define LOAD(n) const unsigned long v##n = seed + n;
#define MIX(n) sum = sum * 31 + v##n;
APART long spills(void) {
  volatile char padding[4000];
  fill(padding, 4000);
  ALL(LOAD)
  unsigned long sum = padding[3999];
  padding[3001] = sum;
  ALL(MIX)
  fill(padding, 3000);
  ALL(MIX)
  return sum + padding[3001];
}

APART long choose(int key, long value) {
  switch (key) {
  case 0: return value + seed;
  case 1: return value * seed;
  case 2: return value / 7;
  case 3: return (unsigned long)value % seed;
  case 4: return (int)value >> 3;
  case 6: return value < seed ? value : ~value;
  default: return key;
  }
}

// Clang makes one integer of 72 bits of these.
struct __attribute__((packed)) {
  long low : 29, middle : 31, high : 12;
} volatile fields = {-1, 2, -3};

APART long bit_fields(void) {
  fields.middle = seed;
  fields.high += 700;
  return fields.low + 3 * (long)fields.middle + 5 * fields.high;
}

#ifdef DYNAMIC
APART long realigned(void) {
  volatile char block[64] __attribute__((aligned(8192)));
  fill(block, 64);
  volatile long address = (long)block;
  return address % 8192 + block[63] + 1000 * unwinds_to_main();
}

APART long dynamic(long count) {
  volatile char fixed[64] __attribute__((aligned(64))), varying[count];
  fill(fixed, 64), fill(varying, count);
  return take_many(1, 2, 3, 4, 5, 6, 7, 8, fixed[9], varying[count - 1], unwinds_to_main());
}
#endif

int main(void) {
  printf("%ld %ld %ld\n", call_many(pass_on), far_objects(), spills());
  printf("%ld\n", bit_fields());
  for (int key = -1; key < 8; ++key)
    printf("%ld\n", choose(key, seed * key + 99));
#ifdef DYNAMIC
  printf("%ld %ld\n", realigned(), dynamic(seed & 0xfff));
#endif
#ifdef WIDE
  const __int128 wide = (__int128)seed * seed;
  show_wide(1, 2, 3, 4, 5, 6, 7, wide, 8, wide / 1000003);
  show_variadic(3, wide, 1L, wide << (seed & 15), 2L, -wide, 3L);
#endif
}
