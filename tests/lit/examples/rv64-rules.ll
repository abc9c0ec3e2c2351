; Both selectors follow the same rules, and the GlobalISel one folds only what may be folded.
; RUN: %rv64-llc -O2 %s -o - | FileCheck %s
; RUN: %rv64-llc -O2 -global-isel %s -o - | FileCheck %s

; CHECK-LABEL: field:
; CHECK:      ld a0, 24(a0)
; CHECK-NEXT: addi a0, a0, 5
; CHECK-NEXT: ret
define i64 @field(ptr %p) nounwind {
  %address = getelementptr i8, ptr %p, i64 24
  %value = load i64, ptr %address
  %sum = add i64 5, %value
  ret i64 %sum
}

; CHECK-LABEL: store_to_frame:
; CHECK:      addi sp, sp, -16
; CHECK-NEXT: sd zero, 0(sp)
; CHECK-NEXT: addi sp, sp, 16
define void @store_to_frame() nounwind {
  %slot = alloca i64
  store volatile i64 0, ptr %slot
  ret void
}

; CHECK-LABEL: constant_on_the_left:
; CHECK:      slti a0, a0, 9
; CHECK-NEXT: {{(andi a0, a0, 1[[:space:]]+)?}}ret
define i64 @constant_on_the_left(i64 %a) nounwind {
  %less = icmp sgt i64 9, %a
  %result = zext i1 %less to i64
  ret i64 %result
}

@near = dso_local global i64 0
@far = external global i64

; CHECK-LABEL: symbols:
; CHECK-DAG: lla {{.*}}, near
; CHECK-DAG: {{[[:space:]]}}la {{.*}}, far
define void @symbols() nounwind {
  store ptr @far, ptr @near
  ret void
}

; RUN: %rv64-llc -O2 -tessel-explain -tessel-print-frame -tessel-only=store_to_frame %s -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --check-prefix=TOOLS
; TOOLS: rules.td:{{.*}} (store i64:$v, base:$a) => (SD $v, $a, 0)
; TOOLS: slot
