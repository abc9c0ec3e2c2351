// LLVM's standard pseudo-instructions, which need no rule because every target has them.
#pragma once

#include "tessel/legalize/builder.hpp"

#include <llvm/CodeGen/TargetOpcodes.h>

namespace tessel {

inline Value pseudo(Builder &b, unsigned opcode, Type type = Type::none,
                    std::same_as<Value> auto... operands) {
  return b.effect(Op::pseudo, type, opcode, operands...);
}

} // namespace tessel
