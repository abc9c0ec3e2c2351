// Runs each case that a test defines on all triples of edge values, and prints a checksum.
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

_Alignas(16) static unsigned char bytes[1 << 16];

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

// A case in a function of its own, which FileCheck can find by its name.
#define SHOWN(name, T, value)                                                                      \
  __attribute__((noinline)) T name(T a, T b, T c) { return value; }                                \
  ONE(T, name(a, b, c))

// The call keeps a branch from becoming a select.
__attribute__((noinline)) static u64 taken(u64 value) {
  __asm__ volatile("");
  return value * 3 + 1;
}

// The bits of the edge values include zeros of both signs and NaNs.
#define REAL(x) (((union { u64 bits; double value; }){x}).value)
#define RAW(x) (((union { double value; u64 bits; }){x}).bits)
// Which NaN an operation gives is unspecified.
#define BITS(x) ({ double real = x; real == real ? RAW(real) : 1; })

typedef unsigned __int128 u128;
#define WIDE(T, high, low) ((T)((u128)(high) << 64 | (u64)(low)))
#define FOLDED(x) ({ u128 wide = x; (u64)wide ^ (u64)(wide >> 64) * 3; })

// These keep the optimiser from seeing where a value came from.
#define HIDDEN(place, x) ({ __typeof__(x) hidden = x; __asm__("" : place(hidden)); hidden; })
#define OPAQUE(x) HIDDEN("+r", x)
#define IN_VECTOR(x) HIDDEN("+w", x)
__attribute__((noinline)) void *place(u64 x) { return OPAQUE(bytes + 0x8000 + 16 * (x & 7)); }

#define AT(T, place) (*(T *)(bytes + 0x8000 + (place)))

int main(void) {
  for (unsigned i = 0; i < sizeof bytes; ++i)
    bytes[i] = i * 0x9e3779b1 >> 24;
  for (int i = 0; i < count; ++i)
    run(names[i], tests[i]);
}
