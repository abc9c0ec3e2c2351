// LLVM's comparison predicates as the graph's codes.
#pragma once

#include "tessel/graph/ops.hpp"

#include <llvm/IR/InstrTypes.h>

namespace tessel {

inline Cond condOf(llvm::CmpInst::Predicate predicate) {
  if (predicate <= llvm::CmpInst::LAST_FCMP_PREDICATE)
    return idAt<Cond>(static_cast<unsigned>(predicate));
  constexpr std::array codes{Cond::eq,  Cond::ne, Cond::ugt, Cond::uge, Cond::ult,
                             Cond::ule, Cond::gt, Cond::ge,  Cond::lt,  Cond::le};
  return codes[predicate - llvm::CmpInst::FIRST_ICMP_PREDICATE];
}

} // namespace tessel
