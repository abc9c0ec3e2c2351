// Debug information finds a local where the code keeps it, also when the stack pointer cannot be
// used. Each function's code is followed by its variable's location.

// RUN: %emit-ir -O0 -g %s -o - | %llc -O0 -filetype=obj -o %t.o
// RUN: llvm-objdump -d --no-print-imm-hex %t.o > %t.text
// RUN: llvm-dwarfdump %t.o >> %t.text
// RUN: FileCheck %s < %t.text

// RUN: %emit-ir -O2 -g -Xclang -fexperimental-assignment-tracking=disabled %s -o - \
// RUN:   | %llc -O2 -filetype=obj -o %t.o
// RUN: llvm-objdump -d --no-print-imm-hex %t.o > %t.text
// RUN: llvm-dwarfdump %t.o >> %t.text
// RUN: FileCheck %s < %t.text

void use(volatile void *);

// CHECK-LABEL: <plain>:
// CHECK:       strh {{w[0-9a-z]+}}, [sp, #[[PLAIN:[0-9]+]]]
void plain(void) {
  volatile short local = 0;
  use(&local);
}

// CHECK-LABEL: <dynamic>:
// CHECK:       sturh {{w[0-9a-z]+}}, [x29, #[[DYNAMIC:-[0-9]+]]]
void dynamic(int n) {
  volatile short local = 0;
  char array[n];
  use(array);
  use(&local);
}

// CHECK-LABEL: <realigned>:
// CHECK:       strh {{w[0-9a-z]+}}, [sp]
void realigned(void) {
  _Alignas(64) volatile short local = 0;
  use(&local);
}

// CHECK-LABEL: <both>:
// CHECK:       strh {{w[0-9a-z]+}}, [x19{{\]|, #}}[[BOTH:[0-9]*]]
void both(int n) {
  _Alignas(64) volatile short local = 0;
  char array[n];
  use(array);
  use(&local);
}

// CHECK-LABEL: DW_AT_name ("plain")
// CHECK:       DW_OP_breg31 WSP+[[PLAIN]])
// CHECK-NEXT:  DW_AT_name ("local")
// CHECK:       DW_AT_frame_base (DW_OP_reg29 W29)
// CHECK-LABEL: DW_AT_name ("dynamic")
// CHECK:       {{DW_OP_fbreg |DW_OP_breg29 W29}}[[DYNAMIC]])
// CHECK-NEXT:  DW_AT_name ("local")
// CHECK-LABEL: DW_AT_name ("realigned")
// CHECK:       DW_OP_breg31 WSP+0)
// CHECK-NEXT:  DW_AT_name ("local")
// CHECK-LABEL: DW_AT_name ("both")
// CHECK:       DW_OP_breg19 W19+{{0?}}[[BOTH]])
// CHECK-NEXT:  DW_AT_name ("local")
