; Lanes and waves that work together. The interpreter models no caches, so fences are read as well.

; RUN: %llc -mcpu=gfx1030 -mattr=+wavefrontsize64 %s -o - | FileCheck %s
; RUN: %wave %s --targets gfx900,gfx942,gfx1100:+wavefrontsize64

;! [test]
;! kernel_name: kernel
;! global_size: 128
;! local_size: 128
;! arg_out: 0 buffer int[4] 1 42 56 67

@mailbox = internal addrspace(3) global i32 poison

; CHECK:      ds_write_b32
; CHECK:      s_waitcnt lgkmcnt(0)
; CHECK-NEXT: s_waitcnt_vscnt null, 0x0
; CHECK-NEXT: s_barrier
; CHECK-NEXT: buffer_gl0_inv
; CHECK:      global_atomic_cmpswap
; CHECK:      buffer_gl1_inv
define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isLast = icmp eq i32 %id, 127
  br i1 %isLast, label %send, label %wait
send:
  store i32 0, ptr addrspace(1) %out
  store i32 42, ptr addrspace(3) @mailbox
  br label %wait

; The first wave runs first, and finds the second one's stores only if it waits.
wait:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %message = load i32, ptr addrspace(3) @mailbox
  %lane = and i32 %id, 63
  %isLow = icmp ult i32 %lane, 6
  %isHigh = icmp ugt i32 %lane, 2
  %isBetween = and i1 %isLow, %isHigh
  %votes = call i64 @llvm.amdgcn.ballot.i64(i1 %isBetween)
  %lowVotes = trunc i64 %votes to i32
  %shifted = add i32 %id, 64
  %ofLane3 = call i32 @llvm.amdgcn.readlane(i32 %shifted, i32 3)
  %isCandidate = icmp ult i32 %id, 64
  br i1 %isCandidate, label %compete, label %done

; One lane wins. The first result is the number of winners.
compete:
  %attempt = cmpxchg ptr addrspace(1) %out, i32 0, i32 1 syncscope("agent") acq_rel acquire
  %hasWon = extractvalue { i32, i1 } %attempt, 1
  br i1 %hasWon, label %report, label %done
report:
  %winners = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %wideCount = call i64 @llvm.ctpop.i64(i64 %winners)
  %count = trunc i64 %wideCount to i32
  %one = insertelement <4 x i32> poison, i32 %count, i32 0
  %two = insertelement <4 x i32> %one, i32 %message, i32 1
  %three = insertelement <4 x i32> %two, i32 %lowVotes, i32 2
  %results = insertelement <4 x i32> %three, i32 %ofLane3, i32 3
  store <4 x i32> %results, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
