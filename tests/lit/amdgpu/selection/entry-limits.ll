; Kernels that are left to LLVM, and their nearest relatives that are not.

; RUN: split-file %s %t
; DEFINE: %{llc} = tessel-llc -mcpu=gfx900 -verify-machineinstrs
; RUN: %{llc} -mtriple=amdgcn--amdpal %t/scratch.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=PAL
; RUN: %{llc} -mtriple=amdgcn--mesa3d --fallback=error %t/scratch.ll -o /dev/null
; RUN: %{llc} -mtriple=%triple %t/with-implicit.ll -o - 2>&1 | FileCheck %s --check-prefix=IMPLICIT
; RUN: %llc -mcpu=gfx900 %t/without-implicit.ll -o - | FileCheck %s --check-prefix=PLAIN

;--- scratch.ll
; PAL: function 'kernel': under PAL, only compute shaders are supported as entry functions; falling back
define amdgpu_kernel void @kernel() {
  %cell = alloca i32, addrspace(5)
  store volatile i32 1, ptr addrspace(5) %cell
  ret void
}

;--- with-implicit.ll
; Only LLVM's selector can ask the runtime for the size of dynamic local memory.
; IMPLICIT: function 'kernel': local memory of dynamic size is not supported beside implicit arguments
; IMPLICIT: .value_kind: hidden_dynamic_lds_size
@dynamic = external addrspace(3) global [0 x i32], align 16

define amdgpu_kernel void @kernel() {
  store volatile i32 1, ptr addrspace(3) @dynamic
  ret void
}

;--- without-implicit.ll
; The dynamic part starts after the fixed one, at its own alignment.
; PLAIN-DAG: v_mov_b32_e32 [[START:v[0-9]+]], 16
; PLAIN-DAG: v_mov_b32_e32 [[TWO:v[0-9]+]], 2
; PLAIN:     ds_write_b32 [[START]], [[TWO]]{{$}}
; PLAIN:     .amdhsa_group_segment_fixed_size 16
@fixed = internal addrspace(3) global i32 poison
@dynamic = external addrspace(3) global [0 x i32], align 16

define amdgpu_kernel void @kernel() "amdgpu-no-implicitarg-ptr" {
  store volatile i32 1, ptr addrspace(3) @fixed
  store volatile i32 2, ptr addrspace(3) @dynamic
  ret void
}
