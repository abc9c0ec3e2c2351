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

static void *volatile kept;

__attribute__((noinline)) void keep(volatile void *first, volatile void *second) {
  kept = (void *)first;
  kept = (void *)second;
}

#define NINE(F, t) F(t##0) F(t##1) F(t##2) F(t##3) F(t##4) F(t##5) F(t##6) F(t##7) F(t##8)
#define EACH(F) NINE(F, ) F(9) NINE(F, 1)
#define DECLARE(i) register long x##i __asm__("x" #i);
#define SET(i) "mov x" #i ", " #i "\n"
#define ADD(i) "add %0, %0, x" #i "\n"
#define OUTPUT(i) "=r"(x##i),
#define INPUT(i) "r"(x##i),

// CODE-LABEL: underPressure:
// CODE:       str [[BORROWED:x[0-9]+]], [sp, #-16]!
// CODE-NEXT:  .cfi_def_cfa_offset
// CODE-NEXT:  add [[BORROWED]], sp,
// CODE-NEXT:  str x5, {{\[}}[[BORROWED]]
// CODE-NEXT:  ldr [[BORROWED]], [sp], #16
// CODE-NEXT:  .cfi_def_cfa_offset
__attribute__((noinline)) long underPressure(void) {
  volatile long first[9000], second[9000];
  keep(first, second);
  EACH(DECLARE)
  long sum;
  __asm__ volatile(EACH(SET) "mov %19, 0" : EACH(OUTPUT) "=r"(sum) : : "memory");
  second[0] = x5;
  __asm__ volatile(EACH(ADD) : "+r"(sum) : EACH(INPUT) "r"(sum) : "memory");
  return 1000 * *(volatile long *)kept + sum;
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
  // CHECK: 5171
  printf("%ld\n", underPressure());
  // CHECK-NEXT: 10 20
  printf("%ld %ld\n", betweenFlags(1, 2), betweenFlags(2, 1));
  // CHECK-NEXT: 54321
  printf("%ld\n", huge(0, 0, 0, 0, 0, 0, 0, 0, 50000));
}
