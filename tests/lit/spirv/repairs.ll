; Each pointer here is defined with one pointee and used with another, so each use needs its cast.
; RUN: %validate
; RUN: tessel-llc %s -o - | FileCheck %s
target triple = "spirv64"

%wrapper = type { <4 x float> }
%holder = type { ptr addrspace(1), i32 }

; CHECK:     [[BYTES:%[0-9]+]] = OpSpecConstantOp %_ptr_CrossWorkgroup_uchar Bitcast %number
; CHECK:     [[FIELDS:%[0-9]+]] = OpSpecConstantComposite %_struct{{.*}} [[BYTES]] %uint_7
; CHECK:     %holds = OpVariable {{.*}} CrossWorkgroup [[FIELDS]]
@number = addrspace(1) global float 1.0
@holds = addrspace(1) global %holder { ptr addrspace(1) @number, i32 7 }
@shared = internal addrspace(3) global i16 undef
@format = internal addrspace(2) constant [3 x i8] c"%d\00"

; CHECK-LABEL: %load_and_store = OpFunction
; CHECK:       [[INT:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK-NEXT:  OpLoad %uint [[INT]]
; CHECK-NEXT:  OpStore [[INT]]
; CHECK-NEXT:  [[SHORT:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_ushort %number
; CHECK-NEXT:  OpStore [[SHORT]]
define i32 @load_and_store() {
  %old = load i32, ptr addrspace(1) @number
  store i32 1, ptr addrspace(1) @number
  store i16 2, ptr addrspace(1) @number
  ret i32 %old
}

; Each is in a block of its own, since a cast serves the rest of its block.
; CHECK-LABEL: %atomics = OpFunction
; CHECK:       OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK-NEXT:  OpAtomicLoad
; CHECK:       OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK-NEXT:  OpAtomicStore
; CHECK:       OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK-NEXT:  OpAtomicUMax
; CHECK:       OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK-NEXT:  OpAtomicCompareExchange
; CHECK:       OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK-NEXT:  OpAtomicFlagClear
define void @atomics() {
  %old = load atomic i32, ptr addrspace(1) @number acquire, align 4
  br label %store
store:
  store atomic i32 %old, ptr addrspace(1) @number release, align 4
  br label %update
update:
  atomicrmw umax ptr addrspace(1) @number, i32 1 monotonic
  br label %swap
swap:
  cmpxchg ptr addrspace(1) @number, i32 1, i32 2 seq_cst acquire
  br label %flag
flag:
  call void @_Z17atomic_flag_clearPU3AS1VU7_Atomici(ptr addrspace(1) @number)
  ret void
}

; Without its requirement, one of these would take the variable itself.
; CHECK-LABEL: %other_atomics = OpFunction
; CHECK:       [[INT:%[0-9]+]] = OpBitcast %_ptr_Workgroup_uint %shared
; CHECK-NEXT:  OpAtomicExchange %uint [[INT]]
; CHECK-NEXT:  OpAtomicIAdd %uint [[INT]]
; CHECK-NEXT:  OpAtomicISub %uint [[INT]]
; CHECK-NEXT:  OpAtomicAnd %uint [[INT]]
; CHECK-NEXT:  OpAtomicOr %uint [[INT]]
; CHECK-NEXT:  OpAtomicXor %uint [[INT]]
; CHECK-NEXT:  OpAtomicSMin %uint [[INT]]
; CHECK-NEXT:  OpAtomicSMax %uint [[INT]]
; CHECK-NEXT:  OpAtomicUMin %uint [[INT]]
; CHECK-NEXT:  OpAtomicIIncrement %uint [[INT]]
; CHECK-NEXT:  OpAtomicIDecrement %uint [[INT]]
; CHECK-NEXT:  OpAtomicFlagTestAndSet %bool [[INT]]
; CHECK-NEXT:  [[FLOAT:%[0-9]+]] = OpBitcast %_ptr_Workgroup_float %shared
; CHECK-NEXT:  OpAtomicFAddEXT %float [[FLOAT]]
; CHECK-NEXT:  OpAtomicFMinEXT %float [[FLOAT]]
; CHECK-NEXT:  OpAtomicFMaxEXT %float [[FLOAT]]
define void @other_atomics() {
  atomicrmw xchg ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw add ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw sub ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw and ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw or ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw xor ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw min ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw max ptr addrspace(3) @shared, i32 1 monotonic
  atomicrmw umin ptr addrspace(3) @shared, i32 1 monotonic
  call i32 @_Z10atomic_incPU3AS3Vi(ptr addrspace(3) @shared)
  call i32 @_Z10atomic_decPU3AS3Vi(ptr addrspace(3) @shared)
  call i1 @_Z24atomic_flag_test_and_setPU3AS3VU7_Atomici(ptr addrspace(3) @shared)
  atomicrmw fadd ptr addrspace(3) @shared, float 1.0 monotonic
  atomicrmw fmin ptr addrspace(3) @shared, float 1.0 monotonic
  atomicrmw fmax ptr addrspace(3) @shared, float 1.0 monotonic
  ret void
}

; CHECK-LABEL: %inbounds_chain = OpFunction
; CHECK:       [[BASE:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_ushort %number
; CHECK-NEXT:  OpInBoundsPtrAccessChain %_ptr_CrossWorkgroup_ushort [[BASE]]
define ptr addrspace(1) @inbounds_chain(i64 %i) {
  %element = getelementptr inbounds i16, ptr addrspace(1) @number, i64 %i
  ret ptr addrspace(1) %element
}

; CHECK-LABEL: %access_chain = OpFunction
; CHECK:       [[BASE:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_ushort %number
; CHECK-NEXT:  OpPtrAccessChain %_ptr_CrossWorkgroup_ushort [[BASE]]
define ptr addrspace(1) @access_chain(i64 %i) {
  %element = getelementptr i16, ptr addrspace(1) @number, i64 %i
  ret ptr addrspace(1) %element
}

; The load comes first in the text, and so decides what the generic pointer points to.
; CHECK-LABEL: %generic = OpFunction
; CHECK:       [[NAMED:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK-NEXT:  [[GENERIC:%[0-9]+]] = OpPtrCastToGeneric %_ptr_Generic_uint [[NAMED]]
; CHECK-NEXT:  [[SHORT:%[0-9]+]] = OpBitcast %_ptr_Generic_ushort [[GENERIC]]
; CHECK-NEXT:  OpGenericCastToPtr %_ptr_CrossWorkgroup_ushort [[SHORT]]
; CHECK-NEXT:  [[CHAR:%[0-9]+]] = OpBitcast %_ptr_Generic_uchar [[GENERIC]]
; CHECK-NEXT:  OpGenericCastToPtrExplicit %_ptr_Workgroup_uchar [[CHAR]] Workgroup
define void @generic() {
  br label %casts
uses:
  store i32 0, ptr addrspace(4) %generic
  store i16 0, ptr addrspace(1) %named
  ret void
casts:
  %generic = addrspacecast ptr addrspace(1) @number to ptr addrspace(4)
  %named = addrspacecast ptr addrspace(4) %generic to ptr addrspace(1)
  %local = call ptr addrspace(3) @__to_local(ptr addrspace(4) %generic)
  br label %uses
}

; CHECK-LABEL: %phi = OpFunction
; CHECK:       [[OTHER:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_float %holds
; CHECK-NEXT:  OpBranch
; CHECK:       OpPhi %_ptr_CrossWorkgroup_float %number {{%[0-9]+}} [[OTHER]]
define ptr addrspace(1) @phi(i1 %test) {
entry:
  br i1 %test, label %other, label %join
other:
  br label %join
join:
  %either = phi ptr addrspace(1) [ @number, %entry ], [ @holds, %other ]
  ret ptr addrspace(1) %either
}

; CHECK-LABEL: %select = OpFunction
; CHECK:       [[OTHER:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_float %holds
; CHECK-NEXT:  OpSelect %_ptr_CrossWorkgroup_float {{%[0-9]+}} %number [[OTHER]]
define ptr addrspace(1) @select(i1 %test) {
  %either = select i1 %test, ptr addrspace(1) @number, ptr addrspace(1) @holds
  ret ptr addrspace(1) %either
}

; The store comes first in the text and types the result, so the first choice is cast.
; CHECK-LABEL: %select_first = OpFunction
; CHECK:       [[OTHER:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_uint %number
; CHECK:       OpSelect %_ptr_CrossWorkgroup_uint {{%[0-9]+}} [[OTHER]]
define void @select_first(i1 %test, ptr addrspace(1) %p) {
  br label %choose
use:
  store i32 0, ptr addrspace(1) %either
  ret void
choose:
  %either = select i1 %test, ptr addrspace(1) @number, ptr addrspace(1) %p
  br label %use
}

; Null needs no cast: there is one of each type.
; CHECK-LABEL: %compare = OpFunction
; CHECK:       [[OTHER:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_float %holds
; CHECK-NEXT:  OpPtrEqual %bool %number [[OTHER]]
; CHECK-NEXT:  OpPtrNotEqual %bool %number
define i1 @compare() {
  %same = icmp eq ptr addrspace(1) @number, @holds
  %exists = icmp ne ptr addrspace(1) @number, null
  %both = and i1 %same, %exists
  ret i1 %both
}

; CHECK-LABEL: %return = OpFunction %_ptr_CrossWorkgroup_float
; CHECK:       [[OTHER:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_float %holds
; CHECK-NEXT:  OpReturnValue [[OTHER]]
define ptr addrspace(1) @return(i1 %test) {
  br i1 %test, label %first, label %second
first:
  ret ptr addrspace(1) @number
second:
  ret ptr addrspace(1) @holds
}

; CHECK-LABEL: %member = OpFunction
; CHECK:       [[MEMBER:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_uchar %number
; CHECK-NEXT:  OpCompositeInsert {{.*}} [[MEMBER]]
define %holder @member() {
  %whole = insertvalue %holder zeroinitializer, ptr addrspace(1) @number, 0
  ret %holder %whole
}

; CHECK-LABEL: %calls = OpFunction
; CHECK:       OpFunctionCall %void %defined_later %number
; CHECK-NEXT:  [[OTHER:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_float %holds
; CHECK-NEXT:  OpFunctionCall %void %defined_later [[OTHER]]
define void @calls() {
  call void @defined_later(ptr addrspace(1) @number)
  call void @defined_later(ptr addrspace(1) @holds)
  ret void
}

define void @defined_later(ptr addrspace(1) %p) {
  ret void
}

; CHECK-LABEL: %lifetime = OpFunction
; CHECK:       [[BYTES:%[0-9]+]] = OpBitcast %_ptr_Function_uchar
; CHECK-NEXT:  OpLifetimeStart [[BYTES]] 12
; CHECK-NEXT:  OpLifetimeStop [[BYTES]] 12
define void @lifetime() {
  %object = alloca [3 x float]
  call void @llvm.lifetime.start(ptr %object)
  call void @llvm.lifetime.end(ptr %object)
  ret void
}

; CHECK-LABEL: %async_copy = OpFunction
; CHECK:       [[TO:%[0-9]+]] = OpBitcast %_ptr_Workgroup_v2uint %shared
; CHECK-NEXT:  [[FROM:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_v2uint %number
; CHECK-NEXT:  OpGroupAsyncCopy {{.*}} [[TO]] [[FROM]] %ulong_5 %ulong_1
; CHECK:       [[EVENTS:%[0-9]+]] = OpBitcast %_ptr_Function_Event
; CHECK-NEXT:  OpGroupWaitEvents {{.*}} [[EVENTS]]
define void @async_copy() {
  %events = alloca { [2 x target("spirv.Event")] }
  call target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv2_iPU3AS1KS_m9ocl_event(
      ptr addrspace(3) @shared, ptr addrspace(1) @number, i64 5, target("spirv.Event") zeroinitializer)
  call void @_Z17wait_group_eventsiP9ocl_event(i32 2, ptr %events)
  ret void
}

; CHECK-LABEL: %async_copy_of_structs = OpFunction
; CHECK:       [[TO:%[0-9]+]] = OpBitcast %_ptr_Workgroup_v4float
; CHECK-NEXT:  [[FROM:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_v4float %number
; CHECK-NEXT:  OpGroupAsyncCopy {{.*}} [[TO]] [[FROM]]
define void @async_copy_of_structs(ptr addrspace(3) %all) {
  %second = getelementptr %wrapper, ptr addrspace(3) %all, i64 1
  call target("spirv.Event") @_Z21async_work_group_copyPU3AS37wrapperPU3AS1KS_m9ocl_event(
      ptr addrspace(3) %second, ptr addrspace(1) @number, i64 5, target("spirv.Event") zeroinitializer)
  ret void
}

; CHECK-LABEL: %scalar_outputs = OpFunction
; CHECK:       [[INT:%[0-9]+]] = OpBitcast %_ptr_Workgroup_uint %shared
; CHECK-NEXT:  frexp {{.*}} [[INT]]
; CHECK-NEXT:  lgamma_r {{.*}} [[INT]]
; CHECK-NEXT:  remquo {{.*}} [[INT]]
; CHECK-NEXT:  [[FLOAT:%[0-9]+]] = OpBitcast %_ptr_Workgroup_float %shared
; CHECK-NEXT:  fract {{.*}} [[FLOAT]]
; CHECK-NEXT:  modf {{.*}} [[FLOAT]]
; CHECK-NEXT:  sincos {{.*}} [[FLOAT]]
; CHECK-NEXT:  [[AHEAD:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_float %holds
; CHECK-NEXT:  prefetch [[AHEAD]]
define void @scalar_outputs(float %x) {
  call float @_Z5frexpfPU3AS3i(float %x, ptr addrspace(3) @shared)
  call float @_Z8lgamma_rfPU3AS3i(float %x, ptr addrspace(3) @shared)
  call float @_Z6remquoffPU3AS3i(float %x, float %x, ptr addrspace(3) @shared)
  call float @_Z5fractfPU3AS3f(float %x, ptr addrspace(3) @shared)
  call float @_Z4modffPU3AS3f(float %x, ptr addrspace(3) @shared)
  call float @_Z6sincosfPU3AS3f(float %x, ptr addrspace(3) @shared)
  call void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1) @holds, i64 1)
  ret void
}

; CHECK-LABEL: %vector_outputs = OpFunction
; CHECK:       [[INT:%[0-9]+]] = OpBitcast %_ptr_Workgroup_v3uint %shared
; CHECK-NEXT:  frexp {{.*}} [[INT]]
; CHECK-NEXT:  lgamma_r {{.*}} [[INT]]
; CHECK-NEXT:  remquo {{.*}} [[INT]]
; CHECK-NEXT:  [[FLOAT:%[0-9]+]] = OpBitcast %_ptr_Workgroup_v3double %shared
; CHECK-NEXT:  fract {{.*}} [[FLOAT]]
; CHECK-NEXT:  modf {{.*}} [[FLOAT]]
; CHECK-NEXT:  sincos {{.*}} [[FLOAT]]
; CHECK-NEXT:  [[AHEAD:%[0-9]+]] = OpBitcast %_ptr_CrossWorkgroup_v3double %holds
; CHECK-NEXT:  prefetch [[AHEAD]]
define void @vector_outputs(<3 x double> %x) {
  call <3 x double> @_Z5frexpDv3_dPU3AS3Dv3_i(<3 x double> %x, ptr addrspace(3) @shared)
  call <3 x double> @_Z8lgamma_rDv3_dPU3AS3Dv3_i(<3 x double> %x, ptr addrspace(3) @shared)
  call <3 x double> @_Z6remquoDv3_dS_PU3AS3Dv3_i(<3 x double> %x, <3 x double> %x, ptr addrspace(3) @shared)
  call <3 x double> @_Z5fractDv3_dPU3AS3S_(<3 x double> %x, ptr addrspace(3) @shared)
  call <3 x double> @_Z4modfDv3_dPU3AS3S_(<3 x double> %x, ptr addrspace(3) @shared)
  call <3 x double> @_Z6sincosDv3_dPU3AS3S_(<3 x double> %x, ptr addrspace(3) @shared)
  call void @_Z8prefetchPU3AS1KDv3_dm(ptr addrspace(1) @holds, i64 1)
  ret void
}

; CHECK-LABEL: %vector_memory = OpFunction
; CHECK:       [[LANES:%[0-9]+]] = OpBitcast %_ptr_Workgroup_float %shared
; CHECK-NEXT:  vloadn %ulong_0 [[LANES]] 2
; CHECK-NEXT:  [[HALVES:%[0-9]+]] = OpBitcast %_ptr_Workgroup_half %shared
; CHECK-NEXT:  vstore_halfn_r {{.*}} [[HALVES]] RTN
; CHECK-NEXT:  [[TEXT:%[0-9]+]] = OpBitcast %_ptr_UniformConstant_uchar %format
; CHECK-NEXT:  printf [[TEXT]] %uint_1
define void @vector_memory() {
  %pair = call <2 x float> @_Z6vload2mPU3AS3Kf(i64 0, ptr addrspace(3) @shared)
  call void @_Z16vstore_half2_rtnDv2_fmPU3AS3Dh(<2 x float> %pair, i64 0, ptr addrspace(3) @shared)
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, i32 1)
  ret void
}

; CHECK-LABEL: %other_vector_memory = OpFunction
; CHECK:       [[LANES:%[0-9]+]] = OpBitcast %_ptr_Workgroup_float %shared
; CHECK-NEXT:  vstoren {{.*}} [[LANES]]
; CHECK-NEXT:  [[HALVES:%[0-9]+]] = OpBitcast %_ptr_Workgroup_half %shared
; CHECK-NEXT:  vload_half %ulong_0 [[HALVES]]
define void @other_vector_memory(<2 x float> %pair) {
  call void @_Z7vstore2Dv2_fmPU3AS3f(<2 x float> %pair, i64 0, ptr addrspace(3) @shared)
  call float @_Z10vload_halfmPU3AS3KDh(i64 0, ptr addrspace(3) @shared)
  ret void
}

; CHECK-LABEL: %halves = OpFunction
; CHECK:       [[HALVES:%[0-9]+]] = OpBitcast %_ptr_Workgroup_half %shared
; CHECK-NEXT:  vload_halfn {{.*}} [[HALVES]]
; CHECK-NEXT:  vloada_halfn {{.*}} [[HALVES]]
; CHECK-NEXT:  vstore_half {{.*}} [[HALVES]]
; CHECK-NEXT:  vstore_half_r {{.*}} [[HALVES]]
; CHECK-NEXT:  vstore_halfn {{.*}} [[HALVES]]
; CHECK-NEXT:  vstorea_halfn {{.*}} [[HALVES]]
; CHECK-NEXT:  vstorea_halfn_r {{.*}} [[HALVES]]
define void @halves(float %one, <2 x float> %pair) {
  call <2 x float> @_Z11vload_half2mPU3AS3KDh(i64 0, ptr addrspace(3) @shared)
  call <2 x float> @_Z12vloada_half2mPU3AS3KDh(i64 0, ptr addrspace(3) @shared)
  call void @_Z11vstore_halffmPU3AS3Dh(float %one, i64 0, ptr addrspace(3) @shared)
  call void @_Z15vstore_half_rtzfmPU3AS3Dh(float %one, i64 0, ptr addrspace(3) @shared)
  call void @_Z12vstore_half2Dv2_fmPU3AS3Dh(<2 x float> %pair, i64 0, ptr addrspace(3) @shared)
  call void @_Z13vstorea_half2Dv2_fmPU3AS3Dh(<2 x float> %pair, i64 0, ptr addrspace(3) @shared)
  call void @_Z17vstorea_half2_rtzDv2_fmPU3AS3Dh(<2 x float> %pair, i64 0, ptr addrspace(3) @shared)
  ret void
}

declare <2 x float> @_Z11vload_half2mPU3AS3KDh(i64, ptr addrspace(3))
declare <2 x float> @_Z12vloada_half2mPU3AS3KDh(i64, ptr addrspace(3))
declare void @_Z11vstore_halffmPU3AS3Dh(float, i64, ptr addrspace(3))
declare void @_Z15vstore_half_rtzfmPU3AS3Dh(float, i64, ptr addrspace(3))
declare void @_Z12vstore_half2Dv2_fmPU3AS3Dh(<2 x float>, i64, ptr addrspace(3))
declare void @_Z13vstorea_half2Dv2_fmPU3AS3Dh(<2 x float>, i64, ptr addrspace(3))
declare void @_Z17vstorea_half2_rtzDv2_fmPU3AS3Dh(<2 x float>, i64, ptr addrspace(3))
declare i32 @_Z10atomic_incPU3AS3Vi(ptr addrspace(3))
declare i32 @_Z10atomic_decPU3AS3Vi(ptr addrspace(3))
declare i1 @_Z24atomic_flag_test_and_setPU3AS3VU7_Atomici(ptr addrspace(3))
declare void @_Z7vstore2Dv2_fmPU3AS3f(<2 x float>, i64, ptr addrspace(3))
declare float @_Z10vload_halfmPU3AS3KDh(i64, ptr addrspace(3))
declare void @_Z17atomic_flag_clearPU3AS1VU7_Atomici(ptr addrspace(1))
declare ptr addrspace(3) @__to_local(ptr addrspace(4))
declare target("spirv.Event") @_Z21async_work_group_copyPU3AS3Dv2_iPU3AS1KS_m9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, target("spirv.Event"))
declare void @_Z17wait_group_eventsiP9ocl_event(i32, ptr)
declare target("spirv.Event") @_Z21async_work_group_copyPU3AS37wrapperPU3AS1KS_m9ocl_event(ptr addrspace(3), ptr addrspace(1), i64, target("spirv.Event"))
declare float @_Z5frexpfPU3AS3i(float, ptr addrspace(3))
declare float @_Z8lgamma_rfPU3AS3i(float, ptr addrspace(3))
declare float @_Z6remquoffPU3AS3i(float, float, ptr addrspace(3))
declare float @_Z5fractfPU3AS3f(float, ptr addrspace(3))
declare float @_Z4modffPU3AS3f(float, ptr addrspace(3))
declare float @_Z6sincosfPU3AS3f(float, ptr addrspace(3))
declare void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1), i64)
declare <3 x double> @_Z5frexpDv3_dPU3AS3Dv3_i(<3 x double>, ptr addrspace(3))
declare <3 x double> @_Z8lgamma_rDv3_dPU3AS3Dv3_i(<3 x double>, ptr addrspace(3))
declare <3 x double> @_Z6remquoDv3_dS_PU3AS3Dv3_i(<3 x double>, <3 x double>, ptr addrspace(3))
declare <3 x double> @_Z5fractDv3_dPU3AS3S_(<3 x double>, ptr addrspace(3))
declare <3 x double> @_Z4modfDv3_dPU3AS3S_(<3 x double>, ptr addrspace(3))
declare <3 x double> @_Z6sincosDv3_dPU3AS3S_(<3 x double>, ptr addrspace(3))
declare void @_Z8prefetchPU3AS1KDv3_dm(ptr addrspace(1), i64)
declare <2 x float> @_Z6vload2mPU3AS3Kf(i64, ptr addrspace(3))
declare void @_Z16vstore_half2_rtnDv2_fmPU3AS3Dh(<2 x float>, i64, ptr addrspace(3))
declare i32 @printf(ptr addrspace(2), ...)
