// Operands: each fold is shown, and run on edge values.
// RUN: %emit-ir -O2 -fno-math-errno %s -o %t.ll
// RUN: %llc -O2 %t.ll -o - | FileCheck %s
// RUN: %compare --file %t.ll
#include "Inputs/edges.h"

// CHECK-LABEL: {{^}}arithmetic:
// CHECK: add x0, x0, #5, lsl #12
SHOWN(arithmetic, u64, a + 0x5000)

// CHECK-LABEL: {{^}}negative:
// CHECK: sub w0, w0, #77
SHOWN(negative, u32, a - 77)

// CHECK-LABEL: {{^}}logical:
// CHECK: eor x0, x0, #0xff00ff00ff00ff0
SHOWN(logical, u64, a ^ 0x0ff00ff00ff00ff0)

// CHECK-LABEL: {{^}}shifted:
// CHECK: sub x0, x0, x1, lsr #3
SHOWN(shifted, u64, a - (b >> 3))

// CHECK-LABEL: {{^}}rotated:
// CHECK: bic w0, w0, w1, ror #7
SHOWN(rotated, u32, a & ~(b >> 7 | b << 25))

// CHECK-LABEL: {{^}}extended:
// CHECK: add x0, x0, w1, sxth #2
SHOWN(extended, u64, a + ((u64)(int16_t)b << 2))

// CHECK-LABEL: {{^}}scaled:
// CHECK: ldr x0, [x0, #40]
SHOWN(scaled, u64, ((u64 *)place(a))[5])

// CHECK-LABEL: {{^}}unscaled:
// CHECK: ldur x0, [x0, #-16]
SHOWN(unscaled, u64, ((u64 *)place(a))[-2])

// CHECK-LABEL: {{^}}indexed:
// CHECK: ldr x0, [x0, x{{[0-9]+}}, lsl #3]
SHOWN(indexed, u64, ((u64 *)place(a))[OPAQUE(b & 15)])

// CHECK-LABEL: {{^}}indexedByInt:
// CHECK: ldr w0, [x0, w{{[0-9]+}}, sxtw #2]
SHOWN(indexedByInt, u64, ((u32 *)place(a))[OPAQUE((i32)b % 16)])

static u64 total;

// CHECK-LABEL: {{^}}global:
// CHECK: adrp
// CHECK: ldr {{[^,]+}}, [{{[^,]+}}, :lo12:total]
// CHECK: str {{[^,]+}}, [{{[^,]+}}, :lo12:total]
SHOWN(global, u64, total += a)

#define WALK(T, step)                                                                              \
  ({                                                                                               \
    T sum = {0};                                                                                   \
    T *p = place(a), *end = p + (b & 7) + 1;                                                       \
    _Pragma("clang loop vectorize(disable) unroll(disable)") do sum += step;                       \
    while (p != end);                                                                              \
    sum;                                                                                           \
  })
__attribute__((noinline)) void *same(void *p) {
  __asm__ volatile("" : "+r"(p) : : "memory");
  return p;
}
typedef u64 Pair __attribute__((vector_size(16)));

// CHECK-LABEL: {{^}}after:
// CHECK: ldr {{[^,]+}}, [{{[^,]+}}], #8
SHOWN(after, u64, WALK(u64, *p++))

// CHECK-LABEL: {{^}}before:
// CHECK: str {{[^,]+}}, [x0, #4]!
SHOWN(before, u64, ({ u32 *p = place(a); p[1] = b; *(u32 *)same(p + 1); }))

// CHECK-LABEL: {{^}}loadedBefore:
// CHECK: {{ldrs?h}} {{[^,]+}}, [{{[^,]+}}, #-6]!
SHOWN(loadedBefore, u64, ({ int16_t *p = place(a); i64 x = p[-3]; x * *(int16_t *)same(p - 3); }))

// CHECK-LABEL: {{^}}vectorAfter:
// CHECK: ldr q{{[0-9]+}}, [{{[^,]+}}], #16
SHOWN(vectorAfter, u64, __builtin_reduce_add(WALK(Pair, *p++)))

