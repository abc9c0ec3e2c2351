; The module's flags turn probes on, and a function's attribute overrides their interval.
; RUN: %llc -O2 -enable-post-misched=0 < %s | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: by_module:
; CHECK:       sub sp, sp, #2, lsl #12
; CHECK-NEXT:  ldr xzr, [sp]
; CHECK-NEXT:  sub sp, sp, #2, lsl #12
; CHECK-NEXT:  ldr xzr, [sp]
define void @by_module() nounwind {
  %a = alloca [16384 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: by_attribute:
; CHECK:       sub sp, sp, #4, lsl #12
; CHECK-NEXT:  ldr xzr, [sp]
define void @by_attribute() nounwind "stack-probe-size"="16384" {
  %a = alloca [16384 x i8]
  call void @use(ptr %a)
  ret void
}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 4, !"probe-stack", !"inline-asm"}
!1 = !{i32 8, !"stack-probe-size", i32 8192}
