// Replaces a frame index in a debug value.
#pragma once

#include "tessel/registers/ids.hpp"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace tessel {

/// The operand becomes the base register, and the expression gains the offset.
inline void rewriteDebugValue(llvm::MachineInstr &value, llvm::MachineOperand &operand, Reg base,
                              std::int64_t offset) {
  using llvm::DIExpression;
  const auto size =
      static_cast<std::uint64_t>(value.getMF()->getFrameInfo().getObjectSize(operand.getIndex()));
  operand.ChangeToRegister(index(base), false);
  llvm::SmallVector<std::uint64_t, 8> steps;
  DIExpression::appendOffset(steps, offset);

  const DIExpression *old = value.getDebugExpression();
  if (value.isDebugValueList()) {
    const unsigned argument = value.getDebugOperandIndex(&operand);
    value.getDebugExpressionOp().setMetadata(DIExpression::appendOpsToArg(old, steps, argument));
    return;
  }
  // With an offset in it, an expression names memory unless it is marked as a value.
  bool isValue = !value.isIndirectDebugValue() && !old->isComplex();
  if (value.isIndirectDebugValue() && old->isImplicit()) {
    // The expression computes on what the slot holds, so it has to load that itself.
    steps.append({llvm::dwarf::DW_OP_deref_size, size});
    value.getDebugOffset().ChangeToRegister(0, false);
    isValue = true;
  }
  value.getDebugExpressionOp().setMetadata(DIExpression::prependOpcodes(old, steps, isValue));
}

} // namespace tessel
