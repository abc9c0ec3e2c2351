// A complete TargetFrameLowering from a target's frame tables, for a back end that keeps LLVM's
// prologue/epilogue pass. It works with any selector, and never calls `eliminateFrameIndex`.
//
// That pass saves registers, lays out objects and writes the prologue in separate steps. Tessel
// plans them together, so it gives the pass nothing to do in any, and does it all in the last hook.
#pragma once

#include "tessel/llvm/framer.hpp"

#include <llvm/CodeGen/TargetFrameLowering.h>

namespace tessel {

template <FrameTarget T>
class FrameLoweringAdapter : public llvm::TargetFrameLowering {
  using Tables = typename T::Frame;
  using Block = llvm::MachineBasicBlock;

public:
  FrameLoweringAdapter()
      : TargetFrameLowering(StackGrowsDown, llvm::Align(Tables::stackAlignment),
                            -Tables::pushedByCall) {}

  /// The back end must reserve the base pointer in such a function, as it must reserve the frame
  /// pointer where `hasFP` holds.
  static bool needsBasePointer(const llvm::MachineFunction &function) {
    return function.getFrameInfo().hasVarSizedObjects() && realigns(function);
  }

  void processFunctionBeforeFrameIndicesReplaced(llvm::MachineFunction &function,
                                                 llvm::RegScavenger *) const override {
    Framer<T> framer;
    std::optional<Refusal> refusal = framer.check(function);
    if (!refusal)
      refusal = checkSetUp(function);
    if (refusal)
      function.getFunction().getContext().diagnose(llvm::DiagnosticInfoUnsupported(
          function.getFunction(), "Tessel cannot lower the frame: " + refusal->reason));
    // Also after an error, since the passes that follow expect no frame indices.
    framer.lowerQuietly(function);
  }

  /// For debug information, once the frame has been lowered.
  llvm::StackOffset getFrameIndexReference(const llvm::MachineFunction &function, int object,
                                           llvm::Register &base) const override {
    const llvm::MachineFrameInfo &frame = function.getFrameInfo();
    const std::int64_t offset = frame.getObjectOffset(object);
    if (hasFP(function)) {
      // The frame pointer points at the first save. Realignment leaves a gap below that.
      const int firstSave = frame.getCalleeSavedInfo().front().getFrameIdx();
      const std::int64_t fromPointer = offset - frame.getObjectOffset(firstSave);
      base = index(Tables::framePointer);
      if (fromPointer >= 0 || !realigns(function))
        return llvm::StackOffset::getFixed(fromPointer);
    }
    base = index(needsBasePointer(function) ? Tables::basePointer : Tables::stackPointer);
    return llvm::StackOffset::getFixed(offset + frame.getStackSize() + Tables::pushedByCall);
  }

  /// For a block that has no frame, and is laid out after one that has.
  void resetCFIToInitialState(Block &block) const override {
    MachineFrameSink<T> sink(block, block.begin(), llvm::MachineInstr::NoFlags, {});
    sink.unwind({UnwindRule::Kind::cfa, Tables::stackPointer, Tables::pushedByCall});
    for (const auto &saved : block.getParent()->getFrameInfo().getCalleeSavedInfo())
      sink.unwind({UnwindRule::Kind::restored, idAt<Reg>(saved.getReg().id())});
  }

  bool hasReservedCallFrame(const llvm::MachineFunction &function) const override {
    return !function.getFrameInfo().hasVarSizedObjects();
  }

  // The steps that are left to the last hook.
  bool canSimplifyCallFramePseudos(const llvm::MachineFunction &) const final { return false; }
  bool needsFrameIndexResolution(const llvm::MachineFunction &) const final { return false; }
  void emitPrologue(llvm::MachineFunction &, Block &) const final {}
  void emitEpilogue(llvm::MachineFunction &, Block &) const final {}
  void determineCalleeSaves(llvm::MachineFunction &function, llvm::BitVector &saved,
                            llvm::RegScavenger *) const final {
    saved.resize(function.getSubtarget().getRegisterInfo()->getNumRegs());
  }

protected:
  bool hasFPImpl(const llvm::MachineFunction &function) const final {
    const llvm::MachineFrameInfo &frame = function.getFrameInfo();
    return function.getTarget().Options.DisableFramePointerElim(function) ||
           frame.hasVarSizedObjects() || frame.isFrameAddressTaken() || realigns(function) ||
           (frame.shouldRealignStack() && frame.isStackRealignable());
  }

private:
  static bool realigns(const llvm::MachineFunction &function) {
    return function.getFrameInfo().getMaxAlign() > Tables::stackAlignment;
  }

  /// What the rest of the back end owes to this class. Each lapse would give wrong code.
  std::optional<Refusal> checkSetUp(const llvm::MachineFunction &function) const {
    const llvm::MachineRegisterInfo &registers = function.getRegInfo();
    if (hasFP(function) && !registers.isReserved(index(Tables::framePointer)))
      return Refusal{"the back end has not reserved the frame pointer"};
    if (needsBasePointer(function) && !registers.isReserved(index(Tables::basePointer)))
      return Refusal{"the back end has not reserved the base pointer"};
    if (function.getSubtarget().getInstrInfo()->getCallFrameSetupOpcode() !=
        index(Tables::callFrameSetup))
      return Refusal{"the back end's TargetInstrInfo does not name the CallFrameSetup instruction"};

    const FramePolicy policy = FramePolicyReader<T>::read(function);
    if (policy.unwind == UnwindTables::asynchronous && !function.getTarget().Options.EnableCFIFixup)
      return Refusal{"asynchronous unwind tables need the back end to call setCFIFixup(true)"};
    if (policy.probeInterval != 0 && function.getFrameInfo().hasVarSizedObjects())
      return Refusal{"dynamic allocations cannot be probed"};
    return std::nullopt;
  }
};

} // namespace tessel
