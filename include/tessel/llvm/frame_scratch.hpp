// Finds a register that frame code may overwrite, by following liveness up through one block.
#pragma once

#include "tessel/frame/description.hpp"
#include "tessel/registers/register_info.hpp"

#include <llvm/CodeGen/LiveRegUnits.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

namespace tessel {

template <FrameTarget T>
class ScratchFinder {
public:
  explicit ScratchFinder(llvm::MachineBasicBlock &block)
      : registers_(block.getParent()->getRegInfo()), live_(*registers_.getTargetRegisterInfo()),
        position_(block.end()) {
    live_.addLiveOuts(block);
  }

  /// `position` must not be below the last one.
  void moveBefore(llvm::MachineBasicBlock::iterator position) {
    while (position_ != position)
      stepOver(*--position_);
  }

  /// None if every scratch register is live here.
  Reg find() const {
    return firstScratch([&](Reg reg) { return live_.available(index(reg)); });
  }

  /// A free register for `instruction`, which is just below, to read. Inline assembly may write a
  /// register before it has read its inputs.
  Reg findFor(const llvm::MachineInstr &instruction) const {
    return firstScratch([&](Reg reg) {
      return live_.available(index(reg)) && !(instruction.isInlineAsm() && names(instruction, reg));
    });
  }

  /// A register that may be live, but that `instruction` leaves alone.
  Reg findUnnamedBy(const llvm::MachineInstr &instruction) const {
    return firstScratch([&](Reg reg) { return !names(instruction, reg); });
  }

private:
  Reg firstScratch(std::predicate<Reg> auto suits) const {
    for (const Reg reg : T::Frame::scratch)
      if (!registers_.isReserved(index(reg)) && suits(reg))
        return reg;
    return Reg::none;
  }

  static bool names(const llvm::MachineInstr &instruction, Reg reg) {
    return llvm::any_of(instruction.operands(), [&](const llvm::MachineOperand &operand) {
      return operand.isReg() && RegisterInfo<T>::overlap(idAt<Reg>(operand.getReg().id()), reg);
    });
  }

  /// Calls' register masks are costly and change nothing: what they destroy is not live after them.
  void stepOver(const llvm::MachineInstr &instruction) {
    if (instruction.isDebugInstr())
      return;
    for (const llvm::MachineOperand &operand : instruction.all_defs())
      if (operand.getReg())
        live_.removeReg(operand.getReg());
    for (const llvm::MachineOperand &operand : instruction.all_uses())
      if (operand.getReg() && operand.readsReg())
        live_.addReg(operand.getReg());
  }

  const llvm::MachineRegisterInfo &registers_;
  llvm::LiveRegUnits live_;
  llvm::MachineBasicBlock::iterator position_;
};

} // namespace tessel
