; A negated operand of a fused multiply-add costs nothing, in vectors too. probes.test runs these.
; RUN: %llc -mcpu=x86-64-v3 %s -o - | FileCheck %s --implicit-check-not=vxor

; CHECK-LABEL: subtracts:
; CHECK: vfmsub213ps
define <4 x float> @subtracts(<4 x float> %a, <4 x float> %b, <4 x float> %c) {
  %minus = fneg <4 x float> %c
  %r = call <4 x float> @llvm.fma(<4 x float> %a, <4 x float> %b, <4 x float> %minus)
  ret <4 x float> %r
}

; CHECK-LABEL: negates:
; CHECK: vfnmadd213pd
define <4 x double> @negates(<4 x double> %a, <4 x double> %b, <4 x double> %c) {
  %minus = fneg <4 x double> %a
  %r = call <4 x double> @llvm.fma(<4 x double> %minus, <4 x double> %b, <4 x double> %c)
  ret <4 x double> %r
}
