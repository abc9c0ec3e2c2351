; Vectors of addresses, with each mix of scalar and vector bases and indices.
; RUN: %compare --file %s

target triple = "aarch64-unknown-linux-gnu"

%record = type { i8, [5 x i32], i64 }
@format = constant [13 x i8] c"%ld %ld %ld\0A\00"
declare i32 @printf(ptr, ...)

define void @print(ptr %base, <4 x i32> %indices, i16 %index) noinline {
  %rows = getelementptr %record, ptr %base, <4 x i32> %indices, i32 1, i16 %index
  %fields = getelementptr %record, <4 x ptr> %rows, i64 -1, <4 x i32> splat (i32 2)
  %all = getelementptr i16, <4 x ptr> %fields, <4 x i8> <i8 1, i8 -2, i8 3, i8 0>
  %a = extractelement <4 x ptr> %all, i32 0
  %b = extractelement <4 x ptr> %all, i32 1
  %c = extractelement <4 x ptr> %all, i32 2
  call i32 (ptr, ...) @printf(ptr @format, ptr %a, ptr %b, ptr %c)
  ret void
}

define i32 @main() {
  call void @print(ptr inttoptr (i64 4096 to ptr), <4 x i32> <i32 0, i32 -7, i32 100000, i32 1>,
                   i16 -3)
  ret i32 0
}
