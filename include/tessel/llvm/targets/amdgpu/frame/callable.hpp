// The prologue and the epilogues of a callable function.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/saves.hpp"
#include "tessel/llvm/targets/amdgpu/frame/transfers.hpp"

namespace tessel::amdgpu {

class CallableFrame {
public:
  static void emit(Frame &frame, const Saves &saves) {
    if (saves.vectors.empty() && saves.inactiveLanes.empty() && saves.allLanes.empty() &&
        saves.scalars.empty())
      return;
    llvm::MachineBasicBlock &entry = frame.function.front();
    for (const VectorSave &save : saves.vectors)
      entry.addLiveIn(index(save.reg));
    entry.sortUniqueLiveIns();
    RegSet arguments;
    arguments.addLiveIns(entry);
    CallableFrame(saves, {frame, entry, entry.begin(), arguments, llvm::MachineInstr::FrameSetup})
        .emitPrologue();

    for (llvm::MachineBasicBlock &block : frame.function) {
      if (!block.isReturnBlock())
        continue;
      BlockLiveness<RegisterFile> results(block);
      results.moveBefore(block.getFirstTerminator());
      CallableFrame(saves, {frame, block, block.getFirstTerminator(), results.live(),
                            llvm::MachineInstr::FrameDestroy})
          .emitEpilogue();
    }
  }

private:
  CallableFrame(const Saves &saves, Site site)
      : site_(std::move(site)), frame_(site_.frame()), saves_(saves), plan_(frame_.plan),
        stackPointer_(frame_.state.stackPointer), framePointer_(frame_.state.framePointer) {
    // The slots are reached from the new frame pointer, so the old one waits in another SGPR.
    for (const ScalarSave &save : saves.scalars)
      if (save.reg == framePointer_)
        oldFramePointer_ = isSgpr(save.home) ? save.home : site_.take(reg_class::SGPR_32);
  }

  void copy(Reg to, Reg from) { addToScalar(site_, to, from, 0); }
  std::int64_t scaled(std::int64_t bytes) const { return bytes * frame_.model.scale(); }

  void emitPrologue() {
    if (plan_.hasFramePointer) {
      copy(oldFramePointer_, framePointer_);
      addToScalar(site_, framePointer_, stackPointer_,
                  scaled(std::max<std::int64_t>(plan_.realignment - 1, 0)));
      if (plan_.realignment != 0)
        site_.emit(inst::S_AND_B32, Def{framePointer_}, framePointer_, scaled(-plan_.realignment));
    }
    transferWholeWave(Direction::save);
    for (const ScalarSave &save : saves_.scalars)
      saveScalar(save);
    if (plan_.hasBasePointer)
      copy(Frame::basePointer, stackPointer_);
    if (plan_.hasFramePointer)
      addToScalar(site_, stackPointer_, stackPointer_, scaled(plan_.size));
    transferAll(saves_.vectors, Direction::save);
  }

  void emitEpilogue() {
    transferAll(saves_.vectors, Direction::restore);
    if (plan_.hasBasePointer)
      copy(stackPointer_, Frame::basePointer);
    else if (plan_.realignment != 0)
      addToScalar(site_, stackPointer_, stackPointer_, scaled(-plan_.size));
    else if (plan_.hasFramePointer && (plan_.size != 0 || frame_.objects.hasVarSizedObjects()))
      copy(stackPointer_, framePointer_);
    for (const ScalarSave &save : saves_.scalars)
      restoreScalar(save);
    transferWholeWave(Direction::restore);
    if (plan_.hasFramePointer)
      copy(framePointer_, oldFramePointer_);
  }

  void transferAll(llvm::ArrayRef<VectorSave> saves, Direction direction) {
    for (const VectorSave &save : saves)
      transferVector(site_, {direction, save.reg, save.slot});
  }

  /// The active lanes of a caller-saved register may carry a result, and must not be restored.
  void transferWholeWave(Direction direction) {
    if (saves_.inactiveLanes.empty() && saves_.allLanes.empty())
      return;
    const bool isNarrow = frame_.model.waveSize == 32;
    const Opcode invert = isNarrow ? inst::S_XOR_SAVEEXEC_B32 : inst::S_XOR_SAVEEXEC_B64;
    const Opcode enableAll = isNarrow ? inst::S_OR_SAVEEXEC_B32 : inst::S_OR_SAVEEXEC_B64;
    const Reg oldExec = site_.take(frame_.maskClass());
    site_.emit(saves_.inactiveLanes.empty() ? enableAll : invert, Def{oldExec}, -1);
    transferAll(saves_.inactiveLanes, direction);
    if (!saves_.inactiveLanes.empty() && !saves_.allLanes.empty())
      setMask(site_, frame_.exec(), -1);
    transferAll(saves_.allLanes, direction);
    setMask(site_, frame_.exec(), oldExec);
  }

  Reg holderOf(const ScalarSave &save) const {
    return save.reg == framePointer_ ? oldFramePointer_ : save.reg;
  }

  /// A function returns with the lanes that it was called with, so any of them can carry the value.
  Reg carrier() {
    if (carrier_ == Reg::none)
      carrier_ = site_.take(reg_class::VGPR_32);
    return carrier_;
  }

  void saveScalar(const ScalarSave &save) {
    const Reg value = holderOf(save);
    if (isSgpr(save.home)) {
      copy(save.home, value);
    } else if (save.home != Reg::none) {
      site_.emit(inst::SI_SPILL_S32_TO_VGPR, Def{save.home}, value, save.position, save.home);
    } else {
      site_.emit(inst::V_MOV_B32_e32, Def{carrier()}, value);
      transferVector(site_, {Direction::save, carrier(), save.position});
    }
  }

  void restoreScalar(const ScalarSave &save) {
    const Reg value = holderOf(save);
    if (isSgpr(save.home)) {
      copy(value, save.home);
    } else if (save.home != Reg::none) {
      site_.emit(inst::SI_RESTORE_S32_FROM_VGPR, Def{value}, save.home, save.position);
    } else {
      transferVector(site_, {Direction::restore, carrier(), save.position});
      site_.emit(inst::V_READFIRSTLANE_B32, Def{value}, carrier());
    }
  }

  Site site_;
  Frame &frame_;
  const Saves &saves_;
  const UpwardPlan &plan_;
  Reg stackPointer_;
  Reg framePointer_;
  Reg oldFramePointer_ = Reg::none;
  Reg carrier_ = Reg::none;
};

} // namespace tessel::amdgpu
