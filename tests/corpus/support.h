// What the corpus programs share. Each takes no arguments, prints the same on every run, and
// fails if an input is missing.
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((noreturn)) static inline void fail(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(EXIT_FAILURE);
}

/// The file's bytes, followed by a zero.
static inline void *readFile(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file)
    fail(path, "cannot open");
  fseek(file, 0, SEEK_END);
  const size_t size = ftell(file);
  rewind(file);
  void *bytes = calloc(size + 1, 1);
  if (fread(bytes, 1, size, file) != size)
    fail(path, "cannot read");
  fclose(file);
  return bytes;
}

/// FNV-1a.
static inline uint32_t checksum(const void *data, size_t size) {
  uint32_t hash = 2166136261U;
  for (size_t i = 0; i < size; ++i)
    hash = (hash ^ ((const uint8_t *)data)[i]) * 16777619U;
  return hash;
}
