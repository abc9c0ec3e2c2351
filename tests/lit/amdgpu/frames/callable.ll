; Each function forces one path of a callable function's frame, and returns its argument plus one.
; The kernel calls them in the odd lanes only. At every return the interpreter checks the
; callee-saved registers, the inactive lanes and EXEC.

; RUN: %frame-llc -mtriple=%triple -mcpu=gfx900 %s -o - | FileCheck %s --check-prefixes=CHECK,BUFFER
; RUN: %frame-llc -mtriple=%triple -mcpu=gfx942 %s -o - | FileCheck %s --check-prefixes=CHECK,FLAT
; RUN: %wave %s
; RUN: %wave %s --llc "%frame-llc" --targets %all-gpus,gfx1100:+wavefrontsize64
; RUN: %wave %s --llc "%frame-llc" --targets gfx900:+enable-flat-scratch,gfx1030:+enable-flat-scratch
; RUN: %wave %s --llc "%frame-llc -amdgpu-spill-sgpr-to-vgpr=false"

;! [test]
;! kernel_name: kernel
;! global_size: 4
;! arg_out: 0 buffer int[4] 0 14 2 16

define hidden void @increment(ptr addrspace(5) %cell) noinline {
  %old = load volatile i32, ptr addrspace(5) %cell
  %new = add i32 %old, 1
  store volatile i32 %new, ptr addrspace(5) %cell
  ret void
}

; Only a callee that LLVM cannot see destroys all the caller-saved registers.
@unknown = hidden addrspace(1) global ptr @increment

; CHECK-LABEL: pointer_in_sgpr:
; CHECK:      s_mov_b32 [[OLD:s[0-9]+]], s33
; CHECK-NEXT: s_mov_b32 s33, s32
; CHECK-NOT:  store
; CHECK:      s_mov_b32 s33, [[OLD]]
define hidden i32 @pointer_in_sgpr(i32 %x) "frame-pointer"="all" {
  %y = add i32 %x, 1
  ret i32 %y
}

; The return address has two lanes of a callee-saved VGPR, and the frame pointer takes the next.
; CHECK-LABEL: pointer_beside_return_address:
; CHECK:       s_mov_b32 [[OLD:s[0-9]+]], s33
; CHECK:       s_or_saveexec_b64 [[EXEC:s\[[0-9:]+\]]], -1
; BUFFER-NEXT: buffer_store_dword v40, off, s[0:3], s33
; FLAT-NEXT:   scratch_store_dword off, v40, s33
; CHECK-NEXT:  s_mov_b64 exec, [[EXEC]]
; CHECK-DAG:   v_writelane_b32 v40, [[OLD]], [[LANE:[0-9]+]]
; CHECK-DAG:   v_writelane_b32 v40, s31, 1
; BUFFER-DAG:  s_addk_i32 s32, 0x400
; FLAT-DAG:    s_add_i32 s32, s32, 16
; CHECK:       s_swappc_b64
; CHECK:       v_readlane_b32 [[OLD:s[0-9]+]], v40, [[LANE]]
; CHECK:       s_mov_b32 s33, [[OLD]]
define hidden i32 @pointer_beside_return_address(i32 %x) {
  %cell = alloca i32, addrspace(5)
  store i32 %x, ptr addrspace(5) %cell
  %callee = load ptr, ptr addrspace(4) addrspacecast (ptr addrspace(1) @unknown to ptr addrspace(4))
  call void %callee(ptr addrspace(5) %cell)
  %y = load i32, ptr addrspace(5) %cell
  ret i32 %y
}

; No SGPR is spare. The VGPR is the caller's to save, so only its inactive lanes are kept.
; CHECK-LABEL: pointer_in_new_lane:
; CHECK:      s_mov_b32 [[OLD:s[0-9]+]], s33
; CHECK:      s_xor_saveexec_b64
; CHECK-NEXT: store_dword {{(off, )?}}v1,
; CHECK:      v_writelane_b32 v1, [[OLD]], 0
define hidden i32 @pointer_in_new_lane(i32 %x) "frame-pointer"="all" "amdgpu-num-sgpr"="36" {
  call void asm sideeffect "", "~{s[0:15]},~{s[16:23]},~{s[24:27]},~{s[28:29]}"()
  %y = add i32 %x, 1
  ret i32 %y
}

