; gfx90a and gfx942 add doubles atomically in one instruction. llc's code passes the same checks. An
; instruction that the processor lacks would show only when it is encoded.

; RUN: %llc -mcpu=gfx90a %s -o - | FileCheck %s
; RUN: %llc -mcpu=gfx942 %s -o - | FileCheck %s
; RUN: %stock-llc -mcpu=gfx90a %s -o - | FileCheck %s
; RUN: %stock-llc -mcpu=gfx942 %s -o - | FileCheck %s
; RUN: %llc -mcpu=gfx90a -filetype=obj %s -o - | llvm-objdump -d - | FileCheck %s
; RUN: %llc -mcpu=gfx942 -filetype=obj %s -o - | llvm-objdump -d - | FileCheck %s

; CHECK-LABEL: in_flat{{>?}}:
; CHECK: flat_atomic_add_f64 v[0:1], v[2:3]
; CHECK: flat_atomic_add_f64 v[0:1], v[0:1], v[2:3] {{glc|sc0}}
define double @in_flat(ptr %sum, double %term) {
  %unused = atomicrmw fadd ptr %sum, double %term syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}, !noalias.addrspace !0
  %old = atomicrmw fadd ptr %sum, double %term syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}, !noalias.addrspace !0
  ret double %old
}

; CHECK-LABEL: in_global{{>?}}:
; CHECK: global_atomic_add_f64 v[0:1], v[2:3], off
; CHECK: global_atomic_add_f64 v[0:1], v[0:1], v[2:3], off {{glc|sc0}}
define double @in_global(ptr addrspace(1) %sum, double %term) {
  %unused = atomicrmw fadd ptr addrspace(1) %sum, double %term syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  %old = atomicrmw fadd ptr addrspace(1) %sum, double %term syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !{}
  ret double %old
}

; CHECK-LABEL: in_local{{>?}}:
; CHECK: ds_add_f64 v2, v[0:1]
; CHECK: ds_add_rtn_f64 v[0:1], v2, v[0:1]
define double @in_local(double %term, ptr addrspace(3) %sum) {
  %unused = atomicrmw fadd ptr addrspace(3) %sum, double %term monotonic
  %old = atomicrmw fadd ptr addrspace(3) %sum, double %term monotonic
  ret double %old
}

; The flat address is not a private one.
!0 = !{i32 5, i32 6}
