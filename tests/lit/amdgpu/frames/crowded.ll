; Kernels whose registers run out, so that LLVM reserves some at the top of the files.

; RUN: %frame-llc -mtriple=%triple -mcpu=gfx900 -amdgpu-s-branch-bits=4 %s -o - | FileCheck %s
; RUN: %wave %s --llc "%frame-llc -amdgpu-s-branch-bits=4" --targets %all-gpus --levels 2
; RUN: %wave %s --llc "%frame-llc -amdgpu-s-branch-bits=4 -amdgpu-long-branch-factor=0" --levels 2

;! [test]
;! kernel_name: long_branch
;! arg_out: 0 buffer int[1] 3
;! arg_in: 1 int 0
;! [test]
;! kernel_name: scalar_spill
;! arg_out: 0 buffer int[1] 5
;! [test]
;! kernel_name: borrowed_pointer
;! arg_out: 0 buffer int[1] 6
;! [test]
;! kernel_name: borrowed_frame_pointer
;! arg_out: 0 buffer int[1] 13
;! arg_in: 1 int 3

; CHECK-LABEL: long_branch:
; CHECK: s_getpc_b64 s[{{[0-9]}}:{{[0-9]}}]
; CHECK: s_setpc_b64 s[{{[0-9]}}:{{[0-9]}}]
define amdgpu_kernel void @long_branch(ptr addrspace(1) %out, i32 %skips) {
entry:
  %cell = alloca i32, addrspace(5)
  store volatile i32 3, ptr addrspace(5) %cell
  %isSkipped = icmp eq i32 %skips, 0
  br i1 %isSkipped, label %done, label %long
long:
  call void asm sideeffect ".space 256", ""()
  br label %done
done:
  %value = load volatile i32, ptr addrspace(5) %cell
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: scalar_spill:
; CHECK: v_writelane_b32 v{{[0-9]}},
; CHECK: NumVgprs: {{[0-9]$}}
define amdgpu_kernel void @scalar_spill(ptr addrspace(1) %out) "amdgpu-num-sgpr"="30" {
  %five = call i32 asm sideeffect "s_mov_b32 $0, 5", "=s"()
  call void asm sideeffect "", "~{s[0:15]},~{s[16:23]},~{s[24:27]},~{vcc}"()
  store i32 %five, ptr addrspace(1) %out
  ret void
}

; No SGPR is free for the far offset, and the kernel has no other use for the stack pointer.
; CHECK-LABEL: borrowed_pointer:
; CHECK:      s_mov_b32 s32, 0x{{.*}}
; CHECK:      buffer_store_dword v{{[0-9]+}}, off, s[0:3], s32
define amdgpu_kernel void @borrowed_pointer(ptr addrspace(1) %out) "amdgpu-num-sgpr"="26" {
  %near = alloca [1200 x i32], addrspace(5)
  %far = alloca [1200 x i32], addrspace(5)
  %inVector = call ptr addrspace(1) asm sideeffect "", "=v,0"(ptr addrspace(1) %out)
  %wide = call <16 x i32> asm sideeffect "", "={s[4:19]}"()
  store volatile i32 5, ptr addrspace(5) %near
  store volatile i32 6, ptr addrspace(5) %far
  %value = load volatile i32, ptr addrspace(5) %far
  call void asm sideeffect "", "{s[4:19]}"(<16 x i32> %wide)
  store i32 %value, ptr addrspace(1) %inVector
  ret void
}

; After a dynamic allocation the stack pointer is no constant, but the frame pointer still is.
; CHECK-LABEL: borrowed_frame_pointer:
; CHECK:      s_mov_b32 s33, 0x{{.*}}
; CHECK:      buffer_store_dword v{{[0-9]+}}, off, s[0:3], s33
; CHECK:      s_mov_b32 s33, 0{{$}}
define amdgpu_kernel void @borrowed_frame_pointer(ptr addrspace(1) %out, i32 %count) "amdgpu-num-sgpr"="26" {
  %near = alloca [1200 x i32], addrspace(5)
  %far = alloca [1200 x i32], addrspace(5)
  %cells = alloca i32, i32 %count, addrspace(5)
  store volatile i32 7, ptr addrspace(5) %cells
  %inVector = call ptr addrspace(1) asm sideeffect "", "=v,0"(ptr addrspace(1) %out)
  %wide = call <16 x i32> asm sideeffect "", "={s[4:19]}"()
  store volatile i32 5, ptr addrspace(5) %near
  store volatile i32 6, ptr addrspace(5) %far
  %fixed = load volatile i32, ptr addrspace(5) %far
  call void asm sideeffect "", "{s[4:19]}"(<16 x i32> %wide)
  %dynamic = load volatile i32, ptr addrspace(5) %cells
  %sum = add i32 %fixed, %dynamic
  store i32 %sum, ptr addrspace(1) %inVector
  ret void
}
