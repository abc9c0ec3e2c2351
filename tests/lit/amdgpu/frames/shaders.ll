; How compute shaders find scratch under PAL and Mesa. The interpreter runs HSA kernels only.

; RUN: split-file %s %t
; RUN: %frame-llc -mtriple=amdgcn--amdpal -mcpu=gfx900 %t/both.ll -o - | FileCheck %s --check-prefixes=CHECK,PAL
; RUN: %frame-llc -mtriple=amdgcn--amdpal -mcpu=gfx1030 %t/both.ll -o - | FileCheck %s --check-prefix=PAL32
; RUN: %frame-llc -mtriple=amdgcn--amdpal -mcpu=gfx900 -mattr=+enable-flat-scratch %t/both.ll -o - \
; RUN:   | FileCheck %s --check-prefix=PAL-FLAT
; RUN: %frame-llc -mtriple=amdgcn--amdpal -mcpu=gfx1030 -mattr=+enable-flat-scratch %t/both.ll -o - \
; RUN:   | FileCheck %s --check-prefix=PAL-FLAT10
; RUN: %frame-llc -mtriple=amdgcn--mesa3d -mcpu=gfx900 %t/both.ll -o - | FileCheck %s --check-prefixes=CHECK,MESA
; RUN: %frame-llc -mtriple=amdgcn-- -mcpu=gfx900 %t/both.ll -o - | FileCheck %s --check-prefixes=CHECK,LOADER
; RUN: %frame-llc -mtriple=amdgcn-- -mcpu=gfx1030 %t/both.ll -o - | FileCheck %s --check-prefix=LOADER32
; RUN: %frame-llc -mtriple=amdgcn--amdpal -mcpu=gfx900 %t/crowded.ll -o - | FileCheck %s --check-prefix=CROWDED

;--- both.ll
; The descriptor comes down from the top of the file to the first registers after the inputs.
; CHECK-LABEL: shader:
; PAL:         s_getpc_b64 s[4:5]
; PAL-NEXT:    s_mov_b32 s4, s0
; PAL-NEXT:    s_load_dwordx4 s[4:7], s[4:5], 0x10
; MESA:        s_mov_b64 s[4:5], s[0:1]
; MESA-DAG:    s_mov_b32 s6, -1
; MESA-DAG:    s_mov_b32 s7, 0xe00000
; LOADER:      s_mov_b32 s4, SCRATCH_RSRC_DWORD0
; LOADER-NEXT: s_mov_b32 s5, SCRATCH_RSRC_DWORD1
; CHECK-DAG:   s_add_u32 s4, s4, s{{[13]}}
; CHECK-DAG:   s_addc_u32 s5, s5, 0
; CHECK:       buffer_store_dword v0, off, s[4:7], 0{{$}}
; CHECK:       TotalNumSgprs: {{8|12}}{{$}}

; PAL32:       s_load_dwordx4 s[4:7]
; PAL32:       s_bitset0_b32 s7, 21
; LOADER32:    s_mov_b32 s7, 0x31c16000

; PAL-FLAT:    s_load_dwordx2 s[2:3], s[2:3], 0x10
; PAL-FLAT:    s_and_b32 s3, s3, 0xffff
; PAL-FLAT:    s_add_u32 flat_scratch_lo, s2, s1
; PAL-FLAT:    s_addc_u32 flat_scratch_hi, s3, 0

; PAL-FLAT10: s_load_dwordx2 s[2:3], s[2:3], 0x10
; PAL-FLAT10: s_and_b32 s3, s3, 0xffff
; PAL-FLAT10: s_add_u32 s2, s2, s1
; PAL-FLAT10: s_addc_u32 s3, s3, 0
; PAL-FLAT10: s_setreg_b32 hwreg(HW_REG_FLAT_SCR_LO), s2
; PAL-FLAT10: s_setreg_b32 hwreg(HW_REG_FLAT_SCR_HI), s3
; PAL-FLAT10: scratch_store_dword off, v0, off
define amdgpu_cs void @shader(i32 inreg %table, i32 %value) {
  %cell = alloca i32, addrspace(5)
  store volatile i32 %value, ptr addrspace(5) %cell
  ret void
}

; CHECK-LABEL: high_table:
; PAL:      s_movk_i32 s5, 0x1234
; PAL-NEXT: s_mov_b32 s4, s0
define amdgpu_cs void @high_table(i32 inreg %table, i32 %value) "amdgpu-git-ptr-high"="0x1234" {
  %cell = alloca i32, addrspace(5)
  store volatile i32 %value, ptr addrspace(5) %cell
  ret void
}

;--- crowded.ll
; The only room for the descriptor is where the wave's offset arrives.
; CROWDED:      s_mov_b32 s12, s8
; CROWDED-NEXT: s_getpc_b64 s[8:9]
; CROWDED:      s_add_u32 s8, s8, s12
define amdgpu_cs void @crowded(<8 x i32> inreg %inputs, i32 %value) "amdgpu-num-sgpr"="18" {
  %cell = alloca i32, addrspace(5)
  call void asm sideeffect "", "s"(<8 x i32> %inputs)
  store volatile i32 %value, ptr addrspace(5) %cell
  ret void
}
