// NEON: each fold is shown, and run on edge values.
// RUN: %emit-ir -O2 -fno-math-errno -march=armv8-a+crc+aes+sha2 %s -o %t.ll
// RUN: %llc -O2 %t.ll -o - | FileCheck %s
// RUN: %compare --file %t.ll
#include "Inputs/edges.h"

#include <arm_neon.h>

typedef u64 Longs __attribute__((vector_size(16)));
typedef i32 Ints __attribute__((vector_size(16)));
typedef int16_t Shorts __attribute__((vector_size(16)));
typedef uint8_t Bytes __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16)));
typedef i32 EightInts __attribute__((vector_size(32)));
typedef uint8_t FourBytes __attribute__((vector_size(4)));

// Two vectors made of the operands, and a vector's bits as one number.
#define P(T) IN_VECTOR(((T)(Longs){a, b}))
#define Q(T) IN_VECTOR(((T)(Longs){c, a}))
#define SUM(x) ({ Longs both = (Longs)IN_VECTOR(x); both[0] + 3 * both[1]; })
#define REALS(x) IN_VECTOR(__builtin_convertvector(x, Floats) / 8)
#define SHUFFLE(...) SUM(__builtin_shufflevector(P(Shorts), Q(Shorts), __VA_ARGS__))

// CHECK-LABEL: {{^}}compared:
// CHECK: cmgt {{[^,]+}}.8h
SHOWN(compared, u64, SUM(P(Shorts) > Q(Shorts)))

// CHECK-LABEL: {{^}}comparedReals:
// CHECK: fcmge {{[^,]+}}.4s
SHOWN(comparedReals, u64, SUM(P(Floats) <= Q(Floats)))

// CHECK-LABEL: {{^}}shiftedLeft:
// CHECK: shl {{[^,]+}}.16b, {{[^,]+}}, #3
SHOWN(shiftedLeft, u64, SUM(P(Bytes) << 3))

// CHECK-LABEL: {{^}}shiftedRight:
// CHECK: sshr {{[^,]+}}.4s, {{[^,]+}}, #7
SHOWN(shiftedRight, u64, SUM(P(Ints) >> 7))

// CHECK-LABEL: {{^}}shiftedBySplat:
// CHECK: dup
// CHECK: ushl {{[^,]+}}.2d
SHOWN(shiftedBySplat, u64, SUM(P(Longs) >> (c & 63)))

// CHECK-LABEL: {{^}}byteConstant:
// CHECK: movi {{[^,]+}}.4s, #18, lsl #16
SHOWN(byteConstant, u64, SUM(P(Ints) ^ 0x120000))

// CHECK-LABEL: {{^}}invertedConstant:
// CHECK: mvni {{[^,]+}}.4s, #18, lsl #8
SHOWN(invertedConstant, u64, SUM(P(Ints) ^ ~0x1200))

// CHECK-LABEL: {{^}}realConstant:
// CHECK: fmov {{[^,]+}}.4s, #2.5
SHOWN(realConstant, u64, SUM(REALS(P(Ints)) + 2.5F))

// CHECK-LABEL: {{^}}built:
// CHECK: mov {{[^,]+}}.s[1], w1
// CHECK: mov {{[^,]+}}.s[2], w2
SHOWN(built, u64, SUM(((Ints){a, b, c, a})))

// CHECK-LABEL: {{^}}duplicated:
// CHECK: dup {{[^,]+}}.8h, w0
SHOWN(duplicated, u64, SUM((Shorts){} + (int16_t)a))

// CHECK-LABEL: {{^}}inserted:
// CHECK: mov {{[^,]+}}.h[5], w2
SHOWN(inserted, u64, SUM(vsetq_lane_s16(c, P(Shorts), 5)))

// CHECK-LABEL: {{^}}extracted:
// CHECK: umov {{[^,]+}}, {{[^,]+}}.b[9]
// CHECK-NOT: and
// CHECK: ret
SHOWN(extracted, u64, P(Bytes)[9])

// CHECK-LABEL: {{^}}extractedSigned:
// CHECK: smov x0, {{[^,]+}}.h[5]
SHOWN(extractedSigned, i64, P(Shorts)[5])

