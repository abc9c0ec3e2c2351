; What a valid module could leave out unnoticed: orders, scopes, volatility, alignment and rounding.
; RUN: %validate
; RUN: tessel-llc %s -o - | FileCheck %s
target triple = "spirv64"

; CHECK:     OpExecutionMode %kernel ContractionOff
; CHECK-DAG: OpDecorate [[COPY:%[0-9]+]] FuncParamAttr ByVal
; CHECK-DAG: OpDecorate [[COPY]] Alignment 32
; CHECK-DAG: OpDecorate [[CONVERTED:%[0-9]+]] SaturatedConversion
; CHECK-DAG: OpDecorate [[CONVERTED]] FPRoundingMode RTP
; CHECK-DAG: LinkageAttributes "_Z3exp7complex" Import

; CHECK-LABEL: %kernel = OpFunction
; CHECK-NEXT:  [[COPY]] = OpFunctionParameter
; CHECK:       [[CONVERTED]] = OpConvertFToS
define spir_kernel void @kernel(ptr byval({ i32 }) align 32 %copy, float %x) {
  call i32 @_Z19convert_int_sat_rtpf(float %x)
  ret void
}

; CHECK-LABEL: %accesses = OpFunction
; CHECK:       OpLoad {{.*}} Volatile|Aligned 4
; CHECK-NEXT:  OpStore {{.*}} Aligned 1
; CHECK-NEXT:  OpCopyMemorySized {{.*}} Volatile|Aligned 2
define void @accesses(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  load volatile i32, ptr addrspace(1) %p
  store i32 1, ptr addrspace(1) %p, align 1
  call void @llvm.memcpy(ptr addrspace(1) align 16 %p, ptr addrspace(1) align 2 %q, i64 8, i1 true)
  ret void
}

; A scope, then semantics. 768 is local and global memory, to which acquire adds 2, release 4, both
; 8 and sequential consistency 16.
; CHECK-LABEL: %orders = OpFunction
; CHECK:       OpAtomicLoad {{.*}} %uint_2 %uint_770
; CHECK-NEXT:  OpAtomicStore {{.*}} %uint_1 %uint_772 %uint_9
; CHECK-NEXT:  OpAtomicIAdd {{.*}} %uint_3 %uint_0 %uint_9
; CHECK-NEXT:  OpAtomicCompareExchange {{.*}} %uint_0 %uint_776 %uint_770 %uint_9 %uint_8
; CHECK-NEXT:  OpMemoryBarrier %uint_4 %uint_784
; CHECK-NEXT:  OpAtomicLoad {{.*}} %uint_1 %uint_784
; CHECK-NEXT:  OpAtomicLoad {{.*}} %uint_2 %uint_770
define void @orders(ptr addrspace(4) %p) {
  load atomic i32, ptr addrspace(4) %p syncscope("workgroup") acquire, align 4
  store atomic i32 9, ptr addrspace(4) %p syncscope("device") release, align 4
  atomicrmw add ptr addrspace(4) %p, i32 9 syncscope("subgroup") monotonic
  cmpxchg ptr addrspace(4) %p, i32 8, i32 9 release acquire
  fence syncscope("singlethread") seq_cst
  call i32 @_Z11atomic_loadPU3AS4VU7_Atomici(ptr addrspace(4) %p)
  call i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(
      ptr addrspace(4) %p, i32 2, i32 1)
  ret void
}

; The program's own `exp`, of a struct, is not the builtin.
; CHECK-LABEL: %overload = OpFunction
; CHECK:       OpFunctionCall %float %_Z3exp7complex
define float @overload(ptr %z) {
  %result = call float @_Z3exp7complex(ptr byval({ float, float }) %z)
  ret float %result
}

declare i32 @_Z19convert_int_sat_rtpf(float)
declare i32 @_Z11atomic_loadPU3AS4VU7_Atomici(ptr addrspace(4))
declare i32 @_Z20atomic_load_explicitPU3AS4VU7_Atomici12memory_order12memory_scope(ptr addrspace(4), i32, i32)
declare float @_Z3exp7complex(ptr byval({ float, float }))
