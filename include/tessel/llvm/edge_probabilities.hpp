// Computes LLVM's branch probabilities, skipping the analyses that cannot change the answer.
#pragma once

#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

#include <algorithm>

namespace tessel {

namespace detail {

inline bool isColdCall(const llvm::Instruction &instruction) {
  const auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call && call->hasFnAttr(llvm::Attribute::Cold);
}

inline bool isRarelyRun(const llvm::BasicBlock &block) {
  return llvm::isa<llvm::UnreachableInst>(block.getTerminator()) || block.isEHPad() ||
         block.getTerminatingDeoptimizeCall() || std::ranges::any_of(block, isColdCall);
}

} // namespace detail

/// `dominators` may be null.
inline void computeEdgeProbabilities(llvm::BranchProbabilityInfo &result, llvm::Function &function,
                                     const llvm::TargetLibraryInfo &library,
                                     llvm::DominatorTree *dominators) {
  llvm::DominatorTree ownDominators;
  if (!dominators) {
    ownDominators.recalculate(function);
    dominators = &ownDominators;
  }
  // Post-dominators serve only to spread the low weight of a rarely run block to its neighbours.
  llvm::PostDominatorTree postDominators;
  if (std::ranges::any_of(function, detail::isRarelyRun))
    postDominators.recalculate(function);
  result.calculate(function, llvm::LoopInfo(*dominators), &library, dominators, &postDominators);
}

} // namespace tessel
