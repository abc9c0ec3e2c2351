// Objects beyond the reach of an offset in a frame of over 4 GiB: with every scratch register live,
// between a comparison and its user, and with probes. And a base pointer that CMPXCHG16B needs.

// DEFINE: %{level} = 0
// DEFINE: %{flags} = -fomit-frame-pointer
// DEFINE: %{check} = %emit-ir -O%{level} -mcx16 %{flags} %s -o - | %llc -O%{level} -o %t.s \
// DEFINE:   && %link %t.s -o %t && %run %t | FileCheck %s

// RUN: %{check}
// REDEFINE: %{level} = 2
// RUN: %{check}
// RUN: FileCheck %s --check-prefix=CODE < %t.s
// REDEFINE: %{flags} = -fstack-clash-protection
// RUN: %{check}

#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>

static void *volatile kept;

__attribute__((noinline)) void keep(volatile void *first, volatile void *second) {
  kept = (void *)first;
  kept = (void *)second;
}

// CODE-LABEL: everyRegisterLive:
// CODE:       #NO_APP
// CODE:       movq %r11, (%rsp)
// CODE:       movq (%rsp), %r11
__attribute__((noinline)) long everyRegisterLive(void) {
  volatile char low[3L << 30], high[3L << 30];
  keep(low, high);
  register long r8 __asm__("r8"), r9 __asm__("r9"), r10 __asm__("r10"), r11 __asm__("r11");
  long a, c, d, si, di;
  __asm__ volatile(".irp r, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n mov $1, %%\\r\n.endr"
                   : "=a"(a), "=c"(c), "=d"(d), "=S"(si), "=D"(di), "=r"(r8), "=r"(r9), "=r"(r10),
                     "=r"(r11)
                   :
                   : "memory");
  low[(3L << 30) - 1] = high[(3L << 30) - 1] = 5;
  __asm__ volatile(".irp r, rcx, rdx, rsi, rdi, r8, r9, r10, r11\n add %%\\r, %%rax\n.endr"
                   : "+a"(a)
                   : "c"(c), "d"(d), "S"(si), "D"(di), "r"(r8), "r"(r9), "r"(r10), "r"(r11)
                   : "memory");
  return a + low[(3L << 30) - 1] + high[(3L << 30) - 1];
}

__attribute__((noinline)) long chosenByFlags(long x) {
  volatile char low[3L << 30], high[3L << 30];
  keep(low, high);
  low[2L << 30] = 10;
  high[2L << 30] = 20;
  return *(x < 3 ? &low[2L << 30] : &high[2L << 30]);
}

__attribute__((noinline)) long swapsBesideBasePointer(long n) {
  _Alignas(64) __int128 word = 5;
  volatile long after = 7;
  char dynamic[n];
  keep(dynamic, &word);
  return __sync_bool_compare_and_swap(&word, 5, 100) + after + (long)word;
}

// CHECK: 19 10 20 108
static void run(void) {
  printf("%ld %ld %ld %ld\n", everyRegisterLive(), chosenByFlags(1), chosenByFlags(4),
         swapsBesideBasePointer(30));
}

int main(void) {
  static ucontext_t caller, callee;
  const long size = 7L << 30;
  getcontext(&callee);
  char *stack = mmap(NULL, size, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  madvise(stack, size, MADV_HUGEPAGE);
  callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = size};
  callee.uc_link = &caller;
  makecontext(&callee, run, 0);
  return swapcontext(&caller, &callee);
}
