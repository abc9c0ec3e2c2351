; LLVM's outliner takes only functions that are known to keep nothing below the stack pointer.
; RUN: %llc -O2 < %s | FileCheck %s

; CHECK-LABEL: first:
; CHECK:       OUTLINED_FUNCTION_0
; CHECK-LABEL: second:
; CHECK:       OUTLINED_FUNCTION_0

define void @first(ptr %p) minsize optsize nounwind {
  store volatile i32 1, ptr %p
  store volatile i32 2, ptr %p
  store volatile i32 3, ptr %p
  ret void
}

define void @second(ptr %p) minsize optsize nounwind {
  store volatile i32 1, ptr %p
  store volatile i32 2, ptr %p
  store volatile i32 3, ptr %p
  ret void
}
