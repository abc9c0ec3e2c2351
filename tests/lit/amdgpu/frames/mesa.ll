; Under Mesa a kernel gets the descriptor and FLAT_SCRATCH as inputs, and a shader the latter. The
; interpreter runs HSA kernels only, so llc's code has to pass the same checks.

; DEFINE: %{both} = -mtriple=amdgcn--mesa3d -mcpu=gfx900 %s -o -
; RUN: %llc %{both} | FileCheck %s --check-prefixes=CHECK,BUFFER
; RUN: llc %{both} | FileCheck %s --check-prefixes=CHECK,BUFFER
; RUN: %llc %{both} -mattr=+enable-flat-scratch | FileCheck %s --check-prefixes=CHECK,FLAT
; RUN: llc %{both} -mattr=+enable-flat-scratch | FileCheck %s --check-prefixes=CHECK,FLAT

; The wave's offset follows the inputs and the three work-group IDs.
; CHECK-LABEL: kernel:
; BUFFER:     enable_sgpr_private_segment_buffer = 1
; CHECK:      enable_sgpr_flat_scratch_init = 1
; BUFFER-DAG: s_add_u32 flat_scratch_lo, s12, s17
; BUFFER-DAG: s_addc_u32 flat_scratch_hi, s13, 0
; BUFFER-DAG: s_add_u32 s0, s0, s17
; BUFFER-DAG: s_addc_u32 s1, s1, 0
; BUFFER:     buffer_store_dword v{{[0-9]+}}, off, s[0:3], 0
; FLAT:       s_add_u32 flat_scratch_lo, s8, s13
; FLAT:       s_addc_u32 flat_scratch_hi, s9, 0
; FLAT:       scratch_store_dword
; CHECK:      flat_store_dword
define amdgpu_kernel void @kernel() {
  %cell = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %cell to ptr
  %hidden = call ptr asm "", "=v,0"(ptr %flat)
  store volatile i32 1, ptr addrspace(5) %cell
  store volatile i32 2, ptr %hidden
  ret void
}

; CHECK-LABEL: shader:
; BUFFER-NOT: flat_scratch
; BUFFER:     buffer_store_dword
; FLAT:       s_add_u32 flat_scratch_lo, s2, s4
; FLAT:       s_addc_u32 flat_scratch_hi, s3, 0
; FLAT:       scratch_store_dword
define amdgpu_cs void @shader(i32 %value) {
  %cell = alloca i32, addrspace(5)
  store volatile i32 %value, ptr addrspace(5) %cell
  ret void
}
