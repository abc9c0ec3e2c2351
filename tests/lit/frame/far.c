// Objects beyond the reach of an offset: with every register live, between a comparison and its
// user, and in a frame of over 4 GiB, with and without probes.

// DEFINE: %{level} = 0
// DEFINE: %{flags} = -fomit-frame-pointer
// DEFINE: %{check} = %emit-ir -O%{level} %{flags} %s -o - | %llc -O%{level} -o %t.s 2> %t.warning \
// DEFINE:   && %link %t.s -o %t && %run -s 5000M %t | FileCheck %s

// RUN: %{check}
// REDEFINE: %{level} = 2
// RUN: %{check}
// RUN: FileCheck %s --check-prefix=CODE < %t.s
// RUN: FileCheck %s --check-prefix=WARNING < %t.warning
// REDEFINE: %{flags} = -fstack-clash-protection
// RUN: %{check}

#include <stdio.h>

volatile long inputs[32];
volatile long outputs[32];

__attribute__((noinline)) void keep(volatile void *first, volatile void *second) {
  outputs[31] = first != second;
}

#define TEN(F, t) F(t##0) F(t##1) F(t##2) F(t##3) F(t##4) F(t##5) F(t##6) F(t##7) F(t##8) F(t##9)
#define THIRTY(F) TEN(F, ) TEN(F, 1) TEN(F, 2)
#define LOAD(i) const long value##i = inputs[i];
#define STORE(i) outputs[i] = value##i;

// CODE-LABEL: underPressure:
// CODE:       str [[BORROWED:x[0-9]+]], [sp, #-16]!
// CODE-NEXT:  .cfi_def_cfa_offset
// CODE:       add [[BORROWED]], sp,
// CODE:       ldr [[BORROWED]], [sp], #16
// CODE-NEXT:  .cfi_def_cfa_offset
__attribute__((noinline)) long underPressure(long a, long b, long c, long d, long e, long f, long g,
                                             long h, long onStack) {
  volatile char filler[100000];
  filler[a] = 1;
  THIRTY(LOAD)
  *(volatile long *)&onStack += 1;
  THIRTY(STORE)
  long sum = 0;
  for (int i = 0; i < 30; ++i)
    sum += outputs[i];
  return sum + *(volatile long *)&onStack;
}

__attribute__((noinline)) long betweenFlags(long a, long b) {
  volatile long first[9000], second[9000];
  keep(first, second);
  first[0] = 10;
  second[0] = 20;
  return *(a < b ? first : second);
}

// WARNING: stack frame size ({{[0-9]+}}) exceeds limit (4294967295) in function 'huge'
__attribute__((noinline)) long huge(long a, long b, long c, long d, long e, long f, long g, long h,
                                    long onStack) {
  volatile char first[2200000000], second[2200000000];
  keep(first, second);
  first[0] = 1;
  second[0] = 2;
  first[sizeof first - 1] = 3;
  second[sizeof second - 1] = 4;
  return onStack + first[0] + 10 * second[0] + 100 * first[sizeof first - 1] +
         1000 * second[sizeof second - 1];
}

int main(void) {
  for (int i = 0; i < 30; ++i)
    inputs[i] = 1L << i;
  // CHECK: 7fffffff
  printf("%lx\n", underPressure(0, 0, 0, 0, 0, 0, 0, 0, (1 << 30) - 1));
  // CHECK-NEXT: 10 20
  printf("%ld %ld\n", betweenFlags(1, 2), betweenFlags(2, 1));
  // CHECK-NEXT: 54321
  printf("%ld\n", huge(0, 0, 0, 0, 0, 0, 0, 0, 50000));
}
