// The side of rv64-programs.c that GCC compiles.
#include <stdarg.h>
#include <stdio.h>
#include <unwind.h>

long call_many(long (*callee)(signed char, unsigned char, short, unsigned short, int, unsigned,
                              long, long, int, short, long)) {
  return callee(-1, 200, -300, 60000, -5, 0x80000006u, 7, 8, -9, -10, 11);
}

// GCC relies on the caller to extend these.
long take_many(signed char a, unsigned char b, short c, unsigned short d, int e, unsigned f, long g,
               long h, int i, short j, long k) {
  return a + 3L * b + 5L * c + 7L * d + 11L * e + 13L * f + 17 * g + 19 * h + 23L * i + 29L * j + k;
}

void show_wide(long a, long b, long c, long d, long e, long f, long g, __int128 split, long h,
               __int128 aligned) {
  printf("%ld %lx %lx %ld %lx %lx\n", a + b + c + d + e + f + g, (long)split, (long)(split >> 64),
         h, (long)aligned, (long)(aligned >> 64));
}

void show_variadic(int count, ...) {
  va_list list;
  va_start(list, count);
  while (count--) {
    const __int128 wide = va_arg(list, __int128);
    printf("%lx %lx %ld\n", (long)wide, (long)(wide >> 64), va_arg(list, long));
  }
  va_end(list);
}

void fill(volatile char *bytes, long count) {
  for (long i = 0; i < count; ++i)
    bytes[i] = i * 7;
}

extern int main(void);

static _Unwind_Reason_Code look(struct _Unwind_Context *context, void *found) {
  *(int *)found |= _Unwind_GetRegionStart(context) == (_Unwind_Ptr)main;
  return _URC_NO_REASON;
}

int __attribute__((noinline)) unwinds_to_main(void) {
  int found = 0;
  _Unwind_Backtrace(look, &found);
  return found;
}
