// Runs each generated case on edge and random bytes, and prints a hash of what it stored.
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { bytes = 512, rounds = 48 };

struct Case {
  const char *name;
  void (*run)(void *out, const void *a, const void *b, const void *c);
};
extern const struct Case cases[];

static uint64_t next(void) {
  static uint64_t state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state >> 33;
}

// Lanes of one size, many of them at or next to zero, the extremes, or the previous input's lane.
static void fill(uint8_t *data, const uint8_t *previous, int size) {
  for (int at = 0; at < bytes; at += size) {
    const uint64_t sign = (uint64_t)1 << (8 * size - 1);
    const uint64_t random = next() << 40 ^ next() << 20 ^ next();
    const uint64_t choices[] = {0, -1, 1, sign, sign - 1, random % 70, random, random, random};
    memcpy(data + at, &choices[next() % 9], size);
    if (previous && next() % 5 == 0)
      memcpy(data + at, previous + at, size);
  }
}

// Which NaN an operation gives is unspecified, so its bits must not be seen.
void settle32(float *results, int size) {
  for (int i = 0; i < size / 4; ++i)
    results[i] = results[i] == results[i] ? results[i] : 7;
}

void settle64(double *results, int size) {
  for (int i = 0; i < size / 8; ++i)
    results[i] = results[i] == results[i] ? results[i] : 7;
}

int main(void) {
  static _Alignas(512) uint8_t in[rounds][3][bytes];
  for (int round = 0; round < rounds; ++round)
    for (int i = 0; i < 3; ++i)
      fill(in[round][i], i ? in[round][i - 1] : NULL, 1 << round % 4);

  for (const struct Case *test = cases; test->name; ++test) {
    uint64_t hash = 0;
    for (int round = 0; round < rounds; ++round) {
      _Alignas(512) uint64_t out[bytes / 8];
      memset(out, 0x5a, sizeof out);
      test->run(out, in[round][0], in[round][1], in[round][2]);
      for (int i = 0; i < bytes / 8; ++i)
        hash = (hash ^ hash >> 29 ^ out[i]) * 0x9e3779b97f4a7c15;
    }
    printf("%s %016llx\n", test->name, (unsigned long long)hash);
  }
  return 0;
}
