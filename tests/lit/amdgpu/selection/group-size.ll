; An axis of one work-item has no ID, which on gfx90a, gfx942 and gfx1100 changes how the others are
; packed. These kernels differ only in their metadata, and each must get its own layout of inputs.

; RUN: %wave %s --targets %all-gpus

;! [config]
;! dimensions: 2
;! [test]
;! kernel_name: row
;! global_size: 4 1 0
;! local_size: 4 1 0
;! arg_out: 0 buffer int[4] 0 1 2 3
;! [test]
;! kernel_name: square
;! global_size: 2 2 0
;! local_size: 2 2 0
;! arg_out: 0 buffer int[4] 0 1 10 11

define amdgpu_kernel void @row(ptr addrspace(1) %out) #0 !reqd_work_group_size !{i32 4, i32 1, i32 1} {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %index = add i32 %x, %y
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %index
  store i32 %index, ptr addrspace(1) %address
  ret void
}

define amdgpu_kernel void @square(ptr addrspace(1) %out) #0 !reqd_work_group_size !{i32 2, i32 2, i32 1} {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %tens = mul i32 %y, 10
  %digits = add i32 %tens, %x
  %address = getelementptr [2 x i32], ptr addrspace(1) %out, i32 %y, i32 %x
  store i32 %digits, ptr addrspace(1) %address
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="4,4" }
