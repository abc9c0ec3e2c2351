; What would come out wrong goes to LLVM, and a segment is never dropped.

; RUN: tessel-llc -mtriple=%triple -mcpu=x86-64-v4 -relocation-model=pic -verify-machineinstrs %s \
; RUN:   -o %t.s 2>&1 | FileCheck %s --check-prefix=WARNING --implicit-check-not=warning
; RUN: FileCheck %s < %t.s

; CHECK-LABEL: across_segments:
; CHECK:       %gs:(%rdi), %eax
; CHECK:       movl %eax, (%rdi)
define void @across_segments(i64 %address) {
  %from = inttoptr i64 %address to ptr addrspace(256)
  %to = inttoptr i64 %address to ptr
  %old = load i32, ptr addrspace(256) %from
  %new = add i32 %old, 5
  store i32 %new, ptr %to
  ret void
}

; WARNING:     warning: {{.*}}'wide_load': an atomic access of two words
; CHECK-LABEL: wide_load:
; CHECK:       %gs:(%rdi)
define i128 @wide_load(ptr addrspace(256) %p) {
  %value = load atomic i128, ptr addrspace(256) %p acquire, align 16
  ret i128 %value
}

; WARNING: warning: {{.*}}'wide_store': an atomic access of two words
define void @wide_store(ptr addrspace(256) %p, i128 %value) {
  store atomic i128 %value, ptr addrspace(256) %p release, align 16
  ret void
}

; WARNING: warning: {{.*}}'wide_swap': an atomic access of two words
define void @wide_swap(ptr addrspace(257) %p, i128 %old, i128 %new) {
  cmpxchg ptr addrspace(257) %p, i128 %old, i128 %new seq_cst seq_cst
  ret void
}

; WARNING: warning: {{.*}}'mask': inline assembly with MMX or mask registers
define i16 @mask(i16 %bits) {
  %inverted = call i16 asm "knotw $0, $0", "=k,0"(i16 %bits)
  ret i16 %inverted
}

; WARNING: warning: {{.*}}'moves_stack': inline assembly names a pointer of the frame
define void @moves_stack() {
  call void asm sideeffect "", "~{rsp}"()
  ret void
}

; WARNING: warning: {{.*}}'absolute': absolute symbols
@small = external hidden global [0 x i8], !absolute_symbol !{i64 0, i64 256}
define ptr @absolute() {
  ret ptr @small
}
