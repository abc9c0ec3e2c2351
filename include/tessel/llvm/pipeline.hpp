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
#include "tessel/llvm/passes.hpp"

#include <llvm/CodeGen/Passes.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/PassInfo.h>
#include <llvm/Target/TargetMachine.h>

#include <memory>
#include <utility>

namespace tessel {

/// Forwards passes to a real pass manager, bar those that Tessel replaces. It need not outlive the
/// call that fills it.
class Pipeline final : public llvm::legacy::PassManagerBase {
public:
  Pipeline(PassManagerBase &passes, llvm::TargetMachine &machine, Backend backend,
           Fallback fallback)
      : passes_(passes), backend_(std::make_shared<Backend>(std::move(backend))),
        level_(machine.getOptLevel()), fallback_(fallback) {
    // Refused functions go to SelectionDAG or FastISel, which are one pass and so can be owned.
    machine.setGlobalISel(false);
    registerPassName<SelectionPass>();
    registerPassName<FramePass>();
  }

  void add(llvm::Pass *pass) override {
    const bool lowersFrames = pass->getPassID() == &llvm::PrologEpilogCodeInserterID;
    if (isAmong(backend_->stockSelectionPasses, *pass)) {
      if (!selection_) {
        selection_ = new SelectionPass(backend_, level_, fallback_);
        passes_.add(selection_);
      }
      selection_->adopt(pass);
    } else if (backend_->framer && lowersFrames) {
      auto *frame = new FramePass(backend_);
      frame->adopt(pass);
      passes_.add(frame);
    } else if (isAmong(backend_->stockOnlyPasses, *pass)) {
      passes_.add(new StockOnlyPass(pass));
    } else {
      passes_.add(pass);
    }
    if (Inspector *inspector = backend_->selector->inspector.get(); inspector && lowersFrames)
      if (llvm::Pass *printer = inspector->makeFramePrinter())
        passes_.add(printer);
  }

private:
  static bool isAmong(std::span<const std::string_view> names, const llvm::Pass &pass) {
    const llvm::PassInfo *info = llvm::Pass::lookupPassInfo(pass.getPassID());
    return llvm::is_contained(
        names, std::string_view(info ? info->getPassArgument() : pass.getPassName()));
  }

  PassManagerBase &passes_;
  std::shared_ptr<Backend> backend_;
  llvm::CodeGenOptLevel level_;
  Fallback fallback_;
  /// Owned by `passes_`.
  SelectionPass *selection_ = nullptr;
};

} // namespace tessel
