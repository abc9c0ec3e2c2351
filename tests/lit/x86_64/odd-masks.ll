; A masked access to five lanes leaves the memory after them alone.
; RUN: %v3 %compare --file %s

@format = constant [13 x i8] c"%d %d %d %d\0A\00"
@source = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8]
@copy = global [8 x i32] zeroinitializer
@mask = global i8 23
declare i32 @printf(ptr, ...)

define i32 @main() {
  %byte = load volatile i8, ptr @mask
  %bits = trunc i8 %byte to i5
  %mask = bitcast i5 %bits to <5 x i1>
  %loaded = call <5 x i32> @llvm.masked.load(ptr align 4 @source, <5 x i1> %mask,
                                             <5 x i32> splat (i32 9))
  call void @llvm.masked.store(<5 x i32> %loaded, ptr align 4 @copy,
                               <5 x i1> <i1 0, i1 1, i1 1, i1 1, i1 1>)
  %a = load i32, ptr @copy
  %b = load i32, ptr getelementptr (i32, ptr @copy, i64 3)
  %c = load i32, ptr getelementptr (i32, ptr @copy, i64 4)
  %d = load i32, ptr getelementptr (i32, ptr @copy, i64 5)
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret i32 0
}
