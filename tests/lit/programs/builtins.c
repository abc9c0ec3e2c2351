// The builtins that look at frames and at the processor, inline assembly with memory operands and
// labels, and the ways of reaching code and data.

// RUN: %against-clang -x c %s -O0
// RUN: %against-clang -x c %s -Og -g -fno-plt -fstack-protector-strong
// RUN: %against-clang -x c %s -O2 -mbranch-protection=standard
// RUN: %against-clang -x c %s -O2 -mcmodel=large -fno-pic -fstack-protector-all
// RUN: %against-clang -x c %s -O2 -mcmodel=tiny -fno-pic

#include <fenv.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#define APART __attribute__((noinline, disable_tail_calls))

APART void *ownReturn(void) { return __builtin_return_address(0); }
APART void *callersReturn(void) { return __builtin_return_address(1); }
APART void *callersFrame(void) { return __builtin_frame_address(1); }

APART void frames(void) {
  __builtin_unwind_init();
  const unsigned long distance = (char *)ownReturn() - (char *)frames;
  printf("frames %d %d %d\n", distance < 512, callersReturn() == __builtin_return_address(0),
         callersFrame() == __builtin_frame_address(0));
}

APART void processor(void) {
  static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
  for (int i = 0; i < 4; ++i) {
    fesetround(modes[i]);
    const int mode = __builtin_flt_rounds();
    fesetround(modes[(i + 1) % 4]);
    __builtin_set_flt_rounds(mode);
    printf("rounding %d %d\n", mode, fegetround() == modes[i]);
  }
  void *thread;
  asm("mrs %0, tpidr_el0" : "=r"(thread));
  const unsigned long before = __builtin_readcyclecounter();
  char code[64];
  __builtin___clear_cache(code, code + sizeof code);
  __builtin_arm_yield();
  __builtin_arm_dmb(11);
  __builtin_arm_isb(15);
  printf("processor %d %d\n", thread == __builtin_thread_pointer(),
         __builtin_readcyclecounter() >= before);
}

APART void memoryOperands(long *cell, long step) {
  long local = 3, old;
  asm volatile("ldr %1, %0\n add %1, %1, %2\n str %1, %0" : "+m"(local), "=&r"(old) : "r"(step));
  asm("str %2, %0\n add %1, %1, #1" : "=Q"(*cell), "+r"(old) : "r"(local));
  asm("ldr %0, %1" : "=r"(step) : "m"(cell[1]));
  printf("memory %ld %ld %ld %ld\n", local, old, *cell, step);
}

APART int labels(int x) {
  int result = 1234567;
  asm goto("cbz %w0, %l1\n tbnz %w0, #1, %l2" : : "r"(x) : : done, twice);
  result = 7654321;
  asm goto("tbnz %w0, #2, %l1" : : "r"(x) : : done);
  result = x;
twice:
  result *= 2;
done:
  return result;
}

double table[4] = {1.5, 2.5};
static jmp_buf resume;

APART double reach(int x, char *text, unsigned long length) {
  static void *const places[] = {&&even, &&odd};
  memset(text, 'a' + x, length);
  switch (x) {
  case 0: return table[1] * 1.2345678;
  case 1: return puts("one");
  case 2: longjmp(resume, 5);
  case 3: return table[0]++;
  case 4: return printf("four %s\n", text);
  case 5: return -1;
  default: goto *places[x % 2];
  }
even:
  return 2;
odd:
  return puts("odd");
}

__attribute__((noinline)) int forward(int (*to)(int), int x) { return to(x + 1); }

int main(int argc, char **argv) {
  frames();
  processor();
  long cells[2] = {0, 9};
  memoryOperands(cells, argc + 3);
  for (volatile int x = 0; x < 8; ++x) {
    char text[8] = "";
    if (setjmp(resume) == 0)
      printf("%d %g\n", forward(labels, x - 1), reach(x, text, argc + 2));
  }
}
