; Mistakes that other selectors have shipped. Nothing here names a target: GCC builds the driver,
; which knows each answer. frame/far.c and frame/shapes.c have those that need a target's registers.

; RUN: %gcc -O1 -c %S/Inputs/mistakes.c -o %t.driver.o
; RUN: %llc -O0 -filetype=obj %s -o %t.o && %link %t.o %t.driver.o -o %t && %run %t | FileCheck %s
; RUN: %llc -O2 -filetype=obj %s -o %t.o && %link %t.o %t.driver.o -o %t && %run %t | FileCheck %s
; CHECK: 0 wrong

; A load folded past a store, a call or a fence, into two users, or into a wider access.

define i64 @pastStore(ptr %p, ptr %same, i64 %x) {
  %old = load i32, ptr %p
  store i32 100, ptr %same
  %wide = sext i32 %old to i64
  %sum = add i64 %x, %wide
  ret i64 %sum
}

define i32 @pastCall(ptr %p, i32 %x) {
  %old = load i8, ptr %p
  call void @overwrite(ptr %p)
  %wide = sext i8 %old to i32
  %sum = add i32 %x, %wide
  ret i32 %sum
}

; The other thread writes %p once it has seen %asked, and then answers.
define i64 @pastFence(ptr %p, ptr %asked, ptr %answered) {
entry:
  %old = load i32, ptr %p
  fence seq_cst
  store atomic i32 1, ptr %asked monotonic, align 4
  call void @await(ptr %answered)
  fence seq_cst
  %wide = sext i32 %old to i64
  ret i64 %wide
}

define i32 @twoUsers(ptr %p) {
  %old = load i32, ptr %p
  %next = add i32 %old, 1
  store i32 %next, ptr %p
  %product = mul i32 %next, %old
  ret i32 %product
}

; These are given the last bytes before a page that cannot be read.
define i32 @lastByte(ptr %p, i32 %x) {
  %byte = load i8, ptr %p
  %narrow = trunc i32 %x to i8
  %sum = add i8 %narrow, %byte
  %wide = zext i8 %sum to i32
  ret i32 %wide
}

define i32 @lastThreeBytes(ptr %p) {
  %bytes = load i24, ptr %p, align 1
  %wide = zext i24 %bytes to i32
  ret i32 %wide
}

define float @lastFloat(ptr %p, float %sign) {
  %real = load float, ptr %p
  %negated = fneg float %real
  %signed = call float @llvm.copysign.f32(float %negated, float %sign)
  ret float %signed
}

; Stale bits above a narrow value. The driver fills the upper halves of the registers.

define i64 @signExtended(i8 signext %byte, i32 signext %word) {
  %first = sext i8 %byte to i64
  %second = sext i32 %word to i64
  %sum = add i64 %first, %second
  ret i64 %sum
}

define i64 @indexed(ptr %table, i16 zeroext %position) {
  %wide = zext i16 %position to i64
  %entry = getelementptr i64, ptr %table, i64 %wide
  %value = load i64, ptr %entry
  ret i64 %value
}

define i32 @afterCarry(i64 %x) {
entry:
  %narrow = trunc i64 %x to i8
  %sum = add i8 %narrow, 200
  %shifted = lshr i8 %sum, 1
  %quotient = udiv i8 %sum, 3
  %both = add i8 %shifted, %quotient
  switch i8 %sum, label %other [i8 44, label %wrapped]
wrapped:
  %result = zext i8 %both to i32
  ret i32 %result
other:
  ret i32 -1
}

; Flags clobbered by the zero, or by the stack address, that their user needs.

define i64 @zeroBetween(i64 %a, i64 %b) {
  %isLess = icmp slt i64 %a, %b
  %first = select i1 %isLess, i64 0, i64 %a
  %second = select i1 %isLess, i64 77, i64 0
  %sum = add i64 %first, %second
  ret i64 %sum
}

define i64 @addressBetween(i64 %a, i64 %b) {
  %first = alloca [9000 x i64]
  %second = alloca [9000 x i64]
  store volatile i64 10, ptr %first
  store volatile i64 20, ptr %second
  %pair = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %a, i64 %b)
  %carries = extractvalue { i64, i1 } %pair, 1
  %chosen = select i1 %carries, ptr %first, ptr %second
  %value = load volatile i64, ptr %chosen
  ret i64 %value
}