; CHECK-LABEL: pointer_in_memory:
; CHECK:      s_mov_b32 [[OLD:s[0-9]+]], s33
; CHECK:      v_mov_b32_e32 v1, [[OLD]]
; CHECK:      store_dword {{(off, )?}}v1,
; CHECK:      load_dword v1,
; CHECK:      v_readfirstlane_b32 [[OLD:s[0-9]+]], v1
; CHECK:      s_mov_b32 s33, [[OLD]]
define hidden i32 @pointer_in_memory(i32 %x) #0 {
  %y = call i32 asm sideeffect "", "={v0},0,~{s[0:15]},~{s[16:23]},~{s[24:27]},~{s[28:29]},~{v1},~{v[2:7]},~{v[8:15]}"(i32 %x)
  %z = add i32 %y, 1
  ret i32 %z
}

; CHECK-LABEL: callee_saved:
; CHECK-DAG:  store_dword {{(off, )?}}v40,
; CHECK-DAG:  store_dword {{(off, )?}}v41,
; CHECK-DAG:  v_writelane_b32 v1, s48, 0
; CHECK:      v_mov_b32 v40, 0
; CHECK-DAG:  load_dword v40,
; CHECK-DAG:  load_dword v41,
; CHECK-DAG:  v_readlane_b32 s48, v1, 0
define hidden i32 @callee_saved(i32 %x) {
  call void asm sideeffect "v_mov_b32 v40, 0\0Av_mov_b32 v41, 0\0As_mov_b32 s48, 0", "~{v[40:41]},~{s48}"()
  %y = add i32 %x, 1
  ret i32 %y
}

; Its callers are told what it destroys.
; CHECK-LABEL: internal:
; CHECK-NOT: store
; CHECK:     s_setpc_b64
define internal i32 @internal(i32 %x) norecurse noinline {
  call void asm sideeffect "v_mov_b32 v42, 0", "~{v42}"()
  %y = add i32 %x, 1
  ret i32 %y
}

; CHECK-LABEL: calls_internal:
; CHECK: store_dword {{(off, )?}}v42,
define hidden i32 @calls_internal(i32 %x) {
  %y = call i32 @internal(i32 %x)
  ret i32 %y
}

; CHECK-LABEL: realigned:
; BUFFER:     s_add_i32 s33, s32, 0x3fc0
; BUFFER:     s_and_b32 s33, s33, 0xffffc000
; FLAT:       s_add_i32 s33, s32, 0xff
; FLAT:       s_and_b32 s33, s33, 0xffffff00
; CHECK-NOT:  s34
; CHECK:      s_setpc_b64
define hidden i32 @realigned(i32 %x) {
  %cell = alloca i32, align 256, addrspace(5)
  store i32 %x, ptr addrspace(5) %cell
  call void @increment(ptr addrspace(5) %cell)
  %hidden = call i32 asm "", "=v,0"(ptr addrspace(5) %cell)
  %misalignment = and i32 %hidden, 255
  %y = load i32, ptr addrspace(5) %cell
  %z = add i32 %y, %misalignment
  ret i32 %z
}

; CHECK-LABEL: base_for_arguments:
; CHECK:      s_mov_b32 s34, s32
; CHECK:      load_dword {{.*}} s34
; CHECK:      s_mov_b32 s32, s34
define hidden i32 @base_for_arguments(<32 x i32> %inRegisters, i32 %x) {
  %cell = alloca i32, align 128, addrspace(5)
  store i32 %x, ptr addrspace(5) %cell
  call void @increment(ptr addrspace(5) %cell)
  %y = load i32, ptr addrspace(5) %cell
  ret i32 %y
}

; The callee's frame must not land on the allocation. Its address stays in the function, because
; llc 22 selects a wrong one for a buffer.
; CHECK-LABEL: dynamic:
; CHECK: s_mov_b32 s33, s32
; CHECK: s_mov_b32 s32, s33
define hidden i32 @dynamic(i32 %x, i32 %count) {
  %cells = alloca i32, i32 %count, addrspace(5)
  store volatile i32 %x, ptr addrspace(5) %cells
  %ignored = call i32 @callee_saved(i32 0)
  %kept = load volatile i32, ptr addrspace(5) %cells
  %y = add i32 %kept, 1
  ret i32 %y
}

