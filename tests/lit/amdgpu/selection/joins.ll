; To LLVM a phi of one value and `undef` is as uniform as that value, even where lanes meet after a
; divergent branch. Its passes then rely on a uniform one being in the lanes that skipped the branch.

; RUN: %wave %s
; RUN: %wave %s --targets gfx1030:+wavefrontsize64 --levels 2

;! [config]
;! global_size: 4
;! [test]
;! kernel_name: broadcast
;! arg_out: 0 buffer int[4] 42 42 42 42
;! arg_in: 1 buffer int[1] 42
;! [test]
;! kernel_name: branch_on_word
;! arg_out: 0 buffer int[4] 9 9 9 9
;! arg_in: 1 buffer int[1] 1
;! [test]
;! kernel_name: branch_on_boolean
;! arg_out: 0 buffer int[4] 9 9 9 9
;! arg_in: 1 buffer int[1] 1
;! [test]
;! kernel_name: branch_on_boolean
;! arg_out: 0 buffer int[4] 7 7 7 7
;! arg_in: 1 buffer int[1] 0
;! [test]
;! kernel_name: branch_on_inverse
;! arg_out: 0 buffer int[4] 7 7 7 7
;! arg_in: 1 buffer int[1] 1
;! [test]
;! kernel_name: branch_on_inverse
;! arg_out: 0 buffer int[4] 9 9 9 9
;! arg_in: 1 buffer int[1] 0
;! [test]
;! kernel_name: divergent_inputs
;! arg_out: 0 buffer int[4] 0 -5 0 8
;! arg_in: 1 buffer int[4] 1 5 1 8

; LLVM drops the `readlane`, as its operand is uniform.
define amdgpu_kernel void @broadcast(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isFirst = icmp eq i32 %id, 0
  br i1 %isFirst, label %first, label %join
first:
  %loaded = load i32, ptr addrspace(4) %in
  br label %join
join:
  %joined = phi i32 [ %loaded, %first ], [ undef, %entry ]
  %shared = call i32 @llvm.amdgcn.readlane(i32 %joined, i32 0)
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %shared, ptr addrspace(1) %address
  ret void
}

; LLVM does not mask the second branch of these three, so all lanes have to agree on it.
define amdgpu_kernel void @branch_on_word(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %isOdd = trunc i32 %id to i1
  br i1 %isOdd, label %odd, label %join
odd:
  %loaded = load i32, ptr addrspace(4) %in
  br label %join
join:
  %joined = phi i32 [ %loaded, %odd ], [ undef, %entry ]
  %frozen = freeze i32 %joined
  %condition = icmp ne i32 %frozen, 0
  store volatile i32 7, ptr addrspace(1) %address
  br i1 %condition, label %taken, label %done
taken:
  store volatile i32 9, ptr addrspace(1) %address
  br label %done
done:
  ret void
}

define amdgpu_kernel void @branch_on_boolean(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %isOdd = trunc i32 %id to i1
  br i1 %isOdd, label %odd, label %join
odd:
  %loaded = load i32, ptr addrspace(4) %in
  %isSet = icmp ne i32 %loaded, 0
  br label %join
join:
  %joined = phi i1 [ %isSet, %odd ], [ undef, %entry ]
  %condition = freeze i1 %joined
  store volatile i32 7, ptr addrspace(1) %address
  br i1 %condition, label %taken, label %done
taken:
  store volatile i32 9, ptr addrspace(1) %address
  br label %done
done:
  ret void
}

define amdgpu_kernel void @branch_on_inverse(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  %isOdd = trunc i32 %id to i1
  br i1 %isOdd, label %odd, label %join
odd:
  %loaded = load i32, ptr addrspace(4) %in
  %isSet = icmp ne i32 %loaded, 0
  br label %join
join:
  %joined = phi i1 [ %isSet, %odd ], [ undef, %entry ]
  %frozen = freeze i1 %joined
  %condition = xor i1 %frozen, true
  store volatile i32 7, ptr addrspace(1) %address
  br i1 %condition, label %taken, label %done
taken:
  store volatile i32 9, ptr addrspace(1) %address
  br label %done
done:
  ret void
}

; Each lane that took the branch keeps its own word and its own boolean.
define amdgpu_kernel void @divergent_inputs(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %isOdd = trunc i32 %id to i1
  br i1 %isOdd, label %odd, label %join
odd:
  %own = getelementptr i32, ptr addrspace(4) %in, i32 %id
  %loaded = load i32, ptr addrspace(4) %own
  %isLarge = icmp ugt i32 %loaded, 6
  br label %join
join:
  %word = phi i32 [ %loaded, %odd ], [ undef, %entry ]
  %keepsSign = phi i1 [ %isLarge, %odd ], [ undef, %entry ]
  %negated = sub i32 0, %word
  %signed = select i1 %keepsSign, i32 %word, i32 %negated
  %result = select i1 %isOdd, i32 %signed, i32 0
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %result, ptr addrspace(1) %address
  ret void
}
