// gdb shows the right backtrace and locals through plain, dynamic and realigned frames.

// DEFINE: %{level} = 0
// DEFINE: %{flags} =
// DEFINE: %{check} = %emit-ir -O%{level} -g %{flags} %s -o - | %llc -O%{level} -filetype=obj -o %t.o \
// DEFINE:   && %link %t.o -o %t \
// DEFINE:   && %S/Inputs/debug.sh %run %t -ex 'break stop' -ex continue -ex 'backtrace full' \
// DEFINE:   | FileCheck %s

// RUN: %{check}
// With assignment tracking, LLVM's analysis loses the length of each array.
// REDEFINE: %{level} = 2
// REDEFINE: %{flags} = -Xclang -fexperimental-assignment-tracking=disabled
// RUN: %{check}
// REDEFINE: %{flags} = -Xclang -fexperimental-assignment-tracking=disabled -fomit-frame-pointer \
// REDEFINE:   -fstack-protector-strong
// RUN: %{check}

#define FRAME __attribute__((noinline, disable_tail_calls))

static volatile int three = 3;

// CHECK: #0 stop (code=42) at {{.*}}debugger.c:[[@LINE+1]]
FRAME void stop(int code) { three = code; }

FRAME void keep(volatile void *object) { __asm__ volatile("" : : "r"(object) : "memory"); }

// CHECK:     #1 {{.*}} in both (n=3) at {{.*}}debugger.c:[[@LINE+8]]
// CHECK-DAG: aligned = 64
// CHECK-DAG: array = {7, 8, 9}
FRAME int both(long n) {
  _Alignas(64) volatile int aligned = 64;
  int array[n];
  array[0] = 7, array[1] = 8, array[2] = 9;
  keep(array), keep(&aligned);
  stop(14 * n);
  keep(array + n);
  return n;
}

// CHECK:     #2 {{.*}} in realigned (n=3, {{.*}}onStack=99) at {{.*}}debugger.c:[[@LINE+6]]
// CHECK-DAG: pair = {5, 6}
FRAME int realigned(int n, int a, int b, int c, int d, int e, int f, int g, int h, int onStack) {
  _Alignas(256) short pair[2] = {5, 6};
  keep(pair);

  int result = both(n);
  keep(pair);
  return result * n + onStack;
}

// CHECK:     #3 {{.*}} in dynamic (n=3) at {{.*}}debugger.c:[[@LINE+8]]
// CHECK-DAG: fixed = 2.5
// CHECK-DAG: array = {1, 2, 3}
FRAME int dynamic(long n) {
  volatile double fixed = 2.5;
  long array[n];
  array[0] = 1, array[1] = 2, array[2] = 3;
  keep(array), keep(&fixed);
  int result = realigned(n, 0, 0, 0, 0, 0, 0, 0, 0, 33 * n);
  keep(array + n);
  return result + n;
}

// CHECK:     #4 {{.*}} in main () at {{.*}}debugger.c:[[@LINE+6]]
// CHECK-DAG: inRegister = 33
// CHECK-DAG: text = "tessel"
int main(void) {
  char text[] = "tessel";
  int inRegister = (keep(text), three) * 11;
  return (dynamic(three) ^ inRegister) != (111 ^ 33);
}
