; What changes a frame and is not honoured is refused, with the reason.
; RUN: not %llc < %s 2>&1 | FileCheck %s --implicit-check-not=accepted

; CHECK: naked{{.*}}attribute 'naked'
define void @naked() naked {
  unreachable
}

; CHECK: shadow{{.*}}attribute 'shadowcallstack'
define void @shadow() shadowcallstack "target-features"="+reserve-x18" {
  ret void
}

; CHECK: split{{.*}}attribute 'split-stack'
define void @split() "split-stack" {
  ret void
}

; CHECK: zeroing{{.*}}attribute 'zero-call-used-regs'
define void @zeroing() "zero-call-used-regs"="used" {
  ret void
}

; CHECK: pauth_lr{{.*}}attribute 'branch-protection-pauth-lr'
define void @pauth_lr() "sign-return-address"="all" "branch-protection-pauth-lr" {
  ret void
}

; CHECK: pauth_abi{{.*}}attribute 'ptrauth-returns'
define void @pauth_abi() "ptrauth-returns" "target-features"="+pauth" {
  ret void
}

; CHECK: small_guard{{.*}}attribute 'stack-probe-size': the guard region is too small
define void @small_guard() "probe-stack"="inline-asm" "stack-probe-size"="512" {
  ret void
}

; CHECK: contradiction{{.*}}attribute 'alignstack'
define void @contradiction() alignstack(64) "no-realign-stack" {
  ret void
}

; CHECK: reserving{{.*}}feature '+reserve-x20'
define void @reserving() "target-features"="+reserve-x20" {
  ret void
}

; CHECK: saving{{.*}}feature '+call-saved-'
define void @saving() "target-features"="+call-saved-x9" {
  ret void
}

; CHECK: preserving{{.*}}calling convention
define preserve_mostcc void @preserving() {
  ret void
}

define void @accepted() noredzone "stackrealign" "no-stack-arg-probe" "zero-call-used-regs"="skip"
    "sign-return-address"="none" "target-features"="+reserve-x18" {
  ret void
}
