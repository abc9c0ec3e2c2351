// The plugin reports refusals as clang's own diagnostics.

// DEFINE: %{cc} = %clang -fpass-plugin=%build/src/tessel-plugin.so -O2 -c %s -o %t.o
// RUN: %{cc} 2>&1 | FileCheck %s --check-prefix=WARN --implicit-check-not=taken
// RUN: llvm-nm %t.o | FileCheck %s --check-prefix=BOTH
// RUN: rm %t.o && not %{cc} -mllvm -tessel-fallback=error 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not test -e %t.o
// RUN: %{cc} -g -gsplit-dwarf 2>&1 | FileCheck %s --check-prefix=SPLIT
// RUN: %{cc} --target=riscv64-linux-gnu -w && llvm-nm %t.o | FileCheck %s --check-prefix=BOTH

// WARN: warning: Tessel cannot compile function 'refused': {{.+}}; falling back to LLVM
// ERROR: error: Tessel cannot compile function 'refused'
// SPLIT: 'taken': the plugin cannot write split DWARF
// BOTH: T refused
// BOTH: T taken

int taken(int x) { return x + 1; }
__attribute__((speculative_load_hardening)) int refused(int *p) { return *p; }
