// Every fold that rules and the builder make, run on edge values beside llc's build.
// RUN: %emit-ir -O2 %s -o %t.ll
// RUN: %compare --file %t.ll
#include <stdint.h>
#include <stdio.h>

typedef uint64_t u64;
typedef uint32_t u32;
typedef int64_t i64;
typedef int32_t i32;

static const u64 edges[] = {0,          1,          2,           31,         32,         63,
                            0x7f,       0x80,       0xff,        4095,       4096,       0x8000,
                            0x7fffffff, 0x80000000, 0xffffffff,  1ULL << 32, INT64_MAX,  1ULL << 63,
                            -1ULL,      -2ULL,      -7ULL,       -4096ULL,   1000000007, 0x123456789abcdef0};
enum { edgeCount = sizeof edges / sizeof *edges };

static unsigned char bytes[1 << 16];

typedef u64 Case(u64, u64, u64);

static void run(const char *name, Case *volatile test) {
  u64 sum = 0;
  for (int i = 0; i < edgeCount * edgeCount * edgeCount; ++i) {
    sum += test(edges[i % edgeCount], edges[i / edgeCount % edgeCount],
                edges[i / edgeCount / edgeCount]);
    sum = (sum << 7 | sum >> 57) * 0x9e3779b97f4a7c15;
  }
  printf("%s %016lx\n", name, sum);
}

// Each case registers itself, with the operands a, b and c of type T.
#define JOIN(x, y) x##y
#define DEFINE(n, T, value)                                                                        \
  static u64 JOIN(test, n)(u64 x, u64 y, u64 z) {                                                  \
    T a = x, b = y, c = z;                                                                         \
    return value;                                                                                  \
  }                                                                                                \
  __attribute__((constructor(200 + n))) static void JOIN(add, n)(void) {                           \
    tests[count] = JOIN(test, n);                                                                  \
    names[count++] = #T ": " #value;                                                               \
  }
static Case *tests[1024];
static const char *names[1024];
static int count;

#define ONE(T, value) DEFINE_AT(__COUNTER__, T, value)
#define DEFINE_AT(n, T, value) DEFINE(n, T, value)
#define UNSIGNED(value) ONE(u32, value) ONE(u64, value)
#define ALL(value) UNSIGNED(value) ONE(i32, value) ONE(i64, value)

#define DIVIDE(d) ALL(a / d) ALL(a % d) ONE(uint8_t, a / d) ONE(int16_t, a % d)
DIVIDE(2) DIVIDE(3) DIVIDE(7) DIVIDE(10) DIVIDE(14) DIVIDE(64) DIVIDE(641) DIVIDE(1000000007)
DIVIDE(-2) DIVIDE(-7) DIVIDE(-64) DIVIDE(INT32_MAX) DIVIDE(INT32_MIN)
ONE(i64, a / INT64_MIN) ONE(i64, a / INT64_MAX) ONE(u64, a / 0x7fffffffffffffff)
ONE(u64, (char(*)[24])(bytes + 24 * (a & 255)) - (char(*)[24])(bytes + 24 * (b & 255)))

// The call keeps a branch from becoming a select.
__attribute__((noinline)) static u64 taken(u64 value) {
  __asm__ volatile("");
  return value * 3 + 1;
}
#define USES(test) ALL(test) ALL(test ? b : c) ALL(test ? taken(c) : 5)
#define CHAINS(op) USES(((a op b) & (c op 5))) USES((a op 4096 || b op c))
CHAINS(==) CHAINS(!=) CHAINS(<) CHAINS(<=) CHAINS(>) CHAINS(>=)
USES((a & 8)) USES(!(a & 0x80000000)) USES((a & 1ULL << 40)) USES((a < 0)) USES((a > -1))
USES((a & 0xff0)) USES((a == -7)) USES((a < -4096))
ALL(a < b ? c : 1) ALL(a < b ? -1 : c) UNSIGNED(a < b ? c + 1 : b) UNSIGNED(a == b ? b : -c)

ALL(a > 0 ? a : 0) ALL(a < 0 ? a : 0) ALL(-(a < b)) ALL(a < (int8_t)b) ALL(a == (uint16_t)b)
ONE(u64, a < (u32)b) ONE(i64, a > (i32)b)

// The bits of the edge values include zeros of both signs and NaNs.
#define REAL(x) (((union { u64 bits; double value; }){x}).value)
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

#define AT(T, place) (*(T *)(bytes + 0x8000 + (place)))
#define LOADS(T)                                                                                   \
  ONE(u64, AT(T, -8 * (i64)(a & 7) - 8)) ONE(i32, (&AT(T, 0))[a % 100])                            \
  ONE(u32, (&AT(T, 0))[a % 100]) ONE(u64, (AT(T, 8 * (a & 7)) = b, AT(T, 8 * (c & 7))))
LOADS(int8_t) LOADS(uint16_t) LOADS(int16_t) LOADS(i32) LOADS(u64)

#define BYTE(i) ((u64)(bytes + (a & 255))[i])
ONE(u64, BYTE(0) << 8 | BYTE(1)) ONE(u64, BYTE(1) << 8 | BYTE(0)) ONE(u64, BYTE(0) << 8 | BYTE(2))
ONE(u64, BYTE(0) << 24 | BYTE(1) << 16 | BYTE(2) << 8 | BYTE(3))
ONE(u64, BYTE(0) << 24 | BYTE(2) << 16 | BYTE(1) << 8 | BYTE(3))
ONE(u64, (b = BYTE(0) << 8, bytes[c & 255]++, b | BYTE(1)))

int main(void) {
  for (unsigned i = 0; i < sizeof bytes; ++i)
    bytes[i] = i * 0x9e3779b1 >> 24;
  for (int i = 0; i < count; ++i)
    run(names[i], tests[i]);
}
