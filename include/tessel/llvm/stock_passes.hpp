// Holds passes that were taken out of LLVM's pipeline, and runs them on request.
//
// A pass manager computes every analysis that a pass requires for every function. These passes are
// unknown to it, so their analyses are computed here, and only for the functions that fall back.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/LegacyPassManagers.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>

#include <memory>
#include <vector>

namespace tessel {

class StockPasses {
public:
  /// `pass` must be a function pass.
  void adopt(llvm::Pass *pass) { passes_.emplace_back(pass); }

  void initialize(llvm::Module &module) {
    for (const auto &pass : passes_)
      pass->doInitialization(module);
  }

  void finalize(llvm::Module &module) {
    for (const auto &pass : passes_)
      pass->doFinalization(module);
    for (const auto &[id, analysis] : analyses_)
      analysis->doFinalization(module);
    analyses_.clear();
  }

  /// Runs the passes in order, from within `owner`, whose analyses they share.
  void run(llvm::Function &function, llvm::Pass &owner) {
    for (const auto &pass : passes_) {
      execute(*pass, function, *owner.getResolver());
      auto &available = *owner.getResolver()->getPMDataManager().getAvailableAnalysis();
      for (llvm::Pass *finished : llvm::reverse(executed_)) {
        if (available.lookup(finished->getPassID()) == finished)
          available.erase(finished->getPassID());
        finished->releaseMemory();
      }
      executed_.clear();
    }
  }

private:
  // The recursion follows the dependencies between analyses, not the input.
  void execute(llvm::Pass &pass, llvm::Function &function, llvm::AnalysisResolver &shared) {
    if (!pass.getResolver())
      pass.setResolver(new llvm::AnalysisResolver(shared.getPMDataManager()));
    pass.getResolver()->clearAnalysisImpls();

    llvm::AnalysisUsage usage;
    pass.getAnalysisUsage(usage);
    for (llvm::AnalysisID id : usage.getRequiredSet())
      pass.getResolver()->addAnalysisImplsPair(id, &provide(id, function, shared));

    if (!pass.getAsImmutablePass())
      static_cast<llvm::FunctionPass &>(pass).runOnFunction(function);
    executed_.push_back(&pass);
  }

  llvm::Pass &provide(llvm::AnalysisID id, llvm::Function &function,
                      llvm::AnalysisResolver &shared) {
    if (llvm::Pass *available = shared.getAnalysisIfAvailable(id))
      return *available;

    auto [slot, isNew] = analyses_.try_emplace(id);
    if (isNew) {
      slot->second.reset(llvm::Pass::createPass(id));
      slot->second->doInitialization(*function.getParent());
    }
    llvm::Pass &analysis = *slot->second;
    if (!llvm::is_contained(executed_, &analysis)) {
      execute(analysis, function, shared);
      // `getAnalysisIfAvailable` asks the manager, and SelectionDAG gets uniformity that way.
      shared.getPMDataManager().recordAvailableAnalysis(&analysis);
    }
    return analysis;
  }

  std::vector<std::unique_ptr<llvm::Pass>> passes_;
  llvm::DenseMap<llvm::AnalysisID, std::unique_ptr<llvm::Pass>> analyses_;
  /// What has run for the current pass, dependencies first.
  std::vector<llvm::Pass *> executed_;
};

} // namespace tessel
