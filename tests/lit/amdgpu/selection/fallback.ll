; What is refused goes to LLVM, whose code is then what llc gives, even for a kernel whose inputs
; Tessel had begun to lay out.

; RUN: tessel-llc -mtriple=%triple -mcpu=gfx900 -verify-machineinstrs %s -o %t.ours 2>&1 | FileCheck %s
; RUN: llc -mtriple=%triple -mcpu=gfx900 %s -o %t.theirs
; RUN: diff %t.ours %t.theirs
; RUN: %exits-1 %llc -mcpu=gfx906 %s -o /dev/null 2>&1 | FileCheck %s --check-prefix=PROCESSOR

; PROCESSOR: the processor 'gfx906' is not supported

; CHECK-DAG: function 'swizzles': llvm.amdgcn.ds.swizzle is not supported; falling back
define amdgpu_kernel void @swizzles(ptr addrspace(1) %out, i32 %a) {
  %id = call i32 @llvm.amdgcn.workitem.id.y()
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %id, i32 100)
  store i32 %moved, ptr addrspace(1) %out
  ret void
}

; SelectionDAG asks for the uniformity of values that cross blocks.
; CHECK-DAG: function 'several_blocks': llvm.amdgcn.ds.swizzle is not supported; falling back
define i32 @several_blocks(i32 %a, i32 %factor) {
entry:
  %moved = call i32 @llvm.amdgcn.ds.swizzle(i32 %a, i32 100)
  %isLarge = icmp ugt i32 %factor, 1
  br i1 %isLarge, label %scale, label %done
scale:
  %scaled = mul i32 %moved, %factor
  br label %done
done:
  %result = phi i32 [ %scaled, %scale ], [ 0, %entry ]
  ret i32 %result
}

; CHECK-DAG: function 'divergent_callee': no rule matches call(i64)
define void @divergent_callee(ptr %callee) {
  call void %callee()
  ret void
}

; CHECK-DAG: function 'scalar_argument': inreg is supported only for the arguments of a shader
define i32 @scalar_argument(i32 inreg %a) {
  ret i32 %a
}

; CHECK-DAG: function 'any_denormals': there is no runtime library to call __divsf3 in
define float @any_denormals(float %a, float %b) "denormal-fp-math-f32"="dynamic,dynamic" {
  %quotient = fdiv float %a, %b
  ret float %quotient
}
