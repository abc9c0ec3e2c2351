#include "report.hpp"

#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace tessel::bench {
namespace {

struct Table {
  std::string title;
  std::string counter;
  std::string level;
  /// The goals are set against the first.
  std::vector<std::string> peers;
  /// The least ratios wanted, on every module and in geometric mean.
  std::optional<double> goalForEach;
  std::optional<double> goalForMean;
  /// The peers' counter, where it is not `counter`.
  std::string peerCounter;
};

std::vector<Table> tables(bool isX86) {
  const std::string fast = "FastISel";
  const std::string dag = "SelectionDAG";
  const std::string global = "GlobalISel";
  const std::string time = ", ns per IR instruction";
  const std::string core = "The core alone, beside all of LLVM's selection" + time;
  const double frameGoal = isX86 ? 2 : 3;
  const std::optional<double> eachGoal = isX86 ? std::nullopt : std::optional(1 / 1.1);
  const double meanGoal = isX86 ? 1 / 1.05 : 1 / 1.03;
  std::vector<Table> all{
      {"Selection" + time, "selection", "O0", {fast, global}, 3, 6},
      {"Selection" + time, "selection", "O2", {dag, global}, {}, 10},
      {core, "core", "O0", {fast}, {}, 20, "selection"},
      {core, "core", "O2", {dag}, {}, {}, "selection"},
      {"Frame lowering" + time, "frame", "O0", {fast}, {}, frameGoal},
      {"Frame lowering" + time, "frame", "O2", {dag}, {}, frameGoal},
      {"Whole back end" + time, "backend", "O0", {fast, global}, {}, 2},
      {"Whole back end" + time, "backend", "O2", {dag, global}, {}, 1.4},
      {"Peak memory, MiB", "memory", "O0", {fast}, 1},
      {"Peak memory, MiB", "memory", "O2", {dag}, 1},
      {"Executed instructions, millions", "executed", "O0", {fast, global}, 1},
      {"Executed instructions, millions", "executed", "O2", {dag, global}, eachGoal, meanGoal},
      {"Code size, KiB", "size", "O2", {dag, global}, eachGoal, meanGoal},
      {"Run time, ms", "native", "O2", {dag}},
  };
  if (isX86)
    for (Table &table : all)
      std::erase(table.peers, global);
  return all;
}

double geometricMean(const std::vector<double> &values) {
  double logarithms = 0;
  for (const double value : values)
    logarithms += std::log(value);
  return std::exp(logarithms / static_cast<double>(values.size()));
}

class TablePrinter {
public:
  TablePrinter(const Table &table, const TableReporter::Results &results)
      : table_(table), results_(results), ratios_(table.peers.size()) {}

  /// Prints nothing if Tessel was not measured.
  void print(const std::vector<std::string> &modules) {
    const auto measured = [&](const std::string &module) { return ours(module).has_value(); };
    if (std::ranges::none_of(modules, measured))
      return;

    out_ << llvm::formatv("\n-{0}: {1}\n{2,-20}{3,10}", table_.level, table_.title, "", "Tessel");
    for (const std::string &peer : table_.peers)
      out_ << llvm::formatv("{0,15}{1,9}", peer, "ratio");
    out_ << '\n';
    for (const std::string &module : modules)
      printRow(module);
    if (!ratios_.front().empty())
      printSummary();
  }

private:
  std::optional<double> find(const std::string &counter, const std::string &module,
                             const std::string &compiler) const {
    const auto found = results_.find({counter, table_.level, module, compiler});
    return found == results_.end() ? std::nullopt : std::optional(found->second);
  }

  std::optional<double> ours(const std::string &module) const {
    return find(table_.counter, module, "Tessel");
  }

  std::optional<double> theirs(const std::string &module, const std::string &peer) const {
    return find(table_.peerCounter.empty() ? table_.counter : table_.peerCounter, module, peer);
  }

  void printRow(const std::string &module) {
    const std::optional<double> tessel = ours(module);
    if (!tessel) {
      if (theirs(module, table_.peers.front())) {
        out_ << llvm::formatv("{0,-20}{1,10}\n", module, "no result");
        complete_ = false;
      }
      return;
    }
    out_ << llvm::formatv("{0,-20}{1,10:F1}", module, *tessel);
    for (std::size_t column = 0; column < table_.peers.size(); ++column) {
      if (const std::optional<double> peer = theirs(module, table_.peers[column])) {
        ratios_[column].push_back(*peer / *tessel);
        out_ << llvm::formatv("{0,15:F1}{1,8:F2}x", *peer, ratios_[column].back());
      } else {
        out_ << llvm::formatv("{0,24}", "");
      }
    }
    out_ << '\n';
  }

  void printSummary() {
    out_ << llvm::formatv("{0,-30}", "geometric mean");
    for (const std::vector<double> &column : ratios_)
      if (!column.empty())
        out_ << llvm::formatv("{0,23:F2}x", geometricMean(column));
    out_ << '\n';
    printGoal(table_.goalForEach, "on every module", std::ranges::min(ratios_.front()));
    printGoal(table_.goalForMean, "in geometric mean", geometricMean(ratios_.front()));
  }

  void printGoal(std::optional<double> goal, llvm::StringRef scope, double reached) {
    if (goal)
      out_ << llvm::formatv(
          "goal: {0:F2}x {1} {2}: {3} ({4:F3}x over {5} modules)\n", *goal, table_.peers.front(),
          scope, complete_ && reached >= *goal ? "met" : "MISSED", reached, ratios_.front().size());
  }

  const Table &table_;
  const TableReporter::Results &results_;
  llvm::raw_ostream &out_ = llvm::outs();
  /// For each peer, its figure over Tessel's on each module.
  std::vector<std::vector<double>> ratios_;
  bool complete_ = true;
};

} // namespace

void TableReporter::ReportRuns(const std::vector<Run> &runs) {
  for (const Run &run : runs) {
    const std::string &name = run.run_name.function_name;
    if (run.error_occurred) {
      errors_.try_emplace(name, run.error_message);
    } else if (run.run_type == Run::RT_Iteration) {
      llvm::SmallVector<llvm::StringRef> parts;
      llvm::StringRef(name).split(parts, '/');
      for (const auto &[counter, value] : run.counters) {
        const Key key{counter, parts[2], parts[1], parts[3]};
        double &least = results_.try_emplace(key, value).first->second;
        least = std::min(least, value.value);
      }
    }
  }
}

void TableReporter::Finalize() {
  llvm::outs() << "A ratio is LLVM's figure over Tessel's, so more is better.\n";
  for (const Table &table : tables(isX86_))
    TablePrinter(table, results_).print(modules_);
  llvm::outs().flush();
  for (const auto &[name, message] : errors_)
    llvm::errs() << "error: " << name << ": " << message << '\n';
}

} // namespace tessel::bench
