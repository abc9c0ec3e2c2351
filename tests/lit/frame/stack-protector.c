// An overrun is caught by the stack protector, whichever array it starts in, and a changed return
// address by its signature. Unprotected, the same change diverts the program.

// DEFINE: %{level} = 0
// DEFINE: %{flags} = -fstack-protector-strong
// DEFINE: %{build} = %emit-ir -O%{level} %{flags} %s -o - \
// DEFINE:   | %llc -O%{level} -filetype=obj -o %t.o && %link %t.o -o %t
// DEFINE: %{caught} = %{build} && %run %t large | FileCheck %s --check-prefix=GUARD \
// DEFINE:   && %run %t small | FileCheck %s --check-prefix=GUARD

// RUN: %{caught}
// REDEFINE: %{level} = 1
// RUN: %{caught}
// REDEFINE: %{level} = 3
// RUN: %{caught}
// REDEFINE: %{flags} = -fstack-protector-all -Os
// RUN: %{caught}
// REDEFINE: %{flags} = -fstack-protector-strong -Oz
// RUN: %{caught}
// REDEFINE: %{level} = 2
// REDEFINE: %{flags} = -fstack-protector-strong
// RUN: %{caught}
// GUARD:      ordered: 1 1
// GUARD-NEXT: stopped by signal 6

// RUN: %run %t return | FileCheck %s --check-prefix=DIVERTED
// DIVERTED: diverted
// REDEFINE: %{flags} = -mbranch-protection=pac-ret
// RUN: %{build}
// RUN: %run -cpu max %t return | FileCheck %s --check-prefix=SIGNED
// SIGNED: stopped by signal {{4|11}}

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void stopped(int signal) {
  printf("stopped by signal %d\n", signal);
  exit(0);
}

static void diverted(void) {
  puts("diverted");
  exit(0);
}

// Writes from `start` to just past the end of `large`, which is where the guard must be.
__attribute__((noinline)) void overrun(char *start, char *large, char *small, long *scalar) {
  printf("ordered: %d %d\n", (char *)scalar < small, small < large);
  memset(start, 'x', large + 40 - start);
}

__attribute__((noinline)) void protected(int fromLarge) {
  char large[32];
  long scalar;
  char small[4];
  overrun(fromLarge ? large : small, large, small, &scalar);
}

__attribute__((noinline)) void divert(void **frameRecord) { frameRecord[1] = diverted; }

__attribute__((noinline, disable_tail_calls)) void returning(void) {
  divert(__builtin_frame_address(0));
}

int main(int argc, char **argv) {
  signal(SIGABRT, stopped);
  signal(SIGSEGV, stopped);
  signal(SIGILL, stopped);
  if (argv[1][0] == 'r')
    returning();
  else
    protected(argv[1][0] == 'l');
  puts("unnoticed");
}
