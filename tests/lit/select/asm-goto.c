// The outputs of `asm goto` are supported where it falls through. At a label they fall back.
// RUN: %emit-ir -O2 %s -o %t.ll
// RUN: %compare --file %t.ll
// RUN: %emit-ir -O2 -DAT_LABEL=a %s -o - | %exits-1 %llc -o %t.s 2>&1 | FileCheck %s
// CHECK: cannot compile function 'difference': llvm.callbr.landingpad

#include "Inputs/edges.h"

#ifndef AT_LABEL
#define AT_LABEL 3
#endif

__attribute__((noinline)) u64 difference(u64 a, u64 b) {
  __asm__ goto("subs %0, %0, %1\n b.lo %l[below]" : "+r"(a) : "r"(b) : "cc" : below);
  return a && b > 2 ? a : 9;
below:
  return AT_LABEL;
}

__attribute__((noinline)) u64 several(u64 a, u64 b) {
  u64 total = 0;
  for (u64 i = 0; i < (b & 7); ++i) {
    u32 low;
    register u64 named __asm__("x5");
    __asm__ goto("add %w0, %w2, #1\n lsr %1, %2, #1\n tbz %2, #0, %l[next]"
                 : "=&r"(low), "=&r"(named) : "r"(a + i) : : next);
    total += low ^ named;
  next:
    total *= 3;
  }
  return total;
}

ONE(u64, difference(a, b)) ONE(u64, several(a, b))
