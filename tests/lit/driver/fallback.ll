; A refused function goes to LLVM with a warning. It calls, and is called by, Tessel's functions.

; DEFINE: %{level} =
; DEFINE: %{check} = tessel-llc -mtriple=aarch64-linux-gnu -verify-machineinstrs %{level} \
; DEFINE:   -filetype=obj %s -o %t.o 2>&1 | FileCheck %s --implicit-check-not=warning \
; DEFINE:   && %link %t.o -o %t && %run %t | FileCheck %s --check-prefix=OUTPUT

; REDEFINE: %{level} = -O0
; RUN: %{check}
; REDEFINE: %{level} = -O2
; RUN: %{check}

; CHECK:      warning: Tessel cannot compile function 'refused': {{.+}}; falling back to LLVM
; CHECK-NEXT: <vscale x 2 x i64>
; OUTPUT:     42

; RUN: tessel-llc -mtriple=aarch64-linux-gnu -stop-after=finalize-isel %s -o - \
; RUN:   | FileCheck %s --check-prefix=MIR
; MIR-LABEL: name: twice
; MIR:       selected: true
; MIR-LABEL: name: refused
; MIR:       selected: false
; MIR-LABEL: name: main
; MIR:       selected: true

@format = constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define i64 @twice(i64 %value) {
  %sum = add i64 %value, %value
  ret i64 %sum
}

define i64 @refused(i64 %value) "target-features"="+sve" {
  %lanes = insertelement <vscale x 2 x i64> zeroinitializer, i64 %value, i64 1
  %sum = call i64 @llvm.vector.reduce.add(<vscale x 2 x i64> %lanes)
  %doubled = call i64 @twice(i64 %sum)
  %result = add i64 %doubled, %value
  ret i64 %result
}

define i32 @main() {
  %result = call i64 @refused(i64 14)
  call i32 (ptr, ...) @printf(ptr @format, i64 %result)
  ret i32 0
}
