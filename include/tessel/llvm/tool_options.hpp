// Which of the author's tools to run, and the flags that say so. tools.hpp has the tools.
#pragma once

#include <llvm/Support/CommandLine.h>

#include <string>
#include <vector>

namespace tessel {

struct ToolOptions {
  bool explains = false;
  bool drawsGraphs = false;
  bool printsFrames = false;
  /// For the subtarget of the first function.
  bool writesProbes = false;
  /// Intrinsics that get no probe, by the start of their names.
  std::vector<std::string> unprobed;
  /// The operation whose decision tree is drawn.
  std::string tree;
  /// The file that counts are added to.
  std::string coverage;
  /// The one function to explain, draw or print. All, if empty.
  std::string function;
  /// Where text and drawings go. Standard error, if empty.
  std::string report;
};

/// Registers the flags for as long as it lives. A program has at most one.
class ToolFlags {
public:
  ToolOptions options() const {
    return {
        explains_, drawsGraphs_, printsFrames_, writesProbes_, {unprobed_.begin(), unprobed_.end()},
        tree_,     coverage_,    function_,     report_};
  }

private:
  using Switch = llvm::cl::opt<bool>;
  using Text = llvm::cl::opt<std::string>;
  using Help = llvm::cl::desc;
  using Value = llvm::cl::value_desc;

  Switch explains_{"tessel-explain", Help("Say which rule made each instruction")};
  Switch drawsGraphs_{"tessel-draw-graph", Help("Draw each function's graph, for Graphviz")};
  Switch printsFrames_{"tessel-print-frame", Help("Print the layout of each frame")};
  Switch writesProbes_{"tessel-write-probes", Help("Write a program that exercises each rule")};
  llvm::cl::list<std::string> unprobed_{"tessel-no-probe", Value("intrinsics"),
                                        llvm::cl::CommaSeparated, Help("Write no probe for these")};
  Text tree_{"tessel-draw-tree", Value("operation"), Help("Draw a decision tree, for Graphviz")};
  Text coverage_{"tessel-coverage", Value("file"), Help("Add how often each rule fires to a file")};
  Text function_{"tessel-only", Value("function"), Help("Explain, draw or print one function")};
  Text report_{"tessel-report", Value("file"), Help("Write explanations and drawings to a file")};
};

} // namespace tessel
