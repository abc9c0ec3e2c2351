// Hardening is honoured, or the function falls back.

// RUN: %emit-ir -O2 -fcf-protection -mharden-sls=all %s -o - | %llc \
// RUN:   | FileCheck %s --check-prefix=CET
// CET-LABEL: pick:
// CET:       endbr64
// CET:       notrack jmpq *
// CET-NEXT:  int3
// CET-LABEL: again:
// CET:       callq {{_?}}setjmp
// CET-NEXT:  endbr64

// DEFINE: %{flags} =
// DEFINE: %{refused} = %emit-ir -O2 %{flags} %s -o - | not %llc 2>&1 | FileCheck %s
// CHECK: [[WHY]]
// REDEFINE: %{flags} = -mretpoline
// RUN: %{refused} -DWHY=+retpoline-indirect-calls
// REDEFINE: %{flags} = -mlvi-hardening
// RUN: %{refused} -DWHY=+lvi-cfi
// REDEFINE: %{flags} = -mspeculative-load-hardening
// RUN: %{refused} -DWHY='is not supported'
// REDEFINE: %{flags} = -mfunction-return=thunk-extern
// RUN: %{refused} -DWHY=fn_ret_thunk_extern
// REDEFINE: %{flags} = -fzero-call-used-regs=all
// RUN: %{refused} -DWHY=zero-call-used-regs
// REDEFINE: %{flags} = -mstackrealign
// RUN: %{refused} -DWHY=stackrealign
// REDEFINE: %{flags} = -mstack-alignment=8
// RUN: %{refused} -DWHY='stack alignment other than 16'
// REDEFINE: %{flags} = -fcf-protection -DUNTRACKED
// RUN: %{refused} -DWHY=nocf_check
// REDEFINE: %{flags} = -DFRAME_POINTER
// RUN: %{refused} -DWHY='names a pointer of the frame'
// REDEFINE: %{flags} = -DSEGMENT
// RUN: %{refused} -DWHY='address space'

#include <setjmp.h>

int take(int);

int pick(int which, int x) {
  switch (which) {
  case 0: return take(x) + 1;
  case 1: return x * 3;
  case 2: return x / 7;
  case 3: return x ^ 5;
  case 4: return x << 2;
  default: return 0;
  }
}

int again(jmp_buf place) { return setjmp(place) + 1; }

#ifdef UNTRACKED
void untracked(void (*callee)(void) __attribute__((nocf_check))) { callee(); }
#elif defined FRAME_POINTER
void spoils(void) { __asm__ volatile("" : : : "rbp"); }
#elif defined SEGMENT
struct Block {
  long words[4];
};
void copies(struct Block *to, struct Block __seg_gs *from) { *to = *from; }
#endif
