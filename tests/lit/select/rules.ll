; The instructions that rules choose, and the folds that the engine must refuse.
; RUN: %llc -O2 -stop-after=finalize-isel %s -o - | FileCheck %s --check-prefix=MIR
; RUN: %llc -O2 %s -o - | FileCheck %s

@table = internal global [8 x i64] zeroinitializer, align 8
@packed = internal global [8 x i64] zeroinitializer, align 1
@outside = external global i64
declare void @effect()

; CHECK-LABEL: scaled_index:
; CHECK: ldrsh x0, [x0, w1, sxtw #1]
define i64 @scaled_index(ptr %p, i32 %i) {
  %at = getelementptr i16, ptr %p, i32 %i
  %narrow = load i16, ptr %at
  %wide = sext i16 %narrow to i64
  ret i64 %wide
}

; Only an aligned symbol's low bits can be the offset of a load.
; CHECK-LABEL: symbols:
; CHECK-DAG: ldr {{x[0-9]+}}, [{{x[0-9]+}}, :lo12:table+16]
; CHECK-DAG: add {{x[0-9]+}}, {{x[0-9]+}}, :lo12:packed
; CHECK-DAG: :got_lo12:outside
define i64 @symbols() {
  %a = load i64, ptr getelementptr (i8, ptr @table, i64 16)
  %b = load i64, ptr @packed, align 1
  %c = load i64, ptr @outside
  %ab = xor i64 %a, %b
  %abc = xor i64 %ab, %c
  ret i64 %abc
}

; MIR-LABEL: name: load_stays_above_store
; MIR: LDRWui
; MIR-NEXT: STRWui $wzr
; MIR-NOT: LDR
; MIR: SBFMXri
define i64 @load_stays_above_store(ptr %p, ptr %q) {
  %old = load i32, ptr %p
  store i32 0, ptr %q
  %wide = sext i32 %old to i64
  ret i64 %wide
}

; MIR-LABEL: name: load_stays_above_call
; MIR: LDRWui
; MIR-NEXT: BL @effect
; MIR-NOT: LDR
; MIR: SBFMXri
define i64 @load_stays_above_call(ptr %p) {
  %old = load i32, ptr %p
  call void @effect()
  %wide = sext i32 %old to i64
  ret i64 %wide
}

; MIR-LABEL: name: load_is_done_once
; MIR: LDRSWui
; MIR-NOT: LDR
; MIR: RET_ReallyLR
define i64 @load_is_done_once(ptr %p) {
  %value = load i32, ptr %p
  %signed = sext i32 %value to i64
  %unsigned = zext i32 %value to i64
  %both = mul i64 %signed, %unsigned
  ret i64 %both
}

; CHECK-LABEL: stale_bits:
; CHECK: and [[CLEAN:w[0-9]+]], w0, #0xff
; CHECK: udiv w0, [[CLEAN]],
define i32 @stale_bits(i8 %narrow, i32 %divisor) {
  %wide = zext i8 %narrow to i32
  %quotient = udiv i32 %wide, %divisor
  ret i32 %quotient
}

; CHECK-LABEL: chain:
; CHECK: cmp w0, w1
; CHECK-NEXT: ccmp x2, #5, #4, lt
; CHECK-NEXT: csel w0, w0, w1, ne
define i32 @chain(i32 %a, i32 %b, i64 %c) {
  %less = icmp slt i32 %a, %b
  %other = icmp ne i64 %c, 5
  %both = and i1 %less, %other
  %chosen = select i1 %both, i32 %a, i32 %b
  ret i32 %chosen
}

; CHECK-LABEL: equal_or_unordered:
; CHECK: fcmp d0, d1
; CHECK-NEXT: fccmp d0, d1, #1, ne
; CHECK-NEXT: cset w0, vs
define i1 @equal_or_unordered(double %a, double %b) {
  %test = fcmp ueq double %a, %b
  ret i1 %test
}

; CHECK-LABEL: bit_test:
; CHECK: tb{{n?}}z x0, #40,
define void @bit_test(i64 %a) {
  %bit = and i64 %a, 1099511627776
  %isSet = icmp ne i64 %bit, 0
  br i1 %isSet, label %then, label %done
then:
  call void @effect()
  br label %done
done:
  ret void
}

; CHECK-LABEL: fields:
; CHECK: ubfx [[FIELD:w[0-9]+]], w0, #5, #6
; CHECK: add w0, [[FIELD]], w1, sxtb #2
define i32 @fields(i32 %a, i8 %b) {
  %shifted = lshr i32 %a, 5
  %field = and i32 %shifted, 63
  %wide = sext i8 %b to i32
  %scaled = shl i32 %wide, 2
  %sum = add i32 %field, %scaled
  ret i32 %sum
}

; CHECK-LABEL: divide:
; CHECK: umull [[PRODUCT:x[0-9]+]], w0,
; CHECK: lsr x0, [[PRODUCT]], #35
define i32 @divide(i32 %a) {
  %quotient = udiv i32 %a, 10
  ret i32 %quotient
}

; CHECK-LABEL: divide_for_size:
; CHECK: udiv
define i32 @divide_for_size(i32 %a) optsize {
  %quotient = udiv i32 %a, 10
  ret i32 %quotient
}

; CHECK-LABEL: big_endian_bytes:
; CHECK: ldrh [[PAIR:w[0-9]+]], [x0]
; CHECK-NEXT: rev16 w0, [[PAIR]]
define i32 @big_endian_bytes(ptr %p) {
  %next = getelementptr i8, ptr %p, i64 1
  %first = load i8, ptr %p
  %second = load i8, ptr %next
  %high = zext i8 %first to i32
  %low = zext i8 %second to i32
  %shifted = shl i32 %high, 8
  %both = or i32 %shifted, %low
  ret i32 %both
}

; The two extensions are one node, so the load has one user and folds.
; CHECK-LABEL: shared_extension:
; CHECK: ldrsh [[WIDE:w[0-9]+]], [x0]
; CHECK-NEXT: mul w0, [[WIDE]], [[WIDE]]
define i32 @shared_extension(ptr %p) {
  %narrow = load i16, ptr %p
  %one = sext i16 %narrow to i32
  %other = sext i16 %narrow to i32
  %square = mul i32 %one, %other
  ret i32 %square
}

; CHECK-LABEL: array_of_i128_on_the_stack:
; CHECK: ldr x0, [sp, #32]
define i64 @array_of_i128_on_the_stack([8 x i64], i64, [1 x i128], i64 %last) {
  ret i64 %last
}

declare double @sqrt(double)

; CHECK-LABEL: library_root:
; CHECK: fsqrt
define double @library_root(double %x) {
  %root = call double @sqrt(double %x) memory(none)
  ret double %root
}

; CHECK-LABEL: own_root:
; CHECK: bl sqrt
define double @own_root(double %x) "no-builtin-sqrt" {
  %root = call double @sqrt(double %x) memory(none)
  ret double %root
}
