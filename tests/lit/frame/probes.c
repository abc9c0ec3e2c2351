// With probes, no frame can jump the guard page. Without them each of these does.

// RUN: %gcc -c %S/Inputs/guarded-stack.c -o %t.stack.o
// DEFINE: %{level} = 0
// DEFINE: %{flags} = -fstack-clash-protection
// DEFINE: %{run} = %emit-ir -O%{level} %{flags} %s -o - | %llc -O%{level} -filetype=obj -o %t.o \
// DEFINE:   && %link %t.o %t.stack.o -o %t && %run %t

// RUN: %{run} | FileCheck %s -DRESULT=stopped
// REDEFINE: %{level} = 2
// RUN: %{run} | FileCheck %s -DRESULT=stopped
// REDEFINE: %{flags} =
// RUN: %{run} | FileCheck %s -DRESULT=jumped

// CHECK-COUNT-5: [[RESULT]]

static volatile long size = 100000;

__attribute__((noinline)) void touch(volatile char *array) { *array = 0; }

static void unrolled(void) {
  char array[14000];
  touch(array);
}

static void looped(void) {
  char array[500000];
  touch(array);
}

static void realigned(void) {
  _Alignas(16384) char array[30000];
  touch(array);
}

static void leaf(void) {
  volatile char array[14000];
  array[size % 2] = 0;
}

static void dynamic(void) {
  char array[size];
  touch(array);
}

void (*const victims[])(void) = {unrolled, looped, realigned, leaf, dynamic, 0};
