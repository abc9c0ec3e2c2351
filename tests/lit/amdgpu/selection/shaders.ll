; Compute shaders for PAL and Mesa. The interpreter runs HSA kernels only, so these are read.

; RUN: %llc -mtriple=amdgcn--amdpal -mcpu=gfx900 %s -o - | FileCheck %s --check-prefixes=CHECK,PAL
; RUN: %llc -mtriple=amdgcn--mesa3d -mcpu=gfx900 %s -o - | FileCheck %s --check-prefixes=CHECK,MESA
; RUN: %llc -mtriple=amdgcn--amdpal -mcpu=gfx90a -O0 -filetype=obj %s -o %t.o
; RUN: %llc -mtriple=amdgcn--amdpal -mcpu=gfx1030 -filetype=obj %s -o %t.o
; RUN: %llc -mtriple=amdgcn--amdpal -mcpu=gfx1100 -filetype=obj %s -o %t.o
; RUN: %llc -mtriple=amdgcn--mesa3d -mcpu=gfx942 -filetype=obj %s -o %t.o
; RUN: %llc -mtriple=amdgcn--mesa3d -mcpu=gfx1100 -O0 -filetype=obj %s -o %t.o

; Mesa passes a pointer of its own first.
; CHECK-LABEL: scale:
; PAL-DAG:  v_mul_f32_e32 [[PRODUCT:v[0-9]+]], s2, v1
; MESA-DAG: v_mul_f32_e32 [[PRODUCT:v[0-9]+]], s4, v1
; PAL:      global_store_dword v0, [[PRODUCT]], s[0:1]
; MESA:     global_store_dword v0, [[PRODUCT]], s[2:3]
; CHECK:    s_endpgm
define amdgpu_cs void @scale(ptr addrspace(1) inreg %out, float inreg %factor, i32 %offset, float %x) {
  %product = fmul float %x, %factor
  %wide = zext i32 %offset to i64
  %slot = getelementptr i8, ptr addrspace(1) %out, i64 %wide
  store float %product, ptr addrspace(1) %slot
  ret void
}

@table = addrspace(4) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]

; CHECK-LABEL: with_scratch:
; PAL:       s_getpc_b64
; CHECK-DAG: s_and_saveexec_b64
; CHECK-DAG: table@abs32@lo
; CHECK-DAG: buffer_store_dword {{.*}} offen
; CHECK:     ScratchSize: {{25[6-9]|26[0-9]}}
define amdgpu_cs void @with_scratch(i32 inreg %git, <3 x i32> %id) {
  %cells = alloca [64 x i32], addrspace(5)
  %x = extractelement <3 x i32> %id, i32 0
  %y = extractelement <3 x i32> %id, i32 1
  %inside = icmp ult i32 %x, 64
  br i1 %inside, label %write, label %done
write:
  %entry = getelementptr i32, ptr addrspace(4) @table, i32 %y
  %value = load i32, ptr addrspace(4) %entry
  %cell = getelementptr i32, ptr addrspace(5) %cells, i32 %x
  store volatile i32 %value, ptr addrspace(5) %cell
  br label %done
done:
  ret void
}
