// The code has the soft-float ABI, lp64. Debian's libraries have lp64d, which differs only in
// passing floating-point values, so a module for that ABI is taken if it has none.
#pragma once

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>

namespace tessel::rv64 {

struct AbiCheck final : llvm::FunctionPass {
  static inline char id = 0;
  AbiCheck() : FunctionPass(id) {}

  static bool holdsFloats(const llvm::Type *type) {
    return type->isFloatingPointTy() || llvm::any_of(type->subtypes(), holdsFloats);
  }

  bool runOnFunction(llvm::Function &function) override {
    const auto *abi =
        cast_or_null<llvm::MDString>(function.getParent()->getModuleFlag("target-abi"));
    bool hasFloats = holdsFloats(function.getFunctionType());
    for (const llvm::Instruction &instruction : llvm::instructions(function))
      for (const llvm::Value *operand : instruction.operands())
        hasFloats |= holdsFloats(operand->getType());
    if (hasFloats && abi && abi->getString() != "lp64")
      function.getContext().emitError(function.getName() + ": floating point needs -mabi=lp64");
    if (function.getFnAttribute("target-features").getValueAsString().contains("+reserve-"))
      function.getContext().emitError(function.getName() + ": registers cannot be reserved");
    return false;
  }
};

} // namespace tessel::rv64
