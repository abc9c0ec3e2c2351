; Kernels whose only scratch is spills. At -O0 the frame infers that the wave's offset arrives after
; the work-group IDs, of which X always comes. Inline assembly would stop it from inferring.

; RUN: %llc -mcpu=gfx900 -O0 %s -o - | FileCheck %s
; RUN: %wave %s --targets gfx900,gfx90a,gfx1030 --levels 0

;! [config]
;! dimensions: 3
;! global_size: 128 2 2
;! local_size: 128 1 1
;! [test]
;! kernel_name: only_x
;! arg_out: 0 buffer int[1] 127
;! [test]
;! kernel_name: x_and_y
;! arg_out: 0 buffer int[1] 128
;! [test]
;! kernel_name: x_and_z
;! arg_out: 0 buffer int[1] 128
;! [test]
;! kernel_name: all_ids
;! arg_out: 0 buffer int[1] 129

; In each, a value crosses a block and so is spilled. The last group's result is the one that stays.
; CHECK-LABEL: only_x:
; CHECK: s_add_u32 s0, s0, s7{{$}}
; CHECK: Folded Spill
define amdgpu_kernel void @only_x(ptr addrspace(1) %out) #0 #1 #2 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %value = sub i32 127, %id
  %isFirst = icmp eq i32 %id, 0
  br i1 %isFirst, label %report, label %done
report:
  store i32 %value, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: x_and_y:
; CHECK: s_add_u32 s0, s0, s8{{$}}
; CHECK: Folded Spill
define amdgpu_kernel void @x_and_y(ptr addrspace(1) %out) #0 #2 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %value = sub i32 127, %id
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %withY = add i32 %value, %y
  %isFirst = icmp eq i32 %id, 0
  br i1 %isFirst, label %report, label %done
report:
  store i32 %withY, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: x_and_z:
; CHECK: s_add_u32 s0, s0, s8{{$}}
; CHECK: Folded Spill
define amdgpu_kernel void @x_and_z(ptr addrspace(1) %out) #0 #1 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %value = sub i32 127, %id
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  %withZ = add i32 %value, %z
  %isFirst = icmp eq i32 %id, 0
  br i1 %isFirst, label %report, label %done
report:
  store i32 %withZ, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

; CHECK-LABEL: all_ids:
; CHECK: s_add_u32 s0, s0, s9{{$}}
; CHECK: Folded Spill
define amdgpu_kernel void @all_ids(ptr addrspace(1) %out) #0 {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %value = sub i32 127, %id
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %withX = add i32 %value, %x
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %withY = add i32 %withX, %y
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  %withZ = add i32 %withY, %z
  %isFirst = icmp eq i32 %id, 0
  br i1 %isFirst, label %report, label %done
report:
  store i32 %withZ, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

attributes #0 = { "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr"
                  "amdgpu-no-dispatch-id" "amdgpu-no-lds-kernel-id" "amdgpu-no-flat-scratch-init" }
attributes #1 = { "amdgpu-no-workgroup-id-y" "amdgpu-no-cluster-id-y" }
attributes #2 = { "amdgpu-no-workgroup-id-z" "amdgpu-no-cluster-id-z" }
