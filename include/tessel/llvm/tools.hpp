// The author's tools for a back end in LLVM's pipeline, and their command-line flags.
//
//   static tessel::ToolFlags flags;
//   ...
//   backend.selector->inspector = tessel::makeTools(flags.options());
//
// With no tool asked for there is no inspector, and so nothing to pay.
#pragma once

#include "tessel/llvm/frame_layout.hpp"
#include "tessel/llvm/inspector.hpp"
#include "tessel/llvm/tool_options.hpp"
#include "tessel/tools/coverage.hpp"
#include "tessel/tools/drawings.hpp"
#include "tessel/tools/explain.hpp"
#include "tessel/tools/probes.hpp"

#include <llvm/AsmParser/Parser.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/SourceMgr.h>

namespace tessel {

/// A file that cannot be written, or a misspelt operation, is one of LLVM's fatal usage errors.
class Tools final : public Inspector, public std::enable_shared_from_this<Tools> {
public:
  explicit Tools(ToolOptions options) : options_(std::move(options)) {
    if (!options_.report.empty())
      report_ = open(options_.report, llvm::sys::fs::CD_CreateAlways, llvm::sys::fs::OF_Text);
    if (!options_.coverage.empty())
      counts_ = open(options_.coverage, llvm::sys::fs::CD_OpenAlways, llvm::sys::fs::OF_None);
  }

  ~Tools() override {
    if (counts_ && coverage_)
      addCounts();
  }

  SelectionWatcher &watcherFor(const RuleBook &rules) override {
    if (!trace_) {
      coverage_.emplace(trace_.emplace(rules).rules);
      if (!options_.tree.empty())
        print(tools::drawTree(trace_->rules, opNamed(options_.tree)));
    }
    return *trace_;
  }

  void selected(const tools::Selected &function) override {
    coverage_->add(*trace_);
    if (options_.explains && isWanted(function.name))
      print(tools::explain(*trace_, function));
    if (options_.drawsGraphs && isWanted(function.name))
      print(tools::drawGraph(function, trace_->rules.tables()));
    if (trace_->legality && std::exchange(options_.writesProbes, false))
      print(tools::writeProbes(trace_->rules, *trace_->legality,
                               [&](const std::string &text) { return isSafeProbe(text); }));
    trace_->clear();
  }

  llvm::Pass *makeFramePrinter() override {
    return options_.printsFrames ? new FramePrinter(shared_from_this()) : nullptr;
  }

private:
  class FramePrinter final : public llvm::MachineFunctionPass {
  public:
    static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name

    explicit FramePrinter(std::shared_ptr<Tools> tools)
        : MachineFunctionPass(ID), tools_(std::move(tools)) {}

    llvm::StringRef getPassName() const override { return "Tessel frame printer"; }

    void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
      usage.setPreservesAll();
      MachineFunctionPass::getAnalysisUsage(usage);
    }

    bool runOnMachineFunction(llvm::MachineFunction &function) override {
      if (tools_->isWanted(function.getName()))
        tools_->print(describeFrame(function));
      return false;
    }

  private:
    std::shared_ptr<Tools> tools_;
  };

  static std::unique_ptr<llvm::raw_fd_ostream> open(const std::string &path,
                                                    llvm::sys::fs::CreationDisposition disposition,
                                                    llvm::sys::fs::OpenFlags flags) {
    std::error_code error;
    auto file = std::make_unique<llvm::raw_fd_ostream>(path, error, disposition,
                                                       llvm::sys::fs::FA_Write, flags);
    if (error)
      llvm::reportFatalUsageError("cannot write '" + llvm::Twine(path) + "': " + error.message());
    return file;
  }

  bool isSafeProbe(const std::string &text) const {
    llvm::LLVMContext context;
    llvm::SMDiagnostic problem;
    const std::unique_ptr<llvm::Module> module = llvm::parseAssemblyString(text, problem, context);
    return module && !llvm::verifyModule(*module) &&
           llvm::all_of(*module, [&](const llvm::Function &function) {
             const auto isNamed = [&](const std::string &start) {
               return function.getName().starts_with(start);
             };
             return !function.isDeclaration() ||
                    (function.doesNotAccessMemory() && llvm::none_of(options_.unprobed, isNamed));
           });
  }

  bool isWanted(std::string_view function) const {
    return options_.function.empty() || options_.function == function;
  }

  void print(const std::string &text) {
    llvm::raw_ostream &out = report_ ? *report_ : llvm::errs();
    out << text;
    out.flush();
  }

  Op opNamed(std::string_view name) const {
    std::string known;
    for (const Op op : trace_->rules.ops()) {
      if (trace_->rules.tables().name(op) == name)
        return op;
      known += " " + std::string(trace_->rules.tables().name(op));
    }
    llvm::reportFatalUsageError("no rule has '" + llvm::Twine(name) + "' at its root; try" + known);
  }

  /// Tests run side by side, so the file is locked while it is read and rewritten.
  void addCounts() {
    const auto fail = [&](const llvm::Twine &problem) {
      llvm::reportFatalUsageError("cannot add to '" + options_.coverage + "': " + problem);
    };
    // Closing any descriptor of a file drops its lock, so the one for reading outlives the lock.
    int input = 0;
    if (const std::error_code error = llvm::sys::fs::openFileForRead(options_.coverage, input))
      fail(error.message());
    const llvm::raw_fd_ostream closer(input, true);
    llvm::Expected<llvm::sys::fs::FileLocker> lock = counts_->lock();
    if (!lock)
      fail(llvm::toString(lock.takeError()));

    llvm::SmallString<0> earlier;
    if (llvm::Error error = llvm::sys::fs::readNativeFileToEOF(input, earlier))
      fail(llvm::toString(std::move(error)));
    std::optional<std::string> report = coverage_->report(earlier.str());
    if (!report)
      fail("it is not a coverage report");
    // Blank lines cover what is left of a longer file.
    report->resize(std::max(report->size(), earlier.size()), '\n');
    *counts_ << *report;
    counts_->flush();
  }

  ToolOptions options_;
  std::unique_ptr<llvm::raw_fd_ostream> report_;
  std::unique_ptr<llvm::raw_fd_ostream> counts_;
  std::optional<tools::Trace> trace_;
  std::optional<tools::Coverage> coverage_;
};

/// Null if no tool is asked for. Each pipeline needs its own.
inline std::shared_ptr<Inspector> makeTools(const ToolOptions &options) {
  const bool isAsked = options.explains || options.drawsGraphs || options.printsFrames ||
                       options.writesProbes || !options.tree.empty() || !options.coverage.empty();
  return isAsked ? std::make_shared<Tools>(options) : nullptr;
}

} // namespace tessel
