// Makes the INLINEASM instruction for a statement, with copies to and from the registers that its
// constraints ask for.
#pragma once

#include "tessel/llvm/import/inline_asm.hpp"
#include "tessel/select/code.hpp"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace tessel {

/// `values` are the registers of the outputs and then of the inputs.
inline void
exportInlineAsm(llvm::MachineBasicBlock &block, const AsmStatement &statement,
                std::span<const Operand> values,
                llvm::function_ref<llvm::MachineBasicBlock &(const llvm::BasicBlock *)> blockOf) {
  using Kind = llvm::InlineAsm::Kind;
  llvm::MachineFunction &function = *block.getParent();
  const llvm::TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  const llvm::DebugLoc &location = statement.call->getDebugLoc();
  const auto &source = *llvm::cast<llvm::InlineAsm>(statement.call->getCalledOperand());

  const unsigned opcode = llvm::isa<llvm::CallBrInst>(statement.call)
                              ? llvm::TargetOpcode::INLINEASM_BR
                              : llvm::TargetOpcode::INLINEASM;
  const auto assembly = BuildMI(&block, location, instructions.get(opcode))
                            .addExternalSymbol(source.getAsmString().data())
                            .addImm(statement.extraInfo);
  const auto copy = [&](llvm::MachineBasicBlock::iterator before, llvm::Register to,
                        llvm::Register from) {
    BuildMI(block, before, location, instructions.get(llvm::TargetOpcode::COPY), to).addReg(from);
  };

  const auto isOutput = [](const Operand &value) { return has(value.use, RegisterUse::defines); };
  auto nextOutput = values.begin();
  auto nextInput = std::ranges::find_if_not(values, isOutput);

  // Each operand is a flag word and its values, and the outputs come first.
  llvm::SmallVector<unsigned> firstValues;
  for (const AsmOperand &operand : statement.operands) {
    const unsigned count = std::max(operand.values, 1U);
    llvm::InlineAsm::Flag flag(operand.kind, count + operand.restOfAddress.size());
    if (operand.tiedTo)
      flag.setMatchingOp(*operand.tiedTo);
    else if (operand.kind == Kind::Mem)
      flag.setMemConstraint(operand.memory);
    else if (operand.regClass && !operand.reg)
      flag.setRegClass(operand.regClass->getID());
    assembly.addImm(flag);
    firstValues.push_back(assembly->getNumOperands());
    if (operand.label) {
      llvm::MachineBasicBlock &target = blockOf(operand.label);
      target.setIsInlineAsmBrIndirectTarget();
      target.setLabelMustBeEmitted();
      assembly.addMBB(&target);
      continue;
    }
    if (operand.constant) {
      assembly.add(*operand.constant);
      continue;
    }

    const bool isInput = operand.kind == Kind::RegUse || operand.kind == Kind::Mem;
    const bool isEarly = operand.kind == Kind::RegDefEarlyClobber ||
                         (operand.kind == Kind::Clobber && !operand.isRead);
    for (unsigned i = 0; i < count; ++i) {
      const llvm::Register reg =
          operand.reg ? llvm::Register(operand.reg)
                      : function.getRegInfo().createVirtualRegister(operand.regClass);
      assembly->addOperand(llvm::MachineOperand::CreateReg(
          reg, !isInput, !isInput && reg.isPhysical(), false, false, false, isEarly));
      if (operand.tiedTo)
        assembly->tieOperands(firstValues[*operand.tiedTo] + i, assembly->getNumOperands() - 1);
      if (isInput)
        copy(assembly.getInstr(), reg, nextInput++->id);
      else if (operand.values != 0)
        copy(block.end(), nextOutput++->id, reg);
    }
    for (const Operand &part : operand.restOfAddress)
      assembly.add(part.kind == Operand::Kind::reg ? llvm::MachineOperand::CreateReg(part.id, false)
                                                   : llvm::MachineOperand::CreateImm(part.value));
  }
  if (const llvm::MDNode *place = statement.call->getMetadata("srcloc"))
    assembly.addMetadata(place);
  if (source.isAlignStack())
    function.getFrameInfo().setAdjustsStack(true);
  function.setHasInlineAsm(true);
}

} // namespace tessel
