// Conditions: each fold is shown, and run on edge values.
// RUN: %emit-ir -O2 -fno-math-errno %s -o %t.ll
// RUN: %llc -O2 %t.ll -o - | FileCheck %s
// RUN: %compare --file %t.ll
#include "Inputs/edges.h"

// CHECK-LABEL: {{^}}choose:
// CHECK: cmp x0, x1
// CHECK-NEXT: csel x0, x1, x2, lo
SHOWN(choose, u64, a < b ? b : c)

// CHECK-LABEL: {{^}}orOne:
// CHECK: csinc w0, w2, wzr, lo
SHOWN(orOne, u32, a < b ? c : 1)

// CHECK-LABEL: {{^}}orAllOnes:
// CHECK: csinv x0, x2, xzr, eq
SHOWN(orAllOnes, u64, a == b ? c : -1)

// CHECK-LABEL: {{^}}orNext:
// CHECK: csinc x0, x1, x2, lo
SHOWN(orNext, u64, a < b ? b : c + 1)

// CHECK-LABEL: {{^}}orComplement:
// CHECK: csinv w0, w1, w2, lo
SHOWN(orComplement, u32, a < b ? b : ~c)

// CHECK-LABEL: {{^}}orNegation:
// CHECK: csneg x0, {{[^,]+}}, x2, eq
SHOWN(orNegation, u64, a == b ? b : -c)

// CHECK-LABEL: {{^}}countIf:
// CHECK: cinc w0, w2, lo
SHOWN(countIf, u32, c + (a < b))

// CHECK-LABEL: {{^}}maskIf:
// CHECK: csetm w0, lt
SHOWN(maskIf, i32, -(a < b))

// CHECK-LABEL: {{^}}bySign:
// CHECK: and w0, w1, w0, asr #31
SHOWN(bySign, i32, a < 0 ? b : 0)

// CHECK-LABEL: {{^}}distance:
// CHECK: subs
// CHECK-NEXT: cneg x0, {{[^,]+}}, mi
SHOWN(distance, i64, __builtin_llabs(OPAQUE(a / 2) - OPAQUE(b / 2)))

// CHECK-LABEL: {{^}}chooseReal:
// CHECK: fcmp
// CHECK: fcsel {{[^,]+}}, {{[^,]+}}, {{[^,]+}}, mi
SHOWN(chooseReal, u64, BITS(REAL(a) < REAL(b) ? REAL(b) + 1 : REAL(c) + 2))

// CHECK-LABEL: {{^}}isZero:
// CHECK: {{cbn?z}} x0
SHOWN(isZero, u64, a ? taken(b) : 5)

// CHECK-LABEL: {{^}}bitSet:
// CHECK: {{tbn?z}} x0, #40
SHOWN(bitSet, u64, a & 1ULL << 40 ? taken(b) : 5)

// CHECK-LABEL: {{^}}signSet:
// CHECK: {{tbn?z}} {{[^,]+}}, #31
SHOWN(signSet, i32, a < 0 ? taken(b) : 5)

// CHECK-LABEL: {{^}}narrowSign:
// CHECK-NOT: sxtb
// CHECK: {{tbn?z}} {{[^,]+}}, #7
SHOWN(narrowSign, i32, (int8_t)a < 0 ? taken(b) : 5)

// CHECK-LABEL: {{^}}negated:
// CHECK: cmn w0, w1
SHOWN(negated, u32, a == -b)

// CHECK-LABEL: {{^}}belowNegative:
// CHECK: cmn x0, #7
SHOWN(belowNegative, i64, a < -7)

// CHECK-LABEL: {{^}}overLarge:
// CHECK: cmp w0, #16, lsl #12
// CHECK-NEXT: cset w0, hs
SHOWN(overLarge, u32, a > 0xffff)

// CHECK-LABEL: {{^}}shiftedCompare:
// CHECK: cmp x0, x1, lsr #3
SHOWN(shiftedCompare, u64, a < b >> 3)

// CHECK-LABEL: {{^}}sharesBits:
// CHECK: tst x{{[01]}}, x{{[01]}}
SHOWN(sharesBits, u64, (a & b) != 0)

// CHECK-LABEL: {{^}}masked:
// CHECK: tst w0, #0xff0
SHOWN(masked, u32, (a & 0xff0) == 0)

// CHECK-LABEL: {{^}}tree:
// CHECK: cmp w0, w1
// CHECK-NEXT: ccmp w2, #5, #4, lt
// CHECK-NEXT: ccmn w1, #3, #4, eq
// CHECK-NEXT: csel w0, w0, w2, eq
SHOWN(tree, i32, (((a < b) & (c != 5)) | (b == -3)) ? a : c)

// CHECK-LABEL: {{^}}realTree:
// CHECK: fcmp
// CHECK: fccmp
// CHECK-NEXT: ccmp
// CHECK-NEXT: cset
SHOWN(realTree, u64, (REAL(a) < REAL(b)) & (REAL(b) <= REAL(c)) & (a != c))

// CHECK-LABEL: {{^}}differs:
// CHECK: fcmp
// CHECK-NEXT: fccmp
// CHECK-NEXT: cset w0, vc
SHOWN(differs, u64, __builtin_islessgreater(REAL(a), REAL(b)))

// CHECK-LABEL: {{^}}inSteps:
// CHECK: cbz x0
// CHECK-NOT: ccmp
// CHECK: cmp x1, x2
SHOWN(inSteps, u64, ((a == 0) | (b > c)) ? taken(b) : 5)

// CHECK-LABEL: {{^}}signedSum:
// CHECK: adds w{{[0-9]+}}, w0, w1
// CHECK-NEXT: b.v{{[cs]}}
SHOWN(signedSum, i32, __builtin_add_overflow(a, b, &c) ? taken(a) : c)

// CHECK-LABEL: {{^}}borrows:
// CHECK: subs x{{[0-9]+}}, x0, x1
// CHECK-NEXT: b.{{lo|hs}}
SHOWN(borrows, u64, __builtin_sub_overflow(a, b, &c) ? taken(a) : c)

// CHECK-LABEL: {{^}}carries:
// CHECK: adds x{{[0-9]+}}, x0, #1, lsl #12
// CHECK-NEXT: b.{{lo|hs}}
SHOWN(carries, u64, __builtin_add_overflow(a, 4096UL, &c) ? taken(a) : c)

__attribute__((noinline)) u128 joined(u64 high, u64 low) { return WIDE(u128, high, low); }

// CHECK-LABEL: {{^}}wideSum:
// CHECK: adds
// CHECK-NEXT: adc
SHOWN(wideSum, u64, FOLDED(joined(a, b) + joined(c, a)))

// CHECK-LABEL: {{^}}wideDifference:
// CHECK: subs
// CHECK-NEXT: sbc
SHOWN(wideDifference, u64, FOLDED(joined(a, b) - joined(c, a)))

// CHECK-LABEL: {{^}}wideLess:
// CHECK: cmp
// CHECK: sbcs xzr
// CHECK: cset w0, lt
SHOWN(wideLess, u64, WIDE(__int128, OPAQUE(a), OPAQUE(b)) < WIDE(__int128, c, a))

static u64 classify(u64 kind, u64 value) {
  switch (kind) {
  case 1: case 7: case 31: case 63: return taken(value);
  case 2: case 32: case 50: return taken(value + 1) + 1;
  default: return 5;
  }
}

// CHECK-LABEL: {{^}}bitTests:
// CHECK: cmp x0, #63
// CHECK: lsl
// CHECK: tst
// CHECK: tst
SHOWN(bitTests, u64, classify(a, b))
