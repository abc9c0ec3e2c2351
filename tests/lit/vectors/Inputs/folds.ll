; Folds that save an instruction in a loop over vectors, shown at -O0 and run on edge values.

; CHECK-LABEL: {{^}}kept:
; AARCH64:      fcmgt
; AARCH64-NEXT: and
; X86:          cmpltps
; X86-NEXT:     andps
; X86-NOT:      orps
define <4 x float> @kept(<4 x float> %a, <4 x float> %b, <4 x float> %c) noinline {
  %less = fcmp olt <4 x float> %a, %b
  %result = select <4 x i1> %less, <4 x float> %c, <4 x float> zeroinitializer
  ret <4 x float> %result
}

; CHECK-LABEL: {{^}}cleared:
; AARCH64: bic
; X86:     andnps
; X86-NOT: orps
define <2 x double> @cleared(<2 x double> %a, <2 x double> %b) noinline {
  %less = fcmp olt <2 x double> %a, %b
  %result = select <2 x i1> %less, <2 x double> zeroinitializer, <2 x double> %a
  ret <2 x double> %result
}

; CHECK-LABEL: {{^}}negative_zero:
; AARCH64: {{bsl|bif|bit}}
; X86:     orps
define <4 x float> @negative_zero(<4 x float> %a, <4 x float> %b, <4 x float> %c) noinline {
  %less = fcmp olt <4 x float> %a, %b
  %result = select <4 x i1> %less, <4 x float> %c, <4 x float> splat (float -0.0)
  ret <4 x float> %result
}

; CHECK-LABEL: {{^}}bits_of_a_float:
; AARCH64: fmov {{v[0-9]+}}.4s, #-1.5
define <4 x i32> @bits_of_a_float(<4 x i32> %a) noinline {
  %result = add <4 x i32> %a, splat (i32 u0xbfc00000)
  ret <4 x i32> %result
}

; CHECK-LABEL: {{^}}second_lane:
; X86:      pshufd $238
; X86-NEXT: ret
define <2 x i64> @second_lane(<2 x i64> %a) noinline {
  %result = shufflevector <2 x i64> %a, <2 x i64> poison, <2 x i32> <i32 1, i32 1>
  ret <2 x i64> %result
}

; CHECK-LABEL: {{^}}halves_multiplied:
; X86:      pshufd $245
; X86-NEXT: pmuludq
define <2 x i64> @halves_multiplied(<2 x i64> %a) noinline {
  %low = and <2 x i64> %a, splat (i64 u0xffffffff)
  %high = lshr <2 x i64> %a, splat (i64 32)
  %result = mul <2 x i64> %low, %high
  ret <2 x i64> %result
}

; CHECK-LABEL: {{^}}one_zero:
; AARCH64:         movi
; AARCH64-NOT:     movi
; X86:             xorps
; X86-NOT:         xorps
; CHECK:           ret
define <2 x i64> @one_zero(<2 x i64> %a, i32 %count) noinline {
entry:
  br label %loop
loop:
  %i = phi i32 [%count, %entry], [%left, %loop]
  %sum = phi <2 x i64> [zeroinitializer, %entry], [%nextSum, %loop]
  %sums = phi <2 x i64> [zeroinitializer, %entry], [%nextSums, %loop]
  %nextSum = add <2 x i64> %sum, %a
  %nextSums = add <2 x i64> %sums, %nextSum
  %left = sub i32 %i, 1
  %isDone = icmp eq i32 %left, 0
  br i1 %isDone, label %done, label %loop
done:
  ret <2 x i64> %nextSums
}

; As floats and as doubles, these have zeros of both signs, infinities and NaNs.
@values = constant [4 x <2 x i64>] [
  <2 x i64> <i64 0, i64 u0x8000000080000000>,
  <2 x i64> <i64 u0x3f800000bf800000, i64 u0xffffffffffffffff>,
  <2 x i64> <i64 u0x7ff000007f800000, i64 u0xc0490fdb00000001>,
  <2 x i64> <i64 u0xfff0000000000000, i64 u0x40490fdbffffffff>]
@format = constant [9 x i8] c"%lx %lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(<2 x i64> %value) noinline {
  %low = extractelement <2 x i64> %value, i32 0
  %high = extractelement <2 x i64> %value, i32 1
  call i32 (ptr, ...) @printf(ptr @format, i64 %low, i64 %high)
  ret void
}

define i32 @main() {
entry:
  br label %next
next:
  %i = phi i32 [0, %entry], [%following, %next]
  %row = lshr i32 %i, 2
  %column = and i32 %i, 3
  %p = getelementptr <2 x i64>, ptr @values, i32 %row
  %q = getelementptr <2 x i64>, ptr @values, i32 %column
  %a = load <2 x i64>, ptr %p
  %words = load <4 x i32>, ptr %p
  %x = load <4 x float>, ptr %p
  %y = load <4 x float>, ptr %q
  %u = load <2 x double>, ptr %p
  %v = load <2 x double>, ptr %q

  %kept = call <4 x float> @kept(<4 x float> %x, <4 x float> %y, <4 x float> %x)
  %keptBits = bitcast <4 x float> %kept to <2 x i64>
  call void @show(<2 x i64> %keptBits)
  %cleared = call <2 x double> @cleared(<2 x double> %u, <2 x double> %v)
  %clearedBits = bitcast <2 x double> %cleared to <2 x i64>
  call void @show(<2 x i64> %clearedBits)
  %signed = call <4 x float> @negative_zero(<4 x float> %x, <4 x float> %y, <4 x float> %x)
  %signedBits = bitcast <4 x float> %signed to <2 x i64>
  call void @show(<2 x i64> %signedBits)
  %added = call <4 x i32> @bits_of_a_float(<4 x i32> %words)
  %addedBits = bitcast <4 x i32> %added to <2 x i64>
  call void @show(<2 x i64> %addedBits)
  %lane = call <2 x i64> @second_lane(<2 x i64> %a)
  call void @show(<2 x i64> %lane)
  %product = call <2 x i64> @halves_multiplied(<2 x i64> %a)
  call void @show(<2 x i64> %product)
  %following = add i32 %i, 1
  %sums = call <2 x i64> @one_zero(<2 x i64> %a, i32 %following)
  call void @show(<2 x i64> %sums)
  %isDone = icmp eq i32 %following, 16
  br i1 %isDone, label %done, label %next
done:
  ret i32 0
}
