// The guard is checked once on each way out, and before a tail call rather than after it.

// RUN: %emit-ir -O2 -fstack-protector-all %s -o - | %llc | FileCheck %s
// RUN: %emit-ir -O2 -fstack-protector-all %s -o - -mstack-protector-guard=sysreg \
// RUN:   -mstack-protector-guard-reg=sp_el0 -mstack-protector-guard-offset=16 \
// RUN:   | %llc | FileCheck %s --check-prefix=REGISTER

// CHECK:         __stack_chk_guard
// CHECK:         bl first
// CHECK:         __stack_chk_guard
// CHECK:         cmp
// CHECK-NEXT:    b.ne [[FAIL:.LBB[0-9_]+]]
// CHECK:         b last
// CHECK:       [[FAIL]]:
// CHECK:         bl __stack_chk_fail
// REGISTER-COUNT-2: mrs {{.*}}SP_EL0

void first(void);
void last(void);

void jumps(void) {
  first();
  last();
}
