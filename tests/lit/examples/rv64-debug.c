// Debug information finds each variable where the code keeps it.
// RUN: clang --target=riscv64-linux-gnu -g -O0 -fomit-frame-pointer -c -emit-llvm %s -o %t.bc
// RUN: %rv64-llc -O0 %t.bc -o %t.s && riscv64-linux-gnu-gcc -c %t.s -o %t.o
// RUN: llvm-dwarfdump %t.o >> %t.s && FileCheck %s < %t.s
void use(void *);

// CHECK-LABEL: plain:
// CHECK: li [[VALUE:.*]], 11
// CHECK: sd [[VALUE]], [[#PLAIN:]](sp)
void plain(void) {
  long first = 11;
  use(&first);
}

// CHECK-LABEL: realigned:
// CHECK: li [[VALUE:.*]], 22
// CHECK: sd [[VALUE]], [[#REALIGNED:]](s1)
void realigned(long count) {
  long second __attribute__((aligned(64))) = 22;
  use(&second);
  use(__builtin_alloca(count));
}

// CHECK-LABEL: dynamic:
// CHECK: li [[VALUE:.*]], 33
// CHECK: sd [[VALUE]], -[[#DYNAMIC:]](s0)
void dynamic(long count) {
  long third = 33;
  use(&third);
  use(__builtin_alloca(count));
}

// CHECK:      DW_AT_frame_base (DW_OP_reg2 X2)
// CHECK:      DW_AT_location (DW_OP_fbreg +[[#PLAIN]])
// CHECK-NEXT: "first"
// CHECK:      DW_AT_location (DW_OP_breg9 X9+[[#REALIGNED]])
// CHECK-NEXT: "second"
// CHECK:      DW_AT_frame_base (DW_OP_reg8 X8)
// CHECK:      DW_AT_location (DW_OP_fbreg -[[#DYNAMIC]])
// CHECK-NEXT: "third"
