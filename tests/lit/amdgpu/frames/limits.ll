; What frame lowering refuses, warns of, and reports as an error.

; RUN: split-file %s %t
; DEFINE: %{llc} = tessel-llc -mtriple=amdgcn--amdpal -o /dev/null
; RUN: %{llc} -mcpu=gfx900 %t/refused.ll 2>&1 | FileCheck %s --check-prefix=REFUSED
; RUN: %{llc} -mcpu=gfx1200 %t/refused.ll 2>&1 | FileCheck %s --check-prefix=PROCESSOR
; RUN: %exits-1 %frame-llc -mtriple=%triple -mcpu=gfx900 %t/large.ll -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --check-prefix=LARGE
; RUN: %exits-1 %llc -mcpu=gfx900 %t/full.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=FULL

;--- refused.ll
; PROCESSOR: only for GFX9, GFX10 and GFX11

; REFUSED: probed{{.*}}attribute 'probe-stack'
define void @probed() "probe-stack"="inline-asm" {
  ret void
}

; REFUSED: cleared{{.*}}attribute 'zero-call-used-regs'
define void @cleared() "zero-call-used-regs"="all" {
  ret void
}

; REFUSED: graphics{{.*}}not a kernel, a compute shader or an ordinary function
define amdgpu_gfx void @graphics() {
  ret void
}

;--- large.ll
; LARGE: warning: {{.*}}stack frame size (400) exceeds limit (100) in function 'watched'
define void @watched() "warn-stack-size"="100" {
  %cells = alloca [400 x i8], addrspace(5)
  store volatile i8 0, ptr addrspace(5) %cells
  ret void
}

; LARGE: error: {{.*}}huge{{.*}}the stack frame exceeds 16777216 bytes
define void @huge() {
  %cells = alloca [20000000 x i8], addrspace(5)
  store volatile i8 0, ptr addrspace(5) %cells
  ret void
}

;--- full.ll
; The old frame pointer has to wait in an SGPR, and so has EXEC, but the limit leaves none to take.
; FULL: error: {{.*}}full{{.*}}no register is left for the frame's code
define void @full() "amdgpu-num-sgpr"="6" "frame-pointer"="all" {
  ret void
}
