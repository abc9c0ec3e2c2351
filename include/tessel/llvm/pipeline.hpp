// Puts Tessel into a stock code generation pipeline:
//
//   llvm::legacy::PassManager passes;
//   tessel::Pipeline pipeline(passes, machine, makeBackend(), Fallback::warn);
//   machine.addPassesToEmitFile(pipeline, ...);
//   passes.run(module);
#pragma once

#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/fallback.hpp"
#include "tessel/llvm/inspector.hpp"
#include "tessel/llvm/pass_needs.hpp"
#include "tessel/llvm/passes.hpp"

#include <llvm/CodeGen/Passes.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/PassInfo.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>
#include <utility>

namespace tessel {

struct PipelineOptions {
  /// If given, the passes that it finds idle are left out.
  const PassNeeds *needs = nullptr;
  /// Runs the machine verifier after Tessel's passes. -verify-machineinstrs runs it after all.
  bool verifies = false;
};

/// Forwards passes to a real pass manager, bar those that Tessel replaces. It need not outlive the
/// call that fills it.
class Pipeline final : public llvm::legacy::PassManagerBase {
public:
  Pipeline(PassManagerBase &passes, llvm::TargetMachine &machine, Backend backend,
           Fallback fallback, PipelineOptions options = {})
      : passes_(passes), backend_(std::make_shared<Backend>(std::move(backend))),
        level_(machine.getOptLevel()), fallback_(fallback), options_(options) {
    // Refused functions go to SelectionDAG or FastISel, which are one pass and so can be owned.
    machine.setGlobalISel(false);
    registerPassName<SelectionPass>();
    registerPassName<FramePass>();
  }

  void add(llvm::Pass *pass) override {
    const std::string_view name = nameOf(*pass);
    const bool lowersFrames = pass->getPassID() == &llvm::PrologEpilogCodeInserterID;
    if (options_.verifies && pass->getPassID() == &llvm::FinalizeISelID) {
      passes_.add(pass);
      passes_.add(llvm::createMachineVerifierPass("After instruction selection"));
    } else if (options_.needs && options_.needs->isIdle(name)) {
      delete pass;
    } else if (llvm::is_contained(backend_->stockSelectionPasses, name)) {
      if (!selection_) {
        selection_ = new SelectionPass(backend_, level_, fallback_);
        passes_.add(selection_);
      }
      selection_->adopt(pass);
    } else if (backend_->framer && lowersFrames) {
      auto *frame = new FramePass(backend_);
      frame->adopt(pass);
      passes_.add(frame);
    } else if (llvm::is_contained(backend_->stockOnlyPasses, name)) {
      passes_.add(new StockOnlyPass(pass));
    } else {
      passes_.add(pass);
    }
    if (lowersFrames)
      watchFrames();
  }

private:
  static std::string_view nameOf(const llvm::Pass &pass) {
    const llvm::PassInfo *info = llvm::Pass::lookupPassInfo(pass.getPassID());
    return info ? info->getPassArgument() : pass.getPassName();
  }

  void watchFrames() {
    if (options_.verifies)
      passes_.add(llvm::createMachineVerifierPass("After frame lowering"));
    if (Inspector *inspector = backend_->selector->inspector.get())
      if (llvm::Pass *printer = inspector->makeFramePrinter())
        passes_.add(printer);
  }

  PassManagerBase &passes_;
  std::shared_ptr<Backend> backend_;
  llvm::CodeGenOptLevel level_;
  Fallback fallback_;
  PipelineOptions options_;
  /// Owned by `passes_`.
  SelectionPass *selection_ = nullptr;
};

} // namespace tessel
