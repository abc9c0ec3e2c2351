// The `main` of every unit test. It runs tests that are marked as skipped too.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

int main(int argc, char **argv) {
  doctest::Context context(argc, argv);
  context.setOption("no-skip", true);
  return context.run();
}
