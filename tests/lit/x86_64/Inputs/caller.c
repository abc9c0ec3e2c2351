// Calls each of the `shapes` with known values in the callee-saved registers. It checks them after
// the return, and as libgcc's unwinder recovers them: from a callback and, given an argument, from
// the trap after every instruction.
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <unwind.h>

typedef long Shape(long n, void callback(void *));
extern Shape *const shapes[];
extern const char returnPoint[];

// Each register holds its DWARF number. The result is 0 if one has changed.
long callChecked(long n, void callback(void *), Shape *shape);
__asm__(".macro each what\n"
        "  \\what rbx, 3, 0\n  \\what rbp, 6, 8\n  \\what r12, 12, 16\n"
        "  \\what r13, 13, 24\n  \\what r14, 14, 32\n  \\what r15, 15, 40\n"
        ".endm\n"
        ".macro fill name, number, offset\n"
        "  mov %\\name, \\offset(%rsp)\n"
        ".cfi_rel_offset \\number, \\offset\n"
        "  mov $\\number, %\\name\n"
        ".endm\n"
        ".macro check name, number, offset\n"
        "  cmp $\\number, %\\name\n"
        "  cmovne %rcx, %rax\n"
        "  mov \\offset(%rsp), %\\name\n"
        ".cfi_restore \\number\n"
        ".endm\n"
        ".text\n"
        ".globl callChecked, returnPoint\n"
        "callChecked:\n"
        ".cfi_startproc\n"
        "  sub $56, %rsp\n"
        ".cfi_def_cfa_offset 64\n"
        "  each fill\n"
        "  call *%rdx\n"
        "returnPoint:\n"
        "  xor %ecx, %ecx\n"
        "  each check\n"
        "  add $56, %rsp\n"
        ".cfi_def_cfa_offset 8\n"
        "  ret\n"
        ".cfi_endproc\n");

int main(int argc, char **argv);
static volatile sig_atomic_t stepsInShapes;

static void require(int condition, const char *problem) {
  if (!condition) {
    puts(problem);
    exit(EXIT_FAILURE);
  }
}

struct Walk {
  int passedShape, reachedMain;
};

static _Unwind_Reason_Code visit(struct _Unwind_Context *context, void *state) {
  static const int saved[] = {3, 6, 12, 13, 14, 15};
  struct Walk *walk = state;
  int interrupted;
  if (_Unwind_GetIPInfo(context, &interrupted) == (uintptr_t)returnPoint && !interrupted) {
    walk->passedShape = 1;
    for (int i = 0; i < 6; ++i)
      require(_Unwind_GetGR(context, saved[i]) == (unsigned)saved[i],
              "a register is unwound wrongly");
  }
  walk->reachedMain = _Unwind_GetRegionStart(context) == (uintptr_t)main;
  return walk->reachedMain ? _URC_END_OF_STACK : _URC_NO_REASON;
}

static int unwindsThroughShape(void) {
  struct Walk walk = {0};
  _Unwind_Backtrace(visit, &walk);
  require(walk.reachedMain, "the unwinder is lost");
  return walk.passedShape;
}

static void unwind(void *object) {
  (void)object;
  require(unwindsThroughShape(), "the unwinder has skipped the caller");
  require((uintptr_t)__builtin_frame_address(0) % 16 == 0, "the stack is not aligned");
}

static void ignore(void *object) { (void)object; }

static void onStep(int signal) {
  (void)signal;
  stepsInShapes += unwindsThroughShape();
}

__attribute__((noinline)) static void toggleStepping(void) {
  __asm__ volatile("pushf\n.cfi_adjust_cfa_offset 8\n"
                   "xorl $0x100, (%rsp)\n"
                   "popf\n.cfi_adjust_cfa_offset -8");
}

int main(int argc, char **argv) {
  (void)argv;
  signal(SIGTRAP, onStep);
  int count = 0;
  for (Shape *const *shape = shapes; *shape; ++shape, ++count) {
    for (long n = 0; n < 4; ++n)
      require(callChecked(n, unwind, *shape) == n + 1, "a result or a register is wrong");
    for (long n = 0; argc > 1 && n < 2; ++n) {
      toggleStepping();
      const long result = callChecked(n, ignore, *shape);
      toggleStepping();
      require(result == n + 1, "a signal has overwritten part of a frame");
    }
  }
  require(argc == 1 || stepsInShapes > 0, "no step was taken in a shape");
  printf("%d shapes\n", count);
}
