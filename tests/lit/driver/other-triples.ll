; A triple that Tessel has no target for is compiled exactly as llc compiles it, with a warning.

; DEFINE: %{triple} =
; DEFINE: %{check} = tessel-llc -O0 -mtriple=%{triple} %s -o %t.s 2>&1 | FileCheck %s \
; DEFINE:   && llc -O0 -mtriple=%{triple} %s -o - | diff - %t.s

; REDEFINE: %{triple} = riscv64-linux-gnu
; RUN: %{check}
; REDEFINE: %{triple} = powerpc64le-linux-gnu
; RUN: %{check}
; REDEFINE: %{triple} = aarch64_be-linux-gnu
; RUN: %{check}
; REDEFINE: %{triple} = aarch64-linux-gnu_ilp32
; RUN: %{check}
; REDEFINE: %{triple} = arm64e-apple-macosx
; RUN: %{check}
; REDEFINE: %{triple} = arm64_32-apple-watchos
; RUN: %{check}
; REDEFINE: %{triple} = aarch64-pc-windows-msvc
; RUN: %{check}

; CHECK: warning: Tessel cannot compile function 'twice': there is no target for '{{.+}}'; falling back to LLVM

define i32 @twice(i32 %a) {
  %sum = add i32 %a, %a
  ret i32 %sum
}
