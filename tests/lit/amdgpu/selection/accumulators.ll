; An AGPR has a value for each lane, although no type is held in one.

; RUN: %llc -mcpu=gfx90a %s -o - | FileCheck %s --implicit-check-not=readfirstlane

; CHECK: v_accvgpr_write_b32 a0, v0
; CHECK: v_accvgpr_read_b32 v0, a0
define i32 @through(i32 %a) {
  %result = call i32 asm "; $0 $1", "=a,a"(i32 %a)
  ret i32 %result
}
