// Decides what a callable function saves, and where. The callee-saved SGPRs that its body writes,
// the return address among them, are in VGPR lanes already: LLVM has to put them there between
// allocating the two files. Those VGPRs, and all the rest, are saved here.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/frame.hpp"

#include <llvm/CodeGen/TargetFrameLowering.h>

namespace tessel::amdgpu {

struct VectorSave {
  Reg reg;
  int slot;
};

/// A dword of an SGPR that the frame itself uses.
struct ScalarSave {
  Reg reg;
  /// Another SGPR, a VGPR, or none for memory.
  Reg home = Reg::none;
  /// The lane of a VGPR, or the slot in memory.
  int position = 0;
};

struct Saves {
  /// Callee-saved registers, whose active lanes the body writes.
  llvm::SmallVector<VectorSave, 16> vectors;
  /// Whole-wave registers. Of one that is the caller's to save, only the inactive lanes are kept.
  llvm::SmallVector<VectorSave, 2> inactiveLanes;
  llvm::SmallVector<VectorSave, 2> allLanes;
  llvm::SmallVector<ScalarSave, 4> scalars;
};

class SavePlanner {
public:
  /// Plans all but the frame's pointers, which depend on whether there is anything else.
  explicit SavePlanner(Frame &frame) : frame_(frame) {
    for (const Reg tuple : frame.state.wholeWave)
      for (unsigned position = 0; position < bytesIn(tuple) / 4; ++position)
        addWholeWave(dwordOf(tuple, position));
    if (!mayDestroyCalleeSaved())
      addCalleeSaved();
    findFreeLane();
    for (const Reg reg : {frame.state.execCopy, frame.state.longBranch})
      if (reg != Reg::none && frame.model.calleeSaved.overlaps(reg))
        for (unsigned position = 0; position < bytesIn(reg) / 4; ++position)
          addScalar(dwordOf(reg, position));
  }

  /// In the cheapest place that is left.
  void addScalar(Reg reg) {
    const Reg spare =
        lowest(reg_class::SGPR_32, [&](Reg other) { return frame_.isSpareThroughout(other); });
    if (spare != Reg::none)
      saves.scalars.push_back({reg, frame_.claim(spare)});
    else if (hasFreeLane() || addLanes())
      saves.scalars.push_back({reg, lanes_, nextLane_++});
    else
      saves.scalars.push_back({reg, Reg::none, frame_.addSlot()});
  }

  /// Later passes learn from this which registers hold the caller's values.
  void publish() const {
    std::vector<llvm::CalleeSavedInfo> saved;
    for (const VectorSave &save : saves.vectors)
      saved.emplace_back(index(save.reg), save.slot);
    frame_.objects.setCalleeSavedInfo(std::move(saved));
  }

  Saves saves;

private:
  /// Where all callers are known, LLVM tells them exactly what the function destroys.
  bool mayDestroyCalleeSaved() const {
    return frame_.function.getTarget().Options.EnableIPRA &&
           llvm::TargetFrameLowering::isSafeForNoCSROpt(frame_.function.getFunction());
  }

  void addWholeWave(Reg reg) {
    (frame_.model.calleeSaved.overlaps(reg) ? saves.allLanes : saves.inactiveLanes)
        .push_back({reg, frame_.addSlot()});
  }

  void addCalleeSaved() {
    if (!frame_.objects.hasCalls() && !frame_.written.overlaps(frame_.model.calleeSaved))
      return;
    for (const Reg reg : frame_.model.calleeSavedVectors)
      if ((frame_.written.overlaps(reg) || frame_.isClobberedByCalls(reg)) &&
          !frame_.isReserved(reg))
        saves.vectors.push_back({reg, frame_.addSlot()});
  }

  /// The lanes after the last one in use are free, in a VGPR that nothing writes as a whole.
  int countUsedLanes(Reg reg) const {
    int count = 0;
    for (const llvm::MachineInstr &writer : frame_.registers.def_instructions(index(reg))) {
      if (opcodeOf(writer) != inst::SI_SPILL_S32_TO_VGPR)
        return 64;
      count = std::max(count, static_cast<int>(writer.getOperand(2).getImm()) + 1);
    }
    return count;
  }

  void findFreeLane() {
    for (const Reg reg : frame_.state.wholeWave) {
      if (!hasFreeLane() && isVgpr(reg) && !frame_.isClobberedByCalls(reg)) {
        lanes_ = reg;
        nextLane_ = countUsedLanes(reg);
      }
    }
  }

  bool hasFreeLane() const {
    return lanes_ != Reg::none && std::cmp_less(nextLane_, frame_.model.waveSize);
  }

  bool addLanes() {
    lanes_ = lowest(reg_class::VGPR_32, [&](Reg reg) {
      return frame_.isUnnamed(reg) && !frame_.isClobberedByCalls(reg);
    });
    nextLane_ = 0;
    if (lanes_ != Reg::none)
      addWholeWave(frame_.claim(lanes_));
    return lanes_ != Reg::none;
  }

  Frame &frame_;
  Reg lanes_ = Reg::none;
  int nextLane_ = 0;
};

} // namespace tessel::amdgpu
