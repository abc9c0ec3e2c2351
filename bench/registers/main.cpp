// Runs the register benchmarks, and prints Tessel's times beside LLVM's.
#include "../comparing_reporter.hpp"
#include "benchmarks.hpp"

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv))
    return 1;
  tessel::bench::registerQueryBenchmarks();
  tessel::bench::registerGeneratorBenchmarks();
  tessel::bench::ComparingReporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  return reporter.failed() ? 1 : 0;
}
