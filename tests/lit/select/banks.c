// Register banks: each fold is shown, and run on edge values.
// RUN: %emit-ir -O2 -fno-math-errno %s -o %t.ll
// RUN: %llc -O2 %t.ll -o - | FileCheck %s
// RUN: %compare --file %t.ll
#include "Inputs/edges.h"

typedef u32 Words __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(4)));

// CHECK-LABEL: {{^}}loadedForConversion:
// CHECK: ldr [[D:d[0-9]+]], [x0]
// CHECK-NEXT: scvtf {{[^,]+}}, [[D]]
SHOWN(loadedForConversion, u64, BITS(*(i64 *)place(a)))

// CHECK-LABEL: {{^}}storedFromConversion:
// CHECK: fcvtzs [[S:s[0-9]+]], s
// CHECK: str [[S]], [
SHOWN(storedFromConversion, u64, (*(i32 *)place(a) = (float)(int16_t)b / 3, *(u64 *)place(c)))

// CHECK-LABEL: {{^}}storedConstant:
// CHECK-NOT: fmov
// CHECK: str x{{[0-9]+}}, [
SHOWN(storedConstant, u64, (*(double *)place(a) = 1.0, *(u64 *)place(c)))

// CHECK-LABEL: {{^}}loadedForVector:
// CHECK: ldr s{{[0-9]+}}, [x0]
SHOWN(loadedForVector, u64, __builtin_reduce_max(*(Bytes *)place(a)))

// CHECK-LABEL: {{^}}storedLane:
// CHECK: str s{{[0-9]+}}, [
SHOWN(storedLane, u64, (*(u32 *)place(a) = IN_VECTOR((Words){} + (u32)b)[0], *(u64 *)place(c)))

// CHECK-LABEL: {{^}}convertedLane:
// CHECK: mov [[S:s[0-9]+]], v{{[0-9]+}}.s[2]
// CHECK-NEXT: ucvtf {{[^,]+}}, [[S]]
SHOWN(convertedLane, u64, BITS((float)IN_VECTOR((Words){} + (u32)a)[2]))

// The bits of a double meet in a phi of integers.
static u64 either(u64 a, u64 b) {
  u64 bits;
  if (a & 1) {
    __asm__ volatile("");
    bits = *(u64 *)place(b);
  } else {
    bits = RAW(REAL(b) * 2);
  }
  return BITS(REAL(bits) + 1);
}

// CHECK-LABEL: {{^}}throughPhi:
// CHECK: ldr d{{[0-9]+}}, [x0]
SHOWN(throughPhi, u64, either(a, b))

// CHECK-LABEL: {{^}}lowHalf:
// CHECK: add x0, x0, w1, sxtw
SHOWN(lowHalf, u64, a + (i32)OPAQUE(b))

// CHECK-LABEL: {{^}}lowLanes:
// CHECK: fcvt d{{[0-9]+}}, s{{[0-9]+}}
SHOWN(lowLanes, u64, RAW((double)IN_VECTOR((Floats){} + (float)(i32)a)[0]))
