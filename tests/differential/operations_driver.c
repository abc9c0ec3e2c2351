// Runs the cases that operations.py wrote, and prints a hash of each one's results. Given the name
// of a case, it prints that case's inputs and results instead.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  _Alignas(32) uint64_t words[4];
} Slot;

typedef struct {
  const char *name;
  void (*run)(Slot *results, const Slot *, const Slot *, const Slot *);
  const Slot *pools[3];
} Case;

extern const Case cases[];
extern const int caseCount;

static void show(const char *label, const Slot *slot) {
  printf(" %s=", label);
  for (int word = 3; word >= 0; --word)
    printf("%016" PRIx64 "%s", slot->words[word], word ? "_" : "");
}

static uint64_t runCase(const Case *test, int verbose) {
  uint64_t hash = 0;
  for (int i = 0; i < POOL_SIZE; ++i) {
    for (int j = 0; j < POOL_SIZE; ++j) {
      const Slot *in[] = {test->pools[0] + i, test->pools[1] + j,
                          test->pools[2] + (5 * i + 7 * j) % POOL_SIZE};
      Slot out[2] = {0};
      test->run(out, in[0], in[1], in[2]);
      for (int word = 0; word < 8; ++word)
        hash = (hash ^ hash >> 29 ^ out[word / 4].words[word % 4]) * 0x9e3779b97f4a7c15 + 1;
      if (verbose) {
        show("in0", in[0]);
        show("in1", in[1]);
        show("in2", in[2]);
        show("out", &out[0]);
        show("out+32", &out[1]);
        putchar('\n');
      }
    }
  }
  return hash;
}

int main(int argc, char **argv) {
  // After a crash, the last line tells how far the program got.
  setvbuf(stdout, NULL, _IOLBF, 0);
  for (const Case *test = cases; test != cases + caseCount; ++test)
    if (argc == 1 || strcmp(argv[1], test->name) == 0)
      printf("%s %016" PRIx64 "\n", test->name, runCase(test, argc > 1));
}
