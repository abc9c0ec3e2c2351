// Tells the debugger where a source variable is.
#pragma once

#include "tessel/llvm/import/debug_values.hpp"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace tessel {

/// For a variable that is in the frame object throughout.
inline void exportHome(llvm::MachineFunction &function, const VariableLocation &location,
                       int object) {
  function.setVariableDbgInfo(location.variable, location.expression, object, location.place);
}

/// `place` is a register or a frame object. No register means that the value is in neither.
inline void exportDebugValue(llvm::MachineBasicBlock &block, const VariableLocation &location,
                             llvm::MachineOperand place) {
  llvm::MachineFunction &function = *block.getParent();
  if (location.isAddress && place.isFI())
    return exportHome(function, location, place.getIndex());

  const llvm::DIExpression *expression = location.expression;
  const llvm::Value *value = location.value();
  if (location.values.hasArgList())
    expression = llvm::DIExpression::convertToUndefExpression(expression);
  else if (const auto *number = llvm::dyn_cast_if_present<llvm::ConstantInt>(value))
    place = number->getBitWidth() <= 64 ? llvm::MachineOperand::CreateImm(number->getSExtValue())
                                        : llvm::MachineOperand::CreateCImm(number);
  else if (const auto *real = llvm::dyn_cast_if_present<llvm::ConstantFP>(value))
    place = llvm::MachineOperand::CreateFPImm(real);
  else if (llvm::isa_and_present<llvm::ConstantPointerNull>(value))
    place = llvm::MachineOperand::CreateImm(0);

  const auto &descriptor =
      function.getSubtarget().getInstrInfo()->get(llvm::TargetOpcode::DBG_VALUE);
  BuildMI(block, block.end(), llvm::DebugLoc(location.place), descriptor,
          location.isAddress || location.isInSlot, place, location.variable, expression);
}

} // namespace tessel
