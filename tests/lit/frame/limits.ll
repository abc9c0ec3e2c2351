; A frame past the function's own limit is a warning. One that cannot be built is an error.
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

; CHECK: error: {{.*}}impossible{{.*}}the stack frame exceeds 1099511627776 bytes
define void @impossible() {
  %a = alloca [600000000000 x i8]
  %b = alloca [600000000000 x i8]
  call void @use(ptr %a)
  call void @use(ptr %b)
  ret void
}

; CHECK: error: {{.*}}the frame needs X19 as its base pointer
define i64 @keeps_value_in_base_pointer(i64 %n) {
  %fixed = alloca i64, align 32
  %dynamic = alloca i8, i64 %n
  call void @use(ptr %fixed)
  call void @use(ptr %dynamic)
  %value = call i64 asm sideeffect "mov $0, 1", "={x19}"()
  ret i64 %value
}
