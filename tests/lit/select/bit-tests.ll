; A branch on one bit goes to the bit's source. LLVM's optimiser would do some of this, so it is IR.
; RUN: %llc -O2 %s -o - | FileCheck %s
; RUN: %compare --file %s

; A source that is too far away is not sought, so a long chain takes no stack.
; RUN: python3 -c 'print("define i1 @far(i32 %%v0) {", \
; RUN:   *(f"%%v{i + 1} = xor i32 %%v{i}, {i + 2}\n" for i in range(50000)), \
; RUN:   "%%sign = icmp slt i32 %%v50000, 0\n ret i1 %%sign }")' > %t.far.ll
; RUN: bash -c 'ulimit -s 512 && "$@"' - %llc -O2 -stop-after=finalize-isel %t.far.ll -o %t.mir

@format = constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)

; CHECK-LABEL: {{^}}extension:
; CHECK-NOT: {{and|eor|ls[lr]|asr|sxt}}
; CHECK: {{tbn?z}} w{{[0-9]+}}, #31,
define i32 @extension(i64 %a) {
  %low = trunc i64 %a to i32
  %wide = sext i32 %low to i64
  %bit = and i64 %wide, u0x10000000000
  %clear = icmp eq i64 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void asm sideeffect "", ""()
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: {{^}}zeros:
; CHECK-NOT: {{and|eor|ls[lr]|asr|sxt}}
; CHECK: {{tbn?z}} w{{[0-9]+}}, #6,
define i32 @zeros(i64 %a) {
  %low = trunc i64 %a to i32
  %wide = zext i32 %low to i64
  %bit = and i64 %wide, 64
  %clear = icmp eq i64 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void asm sideeffect "", ""()
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: {{^}}left:
; CHECK-NOT: {{and|eor|ls[lr]|asr|sxt}}
; CHECK: {{tbn?z}} w{{[0-9]+}}, #5,
define i32 @left(i64 %a) {
  %moved = shl i64 %a, 35
  %bit = and i64 %moved, u0x10000000000
  %clear = icmp eq i64 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void asm sideeffect "", ""()
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: {{^}}right:
; CHECK-NOT: {{and|eor|ls[lr]|asr|sxt}}
; CHECK: {{tbn?z}} x{{[0-9]+}}, #34,
define i32 @right(i64 %a) {
  %moved = lshr i64 %a, 30
  %narrow = trunc i64 %moved to i32
  %bit = and i32 %narrow, 16
  %clear = icmp eq i32 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void asm sideeffect "", ""()
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: {{^}}sign:
; CHECK-NOT: {{and|eor|ls[lr]|asr|sxt}}
; CHECK: {{tbn?z}} w{{[0-9]+}}, #31,
define i32 @sign(i64 %a) {
  %low = trunc i64 %a to i32
  %moved = ashr i32 %low, 28
  %bit = and i32 %moved, 1024
  %clear = icmp eq i32 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void asm sideeffect "", ""()
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: {{^}}mask:
; CHECK-NOT: {{and|eor|ls[lr]|asr|sxt}}
; CHECK: {{tbn?z}} w{{[0-9]+}}, #3,
define i32 @mask(i64 %a) {
  %low = trunc i64 %a to i32
  %masked = and i32 %low, 255
  %bit = and i32 %masked, 8
  %clear = icmp eq i32 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void asm sideeffect "", ""()
  ret i32 1
no:
  ret i32 0
}

; CHECK-LABEL: {{^}}flipped:
; CHECK-NOT: {{and|eor|ls[lr]|asr|sxt}}
; CHECK: {{tbn?z}} w{{[0-9]+}}, #2,
define i32 @flipped(i64 %a) {
  %flipped = xor i64 %a, 12
  %moved = lshr i64 %flipped, 1
  %bit = and i64 %moved, 2
  %clear = icmp eq i64 %bit, 0
  br i1 %clear, label %no, label %yes
yes:
  call void asm sideeffect "", ""()
  ret i32 1
no:
  ret i32 0
}

@tests = constant [7 x ptr] [ptr @extension, ptr @zeros, ptr @left, ptr @right, ptr @sign,
                             ptr @mask, ptr @flipped]

; Each test on each single bit, and on its complement.
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i64 [0, %entry], [%next, %loop]
  %which = lshr i64 %i, 6
  %position = and i64 %i, 63
  %slot = getelementptr ptr, ptr @tests, i64 %which
  %test = load ptr, ptr %slot
  %one = shl i64 1, %position
  %others = xor i64 %one, -1
  %first = call i32 %test(i64 %one)
  %second = call i32 %test(i64 %others)
  call i32 (ptr, ...) @printf(ptr @format, i32 %first, i32 %second)
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 448
  br i1 %done, label %exit, label %loop
exit:
  ret i32 0
}
