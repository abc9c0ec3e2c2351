// Every condition that inline assembly can have as an output.

// RUN: %against-clang -x c %s -O1

#include <stdio.h>

#ifdef __x86_64__
#define COMPARE "cmpq %2, %1"
#define CONDITIONS(X) X(o) X(no) X(b) X(c) X(nae) X(ae) X(nb) X(nc) X(e) X(z) X(ne) X(nz) X(be) \
  X(na) X(a) X(nbe) X(s) X(ns) X(p) X(np) X(l) X(nge) X(ge) X(nl) X(le) X(ng) X(g) X(nle)
#else
#define COMPARE "cmp %1, %2"
#define CONDITIONS(X) X(eq) X(ne) X(cs) X(hs) X(cc) X(lo) X(mi) X(pl) X(vs) X(vc) X(hi) X(ls) \
  X(ge) X(lt) X(gt) X(le)
#endif

#define SHOW(name) \
  __asm__(COMPARE : "=@cc" #name(holds) : "r"(left), "r"(right)); \
  putchar('0' + holds);

int main(void) {
  static const long values[] = {0, 1, 3, -1, __LONG_MAX__, -__LONG_MAX__ - 1};
  for (int i = 0; i < 36; ++i) {
    const long left = values[i / 6], right = values[i % 6];
    int holds;
    CONDITIONS(SHOW)
    putchar('\n');
  }
}
