; An allocation whose size differs between lanes, made and released on each turn of a loop.

; RUN: %llc -mcpu=gfx900 %s -o - | FileCheck %s
; RUN: %wave %s --targets %all-gpus

;! [test]
;! kernel_name: kernel
;! global_size: 4
;! arg_out: 0 buffer int[4] 3 6 9 12

; Its stack argument and its frame lie above the allocation of every lane.
define hidden void @put(ptr addrspace(5) %cell, <32 x i32> %inRegisters, i32 %value) noinline {
  %own = alloca [32 x i32], addrspace(5)
  store i32 %value, ptr addrspace(5) %cell
  store volatile <32 x i32> %inRegisters, ptr addrspace(5) %own, align 4
  ret void
}

; Returns three times its argument. Were the stack not restored, the array would move.
; CHECK-LABEL: triple:
; CHECK: s_max_u32
; CHECK: s_swappc_b64
define hidden i32 @triple(i32 %turns) noinline {
entry:
  %count = mul i32 %turns, 16
  %lastIndex = sub i32 %count, 1
  br label %loop
loop:
  %turn = phi i32 [ 0, %entry ], [ %nextTurn, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %nextSum, %loop ]
  %previous = phi i32 [ 0, %entry ], [ %address, %loop ]
  %top = call ptr addrspace(5) @llvm.stacksave.p5()
  %cells = alloca i32, i32 %count, align 64, addrspace(5)
  %last = getelementptr i32, ptr addrspace(5) %cells, i32 %lastIndex
  call void @put(ptr addrspace(5) %last, <32 x i32> zeroinitializer, i32 3)
  %three = load i32, ptr addrspace(5) %last
  %address = call i32 asm "", "=v,0"(ptr addrspace(5) %cells)
  call void @llvm.stackrestore.p5(ptr addrspace(5) %top)
  %isFirst = icmp eq i32 %turn, 0
  %moved = sub i32 %address, %previous
  %misalignment = and i32 %address, 63
  %error = select i1 %isFirst, i32 %misalignment, i32 %moved
  %term = add i32 %three, %error
  %nextSum = add i32 %sum, %term
  %nextTurn = add i32 %turn, 1
  %again = icmp ult i32 %nextTurn, %turns
  br i1 %again, label %loop, label %done
done:
  ret i32 %nextSum
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %turns = add i32 %id, 1
  %result = call i32 @triple(i32 %turns)
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %address
  ret void
}
