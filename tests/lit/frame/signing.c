// Overwriting a saved return address diverts the program, unless the address is signed. The
// forgery has a wrong signature for certain: it is the right one with a bit flipped.

// DEFINE: %{level} = 0
// DEFINE: %{flags} =
// DEFINE: %{run} = %emit-ir -O%{level} %{flags} %s -o - | %llc -O%{level} -filetype=obj -o %t.o \
// DEFINE:   && %link %t.o -o %t && %run -cpu max %t

// RUN: %{run} | FileCheck %s --check-prefix=DIVERTED
// REDEFINE: %{flags} = -mbranch-protection=pac-ret -DFLIP=1
// RUN: %{run} | FileCheck %s --check-prefix=STOPPED
// REDEFINE: %{level} = 2
// RUN: %{run} | FileCheck %s --check-prefix=STOPPED
// REDEFINE: %{flags} = -mbranch-protection=pac-ret -DFLIP=0
// RUN: %{run} | FileCheck %s --check-prefix=DIVERTED

// DIVERTED: diverted
// STOPPED: stopped

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static void stopped(int signal) {
  puts("stopped");
  exit(0);
}

static void diverted(void) {
  puts("diverted");
  exit(0);
}

__attribute__((noinline)) void divert(volatile unsigned long *frameRecord) {
  unsigned long forged = (unsigned long)diverted;
#ifdef __ARM_FEATURE_PAC_DEFAULT
  // The frame is just the record, so the stack pointer at entry is just above it.
  __asm__(".arch armv8.3-a\npacia %0, %1" : "+r"(forged) : "r"(frameRecord + 2));
  forged ^= (unsigned long)FLIP << 50;
#endif
  frameRecord[1] = forged;
}

__attribute__((noinline, disable_tail_calls)) void victim(void) {
  unsigned long *frameRecord;
  __asm__ volatile("mov %0, x29" : "=r"(frameRecord));
  divert(frameRecord);
}

int main(void) {
  signal(SIGSEGV, stopped);
  signal(SIGILL, stopped);
  victim();
}
