// Clocks inside a pass pipeline. The same probes time Tessel and each of LLVM's selectors.
#pragma once

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/IR/LegacyPassManager.h>

#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/passes.hpp"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <numeric>
#include <vector>

namespace tessel::bench {

/// Times one stage, function by function, and keeps each function's best time over all runs. An
/// interruption then spoils one sample of one function, not a whole run.
class Stopwatch {
public:
  void startRun() { function_ = 0; }
  void start() { started_ = Clock::now(); }

  void stop() {
    const Clock::duration elapsed = Clock::now() - started_;
    if (function_ == best_.size())
      best_.push_back(elapsed);
    best_[function_] = std::min(best_[function_], elapsed);
    ++function_;
  }

  double nanoseconds() const {
    const Clock::duration sum = std::reduce(best_.begin(), best_.end());
    return std::chrono::duration<double, std::nano>(sum).count();
  }

private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point started_;
  std::vector<Clock::duration> best_;
  std::size_t function_ = 0;
};

class Probe final : public llvm::FunctionPass {
public:
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name
  using Action = void (Stopwatch::*)();

  /// The analyses that `prepareFor` requires run before the probe.
  Probe(Stopwatch &watch, Action action, const llvm::Pass *prepareFor = nullptr)
      : FunctionPass(ID), watch_(watch), action_(action), prepareFor_(prepareFor) {}

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    if (prepareFor_)
      prepareFor_->getAnalysisUsage(usage);
    usage.setPreservesAll();
  }

  bool runOnFunction(llvm::Function &) override {
    (watch_.*action_)();
    return false;
  }

private:
  Stopwatch &watch_;
  Action action_;
  const llvm::Pass *prepareFor_;
};

/// Selection is all that runs from the last IR pass to `finalize-isel`, analyses included. Frame
/// lowering is the one pass, without the analyses that LLVM's requires.
class ProbedPasses final : public llvm::legacy::PassManagerBase {
public:
  ProbedPasses(Stopwatch &selection, Stopwatch &frame) : selection_(selection), frame_(frame) {
    selection.startRun();
    frame.startRun();
  }

  void add(llvm::Pass *pass) override {
    const llvm::AnalysisID id = pass->getPassID();
    if (!reachedMachineCode_ && dynamic_cast<llvm::MachineFunctionPass *>(pass)) {
      reachedMachineCode_ = true;
      passes_.add(new Probe(selection_, &Stopwatch::start));
    }
    if (id == &llvm::FinalizeISelID)
      passes_.add(new Probe(selection_, &Stopwatch::stop));

    const bool lowersFrame = id == &llvm::PrologEpilogCodeInserterID || id == &FramePass::ID;
    if (lowersFrame)
      passes_.add(new Probe(frame_, &Stopwatch::start, pass));
    passes_.add(pass);
    if (lowersFrame)
      passes_.add(new Probe(frame_, &Stopwatch::stop));
  }

  void run(llvm::Module &module) { passes_.run(module); }

private:
  llvm::legacy::PassManager passes_;
  Stopwatch &selection_;
  Stopwatch &frame_;
  bool reachedMachineCode_ = false;
};

/// Selects each function, then times the core's share of that work once more.
class CoreTimingSelector final : public FunctionSelector {
public:
  CoreTimingSelector(std::unique_ptr<FunctionSelector> selector, Stopwatch &watch)
      : selector_(std::move(selector)), watch_(watch) {
    watch.startRun();
  }

  std::optional<Refusal> select(llvm::MachineFunction &function, bool optimizes) override {
    std::optional<Refusal> refusal = selector_->select(function, optimizes);
    if (!refusal) {
      watch_.start();
      repeatCoreSelection();
      watch_.stop();
    }
    return refusal;
  }

  void repeatCoreSelection() override { selector_->repeatCoreSelection(); }
  void endFunction() override { selector_->endFunction(); }
  void endModule() override { selector_->endModule(); }

private:
  std::unique_ptr<FunctionSelector> selector_;
  Stopwatch &watch_;
};

} // namespace tessel::bench
