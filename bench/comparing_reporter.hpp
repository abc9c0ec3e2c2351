// Prints Tessel's times beside LLVM's, for benchmarks named GROUP/CASE/llvm and GROUP/CASE/tessel.
#pragma once

#include <benchmark/benchmark.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/FormatVariadic.h>

#include <cmath>
#include <map>

namespace tessel::bench {

/// Keeps the best repetition of each side: other work on the machine can only add to a time.
class ComparingReporter : public benchmark::BenchmarkReporter {
public:
  bool ReportContext(const Context &) override { return true; }

  void ReportRuns(const std::vector<Run> &runs) override {
    for (const Run &run : runs) {
      if (run.error_occurred) {
        llvm::errs() << run.benchmark_name() << ": " << run.error_message << '\n';
        failed_ = true;
      }
      if (run.error_occurred || run.run_type != Run::RT_Iteration)
        continue;
      const auto [path, side] = llvm::StringRef(run.run_name.function_name).rsplit('/');
      const auto [group, name] = path.split('/');
      Times &times = groups_[group.str()][name.str()];
      double &best = side == "llvm" ? times.llvm : times.tessel;
      best = std::fmin(best, run.GetAdjustedRealTime());
      times.unit = benchmark::GetTimeUnitString(run.time_unit);
    }
  }

  void Finalize() override {
    for (const auto &[group, cases] : groups_) {
      llvm::outs() << llvm::formatv("\n{0,-40}{1,14}{2,14}{3,10}\n", group, "LLVM", "Tessel",
                                    "speed-up");
      double logSum = 0;
      for (const auto &[name, times] : cases) {
        const double ratio = times.llvm / times.tessel;
        logSum += std::log(ratio);
        printRow(name, cell(times.llvm, times.unit), cell(times.tessel, times.unit), ratio);
      }
      if (cases.size() > 1 && !std::isnan(logSum))
        printRow("geometric mean", "", "", std::exp(logSum / static_cast<double>(cases.size())));
    }
  }

  bool failed() const { return failed_; }

private:
  struct Times {
    double llvm = NAN;
    double tessel = NAN;
    const char *unit = "";
  };

  static std::string cell(double value, const char *unit) {
    return std::isnan(value) ? "" : llvm::formatv("{0:f2} {1}", value, unit).str();
  }

  static void printRow(llvm::StringRef name, llvm::StringRef llvm, llvm::StringRef tessel,
                       double ratio) {
    llvm::outs() << llvm::formatv("  {0,-38}{1,14}{2,14}{3,10}\n", name, llvm, tessel,
                                  cell(ratio, "x"));
  }

  std::map<std::string, std::map<std::string, Times>> groups_;
  bool failed_ = false;
};

} // namespace tessel::bench
