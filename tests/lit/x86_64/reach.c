// Symbols, tables, constants and threads' variables under each code model and relocation model.

// DEFINE: %{flags} =
// DEFINE: %{options} =
// DEFINE: %{build} = %emit-ir -O2 %{flags} %s -o - | %llc %{options} -o %t.s \
// DEFINE:   && %clang -c %t.s -o %t.o
// DEFINE: %{run} = %{build} && %link %t.o -o %t && %run %t | FileCheck %s

// REDEFINE: %{flags} = -fno-pic
// RUN: %{run} && FileCheck %s --check-prefix=STATIC < %t.s
// REDEFINE: %{flags} = -fno-pic -mcmodel=medium -mlarge-data-threshold=100
// RUN: %{run} && FileCheck %s --check-prefix=MEDIUM < %t.s
// REDEFINE: %{flags} = -fno-pic -mcmodel=large
// RUN: %{run} && FileCheck %s --check-prefix=LARGE --implicit-check-not='(%%rip)' < %t.s
// REDEFINE: %{flags} = -fno-pic -mcmodel=kernel
// RUN: %{run}
// REDEFINE: %{options} = -relocation-model=pic
// REDEFINE: %{flags} = -fPIC -ftls-model=initial-exec -fno-plt
// RUN: %{run} && FileCheck %s --check-prefix=GOT < %t.s
// REDEFINE: %{flags} = -fPIC
// RUN: %{build} && %gcc -shared %t.o -o %t.so && %gcc %t.so -o %t && %run %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=SHARED < %t.s

// RUN: %emit-ir -O2 -mcmodel=large %s -o - | not %llc %{options} 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REFUSED
// REFUSED: position-independent code in the large code model is not supported

// STATIC-DAG: jmpq *.LJTI{{.*}}(,%{{.*}},8)
// STATIC-DAG: own@TPOFF
// MEDIUM-DAG: movabsq $table
// MEDIUM-DAG: counter(%rip)
// LARGE:      movabsq $printf
// GOT-DAG:    own@GOTTPOFF(%rip)
// GOT-DAG:    callq *printf@GOTPCREL(%rip)
// SHARED-DAG: counter@GOTPCREL(%rip)
// SHARED-DAG: __tls_get_addr

#include <stdio.h>

int counter = 3, table[100] = {[3] = 30, [99] = 99};
_Thread_local int own = 5;
extern int missing __attribute__((weak));

// A leaf, whose only call is the one that finds the variable.
__attribute__((noinline)) int bump(int by) { return own += by; }

__attribute__((noinline)) double pick(int which, double x) {
  switch (which) {
  case 0: return -x;
  case 1: return x * 1.25;
  case 2: return table[99];
  case 3: return table[counter] + x;
  case 4: return bump(counter);
  case 5: return &missing == NULL;
  default: return 0;
  }
}

// CHECK: -2 2.5 99 32 8 1 0
int main(void) {
  for (volatile int which = 0; which < 7; ++which)
    printf("%g ", pick(which, 2));
}
