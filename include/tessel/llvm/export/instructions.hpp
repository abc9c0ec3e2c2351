// Creates virtual registers and machine instructions.
#pragma once

#include "tessel/llvm/export/operands.hpp"

#include <llvm/CodeGen/MachineRegisterInfo.h>

namespace tessel {

class InstructionWriter {
public:
  void begin(llvm::MachineFunction &function, std::span<const RegClass> classes) {
    function_ = &function;
    const llvm::TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
    for (const RegClass regClass : classes)
      function.getRegInfo().createVirtualRegister(registers.getRegClass(index(regClass)));
  }

  llvm::MachineInstr &add(llvm::MachineBasicBlock &block, const llvm::MCInstrDesc &descriptor,
                          std::span<const Operand> operands, const OperandExporter &convert,
                          bool hasLiveImplicitDefs) {
    llvm::MachineInstr &made = *function_->CreateMachineInstr(descriptor, {}, true);
    for (const Operand &operand : operands)
      made.addOperand(*function_, convert(operand));
    for (const llvm::MCPhysReg reg : descriptor.implicit_defs())
      made.addOperand(*function_, llvm::MachineOperand::CreateReg(reg, true, true, false,
                                                                  !hasLiveImplicitDefs));
    for (const llvm::MCPhysReg reg : descriptor.implicit_uses())
      made.addOperand(*function_, llvm::MachineOperand::CreateReg(reg, false, true));
    block.push_back(&made);
    return made;
  }

private:
  llvm::MachineFunction *function_ = nullptr;
};

} // namespace tessel
