; LLVM would not finish this frame, so it is an error even where fallback is allowed, and even if
; something else is refused first.

; RUN: not tessel-llc -mtriple=aarch64-linux-gnu %s -o %t.s 2>&1 | FileCheck %s

; CHECK:      error: Tessel cannot compile function 'huge': a stack object is larger than 2^40 bytes{{$}}
; CHECK-NEXT: alloca
define void @huge(ptr %use) speculative_load_hardening {
  %object = alloca [1000000000000000 x i64]
  call void %use(ptr %object)
  ret void
}
