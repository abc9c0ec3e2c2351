; Which unit each operation goes to, and what its operands become, straight after selection.

; RUN: %llc -mcpu=gfx900 -stop-after=finalize-isel %s -o - | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: %llc -mcpu=gfx1100 -stop-after=finalize-isel %s -o - | FileCheck %s --check-prefixes=CHECK,GFX11

; CHECK-LABEL: name: by_uniformity
; CHECK: [[PRODUCT:%[0-9]+]]:sgpr_32 = S_MUL_I32
; CHECK: :vgpr_32 = V_SUB_U32_e64 [[PRODUCT]], %
; CHECK-NOT: READFIRSTLANE
define i32 @by_uniformity(i32 %lane) {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %product = mul i32 %x, %y
  %result = sub i32 %product, %lane
  ret i32 %result
}

; gfx9 reads one scalar register in an instruction, however often, and gfx10 two.
; CHECK-LABEL: name: constant_bus
; GFX9:  [[COPIED:%[0-9]+]]:vgpr_32 = COPY
; GFX9:  V_FMA_F32_e64 0, [[X:%[0-9]+]], 0, [[COPIED]], 0, [[X]], 0, 0
; GFX11-NOT: :vgpr_32 = COPY
; GFX11: V_FMA_F32_e64 0, [[X:%[0-9]+]], 0, {{%[0-9]+}}, 0, [[X]], 0, 0
define float @constant_bus() {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %a = bitcast i32 %x to float
  %b = bitcast i32 %y to float
  %result = call float @llvm.fma.f32(float %a, float %b, float %a)
  ret float %result
}

; The mask of a select is such a read too.
; CHECK-LABEL: name: mask_and_literal
; GFX9:  [[LITERAL:%[0-9]+]]:vgpr_32 = V_MOV_B32_e32 1000
; GFX11: [[LITERAL:%[0-9]+]]:sgpr_32 = S_MOV_B32 1000
; CHECK: V_CNDMASK_B32_e64 0, 64, 0, [[LITERAL]], %
define i32 @mask_and_literal(i32 %a) {
  %is = icmp slt i32 %a, -16
  %result = select i1 %is, i32 1000, i32 64
  ret i32 %result
}

; CHECK-LABEL: name: modifiers
; CHECK-NOT: {{XOR|AND}}
; CHECK: V_MUL_F64_e64 3, {{%[0-9]+}}, 0, 4616189618054758400, 0, 0
define double @modifiers(double %a) {
  %magnitude = call double @llvm.fabs.f64(double %a)
  %negated = fneg double %magnitude
  %result = fmul double %negated, 4.0
  ret double %result
}

; A counter stays scalar in a loop that lanes leave one by one, and is copied out on every turn.
; CHECK-LABEL: name: leaves_loop
; CHECK: :sgpr_32 = PHI
; CHECK: [[NEXT:%[0-9]+]]:sgpr_32 = S_ADD_I32
; CHECK: [[KEPT:%[0-9]+]]:vgpr_32 = COPY [[NEXT]]
; CHECK-NEXT: SI_LOOP
; CHECK: :vgpr_32 = PHI [[KEPT]]
define i32 @leaves_loop(i32 %limit) {
entry:
  br label %loop
loop:
  %count = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %count, 3
  %again = icmp ult i32 %next, %limit
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %next
}

; Divergence that comes round the back edge reaches what was computed above it.
; CHECK-LABEL: name: late_divergence
; CHECK: V_MUL_LO_U32_e64
; CHECK: S_CBRANCH_SCC1
define i32 @late_divergence(i32 %lane) {
entry:
  %n = call i32 @llvm.amdgcn.workgroup.id.x()
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%j, %loop]
  %value = phi i32 [%n, %entry], [%mixed, %loop]
  %square = mul i32 %value, %value
  %mixed = xor i32 %square, %lane
  %j = add i32 %i, 1
  %again = icmp ult i32 %j, %n
  br i1 %again, label %loop, label %exit
exit:
  ret i32 %square
}

; CHECK-LABEL: name: uniform_division
; CHECK: V_RCP_F32_e64
; CHECK: V_READFIRSTLANE_B32
; CHECK-NOT: V_MUL
; CHECK: S_MUL_HI_U32
define i32 @uniform_division() {
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %result = udiv i32 %x, %y
  ret i32 %result
}

; CHECK-LABEL: name: high_word_unread
; CHECK-NOT: {{ADDC|U64}}
; CHECK: SI_RETURN
define i32 @high_word_unread(i64 %a, i64 %b) {
  %product = mul i64 %a, %b
  %sum = add i64 %product, %a
  %result = trunc i64 %sum to i32
  ret i32 %result
}

; CHECK-LABEL: name: addresses
; CHECK-DAG: S_LOAD_DWORD_IMM {{%[0-9]+}}, 40, 0 :: {{.*}} addrspace 4)
; CHECK-DAG: DS_READ_B32_gfx9 {{%[0-9]+}}, 60000, 0
; CHECK-DAG: GLOBAL_STORE_DWORD_SADDR {{%[0-9]+, %[0-9]+, %[0-9]+}}, -8, 0
define amdgpu_kernel void @addresses(ptr addrspace(1) %out, ptr addrspace(4) %table, ptr addrspace(3) %shared) {
  %entry = getelementptr i32, ptr addrspace(4) %table, i64 10
  %a = load i32, ptr addrspace(4) %entry
  %cell = getelementptr i8, ptr addrspace(3) %shared, i32 60000
  %b = load i32, ptr addrspace(3) %cell
  %sum = add i32 %a, %b
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = zext i32 %id to i64
  %row = getelementptr i32, ptr addrspace(1) %out, i64 %index
  %slot = getelementptr i8, ptr addrspace(1) %row, i64 -8
  store i32 %sum, ptr addrspace(1) %slot
  ret void
}

; LLVM's passes order accesses by the scope in their memory operands.
; CHECK-LABEL: name: scopes
; CHECK: GLOBAL_ATOMIC_UMAX {{.*}} syncscope("agent") acq_rel {{.*}} addrspace 1)
; CHECK: FLAT_LOAD_DWORD {{.*}} syncscope("workgroup") acquire
define i32 @scopes(ptr addrspace(1) %p, ptr %q, i32 %a) {
  %old = atomicrmw umax ptr addrspace(1) %p, i32 %a syncscope("agent") acq_rel, !amdgpu.no.fine.grained.memory !{}
  %seen = load atomic i32, ptr %q syncscope("workgroup") acquire, align 4
  ret i32 %seen
}

; Inline assembly gets the first lane in a scalar register, and all lanes in any other.
; CHECK-LABEL: name: assembly
; CHECK-COUNT-1: V_READFIRSTLANE_B32
; CHECK-NOT: V_READFIRSTLANE_B32
; CHECK: SI_RETURN
define void @assembly(i32 %a, i32 %b) {
  call void asm sideeffect "; $0 $1", "s,v"(i32 %a, i32 %b)
  ret void
}
