// What is chosen for vector code. The other tests here run the same rules.
// RUN: %emit-ir -O2 -fno-math-errno %s -o - | %llc -O2 -o - | FileCheck %s

#include <arm_neon.h>

#define VECTOR(name, lane, count) typedef lane name __attribute__((ext_vector_type(count)))
VECTOR(Bytes4, uint8_t, 4);
VECTOR(Bytes16, uint8_t, 16);
VECTOR(Shorts8, uint16_t, 8);
VECTOR(Ints4, int32_t, 4);
VECTOR(Ints8, int32_t, 8);
VECTOR(Floats4, float, 4);

// CHECK-LABEL: {{^}}choose:
// CHECK:      fcmgt [[MASK:v[0-9]+]].4s, v1.4s, v0.4s
// CHECK-NEXT: bsl [[MASK]].16b, v2.16b, v3.16b
Ints4 choose(Floats4 a, Floats4 b, Ints4 x, Ints4 y) { return a < b ? x : y; }

// CHECK-LABEL: {{^}}both:
// CHECK-NOT: xtn
// CHECK:     and
// CHECK-NOT: shl
// CHECK:     ret
Ints4 both(Ints4 a, Ints4 b, Ints4 c) { return (a > b) & (b == c); }

// CHECK-LABEL: {{^}}constants:
// CHECK-DAG: movi {{v[0-9]+}}.4s, #18, lsl #16
// CHECK-DAG: mvni {{v[0-9]+}}.4s, #18, lsl #8
// CHECK-DAG: movi {{v[0-9]+}}.4s, #18, msl #8
// CHECK-DAG: movi {{v[0-9]+}}.2d, #0xff0000ffff0000ff
// CHECK-DAG: fmov {{v[0-9]+}}.4s, #2.5
void constants(volatile Ints4 *ints, volatile Floats4 *floats) {
  *ints = 0x120000;
  *ints = ~0x1200;
  *ints = 0x12ff;
  *ints = (int)0xff0000ff;
  *floats = 2.5F;
}

// CHECK-LABEL: {{^}}shuffles:
// CHECK: zip1
// CHECK: uzp2
// CHECK: trn2
// CHECK: ext {{.*}}, #6
// CHECK: rev64
// CHECK: dup {{.*}}, v1.h[2]
// CHECK: tbl
// CHECK: mov {{v[0-9]+}}.h[1], v1.h[7]
void shuffles(volatile Shorts8 *out, Shorts8 a, Shorts8 b) {
  *out = __builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
  *out = __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15);
  *out = __builtin_shufflevector(a, b, 1, 9, 3, 11, 5, 13, 7, 15);
  *out = __builtin_shufflevector(a, b, 3, 4, 5, 6, 7, 8, 9, 10);
  *out = __builtin_shufflevector(a, b, 3, 2, 1, 0, 7, 6, 5, 4);
  *out = __builtin_shufflevector(a, b, 10, 10, 10, 10, 10, 10, 10, 10);
  *out = __builtin_shufflevector(a, b, 5, 0, 0, 3, 1, 7, 2, 2);
  *out = __builtin_shufflevector(a, b, 0, 15, 2, 3, 4, 5, 6, 7);
}

// CHECK-LABEL: {{^}}promoted:
// CHECK:      ldr s0, [x0]
// CHECK-NEXT: ushll v0.8h, v0.8b, #0
// CHECK-NEXT: ushll v0.4s, v0.4h, #0
// CHECK-NEXT: ret
Ints4 promoted(const Bytes4 *p) { return __builtin_convertvector(*p, Ints4); }

// CHECK-LABEL: {{^}}sliced:
// CHECK-DAG: umull {{v[0-9]+}}.4s, v{{[01]}}.4h, v{{[01]}}.4h
// CHECK-DAG: umull2 {{v[0-9]+}}.4s, v{{[01]}}.8h, v{{[01]}}.8h
void sliced(Ints8 *out, Shorts8 a, Shorts8 b) {
  *out = __builtin_convertvector(a, Ints8) * __builtin_convertvector(b, Ints8);
}

// CHECK-LABEL: {{^}}narrowed:
// CHECK: uzp1 v0.8h
Shorts8 narrowed(const Ints8 *p) { return __builtin_convertvector(*p, Shorts8); }

// CHECK-LABEL: {{^}}sum:
// CHECK: add v0.4s
// CHECK: addv s0, v0.4s
int sum(const Ints8 *p) { return __builtin_reduce_add(*p); }

// CHECK-LABEL: {{^}}divided:
// CHECK-NOT: div{{[[:space:]]}}
// CHECK:     smull
// CHECK-NOT: div{{[[:space:]]}}
// CHECK:     ret
Ints4 divided(Ints4 a) { return a / 7; }

// CHECK-LABEL: {{^}}lanes:
// CHECK-DAG: umov {{w[0-9]+}}, v0.b[3]
// CHECK-DAG: smov {{w[0-9]+}}, v1.h[5]
// CHECK-NOT: and
// CHECK:     mul
int lanes(Bytes16 a, int16x8_t b) { return a[3] * b[5]; }

// CHECK-LABEL: {{^}}scaled:
// CHECK: fmla v0.4s, v1.4s, v2.s[0]
Floats4 scaled(Floats4 c, Floats4 a, float k) { return a * k + c; }

// CHECK-LABEL: {{^}}fused:
// CHECK: fmls v0.4s
Floats4 fused(Floats4 c, Floats4 a, Floats4 b) {
#pragma clang fp contract(fast)
  return c - a * b;
}

// CHECK-LABEL: {{^}}unfused:
// CHECK:      fmul
// CHECK-NEXT: fsub
Floats4 unfused(Floats4 c, Floats4 a, Floats4 b) {
#pragma clang fp contract(off)
  return c - a * b;
}

// CHECK-LABEL: {{^}}structures:
// CHECK:      ld3 { [[R:v[0-9]+]].16b, [[G:v[0-9]+]].16b, [[B:v[0-9]+]].16b }, [x0]
// CHECK-NEXT: st3 { [[R]].16b, [[G]].16b, [[B]].16b }, [x1]
void structures(const uint8_t *in, uint8_t *out) { vst3q_u8(out, vld3q_u8(in)); }