; CHECK-LABEL: dynamic_and_realigned:
; CHECK: s_mov_b32 s34, s32
; CHECK: s_mov_b32 s32, s34
define hidden i32 @dynamic_and_realigned(i32 %x, i32 %count) {
  %cell = alloca i32, align 64, addrspace(5)
  %cells = alloca i32, i32 %count, addrspace(5)
  store volatile i32 %x, ptr addrspace(5) %cell
  store volatile i32 0, ptr addrspace(5) %cells
  call void @increment(ptr addrspace(5) %cell)
  %a = load volatile i32, ptr addrspace(5) %cell
  %b = load volatile i32, ptr addrspace(5) %cells
  %y = add i32 %a, %b
  ret i32 %y
}

; CHECK-LABEL: tail:
; CHECK: load_dword v40,
; CHECK: s_setpc_b64
define hidden i32 @tail(i32 %x) {
  call void asm sideeffect "v_mov_b32 v40, 0", "~{v40}"()
  %y = tail call i32 @callee_saved(i32 %x)
  ret i32 %y
}

; The second array is out of an immediate's reach.
; CHECK-LABEL: far:
; BUFFER: s_add_i32 [[FAR:s[0-9]+]], s33, 0x{{.*}}
; BUFFER: buffer_store_short {{.*}} s[0:3], [[FAR]] offset:2
; FLAT:   s_add_i32 [[FAR:s[0-9]+]], s33, 0x{{.*}}
; FLAT:   scratch_store_short {{.*}} [[FAR]] offset:2
define hidden i32 @far(i32 %x) {
  %first = alloca [5000 x i8], align 4, addrspace(5)
  %second = alloca [5000 x i8], align 4, addrspace(5)
  store volatile i32 0, ptr addrspace(5) %first
  %high = getelementptr inbounds i8, ptr addrspace(5) %second, i32 2
  %half = trunc i32 %x to i16
  store volatile i16 %half, ptr addrspace(5) %high
  store volatile i16 0, ptr addrspace(5) %second
  call void @increment(ptr addrspace(5) %second)
  %both = load volatile i32, ptr addrspace(5) %second
  %a = lshr i32 %both, 16
  %b = and i32 %both, 65535
  %y = add i32 %a, %b
  ret i32 %y
}

; One VGPR takes the callee-saved SGPRs, and one a spill. Only one of the caller's is left for them.
; CHECK-LABEL: both_kinds_of_whole_wave:
; CHECK:      s_xor_saveexec_b64
; CHECK-NEXT: store_dword
; CHECK-NEXT: s_mov_b64 exec, -1
; CHECK-NEXT: store_dword {{(off, )?}}v40,
define hidden i32 @both_kinds_of_whole_wave(i32 %x) "amdgpu-num-sgpr"="48" {
  %one = call i32 asm sideeffect "s_mov_b32 $0, 1", "=s"()
  call void asm sideeffect "", "~{s[0:15]},~{s[16:31]},~{s[34:35]},~{s[36:39]},~{s[40:47]},~{vcc}"()
  call void asm sideeffect "", "~{v1},~{v[2:33]},~{v[34:38]}"()
  %y = call i32 asm sideeffect "v_mov_b32 $0, $1", "=v,s"(i32 %one)
  %z = add i32 %x, %y
  ret i32 %z
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isOdd = trunc i32 %id to i1
  br i1 %isOdd, label %odd, label %done
odd:
  %a = call i32 @pointer_in_sgpr(i32 %id)
  %b = call i32 @pointer_beside_return_address(i32 %a)
  %c = call i32 @pointer_in_new_lane(i32 %b)
  %d = call i32 @pointer_in_memory(i32 %c)
  %e = call i32 @callee_saved(i32 %d)
  %f = call i32 @calls_internal(i32 %e)
  %g = call i32 @realigned(i32 %f)
  %h = call i32 @base_for_arguments(<32 x i32> zeroinitializer, i32 %g)
  %i = call i32 @dynamic(i32 %h, i32 3)
  %j = call i32 @dynamic_and_realigned(i32 %i, i32 3)
  %k = call i32 @tail(i32 %j)
  %l = call i32 @far(i32 %k)
  %m = call i32 @both_kinds_of_whole_wave(i32 %l)
  br label %done
done:
  %result = phi i32 [ %id, %entry ], [ %m, %odd ]
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %address
  ret void
}

attributes #0 = { "frame-pointer"="all" "amdgpu-num-sgpr"="36" "amdgpu-num-vgpr"="8" }
