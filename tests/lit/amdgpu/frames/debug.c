// A variable on the stack is described from the frame pointer, where the code keeps it.
// RUN: %clang -x cl -mcpu=gfx1100 -nogpulib -g -O1 -S -emit-llvm %s -o %t.ll
// RUN: %frame-llc -mcpu=gfx1100 %t.ll -o - | FileCheck %s

void use(private int *);

// CHECK-LABEL: two:
// CHECK: scratch_store_b32 off, v0, s33{{$}}
// CHECK: scratch_store_b32 off, v{{[0-9]+}}, s33 offset:4{{$}}
// CHECK: DEBUG_VALUE: two:second <- [DW_OP_plus_uconst 4, {{.*}}] $sgpr33
int two(int given) {
  int first = 1;
  int second = given;
  use(&first);
  use(&second);
  second = given + 1;
  return second;
}
