// Finds a register that frame code may overwrite, by following liveness up through one block.
#pragma once

#include "tessel/frame/description.hpp"
#include "tessel/llvm/liveness.hpp"

#include <llvm/CodeGen/MachineRegisterInfo.h>

namespace tessel {

template <FrameTarget T>
class ScratchFinder : public BlockLiveness<T> {
public:
  explicit ScratchFinder(llvm::MachineBasicBlock &block)
      : BlockLiveness<T>(block), registers_(block.getParent()->getRegInfo()) {}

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

  bool isFree(Reg reg) const { return !this->live().overlaps(reg); }

  const llvm::MachineRegisterInfo &registers_;
};

} // namespace tessel
