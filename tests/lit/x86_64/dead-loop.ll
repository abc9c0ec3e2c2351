; LLVM folds the first branch just before selection, and leaves the loop with no way in. Its phi is
; then its own only input, and the peephole pass would follow that copy for ever.

; RUN: timeout 20 %llc %s -o - | FileCheck %s
; CHECK-LABEL: dead_loop:
; CHECK:       xorps %xmm0, %xmm0
; CHECK-NEXT:  retq

define double @dead_loop(i3 %key) {
entry:
  br i1 true, label %exit, label %loop
loop:
  %old = phi {i32, i64} [ zeroinitializer, %entry ], [ %new, %loop ], [ %new, %loop ]
  %new = insertvalue {i32, i64} %old, i32 0, 0
  switch i3 %key, label %after [ i3 -2, label %loop
                                 i3 0, label %loop ]
after:
  %bits = extractvalue {i32, i64} %old, 1
  %number = bitcast i64 %bits to double
  ret double %number
exit:
  ret double 0.0
}
