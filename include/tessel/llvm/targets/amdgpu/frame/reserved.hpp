// Before allocation LLVM sets registers aside at the top of each file. A kernel pays for every
// register below its highest, so these are moved down to the lowest that allocation left free.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/survey.hpp"

namespace tessel::amdgpu {

/// Moves `reg` to the lowest register of its class that suits, if that is lower.
void moveDown(Frame &frame, Reg &reg, RegClass regClass, std::predicate<Reg> auto suits) {
  if (reg == Reg::none || !Regs::contains(regClass, reg))
    return;
  const Reg lower = lowest(regClass, [&](Reg other) { return other == reg || suits(other); });
  if (lower == reg)
    return;
  frame.registers.replaceRegWith(index(reg), index(frame.claim(lower)));
  for (llvm::MachineBasicBlock &block : frame.function)
    block.removeLiveIn(index(reg));
  reg = lower;
}

/// Whole-wave registers keep values across calls. A callable function saves them in any case.
inline void moveVectorsDown(Frame &frame) {
  FunctionState &state = frame.state;
  llvm::sort(state.wholeWave, std::greater{});
  for (Reg &reg : state.wholeWave)
    moveDown(frame, reg, reg_class::VGPR_32,
             [&](Reg other) { return frame.isUnnamed(other) && !frame.isClobberedByCalls(other); });
  moveDown(frame, state.agprCopy, reg_class::VGPR_32, [&](Reg reg) { return frame.isSpare(reg); });
}

inline void moveScalarsDown(Frame &frame, const Survey &survey) {
  FunctionState &state = frame.state;
  const auto isSpare = [&](Reg reg) { return frame.isSpare(reg); };
  const bool copiesExec = survey.has(StackReference::Kind::wholeWaveSpill) ||
                          survey.has(StackReference::Kind::scalarSpill) ||
                          (state.execCopy != Reg::none && frame.named.overlaps(state.execCopy));
  if (!copiesExec) {
    state.execCopy = Reg::none;
  } else if (state.execCopy == Reg::none) {
    // LLVM has given the register up, but only after it allocated the SGPRs.
    state.execCopy = lowest(frame.maskClass(), isSpare);
    if (state.execCopy == Reg::none)
      state.execCopy = lowest(frame.maskClass(), [&](Reg reg) { return frame.isUnnamed(reg); });
    if (state.execCopy != Reg::none)
      frame.claim(state.execCopy);
  } else {
    moveDown(frame, state.execCopy, frame.maskClass(), isSpare);
  }
  moveDown(frame, state.longBranch, reg_class::SGPR_64, isSpare);
}

} // namespace tessel::amdgpu
