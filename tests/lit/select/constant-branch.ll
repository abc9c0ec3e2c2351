; The builder folds this condition to zero. A branch on the zero register must not come of it:
; if-conversion makes that an immediate compare, where the same number means the stack pointer.
; RUN: %compare --file %s

target triple = "aarch64-unknown-linux-gnu"

@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @choose(i32 %unwanted) noinline {
entry:
  %remainder = urem i8 -18, 3
  %wide = sext i8 %remainder to i33
  %narrow = trunc i33 %wide to i7
  switch i7 %narrow, label %done [ i7 0, label %other
                                   i7 2, label %other ]
done:
  %result = phi i32 [ 0, %entry ], [ %unwanted, %other ]
  ret i32 %result
other:
  br label %done
}

define i32 @main() {
  %result = call i32 @choose(i32 77)
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 0
}
