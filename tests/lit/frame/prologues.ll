; The code and the unwind rules of each kind of frame.
; RUN: %llc -O2 -enable-post-misched=0 < %s | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: none:
; CHECK-NOT:   sp
; CHECK:       ret
define void @none() uwtable "frame-pointer"="non-leaf" {
  ret void
}

; CHECK-LABEL: always_frame_pointer:
; CHECK:       stp x29, x30, [sp, #-16]!
; CHECK-NEXT:  mov x29, sp
; CHECK-NEXT:  ldp x29, x30, [sp], #16
; CHECK-NEXT:  ret
define void @always_frame_pointer() nounwind "frame-pointer"="all" {
  ret void
}

; CHECK-LABEL: reserved_frame_pointer:
; CHECK:       str x30, [sp, #-16]!
; CHECK-NOT:   x29
; CHECK:       ret
define void @reserved_frame_pointer() nounwind "frame-pointer"="reserved" {
  call void @use(ptr null)
  ret void
}

; CHECK-LABEL: small:
; CHECK:       stp x29, x30, [sp, #-48]!
; CHECK-NEXT:  .cfi_def_cfa_offset 48
; CHECK-NEXT:  .cfi_offset w29, -48
; CHECK-NEXT:  .cfi_offset w30, -40
; CHECK-NEXT:  mov x29, sp
; CHECK-NEXT:  add x0, sp, #16
; CHECK-NEXT:  bl use
; CHECK-NEXT:  ldp x29, x30, [sp], #48
; CHECK-NEXT:  .cfi_def_cfa_offset 0
; CHECK-NEXT:  .cfi_restore w29
; CHECK-NEXT:  .cfi_restore w30
; CHECK-NEXT:  ret
define void @small() uwtable "frame-pointer"="non-leaf-no-reserve" {
  %a = alloca [32 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: synchronous:
; CHECK:       str x30, [sp, #-16]!
; CHECK-NEXT:  .cfi_def_cfa_offset 16
; CHECK-NEXT:  .cfi_offset w30, -16
; CHECK-NEXT:  sub sp, sp, #1, lsl #12
; CHECK-NEXT:  .cfi_def_cfa_offset 4112
; CHECK-NEXT:  sub sp, sp, #912
; CHECK-NEXT:  .cfi_def_cfa_offset 5024
; CHECK:       bl use
; CHECK-NOT:   .cfi
; CHECK:       ret
define void @synchronous() {
  %a = alloca [5000 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: pairs:
; CHECK:       stp x19, x22, [sp, #-48]!
; CHECK-NEXT:  str x28, [sp, #16]
; CHECK-NEXT:  stp d8, d15, [sp, #24]
; CHECK:       ldp d8, d15, [sp, #24]
; CHECK-NEXT:  ldr x28, [sp, #16]
; CHECK-NEXT:  ldp x19, x22, [sp], #48
define void @pairs() nounwind {
  call void asm sideeffect "", "~{x19},~{w22},~{x28},~{q8},~{s15}"()
  ret void
}

; CHECK-LABEL: realigned:
; CHECK:       mov x29, sp
; CHECK-NEXT:  .cfi_def_cfa w29, 16
; CHECK-NEXT:  sub x16, sp, #16
; CHECK-NEXT:  and sp, x16, #0xffffffffffffffc0
; CHECK:       mov sp, x29
; CHECK-NEXT:  .cfi_def_cfa wsp, 16
define void @realigned() uwtable {
  %a = alloca i8, align 64
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: aligned_by_attribute:
; CHECK:       and sp, x16, #0xffffffffffffff80
define void @aligned_by_attribute() alignstack(128) {
  call void @use(ptr null)
  ret void
}

; CHECK-LABEL: never_realigned:
; CHECK-NOT:   and
; CHECK:       ret
define void @never_realigned() "no-realign-stack" {
  %a = alloca i8, align 64
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: base_pointer:
; CHECK:       and sp, x16, #0xffffffffffffffe0
; CHECK-NEXT:  mov x19, sp
; CHECK:       //NO_APP
; CHECK-NEXT:  sub x19, x29, #16
; CHECK-NEXT:  and x19, x19, #0xffffffffffffffe0
; CHECK-NEXT:  add x0, x19, #0
define void @base_pointer(i64 %n) nounwind {
  %fixed = alloca i64, align 32
  %dynamic = alloca i8, i64 %n
  call void @use(ptr %dynamic)
  call void asm sideeffect "", "~{x19},~{memory}"()
  call void @use(ptr %fixed)
  ret void
}

; CHECK-LABEL: huge:
; CHECK:       mov x16, #-2147483648
; CHECK-NEXT:  add sp, sp, x16
; CHECK:       bl use
; CHECK-NEXT:  mov {{[wx]}}16, #{{-?}}2147483648
; CHECK-NEXT:  add sp, sp, x16
define void @huge() nounwind {
  %a = alloca [2147483648 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: shrink_wrapped:
; CHECK-NOT:   sp
; CHECK:       {{cbn?z|b\.}}
; CHECK:       str x30, [sp, #-16]!
define void @shrink_wrapped(ptr %p) uwtable {
  %null = icmp eq ptr %p, null
  br i1 %null, label %done, label %call
call:
  call void @use(ptr %p)
  br label %done
done:
  ret void
}

; CHECK-LABEL: tail_call:
; CHECK:       ldp x30, x19, [sp], #16
; CHECK-NEXT:  b use
define void @tail_call(ptr %p) nounwind {
  call void @use(ptr null)
  tail call void @use(ptr %p)
  ret void
}

; CHECK-LABEL: probed:
; CHECK:       .cfi_def_cfa w16, 1048592
; CHECK-NEXT:  [[LOOP:.LBB[0-9_]+]]:
; CHECK-NEXT:  sub sp, sp, #16, lsl #12
; CHECK-NEXT:  ldr xzr, [sp]
; CHECK-NEXT:  cmp sp, x16
; CHECK-NEXT:  b.ne [[LOOP]]
; CHECK:       .cfi_def_cfa wsp, 1048592
define void @probed() uwtable "probe-stack"="inline-asm" "stack-probe-size"="65536" {
  %a = alloca [1048576 x i8]
  call void @use(ptr %a)
  ret void
}

; CHECK-LABEL: unsigned_leaf:
; CHECK-NOT:   {{hint|paci}}
; CHECK:       ret
define void @unsigned_leaf() "sign-return-address"="non-leaf" {
  ret void
}

; CHECK-LABEL: signed_leaf:
; CHECK:       pacibsp
; CHECK-NEXT:  retab
define void @signed_leaf() nounwind "sign-return-address"="all" "sign-return-address-key"="b_key"
    "target-features"="+v8.3a" {
  ret void
}
