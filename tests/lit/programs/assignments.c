// A variable whose address escapes is shown from its stack slot, where others can change it.

// RUN: %emit-ir -O2 -g %s -o - | tee %t.ll | %llc -filetype=obj -o %t.o
// RUN: grep -q dbg_assign %t.ll
// RUN: llvm-dwarfdump --name=always --name=later %t.o | FileCheck %s

// CHECK:      DW_AT_location (DW_OP_{{fbreg|breg[0-9]+}}
// CHECK-NEXT: DW_AT_name ("always")
// CHECK:      DW_AT_location
// CHECK-NEXT: DW_OP_consts +5, DW_OP_stack_value
// CHECK-NEXT: DW_OP_breg{{[0-9]+ [A-Z0-9]+[-+][0-9]+\)$}}
// CHECK-NEXT: DW_AT_name ("later")

void change(int *);
void pause(void);

int homed(void) {
  int always = 1;
  change(&always);
  return always;
}

int moved(void) {
  int later = 5;
  pause();
  later = 6;
  change(&later);
  return later;
}
