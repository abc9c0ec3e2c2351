// The odds of a terminator's successors: from its profile if it has one, else from what it tests.
#pragma once

#include "tessel/graph/graph.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/ProfDataUtils.h>

#include <numeric>

namespace tessel {

class BranchWeights {
public:
  /// Returns whether the weights were measured, or stated by the programmer.
  bool read(const llvm::Instruction &terminator, unsigned successors) {
    weights_.clear();
    const bool isMeasured = terminator.hasMetadataOtherThanDebugLoc() &&
                            llvm::extractBranchWeights(terminator, weights_) &&
                            weights_.size() == successors;
    if (!isMeasured) {
      weights_.assign(successors, even);
      if (const auto *branch = llvm::dyn_cast<llvm::BranchInst>(&terminator))
        if (const auto *compare = llvm::dyn_cast<llvm::CmpInst>(branch->getCondition()))
          weights_ = {guess(*compare), 2 * even - guess(*compare)};
    }
    total_ = std::accumulate(weights_.begin(), weights_.end(), std::uint64_t{0});
    return isMeasured;
  }

  Probability operator[](unsigned successor) const {
    const std::uint64_t scaled = std::uint64_t{weights_[successor]} * index(Probability::certain);
    return idAt<Probability>(total_ == 0 ? 1 : std::max<std::uint64_t>(scaled / total_, 1));
  }

private:
  static constexpr std::uint32_t even = 1 << 19;
  static constexpr std::uint32_t likely = even + even / 4;
  static constexpr std::uint32_t unlikely = even - even / 4;

  /// Values are seldom null, zero, negative, equal to each other or NaN.
  static std::uint32_t guess(const llvm::CmpInst &compare) {
    using C = llvm::CmpInst;
    const C::Predicate predicate = compare.getPredicate();
    if (predicate == C::FCMP_UNO || predicate == C::FCMP_ORD)
      return predicate == C::FCMP_UNO ? 1 : 2 * even - 1;
    const auto *number = llvm::dyn_cast<llvm::ConstantInt>(compare.getOperand(1));
    const bool isNearZero = number && (number->isZero() || number->isMinusOne());
    const bool isInteger = compare.getOperand(0)->getType()->isIntegerTy();
    if (isInteger && (!isNearZero || testsOneBit(compare)))
      return number && number->isOne() && predicate == C::ICMP_SLT ? unlikely : even;
    switch (predicate) {
    case C::ICMP_EQ:
    case C::FCMP_OEQ:
    case C::FCMP_UEQ: return unlikely;
    case C::ICMP_NE:
    case C::FCMP_ONE:
    case C::FCMP_UNE: return likely;
    case C::ICMP_SLT: return isInteger ? unlikely : even;
    case C::ICMP_SGT: return isInteger ? likely : even;
    default: return even;
    }
  }

  static bool testsOneBit(const llvm::CmpInst &compare) {
    const auto *masking = llvm::dyn_cast<llvm::BinaryOperator>(compare.getOperand(0));
    if (!masking || masking->getOpcode() != llvm::Instruction::And)
      return false;
    const auto *mask = llvm::dyn_cast<llvm::ConstantInt>(masking->getOperand(1));
    return mask && mask->getValue().isPowerOf2();
  }

  llvm::SmallVector<std::uint32_t, 8> weights_;
  std::uint64_t total_ = 0;
};

} // namespace tessel