; Phi copies that overwrite each other, sit on a critical edge, or miss one of a switch's edges.

define i64 @rotated(i64 %rounds) {
entry:
  br label %loop
loop:
  %a = phi i64 [1, %entry], [%b, %loop]
  %b = phi i64 [2, %entry], [%c, %loop]
  %c = phi i64 [3, %entry], [%a, %loop]
  %left = phi i64 [%rounds, %entry], [%next, %loop]
  %next = sub i64 %left, 1
  %again = icmp ne i64 %left, 0
  br i1 %again, label %loop, label %done
done:
  %hundreds = mul i64 %a, 100
  %tens = mul i64 %b, 10
  %upper = add i64 %hundreds, %tens
  %digits = add i64 %upper, %c
  ret i64 %digits
}

define i32 @duplicateEdges(i32 %x) {
entry:
  switch i32 %x, label %join [i32 1, label %join  i32 2, label %side  i32 3, label %join
                              i32 4, label %side  i32 5, label %join  i32 6, label %side
                              i32 900, label %join  i32 70000, label %side]
side:
  %doubled = phi i32 [2, %entry], [2, %entry], [2, %entry], [2, %entry]
  %product = mul i32 %doubled, %x
  br label %join
join:
  %result = phi i32 [-7, %entry], [-7, %entry], [-7, %entry], [-7, %entry], [-7, %entry],
                    [%product, %side]
  ret i32 %result
}

; An i128 that finds one register left, and the arguments after it: both ways, and for machines with
; six registers and with eight.

define i64 @relaySix(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %wide, i64 %after) {
  %wrong = call i64 @takeEight(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 6, i64 7, i128 %wide, i64 %after)
  ret i64 %wrong
}

define i64 @relayEight(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i128 %wide, i64 %after) {
  %wrong = call i64 @takeSix(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i128 %wide, i64 %after)
  ret i64 %wrong
}

; The register of the result's address overwritten while stack arguments are set up.

%Large = type [40 x i64]

define void @relayResult(ptr sret(%Large) %result, i64 %x) {
  %y = mul i64 %x, 81985529216486895
  call void @fill(ptr sret(%Large) %result, i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8,
                  i64 1311768467463790320, i64 %y, i64 %x)
  ret void
}

define i64 @copiesBeforeResult(ptr %large) {
  %result = alloca %Large
  call void @copyOut(ptr sret(%Large) %result, ptr byval(%Large) %large)
  %last = getelementptr i64, ptr %result, i64 39
  %value = load i64, ptr %last
  ret i64 %value
}

define void @copyOut(ptr sret(%Large) %result, ptr byval(%Large) %large) {
  call void @llvm.memcpy.p0.p0.i64(ptr %result, ptr %large, i64 320, i1 false)
  ret void
}

; A musttail call with a large struct that overwrites the return address or its own source.

define i64 @exchange(ptr byval(%Large) %a, ptr byval(%Large) %b, i64 %rounds) {
entry:
  %isDone = icmp eq i64 %rounds, 0
  br i1 %isDone, label %done, label %again
again:
  %left = sub i64 %rounds, 1
  %later = musttail call i64 @exchange(ptr byval(%Large) %b, ptr byval(%Large) %a, i64 %left)
  ret i64 %later
done:
  %difference = call i64 @compareLarge(ptr %a, ptr %b)
  ret i64 %difference
}

define i64 @exchangeOften(ptr %a, ptr %b, i64 %rounds) {
  %result = call i64 @exchange(ptr byval(%Large) %a, ptr byval(%Large) %b, i64 %rounds)
  ret i64 %result
}

; A variadic thunk must keep registers that it cannot name, even across a call.

define i32 @formatLater(ptr %buffer, ptr %format, ...) {
  call void @spoil()
  %next = getelementptr i8, ptr %buffer, i64 1
  %length = musttail call i32 (ptr, ptr, ...) @sprintf(ptr %next, ptr %format, ...)
  ret i32 %length
}

declare void @overwrite(ptr)
declare void @await(ptr)
declare i64 @takeSix(i64, i64, i64, i64, i64, i128, i64)
declare i64 @takeEight(i64, i64, i64, i64, i64, i64, i64, i128, i64)
declare void @fill(ptr sret(%Large), i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare i64 @compareLarge(ptr, ptr)
declare void @spoil()
declare i32 @sprintf(ptr, ptr, ...)
