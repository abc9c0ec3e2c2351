// The folds that rules and the builder make, in many variations, run on edge values beside llc's build.
// RUN: %emit-ir -O2 %s -o %t.ll
// RUN: %compare --file %t.ll
#include "Inputs/edges.h"

#define DIVIDE(d) ALL(a / d) ALL(a % d) ONE(uint8_t, a / d) ONE(int16_t, a % d)
DIVIDE(2) DIVIDE(3) DIVIDE(7) DIVIDE(10) DIVIDE(14) DIVIDE(64) DIVIDE(641) DIVIDE(1000000007)
DIVIDE(-2) DIVIDE(-7) DIVIDE(-64) DIVIDE(INT32_MAX) DIVIDE(INT32_MIN)
ONE(i64, a / INT64_MIN) ONE(i64, a / INT64_MAX) ONE(u64, a / 0x7fffffffffffffff)
ONE(u64, (char(*)[24])(bytes + 24 * (a & 255)) - (char(*)[24])(bytes + 24 * (b & 255)))

#define USES(test) ALL(test) ALL(test ? b : c) ALL(test ? taken(c) : 5)
#define CHAINS(op) USES(((a op b) & (c op 5))) USES((a op 4096 || b op c))
CHAINS(==) CHAINS(!=) CHAINS(<) CHAINS(<=) CHAINS(>) CHAINS(>=)
USES((a & 8)) USES(!(a & 0x80000000)) USES((a & 1ULL << 40)) USES((a < 0)) USES((a > -1))
USES((a & 0xff0)) USES((a == -7)) USES((a < -4096))
ALL(a < b ? c : 1) ALL(a < b ? -1 : c) UNSIGNED(a < b ? c + 1 : b) UNSIGNED(a == b ? b : -c)

ALL(a > 0 ? a : 0) ALL(a < 0 ? a : 0) ALL(-(a < b)) ALL(a < (int8_t)b) ALL(a == (uint16_t)b)
ONE(u64, a < (u32)b) ONE(i64, a > (i32)b)

#define REALS(first, second)                                                                       \
  ONE(u64, (REAL(a) first REAL(b)) & (REAL(b) second REAL(c)))                                     \
  ONE(u64, (REAL(a) first REAL(b)) | !((float)REAL(b) second (float)REAL(c)) ? taken(c) : 5)       \
  ONE(u64, (a first b) & (REAL(b) second REAL(c)) ? a : c)
REALS(==, <) REALS(!=, <=) REALS(<, >) REALS(<=, >=) REALS(>, ==) REALS(>=, !=)

#define FIELD(up, down) ALL((__typeof__(a))((u64)a << up) >> down)
FIELD(3, 9) FIELD(9, 3) FIELD(24, 24) FIELD(31, 1)
ALL(a >> 5 & 0x3f) ALL(a >> 28 & 0xff) UNSIGNED((a & 0x3f) << 5) UNSIGNED((a & 0xff) << 28)
ONE(i32, (u64)(i64)a << 3) ONE(i32, (u64)(i64)a << 40) ONE(u32, (u64)a << 35)
UNSIGNED(a + (b << 3)) UNSIGNED(a - (b >> 3)) UNSIGNED(a & ~(b << 5)) UNSIGNED(a ^ (b >> 7 | b << 25))
UNSIGNED(a + (int8_t)b) UNSIGNED(a - ((uint16_t)b << 2)) ONE(u64, a + ((u64)(i32)b << 4))
UNSIGNED(a * 9) UNSIGNED(c - a * b) ONE(u64, c + (u64)(u32)a * 0xfffffff1)
ONE(u64, c + (i64)(i32)a * -77) ONE(u64, c - (u64)(u32)a * (u32)b)

#define LOADS(T)                                                                                   \
  ONE(u64, AT(T, -8 * (i64)(a & 7) - 8)) ONE(i32, (&AT(T, 0))[a % 100])                            \
  ONE(u32, (&AT(T, 0))[a % 100]) ONE(u64, (AT(T, 8 * (a & 7)) = b, AT(T, 8 * (c & 7))))
LOADS(int8_t) LOADS(uint16_t) LOADS(int16_t) LOADS(i32) LOADS(u64)

#define BYTE(i) ((u64)(bytes + (a & 255))[i])
ONE(u64, BYTE(0) << 8 | BYTE(1)) ONE(u64, BYTE(1) << 8 | BYTE(0)) ONE(u64, BYTE(0) << 8 | BYTE(2))
ONE(u64, BYTE(0) << 24 | BYTE(1) << 16 | BYTE(2) << 8 | BYTE(3))
ONE(u64, BYTE(0) << 24 | BYTE(2) << 16 | BYTE(1) << 8 | BYTE(3))
ONE(u64, (b = BYTE(0) << 8, bytes[c & 255]++, b | BYTE(1)))

// Trees of every shape, on every kind of leaf.
#define TREES(x, y) USES((((a < b) x (b != 7)) y (c > a))) USES((((a == -3) x (c & 4)) y ((b > 900) x (a != c))))
TREES(&, &) TREES(&, |) TREES(|, &) TREES(|, |) TREES(&&, ||) TREES(||, &&)
USES((((a < b) & (REAL(b) > REAL(c)) & (a != 3)) | !(REAL(a) < 0) | (c == 0)))
USES((a > 0xffff)) USES((a <= 0x1fff)) USES((a == -b)) USES((a < (b >> 3))) ALL(c + (a < b))

#define WIDES(T, op)                                                                               \
  ONE(u64, WIDE(T, a, b) op WIDE(T, c, a)) ONE(u64, WIDE(T, a, b) op 4096 ? taken(c) : 5)
#define ORDERS(T) WIDES(T, <) WIDES(T, <=) WIDES(T, >) WIDES(T, >=)
ORDERS(u128) ORDERS(__int128)

#define INSERT(mask, shifted) UNSIGNED((a & ~(u64)(mask)) | ((shifted) & (mask)))
INSERT(0xff, b) INSERT(0xff, b >> 5) INSERT(0xff, b >> 28) INSERT(0xff0, b << 4) INSERT(0xff0, b << 3)
INSERT(0xf0f0, b << 4) INSERT(~0xffULL, b << 8) INSERT(0x7fffffff, b >> 1)
