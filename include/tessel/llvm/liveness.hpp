// Sets of physical registers, and their liveness followed up through one block.
#pragma once

#include "tessel/registers/register_info.hpp"

#include <llvm/CodeGen/MachineFunction.h>

#include <bitset>

namespace tessel {

/// Whether any of `operands` is a register that overlaps `reg`.
template <HasRegisters T>
bool mentions(auto &&operands, Reg reg) {
  return llvm::any_of(operands, [&](const llvm::MachineOperand &operand) {
    return operand.isReg() && RegisterInfo<T>::overlap(idAt<Reg>(operand.getReg().id()), reg);
  });
}

template <HasRegisters T>
class RegisterSet {
public:
  void add(Reg reg) { set(reg, true); }
  void remove(Reg reg) { set(reg, false); }

  bool overlaps(Reg reg) const {
    return llvm::any_of(RegisterInfo<T>::units(reg),
                        [&](RegUnit unit) { return units_[index(unit)]; });
  }

  bool overlaps(const RegisterSet &other) const { return (units_ & other.units_).any(); }

  void addLiveIns(const llvm::MachineBasicBlock &block) {
    for (const auto &liveIn : block.liveins())
      add(idAt<Reg>(liveIn.PhysReg.id()));
  }

private:
  void set(Reg reg, bool value) {
    for (const RegUnit unit : RegisterInfo<T>::units(reg))
      units_[index(unit)] = value;
  }

  std::bitset<RegisterInfo<T>::numUnits> units_;
};

/// Exact for the registers that the caller saves: at the end of a block, only a successor can need
/// one of those.
template <HasRegisters T>
class BlockLiveness {
public:
  explicit BlockLiveness(llvm::MachineBasicBlock &block) : position_(block.end()) {
    for (const llvm::MachineBasicBlock *successor : block.successors())
      live_.addLiveIns(*successor);
  }

  /// `position` must not be below the last one.
  void moveBefore(llvm::MachineBasicBlock::iterator position) {
    while (position_ != position)
      stepOver(*--position_);
  }

  const RegisterSet<T> &live() const { return live_; }

private:
  /// Calls' register masks are costly and change nothing: what they destroy is not live after them.
  void stepOver(const llvm::MachineInstr &instruction) {
    if (instruction.isDebugInstr())
      return;
    for (const llvm::MachineOperand &operand : instruction.all_defs())
      if (operand.getReg())
        live_.remove(idAt<Reg>(operand.getReg().id()));
    for (const llvm::MachineOperand &operand : instruction.all_uses())
      if (operand.getReg() && operand.readsReg())
        live_.add(idAt<Reg>(operand.getReg().id()));
  }

  RegisterSet<T> live_;
  llvm::MachineBasicBlock::iterator position_;
};

} // namespace tessel
