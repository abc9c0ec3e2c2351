// Finds a register that frame code may overwrite, by following liveness up through one block.
#pragma once

#include "tessel/frame/description.hpp"
#include "tessel/registers/register_info.hpp"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>

#include <bitset>

namespace tessel {

/// Whether any of `operands` is a register that overlaps `reg`.
template <FrameTarget T>
bool mentions(auto &&operands, Reg reg) {
  return llvm::any_of(operands, [&](const llvm::MachineOperand &operand) {
    return operand.isReg() && RegisterInfo<T>::overlap(idAt<Reg>(operand.getReg().id()), reg);
  });
}

template <FrameTarget T>
class ScratchFinder {
public:
  explicit ScratchFinder(llvm::MachineBasicBlock &block)
      : registers_(block.getParent()->getRegInfo()), position_(block.end()) {
    // Scratch registers are the caller's to save, so only a successor can need one.
    for (const llvm::MachineBasicBlock *successor : block.successors())
      for (const auto &liveIn : successor->liveins())
        mark(liveIn.PhysReg, true);
  }

  /// `position` must not be below the last one.
  void moveBefore(llvm::MachineBasicBlock::iterator position) {
    while (position_ != position)
      stepOver(*--position_);
  }

  /// None if every scratch register is live here.
  Reg find() const {
    return firstScratch([&](Reg reg) { return isFree(reg); });
  }

  /// A free register for `instruction`, which is just below, to read. Inline assembly may write a
  /// register before it has read its inputs.
  Reg findFor(const llvm::MachineInstr &instruction) const {
    return firstScratch([&](Reg reg) {
      return isFree(reg) &&
             !(instruction.isInlineAsm() && mentions<T>(instruction.operands(), reg));
    });
  }

  /// A register that may be live, but that `instruction` leaves alone.
  Reg findUnnamedBy(const llvm::MachineInstr &instruction) const {
    return firstScratch([&](Reg reg) { return !mentions<T>(instruction.operands(), reg); });
  }

private:
  Reg firstScratch(std::predicate<Reg> auto suits) const {
    for (const Reg reg : T::Frame::scratch)
      if (!registers_.isReserved(index(reg)) && suits(reg))
        return reg;
    return Reg::none;
  }

  void mark(llvm::Register reg, bool isLive) {
    for (const RegUnit unit : RegisterInfo<T>::units(idAt<Reg>(reg.id())))
      live_[index(unit)] = isLive;
  }

  bool isFree(Reg reg) const {
    return llvm::none_of(RegisterInfo<T>::units(reg),
                         [&](RegUnit unit) { return live_[index(unit)]; });
  }

  /// Calls' register masks are costly and change nothing: what they destroy is not live after them.
  void stepOver(const llvm::MachineInstr &instruction) {
    if (instruction.isDebugInstr())
      return;
    for (const llvm::MachineOperand &operand : instruction.all_defs())
      if (operand.getReg())
        mark(operand.getReg(), false);
    for (const llvm::MachineOperand &operand : instruction.all_uses())
      if (operand.getReg() && operand.readsReg())
        mark(operand.getReg(), true);
  }

  const llvm::MachineRegisterInfo &registers_;
  std::bitset<RegisterInfo<T>::numUnits> live_;
  llvm::MachineBasicBlock::iterator position_;
};

} // namespace tessel
