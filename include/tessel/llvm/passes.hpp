// Tessel's two passes. Each stands in the place of stock passes, which it owns and runs only for
// the functions that Tessel refuses. The property `Selected` marks the functions that Tessel took.
#pragma once

#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/fallback.hpp"
#include "tessel/llvm/stock_passes.hpp"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/StackProtector.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>
#include <mutex>
#include <optional>
#include <utility>

namespace tessel {

class ReplacingPass : public llvm::MachineFunctionPass {
public:
  void adopt(llvm::Pass *stockPass) { stock_.adopt(stockPass); }

  bool doInitialization(llvm::Module &module) override {
    stock_.initialize(module);
    return MachineFunctionPass::doInitialization(module);
  }

  bool doFinalization(llvm::Module &module) override {
    stock_.finalize(module);
    return false;
  }

protected:
  ReplacingPass(char &id, std::shared_ptr<Backend> backend)
      : MachineFunctionPass(id), backend_(std::move(backend)) {}

  Backend &backend() { return *backend_; }
  void fallBack(llvm::MachineFunction &function) { stock_.run(function.getFunction(), *this); }

private:
  std::shared_ptr<Backend> backend_;
  StockPasses stock_;
};

class SelectionPass final : public ReplacingPass {
public:
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name
  static constexpr llvm::StringLiteral name = "Tessel instruction selection";
  static constexpr llvm::StringLiteral argument = "tessel-isel";

  SelectionPass(std::shared_ptr<Backend> backend, llvm::CodeGenOptLevel level, Fallback fallback)
      : ReplacingPass(ID, std::move(backend)), optimize_(level != llvm::CodeGenOptLevel::None),
        fallback_(fallback) {}

  llvm::StringRef getPassName() const override { return name; }

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    // The stock selector reads this pass's results, and it must not run twice.
    usage.addRequired<llvm::StackProtector>();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool doInitialization(llvm::Module &module) override {
    reporter_.emplace(module);
    return ReplacingPass::doInitialization(module);
  }

  bool doFinalization(llvm::Module &module) override {
    backend().selector->endModule();
    return ReplacingPass::doFinalization(module);
  }

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    const std::optional<Refusal> refusal = select(function);
    backend().selector->endFunction();
    if (refusal) {
      giveUp(function, *refusal);
      return true;
    }
    function.getProperties().setSelected();
    if (function.getFrameInfo().hasStackProtectorIndex())
      getAnalysis<llvm::StackProtector>().copyToMachineFrameInfo(function.getFrameInfo());
    if (backend().framer)
      backend().framer->prepare(function);
    return true;
  }

private:
  /// After an error nothing is written, so the later passes get an empty body.
  void giveUp(llvm::MachineFunction &function, const Refusal &refusal) {
    const llvm::Function &source = function.getFunction();
    const std::optional<Refusal> fatal = findOversizedObject(source);
    const Fallback fallback = fatal ? Fallback::error : fallback_;
    reporter_->report(source, fatal.value_or(refusal), fallback);
    if (fallback == Fallback::warn)
      return fallBack(function);
    function.push_back(function.CreateMachineBasicBlock(&source.front()));
  }

  std::optional<Refusal> select(llvm::MachineFunction &function) {
    if (backend().framer)
      if (std::optional<Refusal> refusal = backend().framer->check(function))
        return refusal;
    return backend().selector->select(function, optimize_ && !function.getFunction().hasOptNone());
  }

  bool optimize_;
  Fallback fallback_;
  std::optional<RefusalReporter> reporter_;
};

class FramePass final : public ReplacingPass {
public:
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name
  static constexpr llvm::StringLiteral name = "Tessel frame lowering";
  static constexpr llvm::StringLiteral argument = "tessel-frame";

  explicit FramePass(std::shared_ptr<Backend> backend) : ReplacingPass(ID, std::move(backend)) {}

  llvm::StringRef getPassName() const override { return name; }

  void getAnalysisUsage(llvm::AnalysisUsage &usage) const override {
    usage.setPreservesCFG();
    MachineFunctionPass::getAnalysisUsage(usage);
  }

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    if (function.getProperties().hasSelected())
      backend().framer->lower(function);
    else
      fallBack(function);
    return true;
  }
};

/// Keeps a stock pass from the functions that Tessel took.
class StockOnlyPass final : public ReplacingPass {
public:
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name

  explicit StockOnlyPass(llvm::Pass *stockPass)
      : ReplacingPass(ID, nullptr), name_(stockPass->getPassName()) {
    adopt(stockPass);
  }

  llvm::StringRef getPassName() const override { return name_; }

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    const bool isRefused = !function.getProperties().hasSelected();
    if (isRefused)
      fallBack(function);
    return isRefused;
  }

private:
  llvm::StringRef name_;
};

/// Makes the pass known to options such as `-print-after`.
template <std::derived_from<ReplacingPass> P>
void registerPassName() {
  static const llvm::PassInfo info(P::name, P::argument, &P::ID, nullptr, false, false);
  static std::once_flag once;
  std::call_once(once, [] { llvm::PassRegistry::getPassRegistry()->registerPass(info); });
}

} // namespace tessel
