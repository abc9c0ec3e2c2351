// Tells the debugger where a source variable is.
#pragma once

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>

namespace tessel {

/// `place` is a register or a frame object. No register means that the value is in neither.
inline void exportDebugValue(llvm::MachineBasicBlock &block, const llvm::DbgVariableRecord &record,
                             llvm::MachineOperand place) {
  llvm::MachineFunction &function = *block.getParent();
  const llvm::DIExpression *expression = record.getExpression();
  if (record.isDbgDeclare() && place.isFI())
    return function.setVariableDbgInfo(record.getVariable(), expression, place.getIndex(),
                                       record.getDebugLoc());

  const llvm::Value *value = record.hasArgList() ? nullptr : record.getVariableLocationOp(0);
  if (record.hasArgList())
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
  BuildMI(block, block.end(), record.getDebugLoc(), descriptor, record.isDbgDeclare(), place,
          record.getVariable(), expression);
}

} // namespace tessel