// CHECK-LABEL: {{^}}signedByte:
// CHECK: ldrsb x0, [x0]
SHOWN(signedByte, i64, *(int8_t *)place(a))

// CHECK-LABEL: {{^}}sharedLoad:
// CHECK: ldrsw
// CHECK-NOT: sxtw
// CHECK: ret
SHOWN(sharedLoad, i64, ({ i32 x = *(i32 *)place(a); x * b + (x > (i32)c); }))

// CHECK-LABEL: {{^}}field:
// CHECK: ubfx w0, w0, #5, #6
SHOWN(field, u32, a >> 5 & 0x3f)

// CHECK-LABEL: {{^}}signedField:
// CHECK: sbfx x0, x0, #11, #44
SHOWN(signedField, i64, (i64)((u64)a << 9) >> 20)

// CHECK-LABEL: {{^}}raisedField:
// CHECK: ubfiz x0, x0, #5, #6
SHOWN(raisedField, u64, (a & 0x3f) << 5)

// CHECK-LABEL: {{^}}insertedLow:
// CHECK: bfxil w0, w1, #5, #8
SHOWN(insertedLow, u32, (a & ~0xff) | (b >> 5 & 0xff))

// CHECK-LABEL: {{^}}insertedHigh:
// CHECK: bfi x0, x1, #4, #8
SHOWN(insertedHigh, u64, (a & ~0xff0ULL) | (b << 4 & 0xff0))

// CHECK-LABEL: {{^}}straddling:
// CHECK: extr x0, x0, x1, #44
SHOWN(straddling, u64, a << 20 | b >> 44)

// CHECK-LABEL: {{^}}multiplyAdd:
// CHECK: madd x0, x{{[01]}}, x{{[01]}}, x2
SHOWN(multiplyAdd, u64, c + a * b)

// CHECK-LABEL: {{^}}longMultiply:
// CHECK: smsubl x0, {{[^,]+}}, {{[^,]+}}, x2
SHOWN(longMultiply, u64, c - (i64)(i32)OPAQUE((u32)a) * (i32)OPAQUE((u32)b))

// CHECK-LABEL: {{^}}quotient:
// CHECK: umull
// CHECK-NEXT: lsr x0, {{[^,]+}}, #35
SHOWN(quotient, u32, a / 10)

// CHECK-LABEL: {{^}}remainder7:
// CHECK: smulh
// CHECK-NOT: sdiv
// CHECK: ret
SHOWN(remainder7, i64, a % 7)

// CHECK-LABEL: {{^}}storedZero:
// CHECK: str xzr, [
SHOWN(storedZero, u64, (*(u64 *)place(a) = 0, *(u64 *)place(b)))

// CHECK-LABEL: {{^}}mergedStores:
// CHECK-NOT: strb
// CHECK: str w{{[0-9]+}}, [
SHOWN(mergedStores, u64,
      ({ char *p = place(a); p[0] = 1; p[1] = 2; ((short *)p)[1] = 3; *(u64 *)place(b); }))

// CHECK-LABEL: {{^}}storedBytes:
// CHECK-NOT: xtn
// CHECK: str w{{[0-9]+}}, [
SHOWN(storedBytes, u64,
      ({ char *p = place(a); p[0] = 1; p[1] = 2; p[2] = 3; p[3] = 4; *(u64 *)place(b); }))

// CHECK-LABEL: {{^}}freeExtension:
// CHECK: mul w0,
// CHECK-NEXT: ret
SHOWN(freeExtension, u64, OPAQUE((u32)a) * OPAQUE((u32)b))

// CHECK-LABEL: {{^}}negatedProduct:
// CHECK: fnmul
SHOWN(negatedProduct, u64, BITS(-REAL(a) * REAL(b)))

static double fused(double a, double b, double c) {
#pragma clang fp contract(fast)
  return a * b - c;
}
// The operands are small integers, so that rounding once or twice gives the same.

// CHECK-LABEL: {{^}}contracted:
// CHECK: fnmsub
SHOWN(contracted, u64, BITS(fused(OPAQUE(a & 255), OPAQUE(b & 255), OPAQUE(c & 255))))
