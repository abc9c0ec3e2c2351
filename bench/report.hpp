// Prints the benchmarks' counters as tables that set Tessel beside LLVM, with the goals.
#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace tessel::bench {

/// Reads benchmarks named `<kind>/<module>/<level>/<compiler>`.
class TableReporter final : public benchmark::BenchmarkReporter {
public:
  /// The counter, the level, the module and the compiler.
  using Key = std::tuple<std::string, std::string, std::string, std::string>;
  using Results = std::map<Key, double>;

  /// x86-64 has goals of its own.
  TableReporter(std::vector<std::string> modules, bool isX86)
      : modules_(std::move(modules)), isX86_(isX86) {}

  bool ReportContext(const Context &) override { return true; }
  void ReportRuns(const std::vector<Run> &runs) override;
  void Finalize() override;

  bool sawError() const { return !errors_.empty(); }

private:
  std::vector<std::string> modules_;
  bool isX86_;
  /// The least value of each counter.
  Results results_;
  std::map<std::string, std::string> errors_;
};

} // namespace tessel::bench
