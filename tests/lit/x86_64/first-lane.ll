; A vectorised loop with an early exit asks for the first lane that is set.
; RUN: %compare --file %s

@format = constant [11 x i8] c"%ld %d %d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  br label %next
next:
  %i = phi i64 [0, %entry], [%following, %next]
  %spread = mul i64 %i, u0x0102040810204081
  %kept = and i64 %spread, u0x8080808080808080
  %bytes = bitcast i64 %kept to <8 x i8>
  %set = icmp ne <8 x i8> %bytes, zeroinitializer
  %ofBooleans = call i64 @llvm.experimental.cttz.elts(<8 x i1> %set, i1 false)
  %half = shufflevector <8 x i1> %set, <8 x i1> poison, <4 x i32> <i32 0, i32 1, i32 2, i32 3>
  %ofFour = call i32 @llvm.experimental.cttz.elts(<4 x i1> %half, i1 false)
  %words = bitcast i64 %kept to <4 x i16>
  %ofWords = call i32 @llvm.experimental.cttz.elts(<4 x i16> %words, i1 false)
  call i32 (ptr, ...) @printf(ptr @format, i64 %ofBooleans, i32 %ofFour, i32 %ofWords)
  %following = add i64 %i, 1
  %isDone = icmp eq i64 %following, 256
  br i1 %isDone, label %done, label %next
done:
  ret i32 0
}