// CHECK-LABEL: {{^}}concatenated:
// CHECK: mov {{[^,]+}}.d[1], {{[^,]+}}.d[0]
SHOWN(concatenated, u64, SUM(vcombine_u64(IN_VECTOR(vcreate_u64(a)), IN_VECTOR(vcreate_u64(b)))))

// CHECK-LABEL: {{^}}highHalf:
// CHECK: mov d{{[0-9]+}}, {{[^,]+}}.d[1]
SHOWN(highHalf, u64, IN_VECTOR(vget_high_u32(P(uint32x4_t)))[1])

// CHECK-LABEL: {{^}}zipped:
// CHECK: zip2
SHOWN(zipped, u64, SHUFFLE(4, 12, 5, 13, 6, 14, 7, 15))

// CHECK-LABEL: {{^}}unzipped:
// CHECK: uzp1
SHOWN(unzipped, u64, SHUFFLE(0, 2, 4, 6, 8, 10, 12, 14))

// CHECK-LABEL: {{^}}transposed:
// CHECK: trn1
SHOWN(transposed, u64, SHUFFLE(0, 8, 2, 10, 4, 12, 6, 14))

// CHECK-LABEL: {{^}}window:
// CHECK: ext {{.*}}, #10
SHOWN(window, u64, SHUFFLE(5, 6, 7, 8, 9, 10, 11, 12))

// CHECK-LABEL: {{^}}reversed:
// CHECK: rev32
SHOWN(reversed, u64, SHUFFLE(1, 0, 3, 2, 5, 4, 7, 6))

// CHECK-LABEL: {{^}}lookedUp:
// CHECK: tbl
SHOWN(lookedUp, u64, SHUFFLE(9, 0, 0, 15, 1, 7, 2, 2))

// CHECK-LABEL: {{^}}greatest:
// CHECK: smaxv
SHOWN(greatest, u64, __builtin_reduce_max(P(Shorts)))

// CHECK-LABEL: {{^}}rounded:
// CHECK: frintm {{[^,]+}}.4s
SHOWN(rounded, u64, SUM(__builtin_elementwise_floor(REALS(P(Ints)))))

// CHECK-LABEL: {{^}}highProduct:
// CHECK: smull2
SHOWN(highProduct, u64, SUM(vmull_n_s16(vget_high_s16(P(int16x8_t)), c)))

// CHECK-LABEL: {{^}}interleaved:
// CHECK: ld2
SHOWN(interleaved, u64, SUM(vld2q_u8(place(a)).val[1]))

// CHECK-LABEL: {{^}}laneLoaded:
// CHECK: ld1 { {{[^,]+}}.h }[3]
SHOWN(laneLoaded, u64, SUM(vld1q_lane_s16(place(c), P(int16x8_t), 3)))

// CHECK-LABEL: {{^}}laneStored:
// CHECK: st1 { {{[^,]+}}.s }[2]
SHOWN(laneStored, u64,
      ({ u32 *p = place(c); vst1q_lane_u32(p, P(uint32x4_t), 2); *(u64 *)place(a); }))

// CHECK-LABEL: {{^}}tooShort:
// CHECK: ldr s
// CHECK: ushll
// CHECK-NEXT: ushll
SHOWN(tooShort, u64, SUM(__builtin_convertvector(*(FourBytes *)place(a), Ints)))

// CHECK-LABEL: {{^}}tooLong:
// CHECK: smull2
// CHECK: uzp
SHOWN(tooLong, u64,
      SUM(__builtin_convertvector(__builtin_convertvector(P(Shorts), EightInts) * 999 / 64, Shorts)))

// CHECK-LABEL: {{^}}checksum:
// CHECK: crc32cw w0, w0, w1
SHOWN(checksum, u32, __builtin_arm_crc32cw(a, b))

// CHECK-LABEL: {{^}}enciphered:
// CHECK: aese
SHOWN(enciphered, u64, SUM(vaeseq_u8(P(uint8x16_t), Q(uint8x16_t))))

// CHECK-LABEL: {{^}}hashed:
// CHECK: sha256su0
SHOWN(hashed, u64, SUM(vsha256su0q_u32(P(uint32x4_t), Q(uint32x4_t))))
