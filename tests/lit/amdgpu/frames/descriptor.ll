; Where an optimised HSA kernel has no stack object at selection, LLVM reserves the descriptor at the
; top of the file. This one then spills, so the descriptor comes down. The body overwrites the input,
; so it has to be copied.

; RUN: %llc -mcpu=gfx900 %s -o - | FileCheck %s
; RUN: %wave %s --targets gfx900,gfx1030 --levels 2

;! [test]
;! kernel_name: copied
;! global_size: 4
;! arg_out: 0 buffer int[4] 0 1 2 3

; CHECK-LABEL: copied:
; CHECK-DAG: s_mov_b64 s{{\[}}[[#FIRST:]]:{{[0-9]+}}], s[0:1]
; CHECK-DAG: s_mov_b64 s[{{[0-9]+}}:[[#LAST:]]], s[2:3]
; CHECK:     s_add_u32 s[[#FIRST]], s[[#FIRST]], s
; CHECK:     buffer_store_dword v0, off, s{{\[}}[[#FIRST]]:[[#LAST]]], 0 ; 4-byte Folded Spill
; CHECK:     TotalNumSgprs: {{[12]?[0-9]$}}
define amdgpu_kernel void @copied(ptr addrspace(1) %out) "amdgpu-num-vgpr"="8" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call void asm sideeffect "s_mov_b64 s[0:1], 0", "~{v[0:7]},~{s[0:1]}"()
  %address = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %id, ptr addrspace(1) %address
  ret void
}
