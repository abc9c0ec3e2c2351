; Copies and fills by FEAT_MOPS, which Debian's QEMU cannot run.
; RUN: %llc -mattr=+mops,+mte -O0 %s -o - | FileCheck %s
; RUN: %llc -mattr=+mops,+mte -filetype=obj %s -o - | llvm-objdump -d - | FileCheck %s

; The instructions change their operands, which are needed again.
; CHECK-LABEL: copies
; CHECK:       cpyfp [[[TO:x[0-9]+]]]!, [[[FROM:x[0-9]+]]]!, [[BYTES:x[0-9]+]]!
; CHECK-NEXT:  cpyfm [[[TO]]]!, [[[FROM]]]!, [[BYTES]]!
; CHECK-NEXT:  cpyfe
; CHECK:       cpyp [x0]!, [x1]!, x2!
; CHECK-NEXT:  cpym
; CHECK-NEXT:  cpye
define void @copies(ptr %to, ptr %from, i64 %bytes) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %to, ptr %from, i64 %bytes, i1 false)
  ret void
}

; CHECK-LABEL: fills
; CHECK:       setp [x0]!, x2!, x{{[0-9]+}}
; CHECK-NEXT:  setm
; CHECK-NEXT:  sete
define void @fills(ptr %to, i8 %byte, i64 %bytes) {
  call void @llvm.memset.p0.i64(ptr %to, i8 %byte, i64 %bytes, i1 false)
  ret void
}

; CHECK-LABEL: tags
; CHECK:       setgp [x0]!, x2!, x{{[0-9]+}}
define ptr @tags(ptr %to, i8 %byte, i64 %bytes) {
  %result = call ptr @llvm.aarch64.mops.memset.tag(ptr %to, i8 %byte, i64 %bytes)
  ret ptr %result
}

; CHECK-LABEL: short
; CHECK-NOT:   cpy
; CHECK:       ldr q0, [x1]
define void @short(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 16, i1 false)
  ret void
}
