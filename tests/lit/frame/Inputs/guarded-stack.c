// Runs each of the `victims` on a small stack, with one guard page between it and other memory, and
// says whether the guard stopped it.
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { page = 4096, below = 1 << 20, stackSize = 2 * page };

extern void (*const victims[])(void);
static sigjmp_buf stopped;
static char handlerStack[1 << 16];

static void onFault(int signal) { siglongjmp(stopped, signal); }

int main(void) {
  char *memory = mmap(NULL, below + page + stackSize, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(memory + below, page, PROT_NONE);
  sigaltstack(&(stack_t){.ss_sp = handlerStack, .ss_size = sizeof handlerStack}, NULL);
  sigaction(SIGSEGV, &(struct sigaction){.sa_handler = onFault, .sa_flags = SA_ONSTACK}, NULL);

  static int next;
  for (; victims[next]; ++next) {
    static ucontext_t caller, callee;
    getcontext(&callee);
    callee.uc_stack = (stack_t){.ss_sp = memory + below + page, .ss_size = stackSize};
    callee.uc_link = &caller;
    makecontext(&callee, victims[next], 0);
    if (sigsetjmp(stopped, 1) == 0) {
      swapcontext(&caller, &callee);
      puts("jumped");
    } else {
      puts("stopped");
    }
  }
}
