// Makes the INLINEASM instruction for a statement, with copies to and from the registers that its
// constraints ask for.
#pragma once

#include "tessel/llvm/export/operands.hpp"
#include "tessel/llvm/import/inline_asm.hpp"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace tessel {

/// `base` is none unless the address has a register.
inline void addAsmAddress(const llvm::MachineInstrBuilder &assembly, const AsmOperand &operand,
                          llvm::Register base, const OperandExporter &operands) {
  const RegisterLookups &target = operands.registers();
  if (operand.object)
    assembly.addFrameIndex(operands.frameIndex(*operand.object));
  else
    assembly.addReg(operand.symbol ? llvm::Register(index(target.asmOffsets->symbolBase)) : base);
  for (const auto [position, part] : llvm::enumerate(target.restOfAsmAddress)) {
    const bool isOffset = target.asmOffsets && position == target.asmOffsets->position;
    if (isOffset && operand.symbol)
      assembly.addGlobalAddress(operand.symbol, operand.offset);
    else if (part.kind == Operand::Kind::reg)
      assembly.addReg(part.id);
    else
      assembly.addImm(isOffset ? operand.offset : part.value);
  }
}

/// `values` are the registers of the outputs and then of the inputs.
inline void
exportInlineAsm(llvm::MachineBasicBlock &block, const AsmStatement &statement,
                std::span<const Operand> values, const OperandExporter &operands,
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

  // Addresses with one base share a register.
  llvm::SmallDenseMap<std::uint32_t, llvm::Register> bases;
  const auto nextBase = [&](const llvm::TargetRegisterClass *regClass) {
    const auto [entry, isNew] = bases.try_emplace(nextInput++->id);
    if (isNew) {
      entry->second = function.getRegInfo().createVirtualRegister(regClass);
      copy(assembly.getInstr(), entry->second, entry->first);
    }
    return entry->second;
  };

  // Each operand is a flag word and its values, and the outputs come first.
  llvm::SmallVector<unsigned> firstValues;
  for (const AsmOperand &operand : statement.operands) {
    const unsigned count = std::max(operand.values, 1U);
    const unsigned rest =
        operand.kind == Kind::Mem ? operands.registers().restOfAsmAddress.size() : 0;
    llvm::InlineAsm::Flag flag(operand.kind, count + rest);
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
    if (operand.kind == Kind::Mem) {
      addAsmAddress(assembly, operand,
                    operand.values == 0 ? llvm::Register() : nextBase(operand.regClass), operands);
      continue;
    }

    const bool isInput = operand.kind == Kind::RegUse;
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
  }
  if (const llvm::MDNode *place = statement.call->getMetadata("srcloc"))
    assembly.addMetadata(place);
  if (source.isAlignStack())
    function.getFrameInfo().setAdjustsStack(true);
  function.setHasInlineAsm(true);
}

} // namespace tessel
