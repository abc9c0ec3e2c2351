; A frame past the function's own limit is a warning. One past the target's is an error.
; RUN: rm -f %t.s
; RUN: not %llc %s -o %t.s 2>&1 | FileCheck %s
; RUN: not ls %t.s

declare void @use(ptr)

; CHECK: warning: {{.*}}stack frame size (208) exceeds limit (100) in function 'over'
define void @over() "warn-stack-size"="100" {
  %a = alloca [200 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK-NOT: under
define void @under() "warn-stack-size"="208" {
  %a = alloca [200 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK: error: {{.*}}impossible{{.*}}the stack frame exceeds 140737488355328 bytes
define void @impossible() {
  %a = alloca [1000000000000000 x i8]
  call void @use(ptr %a)
  ret void
}
