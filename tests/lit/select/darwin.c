// Darwin's symbols, thread-local variables, variadic calls, stack guard and frames. None of this
// runs; run/crossing-darwin.test runs the calling convention.

// DEFINE: %{ir} = clang --target=arm64-apple-macos13 -fno-math-errno -S -emit-llvm %s -o -
// DEFINE: %{llc} = tessel-llc --fallback=error -verify-machineinstrs
// RUN: %{ir} -O2 | %{llc} -aarch64-enable-collect-loh=0 | FileCheck %s
// RUN: %{ir} -O2 | %{llc} -filetype=obj | llvm-objdump --unwind-info - \
// RUN:   | FileCheck %s --check-prefix=COMPACT
// RUN: %{ir} -O0 -g | %{llc} -O0 -filetype=obj -o %t.o
// RUN: %{ir} -Os --target=arm64-apple-ios16 -fasynchronous-unwind-tables | %{llc} -filetype=obj -o %t.ios.o
// RUN: ld64.lld -arch arm64 -platform_version macos 13 13 -dylib -undefined dynamic_lookup %t.o -o %t

// The pointer-authentication ABI is left to LLVM.
// RUN: %{ir} --target=arm64e-apple-macos13 | not %{llc} 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: there is no target for 'arm64e

#include <stdarg.h>

void use(void *);
int format(const char *, ...);
extern int elsewhere;
__thread int perThread;
int here;
__attribute__((weak)) int replaceable;

// CHECK-LABEL: _symbols:
// CHECK-DAG:   _elsewhere@GOTPAGEOFF]
// CHECK-DAG:   _here@PAGEOFF]
// CHECK-DAG:   _replaceable@GOTPAGEOFF]
// COMPACT: start: {{.*}}ltmp0
// COMPACT: compact encoding: 0x02000000
int symbols(void) { return elsewhere + here + replaceable; }

// The routine preserves nearly every register, so that nothing else is saved.
// CHECK-LABEL: _threadLocal:
// CHECK-NOT:   x19
// CHECK:       ldr [[DESCRIPTOR:x[0-9]+]], [{{x[0-9]+}}, _perThread@TLVPPAGEOFF]
// CHECK:       ldr [[ROUTINE:x[0-9]+]], [[[DESCRIPTOR]]]
// CHECK:       blr [[ROUTINE]]
// CHECK:       ldr {{w[0-9]+}}, [x0]
// COMPACT: _threadLocal
// COMPACT: compact encoding: 0x04000000
int threadLocal(int a, int b) { return perThread * a + b; }

// CHECK-LABEL: _unnamed:
// CHECK-DAG:   str d0, [sp, #8]
// CHECK-DAG:   str x1, [sp{{(, #-16)?}}]
// CHECK:       bl _format
int unnamed(const char *text, long whole, double real) { return 1 + format(text, whole, real); }

// CHECK-LABEL: _list:
// CHECK-NOT:   q0
// CHECK:       add {{x[0-9]+}}, x29, #16
// CHECK:       bl _use
int list(int named, ...) {
  va_list first, second;
  va_start(first, named);
  va_copy(second, first);
  use(&second);
  return va_arg(first, int);
}

// CHECK-LABEL: _guarded:
// CHECK:       ___stack_chk_guard@GOTPAGEOFF
// CHECK:       bl _use
// CHECK:       ___stack_chk_guard@GOTPAGEOFF
// CHECK:       bl ___stack_chk_fail
// COMPACT: _guarded
// COMPACT: compact encoding: 0x04000000
void guarded(long n) {
  char dynamic[n];
  use(dynamic);
}

// CHECK-LABEL: _saves:
// CHECK:       stp d9, d8, [sp, #-48]!
// CHECK-NEXT:  stp x22, x21, [sp, #16]
// CHECK-NEXT:  stp x29, x30, [sp, #32]
// CHECK-NEXT:  add x29, sp, #32
// CHECK-NEXT:  .cfi_def_cfa w29, 16
// CHECK-NEXT:  .cfi_offset w30, -8
// COMPACT: _saves
// COMPACT: compact encoding: 0x04000102
void saves(void) {
  use(0);
  __asm__ volatile("" : : : "x22", "d8");
}

// COMPACT: _frameless
// COMPACT: compact encoding: 0x02005001
__attribute__((no_stack_protector)) void frameless(void) {
  volatile long array[8];
  __asm__ volatile("" : : "r"(array) : "x19");
}

// CHECK-LABEL: _routines:
// CHECK-DAG:   bl ___exp10
// CHECK-DAG:   bl _sin{{$}}
// CHECK-DAG:   bl _cos
double routines(double x) {
  double sine, cosine;
  __builtin_sincos(x, &sine, &cosine);
  return __builtin_exp10(x) + sine * cosine;
}

// CHECK-LABEL: _table:
// CHECK:       LJTI{{[0-9_]+}}@PAGEOFF
int table(int x) {
  switch (x) {
  case 0: use(&here); break;
  case 1: return format("1");
  case 2: return elsewhere;
  case 3: return here * 3;
  case 4: return symbols() - 1;
  case 5: return replaceable;
  }
  return 0;
}
