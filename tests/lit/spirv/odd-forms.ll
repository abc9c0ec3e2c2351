; What clang seldom emits still gives a valid module, in the first version and the last.
; RUN: %validate
; RUN: tessel-llc -mtriple=spirv32v1.0 -filetype=obj %s -o - | spirv-val --target-env spv1.0 -
; RUN: tessel-llc %s -o - | FileCheck %s
target triple = "spirv64"

; CHECK-DAG: OpCapability AtomicFloat64AddEXT
; CHECK-DAG: OpCapability Int64Atomics
; CHECK-DAG: OpExtension "SPV_EXT_shader_atomic_float_add"
; CHECK-DAG: OpDecorate %elsewhere LinkageAttributes "elsewhere" Import
; CHECK-DAG: OpDecorate %wide Alignment 128
; CHECK-DAG: CPacked
@flag = addrspace(1) global i1 true
@wide = addrspace(1) global { i128, <5 x i8>, [0 x i32] } { i128 -2, <5 x i8> splat (i8 3), [0 x i32] undef }, align 128
@packed = addrspace(2) constant <{ i8, i24, <1 x float> }> <{ i8 1, i24 -1, <1 x float> <float 2.0> }>
@address = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @wide, i64 4) to ptr addrspace(4))
@number = addrspace(1) global i64 add (i64 ptrtoint (ptr addrspace(1) @flag to i64), i64 1)
@llvm.used = appending addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) @flag], section "llvm.metadata"

declare void @elsewhere(ptr, i128)

; CHECK-LABEL: %booleans = OpFunction
; CHECK-COUNT-3: OpLogicalNotEqual %v4bool
; CHECK-NEXT:  OpLogicalAnd %v4bool
; CHECK-NEXT:  OpLogicalOr %v4bool
define i4 @booleans(<4 x i1> %a, <4 x i1> %b) {
  %sum = add <4 x i1> %a, %b
  %difference = sub <4 x i1> %sum, %b
  %differ = xor <4 x i1> %difference, %a
  %both = and <4 x i1> %differ, %b
  %either = or <4 x i1> %both, %a
  %bits = bitcast <4 x i1> %either to i4
  ret i4 %bits
}

; CHECK-LABEL: %boolean = OpFunction
; CHECK-COUNT-3: OpLogicalNotEqual %bool
; CHECK-NEXT:  OpLogicalAnd %bool
; CHECK-NEXT:  OpLogicalOr %bool
define i1 @boolean(i1 %a, i1 %b, i1 %c) {
  %sum = add i1 %a, %b
  %difference = sub i1 %sum, %c
  %differ = xor i1 %difference, %a
  %both = and i1 %differ, %b
  %either = or i1 %both, %c
  ret i1 %either
}

; The bits above an odd width are cleared where they would show.
; CHECK-LABEL: %odd_width = OpFunction %uint
; CHECK:       [[SUM:%[0-9]+]] = OpIAdd %uint
; CHECK-NEXT:  OpBitwiseAnd %uint [[SUM]] %uint_16777215
define i32 @odd_width(i24 %a, i24 %b) {
  %sum = add i24 %a, %b
  %wide = zext i24 %sum to i32
  ret i32 %wide
}

; CHECK-LABEL: %one_lane = OpFunction %float
define <1 x float> @one_lane(<1 x float> %a) {
  %root = call <1 x float> @llvm.sqrt(<1 x float> %a)
  %sum = fadd <1 x float> %root, splat (float 1.0)
  ret <1 x float> %sum
}

; A pointer to itself has no finite type.
define ptr @list(ptr %node) {
entry:
  br label %next
next:
  %at = phi ptr [ %node, %entry ], [ %following, %next ]
  %following = load ptr, ptr %at
  %last = icmp eq ptr %following, null
  br i1 %last, label %end, label %next
end:
  ret ptr %at
}

; A block stands before its dominator, one cannot be reached, and two edges meet one phi.
define i32 @blocks(i33 %x, i1 %test) {
entry:
  br label %choose
join:
  %result = phi i32 [ %low, %choose ], [ %low, %choose ], [ 0, %dead ], [ 1, %other ]
  ret i32 %result
dead:
  br label %join
other:
  switch i1 %test, label %never [ i1 true, label %join ]
never:
  unreachable
choose:
  %low = trunc i33 %x to i32
  switch i33 %x, label %other [ i33 -1, label %join
                                i33 2, label %join ]
}

define { i32, i1 } @aggregates(i1 %test, i32 %x, { i32, i1 } %other) {
  %sum = call { i32, i1 } @llvm.sadd.with.overflow(i32 %x, i32 1)
  %chosen = select i1 %test, { i32, i1 } %sum, { i32, i1 } %other
  ret { i32, i1 } %chosen
}

define void @memory(ptr addrspace(1) %p, ptr addrspace(4) %q, i32 %count, i16 %i) {
  %objects = alloca i24, i32 3
  %field = getelementptr { i128, <5 x i8> }, ptr addrspace(1) %p, i16 %i, i32 1
  call void @llvm.memset(ptr %objects, i8 0, i64 12, i1 false)
  call void @llvm.memset(ptr addrspace(1) %field, i8 1, i32 %count, i1 true)
  call void @llvm.memmove(ptr addrspace(1) %p, ptr addrspace(4) %q, i32 %count, i1 false)
  call void @llvm.memcpy(ptr %objects, ptr addrspace(2) @packed, i64 0, i1 false)
  call void @elsewhere(ptr %objects, i128 1)
  atomicrmw fadd ptr addrspace(1) %p, double 1.0 syncscope("workgroup") monotonic
  atomicrmw add ptr addrspace(1) %p, i64 1 acq_rel
  atomicrmw xchg ptr addrspace(1) %p, ptr addrspace(4) %q seq_cst
  fence syncscope("device") release
  ret void
}
