// Every atomic operation at every width: as exclusive loops, with LSE, and through the routines.

// RUN: %against-clang -x c %s -fwrapv -O0
// RUN: %against-clang -x c %s -fwrapv -O2
// RUN: %against-clang -x c %s -fwrapv -O0 -mno-outline-atomics
// RUN: %against-clang -x c %s -fwrapv -O2 -mno-outline-atomics
// RUN: %against-clang -x c %s -fwrapv -O2 -march=armv8.4-a

// One thread cannot see an ordering, so the instructions are checked too.
// RUN: %emit-ir -O1 %s -o %t.ll -DORDERINGS
// RUN: %llc %t.ll -o - | FileCheck %s --check-prefix=OUTLINED
// RUN: %llc %t.ll -o - -mattr=+lse | FileCheck %s --check-prefix=LSE
// RUN: %llc %t.ll -o - -mattr=-outline-atomics | FileCheck %s --check-prefix=EXCLUSIVE

#ifdef ORDERINGS
void orderings(char *c, short *s, int *i, long *l, int expected) {
  // OUTLINED: bl __aarch64_ldadd1_relax
  // LSE: ldaddb
  // EXCLUSIVE: ldxrb
  // EXCLUSIVE: stxrb
  __atomic_fetch_add(c, 1, __ATOMIC_RELAXED);
  // OUTLINED: bl __aarch64_ldclr2_acq{{$}}
  // LSE: ldclrah
  // EXCLUSIVE: ldaxrh
  // EXCLUSIVE: stxrh
  __atomic_fetch_and(s, 5, __ATOMIC_ACQUIRE);
  // OUTLINED: bl __aarch64_ldset4_rel
  // LSE: ldsetl w
  // EXCLUSIVE: ldxr w
  // EXCLUSIVE: stlxr
  __atomic_fetch_or(i, 5, __ATOMIC_RELEASE);
  // OUTLINED: bl __aarch64_swp8_acq_rel
  // LSE: swpal x{{[0-9]+}}, x{{[0-9]+}},
  // EXCLUSIVE: ldaxr x
  // EXCLUSIVE: stlxr
  __atomic_exchange_n(l, 5, __ATOMIC_SEQ_CST);
  // OUTLINED: bl __aarch64_cas4_acq_rel
  // LSE: casal w
  // EXCLUSIVE: ldaxr w
  // EXCLUSIVE: stlxr
  __atomic_compare_exchange_n(i, &expected, 1, 0, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE);
}
#else

#include <pthread.h>
#include <stdio.h>

typedef unsigned __int128 Wide;

__attribute__((noinline)) static void show(Wide value) {
  printf(" %lx:%lx", (unsigned long)(value >> 64), (unsigned long)value);
}

// The neighbours show an access that is too wide.
#define EXERCISE(name, T)                                                                          \
  __attribute__((noinline)) static void name(T a, T b) {                                           \
    static T cells[3];                                                                             \
    T *cell = &cells[1];                                                                           \
    __atomic_store_n(cell, a, __ATOMIC_SEQ_CST);                                                   \
    show(__atomic_fetch_add(cell, b, __ATOMIC_RELAXED));                                           \
    show(__atomic_fetch_xor(cell, a, __ATOMIC_ACQUIRE));                                           \
    show(__atomic_fetch_sub(cell, b, __ATOMIC_RELEASE));                                           \
    show(__atomic_fetch_or(cell, a, __ATOMIC_ACQ_REL));                                            \
    show(__atomic_fetch_and(cell, b, __ATOMIC_SEQ_CST));                                           \
    show(__atomic_fetch_nand(cell, a, __ATOMIC_SEQ_CST));                                          \
    show(__atomic_fetch_min(cell, b, __ATOMIC_SEQ_CST));                                           \
    show(__atomic_fetch_max(cell, a, __ATOMIC_SEQ_CST));                                           \
    show(__atomic_exchange_n(cell, a + b, __ATOMIC_SEQ_CST));                                      \
    T expected = a;                                                                                \
    for (int round = 0; round < 2; ++round) {                                                      \
      show(__atomic_compare_exchange_n(cell, &expected, b, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));\
      show(expected);                                                                              \
    }                                                                                              \
    show(__atomic_load_n(cell, __ATOMIC_ACQUIRE));                                                 \
    show(cells[0] | cells[2]);                                                                     \
    puts("");                                                                                      \
  }

EXERCISE(onChar, signed char)
EXERCISE(onShort, unsigned short)
EXERCISE(onInt, int)
EXERCISE(onLong, unsigned long)
EXERCISE(onWide, __int128)

static _Atomic int counter;
static _Atomic float real;
static _Atomic double precise;
static _Atomic Wide wide;

static void *count(void *unused) {
  for (int i = 0; i < 20000; ++i) {
    ++counter;
    real += 1;
    __c11_atomic_fetch_add(&precise, 0.5, __ATOMIC_RELAXED);
    wide += ~0UL;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
  }
  return unused;
}

int main(void) {
  static const Wide values[] = {0, 1, -1, 0x80, 0x7fff, 0x80000000, (Wide)0x1234567 << 60 | 0xf0f1};
  for (int i = 0; i < 49; ++i) {
    const Wide a = values[i / 7], b = values[i % 7];
    onChar(a, b);
    onShort(a, b);
    onInt(a, b);
    onLong(a, b);
    onWide(a, b);
  }

  pthread_t other;
  pthread_create(&other, NULL, count, NULL);
  count(NULL);
  pthread_join(other, NULL);
  show(wide);
  printf(" %d %g %g\n", counter, real, precise);
}
#endif
