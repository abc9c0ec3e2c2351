; A static link with an unmarked C library turns BTI off, so the instructions are checked instead.

; RUN: %llc -O0 %s -o - | FileCheck %s
; RUN: %llc -O2 %s -o - | FileCheck %s

declare i32 @setjmp(ptr) returns_twice

; CHECK-LABEL: jump:
; CHECK:       {{bti c|hint #34}}
; CHECK:       br x{{16|17}}
define void @jump(ptr %to) "branch-target-enforcement" {
  musttail call void %to(ptr null)
  ret void
}

; CHECK-LABEL: twice:
; CHECK:       bl setjmp
; CHECK-NEXT:  {{bti j|hint #36}}
define i32 @twice(ptr %buffer) "branch-target-enforcement" {
  %result = call i32 @setjmp(ptr %buffer)
  ret i32 %result
}

; CHECK-LABEL: unguarded:
; CHECK-NOT:   {{bti|hint}}
; CHECK:       ret
define i32 @unguarded(ptr %buffer) {
  %result = call i32 @setjmp(ptr %buffer)
  ret i32 %result
}
