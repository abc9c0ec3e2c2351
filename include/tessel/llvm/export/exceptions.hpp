// Gives each exception label its symbol, and enters it in the function's tables.
#pragma once

#include "tessel/llvm/import/exceptions.hpp"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/MC/MCContext.h>

namespace tessel {

class LabelExporter {
public:
  /// Call these in program order: the two labels of an invoke follow one another.
  void aroundInvoke(llvm::MachineInstr &label, llvm::MachineBasicBlock &pad) {
    llvm::MachineFunction &function = *label.getMF();
    llvm::MCSymbol *symbol = function.getContext().createTempSymbol();
    label.addOperand(llvm::MachineOperand::CreateMCSymbol(symbol));
    if (start_)
      function.addInvoke(&pad, std::exchange(start_, nullptr), symbol);
    else
      start_ = symbol;
  }

  static void atPad(llvm::MachineInstr &label) {
    llvm::MachineBasicBlock &pad = *label.getParent();
    llvm::MachineFunction &function = *pad.getParent();
    pad.setIsEHPad();
    // The unwinder may restore fewer registers than a call preserves.
    if (const auto *restored =
            function.getSubtarget().getRegisterInfo()->getCustomEHPadPreservedMask(function))
      function.getRegInfo().addPhysRegsUsedFromRegMask(restored);
    for (const llvm::MCRegister reg : landingRegisters(function))
      pad.addLiveIn(reg);
    label.addOperand(llvm::MachineOperand::CreateMCSymbol(function.addLandingPad(&pad)));
  }

private:
  llvm::MCSymbol *start_ = nullptr;
};

} // namespace tessel
