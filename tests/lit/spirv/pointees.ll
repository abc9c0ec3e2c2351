; Where uses agree, every pointee is deduced and nothing is cast.
; RUN: %validate
; RUN: tessel-llc %s -o - | FileCheck %s --implicit-check-not=OpBitcast
target triple = "spirv64"

; From a use in a callee that comes later, through a variable, and back out through its result.
; CHECK-LABEL: %caller = OpFunction %_ptr_CrossWorkgroup_double
; CHECK-NEXT:  OpFunctionParameter %_ptr_CrossWorkgroup_double
; CHECK:       OpVariable %_ptr_Function__ptr_CrossWorkgroup_double
define ptr addrspace(1) @caller(ptr addrspace(1) %p) {
  %variable = alloca ptr addrspace(1)
  store ptr addrspace(1) %p, ptr %variable
  %copy = load ptr addrspace(1), ptr %variable
  %same = call ptr addrspace(1) @callee(ptr addrspace(1) %copy)
  ret ptr addrspace(1) %same
}

define ptr addrspace(1) @callee(ptr addrspace(1) %p) {
  store double 1.0, ptr addrspace(1) %p
  ret ptr addrspace(1) %p
}

; From a definition in a caller that comes later.
; CHECK-LABEL: %ignores = OpFunction
; CHECK-NEXT:  OpFunctionParameter %_ptr_Function_v4ushort
define void @ignores(ptr %p) {
  ret void
}

define void @defines() {
  %object = alloca <4 x i16>
  call void @ignores(ptr %object)
  ret void
}

; CHECK-LABEL: %kernel = OpFunction
; CHECK-NEXT:  OpFunctionParameter %_ptr_CrossWorkgroup_v8float
; CHECK-NEXT:  OpFunctionParameter %_ptr_Workgroup_ulong
; CHECK-NEXT:  OpFunctionParameter %_ptr_CrossWorkgroup_uchar
define spir_kernel void @kernel(ptr addrspace(1) %a, ptr addrspace(3) %b, ptr addrspace(1) %c)
    !kernel_arg_base_type !{!"float __attribute__((ext_vector_type(8)))*", !"_Atomic(ulong)*", !"void*"} {
  ret void
}

; CHECK-LABEL: %loop = OpFunction
; CHECK:       OpPhi %_ptr_Generic_uint
define void @loop(ptr addrspace(3) %start, ptr addrspace(4) %end) {
entry:
  %first = addrspacecast ptr addrspace(3) %start to ptr addrspace(4)
  br label %body
body:
  %at = phi ptr addrspace(4) [ %first, %entry ], [ %next, %body ]
  %next = getelementptr i32, ptr addrspace(4) %at, i64 1
  %done = icmp eq ptr addrspace(4) %next, %end
  br i1 %done, label %exit, label %body
exit:
  ret void
}
