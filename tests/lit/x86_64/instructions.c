// The instructions that common shapes of code get.

// RUN: %emit-ir -O2 %s -o - | %llc -relocation-model=pic | FileCheck %s --check-prefixes=CHECK,BASE
// RUN: %emit-ir -O2 -march=x86-64-v3 %s -o - | %llc | FileCheck %s --check-prefixes=CHECK,V3

// CHECK-LABEL: fullAddress:
// CHECK:       movl 20(%rdi,%rsi,4), %eax
int fullAddress(int *p, long i) { return p[i + 5]; }

// CHECK-LABEL: inSegment:
// CHECK:       movq %gs:8(%rdi), %rax
long inSegment(long __seg_gs *p) { return p[1]; }

// CHECK-LABEL: lea:
// CHECK:       leaq (%rdi,%rsi,8), %rax
long lea(long a, long b) { return a + b * 8; }

// CHECK-LABEL: carries:
// CHECK:       addq
// CHECK-NEXT:  adcq
__int128 carries(__int128 a, __int128 b) { return a + b; }

// CHECK-LABEL: modifies:
// CHECK:       addl %esi, (%rdi)
// CHECK-NEXT:  incl 20(%rdi)
void modifies(int *p, int x) { p[0] += x, ++p[5]; }

// CHECK-LABEL: keepsVolatile:
// CHECK:       movl (%rdi), %eax
void keepsVolatile(volatile int *p) { *p += 2; }

// CHECK-LABEL: reusesFlags:
// CHECK-NOT:   {{test|cmp}}
// CHECK:       retq
long reusesFlags(long a, long b, long *p) { return (*p = a & b) == 0 ? a : b; }

// CHECK-LABEL: testsMemory:
// CHECK:       cmpb $10, (%rdi)
// CHECK-NEXT:  sete %al
_Bool testsMemory(char *p) { return *p == 10; }

// CHECK-LABEL: shifts:
// BASE:        shlq %cl, %rax
// V3:          shlxq %rsi, %rdi, %rax
long shifts(long a, int n) { return a << (n & 63); }

// CHECK-LABEL: counts:
// BASE:        bsrl
// V3:          lzcntl
int counts(unsigned a) { return __builtin_clz(a); }

// CHECK-LABEL: clearsLowest:
// V3:          blsrq %rdi, %rax
unsigned long clearsLowest(unsigned long a) { return a & (a - 1); }

// CHECK-LABEL: scales:
// BASE:        mulsd .LCPI{{.*}}(%rip), %xmm0
// V3:          vmulsd .LCPI{{.*}}(%rip), %xmm0, %xmm0
double scales(double x) { return x * 1.5; }

// CHECK-LABEL: usesRedZone:
// CHECK:       movl %edi, -{{[0-9]+}}(%rsp)
int usesRedZone(int x) {
  volatile int kept = x;
  return kept;
}

// CHECK-LABEL: counted:
// CHECK:       lock addq $2, (%rdi)
void counted(_Atomic long *p) { *p += 2; }
