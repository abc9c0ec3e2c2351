// Calls each of the `shapes` with known values in the callee-saved registers. It checks them after
// the return, and as libgcc's unwinder recovers them: from a callback and, given an argument, from
// timer signals that arrive at any instruction.
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unwind.h>

typedef long Shape(long n, void callback(void *));
extern Shape *const shapes[];
extern const char returnPoint[];

// Each register holds its DWARF number. The result is 0 if one has changed.
long callChecked(long n, void callback(void *), Shape *shape);
__asm__(".text\n"
        ".globl callChecked, returnPoint\n"
        "callChecked:\n"
        ".cfi_startproc\n"
        "  sub sp, sp, 256\n"
        ".cfi_def_cfa_offset 256\n"
        ".irp n, 19,20,21,22,23,24,25,26,27,28,29,30\n"
        "  str x\\n, [sp, 8 * \\n]\n"
        ".cfi_rel_offset \\n, 8 * \\n\n"
        "  mov x\\n, \\n\n"
        ".endr\n"
        ".irp n, 8,9,10,11,12,13,14,15\n"
        "  str d\\n, [sp, 8 * \\n]\n"
        "  mov x9, 64 + \\n\n"
        "  fmov d\\n, x9\n"
        ".endr\n"
        "  blr x2\n"
        "returnPoint:\n"
        ".irp n, 8,9,10,11,12,13,14,15\n"
        "  fmov x9, d\\n\n"
        "  cmp x9, 64 + \\n\n"
        "  csel x0, x0, xzr, eq\n"
        "  ldr d\\n, [sp, 8 * \\n]\n"
        ".endr\n"
        "  mov x30, 30\n"
        ".irp n, 19,20,21,22,23,24,25,26,27,28,29,30\n"
        "  cmp x\\n, \\n\n"
        "  csel x0, x0, xzr, eq\n"
        "  ldr x\\n, [sp, 8 * \\n]\n"
        ".endr\n"
        "  add sp, sp, 256\n"
        ".cfi_def_cfa_offset 0\n"
        ".irp n, 19,20,21,22,23,24,25,26,27,28,29,30\n"
        ".cfi_restore \\n\n"
        ".endr\n"
        "  ret\n"
        ".cfi_endproc\n");

int main(int argc, char **argv);
static volatile sig_atomic_t sampled, samplesInShapes;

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
  struct Walk *walk = state;
  int interrupted;
  if (_Unwind_GetIPInfo(context, &interrupted) == (uintptr_t)returnPoint && !interrupted) {
    walk->passedShape = 1;
    for (int n = 19; n <= 29; ++n)
      require(_Unwind_GetGR(context, n) == (unsigned)n, "an X register is unwound wrongly");
    for (int n = 72; n <= 79; ++n)
      require(_Unwind_GetGR(context, n) == (unsigned)n, "a D register is unwound wrongly");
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
}

static void ignore(void *object) { (void)object; }

static void onTimer(int signal) {
  (void)signal;
  samplesInShapes += unwindsThroughShape();
  sampled = 1;
}

int main(int argc, char **argv) {
  (void)argv;
  signal(SIGALRM, onTimer);
  int count = 0;
  for (Shape *const *shape = shapes; *shape; ++shape, ++count) {
    for (long n = 0; n < 4; ++n)
      require(callChecked(n, unwind, *shape) == n + 1, "a result or a register is wrong");
    for (int sample = 0; argc > 1 && sample < 150; ++sample) {
      sampled = 0;
      setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 200}, NULL);
      for (long n = 0; !sampled; n = (n + 1) % 4)
        callChecked(n, ignore, *shape);
    }
  }
  require(argc == 1 || samplesInShapes > 0, "no signal arrived in a shape");
  printf("%d shapes\n", count);
}
