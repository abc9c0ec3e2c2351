; The base pointer is saved where no SGPR is spare. The kernel gives it a value, which the
; interpreter looks for at each return.

; RUN: %frame-llc -mtriple=%triple -mcpu=gfx900 %s -o - | FileCheck %s
; RUN: %frame-llc -mtriple=%triple -mcpu=gfx1100 %s -o - | FileCheck %s
; RUN: %wave %s --llc "%frame-llc" --targets %all-gpus --levels 2
; RUN: %wave %s --levels 2

;! [test]
;! kernel_name: kernel
;! global_size: 4
;! arg_out: 0 buffer int[4] 0 1 2 3

; CHECK-LABEL: in_lane:
; CHECK: v_writelane_b32 [[LANES:v[0-9]+]], s34, 1
; CHECK: s_mov_b32 s34, s32
; CHECK: s_mov_b32 s32, s34
; CHECK: v_readlane_b32 s34, [[LANES]], 1
define hidden i32 @in_lane(ptr addrspace(5) byval(i32) %argument) "amdgpu-num-sgpr"="36" {
  %cell = alloca i32, align 128, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %cell
  call void asm sideeffect "", "~{s[0:15]},~{s[16:23]},~{s[24:27]},~{s[28:29]}"()
  %value = load i32, ptr addrspace(5) %argument
  ret i32 %value
}

; CHECK-LABEL: in_memory:
; CHECK:     v_mov_b32_e32 [[CARRIER:v[0-9]+]], s34
; CHECK-NOT: v_writelane
; CHECK:     store_{{dword|b32}} {{(off, )?}}[[CARRIER]],
; CHECK:     v_readfirstlane_b32 s34,
define hidden i32 @in_memory(ptr addrspace(5) byval(i32) %argument) "amdgpu-num-sgpr"="36" "amdgpu-num-vgpr"="8" {
  %cell = alloca i32, align 128, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %cell
  call void asm sideeffect "", "~{s[0:15]},~{s[16:23]},~{s[24:27]},~{s[28:29]},~{v[0:15]}"()
  %value = load i32, ptr addrspace(5) %argument
  ret i32 %value
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
entry:
  %cell = alloca i32, addrspace(5)
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isOdd = trunc i32 %id to i1
  br i1 %isOdd, label %odd, label %done
odd:
  call void asm sideeffect "s_mov_b32 s34, 40", "~{s34}"()
  store i32 %id, ptr addrspace(5) %cell
  %first = call i32 @in_lane(ptr addrspace(5) byval(i32) %cell)
  store i32 %first, ptr addrspace(5) %cell
  %second = call i32 @in_memory(ptr addrspace(5) byval(i32) %cell)
  br label %done
done:
  %result = phi i32 [ %id, %entry ], [ %second, %odd ]
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %address
  ret void
}
