// Reading LLVM's private state takes longer than all else for a small function. Mostly the calling
// convention and the reserved registers say the same.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/survey.hpp"

namespace tessel::amdgpu {

/// Whether a branch might span the 128 KiB beyond which it needs a pair of SGPRs.
inline bool mayBranchFar(const llvm::MachineFunction &function, unsigned numInstructions) {
  constexpr unsigned manyInstructions = 4096;
  return function.getNumBlockIDs() > 1 &&
         (numInstructions > manyInstructions || function.hasInlineAsm());
}

/// A kernel that has no use for scratch, nor any reserved register to move down.
inline bool isBareKernel(const llvm::MachineFunction &function) {
  const llvm::MachineFrameInfo &objects = function.getFrameInfo();
  const llvm::MachineRegisterInfo &registers = function.getRegInfo();
  if (function.getFunction().getCallingConv() != llvm::CallingConv::AMDGPU_KERNEL ||
      objects.hasStackObjects() || objects.hasCalls() || objects.isFrameAddressTaken())
    return false;
  const auto isReservedAndUsed = [&](Reg reg) {
    return registers.isReserved(index(reg)) && !registers.reg_nodbg_empty(index(reg));
  };
  if (isReservedAndUsed(reg::FLAT_SCR) || isReservedAndUsed(reg::SGPR32) ||
      llvm::any_of(Regs::members(reg_class::SGPR_128), isReservedAndUsed))
    return false;
  return function.getNumBlockIDs() == 1 || !mayBranchFar(function, function.getInstructionCount());
}

/// Most kernels for HSA want only the descriptor, which is their first input, and the wave's
/// offset, which is their last scalar one. LLVM's own selector would have dropped it from the
/// live-ins.
inline bool inferInputs(Frame &frame) {
  constexpr Reg descriptor = reg::SGPR0_SGPR1_SGPR2_SGPR3;
  const llvm::MachineFunction &function = frame.function;
  if (!function.getProperties().hasSelected() ||
      function.getTarget().getTargetTriple().getOS() != llvm::Triple::AMDHSA ||
      frame.model.isFlat || !frame.isReserved(descriptor) || frame.objects.hasCalls() ||
      frame.named.overlaps(reg::FLAT_SCR))
    return false;
  Reg last = Reg::none;
  for (const auto &[input, copy] : frame.registers.liveins())
    if (const auto reg = idAt<Reg>(input.id()); isSgpr(reg))
      last = std::max(last, reg);
  frame.state.inputs[index(Input::privateSegmentBuffer)].reg = descriptor;
  frame.state.inputs[index(Input::privateSegmentWaveByteOffset)].reg = last;
  return true;
}

/// Fills in the state, or returns false.
inline bool inferState(Frame &frame, const Survey &survey) {
  const llvm::MachineFunction &function = frame.function;
  const llvm::CallingConv::ID convention = function.getFunction().getCallingConv();
  FunctionState &state = frame.state;
  state.isEntry = isEntryConvention(convention);
  const bool hasAgprCopy = frame.model.hasAgprs && !frame.model.storesAgprs;
  if (convention == llvm::CallingConv::AMDGPU_CS || hasAgprCopy || function.hasInlineAsm() ||
      mayBranchFar(function, survey.numInstructions))
    return false;
  if (state.isEntry && !frame.model.isArchitected && !inferInputs(frame))
    return false;

  state.stackPointer = reg::SGPR32;
  const bool hasFramePointer = frame.wantsFramePointer() || frame.objects.hasVarSizedObjects();
  if (!state.isEntry || (hasFramePointer && frame.isReserved(reg::SGPR33)))
    state.framePointer = reg::SGPR33;
  if (!frame.model.isFlat)
    state.scratchDescriptor = reg::SGPR0_SGPR1_SGPR2_SGPR3;
  for (const Reg reg : survey.registers) {
    if (reg == Reg::none || !frame.isReserved(reg) || reg == state.stackPointer ||
        reg == state.framePointer || reg == state.scratchDescriptor)
      continue;
    // Any other reserved register of the two files is a copy of EXEC, or part of a wider value.
    const Reg first = dwordOf(reg, 0);
    if (isVgpr(reg))
      state.wholeWave.push_back(reg);
    else if (isSgpr(first) || isVgpr(first) || bytesIn(reg) == 2)
      return false;
  }
  return true;
}

} // namespace tessel::amdgpu
