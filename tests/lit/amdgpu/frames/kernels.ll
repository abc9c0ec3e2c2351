; The prologues of HSA kernels, for each way of reaching scratch.

; RUN: %frame-llc -mtriple=%triple -mcpu=gfx900 %s -o - | FileCheck %s --check-prefixes=CHECK,BUFFER,GFX9
; RUN: %frame-llc -mtriple=%triple -mcpu=gfx1030 %s -o - | FileCheck %s --check-prefixes=CHECK,BUFFER,GFX10
; RUN: %frame-llc -mtriple=%triple -mcpu=gfx1100 %s -o - \
; RUN:   | FileCheck %s --check-prefixes=CHECK,GFX11 --implicit-check-not=s_setreg
; RUN: %wave %s
; RUN: %wave %s --llc "%frame-llc" --targets %all-gpus,gfx1030:+wavefrontsize64
; RUN: %wave %s --llc "%frame-llc" --targets gfx900:+enable-flat-scratch,gfx1030:+enable-flat-scratch

;! [config]
;! global_size: 96
;! [test]
;! kernel_name: near_and_far
;! arg_out: 0 buffer int[1] 12
;! arg_in: 1 int 2
;! [test]
;! kernel_name: calls
;! arg_out: 0 buffer int[1] 5
;! [test]
;! kernel_name: dynamic
;! arg_out: 0 buffer int[1] 9
;! arg_in: 1 int 3

; CHECK-LABEL: bare:
; CHECK-NEXT: ; %bb.0:
; CHECK-NEXT: s_endpgm
; CHECK: .amdhsa_private_segment_fixed_size 0
define amdgpu_kernel void @bare() {
  ret void
}

; The wave's offset goes into the descriptor, so that an object's address is a constant.
; CHECK-LABEL: near_and_far:
; BUFFER:     s_add_u32 s0, s0, s{{[0-9]+}}
; BUFFER:     s_addc_u32 s1, s1, 0
; BUFFER:     buffer_store_dword v{{[0-9]+}}, off, s[0:3], 0 offset:
; BUFFER:     buffer_store_dword v{{[0-9]+}}, off, s[0:3], s{{[0-9]+$}}
; GFX11:      scratch_store_b32 off, v{{[0-9]+}}, off offset:
; GFX11:      scratch_store_b32 off, v{{[0-9]+}}, s{{[0-9]+}} dlc
define amdgpu_kernel void @near_and_far(ptr addrspace(1) %out, i32 %index) {
  %near = alloca [1200 x i32], addrspace(5)
  %far = alloca [1200 x i32], addrspace(5)
  store volatile i32 5, ptr addrspace(5) %near
  store volatile i32 6, ptr addrspace(5) %far
  %indexed = getelementptr inbounds i32, ptr addrspace(5) %far, i32 %index
  store volatile i32 7, ptr addrspace(5) %indexed
  %third = getelementptr inbounds i32, ptr addrspace(5) %far, i32 2
  %a = load volatile i32, ptr addrspace(5) %near
  %b = load volatile i32, ptr addrspace(5) %third
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

define hidden void @store_flat(ptr %cell) noinline {
  %own = alloca i32, addrspace(5)
  store volatile i32 5, ptr %cell
  store volatile i32 0, ptr addrspace(5) %own
  ret void
}

; CHECK-LABEL: calls:
; GFX9-DAG:   s_add_u32 flat_scratch_lo, s{{[0-9]+}}, s{{[0-9]+}}
; GFX9-DAG:   s_addc_u32 flat_scratch_hi, s{{[0-9]+}}, 0
; GFX9-DAG:   s_movk_i32 s32, 0x400
; GFX10-DAG:  s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO)
; GFX10-DAG:  s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI)
; GFX10-DAG:  s_movk_i32 s32, 0x200
; GFX11:      s_mov_b32 s32, 16
define amdgpu_kernel void @calls(ptr addrspace(1) %out) {
  %cell = alloca i32, addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %cell to ptr
  call void @store_flat(ptr %flat)
  %value = load i32, ptr addrspace(5) %cell
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: dynamic:
; CHECK-DAG: s_mov_b32 s33, 0
; CHECK-DAG: s_mov{{k_i|_b}}32 s32,
define amdgpu_kernel void @dynamic(ptr addrspace(1) %out, i32 %count) {
  %fixed = alloca i32, addrspace(5)
  %cells = alloca i32, i32 %count, addrspace(5)
  store volatile i32 4, ptr addrspace(5) %fixed
  store volatile i32 5, ptr addrspace(5) %cells
  %a = load volatile i32, ptr addrspace(5) %fixed
  %b = load volatile i32, ptr addrspace(5) %cells
  %sum = add i32 %a, %b
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
