// Calls the functions of mistakes.ll, and is called by them.
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
  long word[40];
} Large;

long pastStore(int *, int *, long), pastFence(int *, int *, int *);
int pastCall(signed char *, int), twoUsers(int *), lastByte(void *, int), lastThreeBytes(void *);
float lastFloat(void *, float);
// The first two take narrower types than these.
long signExtended(long, long), indexed(long *, long);
int afterCarry(long), duplicateEdges(int), formatLater(char *, const char *, ...);
long zeroBetween(long, long), addressBetween(long, long), rotated(long);
long relaySix(long, long, long, long, long, __int128, long);
long relayEight(long, long, long, long, long, long, long, __int128, long);
Large relayResult(long);
long copiesBeforeResult(Large *), exchangeOften(Large *, Large *, long);

static int wrong;
#define EXPECT(test) ((test) || (++wrong, puts("not " #test)))

static const __int128 wide = (__int128)0x1122334455667788 << 64 | 0x0102030405060708;
static int shared = -3, asked, answered;

void overwrite(signed char *p) { *p = 100; }

void await(int *flag) {
  while (!__atomic_load_n(flag, __ATOMIC_ACQUIRE))
    sched_yield();
}

static void *answer(void *unused) {
  await(&asked);
  shared = 100;
  __atomic_store_n(&answered, 1, __ATOMIC_RELEASE);
  return unused;
}

long takeSix(long a, long b, long c, long d, long e, __int128 w, long after) {
  return a == 1 && b == 2 && c == 3 && d == 4 && e == 5 && w == wide && after == 9;
}

long takeEight(long a, long b, long c, long d, long e, long f, long g, __int128 w, long after) {
  return f == 6 && g == 7 && takeSix(a, b, c, d, e, w, after);
}

Large fill(long a, long b, long c, long d, long e, long f, long g, long h, long i, long j, long k) {
  return (Large){{a + b + c + d + e + f + g + h, i, j, [39] = k}};
}

// 1 or -1 if one holds 0 to 39 and the other 100 to 139, by which comes first.
long compareLarge(Large *a, Large *b) {
  const long sign = a->word[0] < b->word[0] ? 1 : -1;
  for (int i = 0; i < 40; ++i)
    if (b->word[i] - a->word[i] != 100 * sign || a->word[i] % 100 != i)
      return 0;
  return sign;
}

void spoil(void) {
  char text[200];
  snprintf(text, sizeof text, "%d%d%d%d%d%f%f%f%f%f%f%f%f", 0, 0, 0, 0, wrong, 0., 0., 0., 0., 0.,
           0., 0., 0.);
}

static void loads(void) {
  int word = -5;
  signed char byte = -5;
  EXPECT(pastStore(&word, &word, 7) == 2);
  EXPECT(pastCall(&byte, 7) == 2);
  EXPECT(twoUsers(&word) == 10100 && word == 101);
  pthread_t thread;
  pthread_create(&thread, 0, answer, 0);
  EXPECT(pastFence(&shared, &asked, &answered) == -3 && shared == 100);
  pthread_join(thread, 0);

  const long page = getpagesize();
  char *end = mmap(0, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  end += page;
  EXPECT(mprotect(end, page, PROT_NONE) == 0);
  memcpy(end - 4, &(float){1.5f}, 4);
  EXPECT(lastByte(end - 1, 0x7ff) == 0x3e);
  EXPECT(lastThreeBytes(end - 3) == 0x3fc000);
  EXPECT(lastFloat(end - 4, 1) == 1.5f);
}

static void values(void) {
  const long garbage = 0x5a5a5a5a00000000;
  EXPECT(signExtended(garbage | 0xfffffffe, garbage | 0xfffffff0) == -18);
  EXPECT(indexed((long[]){4, 5, 6}, garbage | 2) == 6);
  EXPECT(afterCarry(garbage | 0x7764) == 22 + 14);
  EXPECT(zeroBetween(3, 4) == 77 && zeroBetween(4, 3) == 4);
  EXPECT(addressBetween(-1, 1) == 10 && addressBetween(1, 1) == 20);
  EXPECT(rotated(0) == 123 && rotated(1) == 231 && rotated(5) == 312);
  for (int x = 0; x < 8; ++x)
    EXPECT(duplicateEdges(x) == (x == 2 || x == 4 || x == 6 ? 2 * x : -7));
  EXPECT(duplicateEdges(900) == -7 && duplicateEdges(70000) == 140000);
}

static void calls(void) {
  EXPECT(relaySix(1, 2, 3, 4, 5, wide, 9));
  EXPECT(relayEight(1, 2, 3, 4, 5, 6, 7, wide, 9));
  Large low = relayResult(2), high;
  EXPECT(low.word[0] == 36 && low.word[1] == 0x123456789abcdef0);
  EXPECT(low.word[2] == 0x2468acf13579bde && low.word[39] == 2);
  for (int i = 0; i < 40; ++i)
    high.word[i] = 100 + (low.word[i] = i);
  EXPECT(copiesBeforeResult(&high) == 139);
  // So many calls would not fit in the stack.
  EXPECT(exchangeOften(&low, &high, 100000) == 1 && exchangeOften(&low, &high, 3) == -1);
  EXPECT(compareLarge(&low, &high) == 1);

  char text[100] = ">";
  formatLater(text, "%d %d %d %d %d %d %d %d %g %g %g %g %g %g %g %g %g", 1, 2, 3, 4, 5, 6, 7, 8, .1,
              .2, .3, .4, .5, .6, .7, .8, .9);
  EXPECT(strcmp(text, ">1 2 3 4 5 6 7 8 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9") == 0);
}

int main(void) {
  loads();
  values();
  calls();
  printf("%d wrong\n", wrong);
  return wrong;
}
