// The numbers and symbols that inline assembly takes as immediates. Only LLVM's target knows what
// its constraints admit, and it takes the question in the form of a SelectionDAG node.
#pragma once

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/SelectionDAG.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

namespace tessel {

/// Serves one function, which it leaves untouched.
class AsmConstants {
public:
  using Constraint = llvm::TargetLowering::AsmOperandInfo;

  explicit AsmConstants(const llvm::MachineFunction &function)
      : lowering_(*function.getSubtarget().getTargetLowering()), module_(&function.getTarget()),
        remarks_(&function.getFunction(), nullptr),
        dag_(function.getTarget(), llvm::CodeGenOptLevel::None) {
    dag_.init(const_cast<llvm::MachineFunction &>(function), remarks_, nullptr, nullptr, nullptr,
              nullptr, nullptr, module_, nullptr);
  }

  /// Settles which of its codes the constraint uses. Returns the operand if that is an immediate
  /// which `value` fits.
  std::optional<llvm::MachineOperand> choose(Constraint &constraint, const llvm::Constant &value) {
    const llvm::SDValue node = nodeOf(value);
    lowering_.ComputeConstraintToUse(constraint, node, &dag_);
    std::vector<llvm::SDValue> lowered;
    if (node && isImmediate(constraint.ConstraintType))
      lowering_.LowerAsmOperandForConstraint(node, constraint.ConstraintCode, lowered, dag_);
    return lowered.size() == 1 ? operandOf(lowered[0]) : std::nullopt;
  }

  static bool isImmediate(llvm::TargetLowering::ConstraintType type) {
    return type == llvm::TargetLowering::C_Immediate || type == llvm::TargetLowering::C_Other;
  }

private:
  llvm::SDValue nodeOf(const llvm::Constant &value) {
    if (!value.getType()->isIntOrPtrTy() && !value.getType()->isFloatingPointTy())
      return {};
    const llvm::EVT type = lowering_.getValueType(dag_.getDataLayout(), value.getType());
    const llvm::SDLoc nowhere;
    if (const auto *number = llvm::dyn_cast<llvm::ConstantInt>(&value))
      return number->getBitWidth() <= 64 ? dag_.getConstant(*number, nowhere, type)
                                         : llvm::SDValue();
    if (const auto *real = llvm::dyn_cast<llvm::ConstantFP>(&value))
      return dag_.getConstantFP(*real, nowhere, type);
    if (value.isNullValue())
      return dag_.getConstant(0, nowhere, type);
    if (const auto *label = llvm::dyn_cast<llvm::BlockAddress>(&value))
      return dag_.getBlockAddress(label, type);
    llvm::GlobalValue *global = nullptr;
    llvm::APInt offset;
    if (llvm::IsConstantOffsetFromGlobal(const_cast<llvm::Constant *>(&value), global, offset,
                                         dag_.getDataLayout()))
      return dag_.getGlobalAddress(global, nowhere, type, offset.getSExtValue());
    return {};
  }

  static std::optional<llvm::MachineOperand> operandOf(llvm::SDValue node) {
    using llvm::MachineOperand;
    if (const auto *number = llvm::dyn_cast<llvm::ConstantSDNode>(node))
      return MachineOperand::CreateImm(number->getSExtValue());
    if (const auto *global = llvm::dyn_cast<llvm::GlobalAddressSDNode>(node))
      return MachineOperand::CreateGA(global->getGlobal(), global->getOffset(),
                                      global->getTargetFlags());
    if (const auto *label = llvm::dyn_cast<llvm::BlockAddressSDNode>(node))
      return MachineOperand::CreateBA(label->getBlockAddress(), label->getOffset(),
                                      label->getTargetFlags());
    // A constraint for zero may name a register that reads as it.
    if (const auto *zero = llvm::dyn_cast<llvm::RegisterSDNode>(node))
      return MachineOperand::CreateReg(zero->getReg(), false);
    return std::nullopt;
  }

  const llvm::TargetLowering &lowering_;
  llvm::MachineModuleInfo module_;
  llvm::OptimizationRemarkEmitter remarks_;
  llvm::SelectionDAG dag_;
};

} // namespace tessel
