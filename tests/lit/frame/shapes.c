// Frames of every shape keep their objects and the caller's registers, and can be unwound: from a
// call, and with asynchronous tables from any instruction.

// RUN: %gcc -O1 -c %S/Inputs/caller.c -o %t.caller.o
// DEFINE: %{level} = 0
// DEFINE: %{flags} =
// DEFINE: %{signals} = signals
// DEFINE: %{check} = %emit-ir -O%{level} %{flags} %s -o - | %llc -O%{level} -filetype=obj -o %t.o \
// DEFINE:   && %link %t.o %t.caller.o -o %t \
// DEFINE:   && %run -singlestep -cpu max,pauth-impdef=on %t %{signals} | FileCheck %s

// RUN: %{check}
// REDEFINE: %{flags} = -fomit-frame-pointer
// RUN: %{check}
// REDEFINE: %{level} = 2
// RUN: %{check}
// REDEFINE: %{flags} = -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer
// RUN: %{check}
// REDEFINE: %{flags} = -fomit-frame-pointer -fstack-clash-protection
// RUN: %{check}
// REDEFINE: %{signals} =
// REDEFINE: %{flags} = -fno-asynchronous-unwind-tables -funwind-tables
// RUN: %{check}
// REDEFINE: %{flags} = -mbranch-protection=pac-ret
// RUN: %{check}
// REDEFINE: %{flags} = -mbranch-protection=pac-ret+leaf+b-key
// RUN: %{check}

// CHECK: 16 shapes

// Each shape returns n + 1 if all is well.
typedef void Callback(void *);
typedef long Shape(long n, Callback *callback);

static volatile long one = 1;
static volatile double half = 0.5;

static long bare(long n, Callback *callback) { return n + 1; }

static long leaf(long n, Callback *callback) {
  volatile long values[4] = {0};
  values[n] = n;
  return values[n] + 1;
}

#define WITH_ARRAY(name, size, alignment)                                                          \
  static long name(long n, Callback *callback) {                                                   \
    _Alignas(alignment) volatile char array[size];                                                 \
    volatile long scalar = n;                                                                      \
    array[0] = 3;                                                                                  \
    array[size - 1] = 2;                                                                           \
    callback((void *)array);                                                                       \
    volatile unsigned long address = (unsigned long)array;                                         \
    return scalar + array[0] - array[size - 1] + address % alignment;                              \
  }

WITH_ARRAY(small, 24, 1)
WITH_ARRAY(medium, 1000, 8)
WITH_ARRAY(large, 70000, 16)
WITH_ARRAY(realigned, 100, 256)
WITH_ARRAY(largeRealigned, 70000, 8192)

#define EIGHT(F) F(0) F(1) F(2) F(3) F(4) F(5) F(6) F(7)
#define TAKE(i)                                                                                    \
  const long a##i = one, b##i = one;                                                               \
  const double c##i = half;
#define GIVE(i) +a##i - b##i *(long)(c##i * 2)

static long savesEverything(long n, Callback *callback) {
  EIGHT(TAKE)
  callback(0);
  return n + 1 EIGHT(GIVE);
}

static long savesOneDouble(long n, Callback *callback) {
  const double value = half;
  callback(0);
  return n + (long)(value * 2);
}

static long returnsEarly(long n, Callback *callback) {
  if (n % 2 == 0)
    return n + 1;
  const long kept = one;
  callback(0);
  return n + kept;
}

static long returnsEarlyFromLarge(long n, Callback *callback) {
  if (n % 2 == 0)
    return n + 1;
  char array[50000];
  callback(array);
  return n + 1;
}

__attribute__((noinline)) long takesStackArguments(long a, long b, long c, long d, long e, long f,
                                                   long g, Callback *callback, long h, long i) {
  _Alignas(64) char realigning[8];
  callback(realigning);
  return h - i + a + b + c + d + e + f + g;
}

static long passesStackArguments(long n, Callback *callback) {
  return takesStackArguments(0, 0, 0, 0, 0, 0, 0, callback, n + 8, 7);
}

#define WITH_DYNAMIC(name, size, alignment)                                                        \
  static long name(long n, Callback *callback) {                                                   \
    _Alignas(alignment) volatile long fixed[size];                                                 \
    fixed[0] = n;                                                                                  \
    fixed[size - 1] = 9;                                                                           \
    volatile long dynamic[n * 3000 + 1];                                                           \
    dynamic[0] = 8;                                                                                \
    callback((void *)fixed);                                                                       \
    const long zero = takesStackArguments(0, 0, 0, 0, 0, 0, 0, callback, 5, 5);                    \
    return fixed[0] + fixed[size - 1] - dynamic[0] + zero;                                         \
  }

WITH_DYNAMIC(dynamicSmall, 2, 8)
WITH_DYNAMIC(dynamicLarge, 9000, 8)
WITH_DYNAMIC(dynamicRealigned, 2, 128)

static long losesBasePointer(long n, Callback *callback) {
  _Alignas(64) volatile long fixed = n;
  char dynamic[n + 1];
  callback(dynamic);
#ifdef __x86_64__
  __asm__ volatile("xor %%ebx, %%ebx" : : : "rbx");
#else
  __asm__ volatile("mov x19, xzr" : : : "x19");
#endif
  return fixed + 1;
}

Shape *const shapes[] = {bare,
                         leaf,
                         small,
                         medium,
                         large,
                         realigned,
                         largeRealigned,
                         savesEverything,
                         savesOneDouble,
                         returnsEarly,
                         returnsEarlyFromLarge,
                         passesStackArguments,
                         dynamicSmall,
                         dynamicLarge,
                         dynamicRealigned,
                         losesBasePointer,
                         0};
