// Puts the prologue and the epilogues round the part of a function that uses its frame: all of it,
// or the part that LLVM's ShrinkWrap has found.
#pragma once

#include "tessel/frame/lowering.hpp"
#include "tessel/llvm/frame_scratch.hpp"
#include "tessel/llvm/frame_sink.hpp"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/CodeGen/MachineFrameInfo.h>

namespace tessel {

template <FrameTarget T>
class FrameRegion {
  using Lowering = FrameLowering<T>;
  using Block = llvm::MachineBasicBlock;

public:
  /// Made while the function still has its frame indices. `mayShrink` is false if the frame code
  /// must run on every path.
  FrameRegion(llvm::MachineFunction &function, const FramePlan &plan, bool mayShrink)
      : function_(function), plan_(plan), needsScratch_(Lowering::needsScratch(plan)),
        save_(&function.front()) {
    llvm::MachineFrameInfo &frame = function.getFrameInfo();
    if (!frame.getSavePoints().empty()) {
      if (mayShrink)
        shrink(frame.getSavePoints(), frame.getRestorePoints());
      frame.clearSavePoints();
      frame.clearRestorePoints();
    }
    // The parameters' locations hold from the first instruction, unless they are in the frame.
    for (llvm::MachineInstr &value : *save_) {
      if (!value.isDebugValue() ||
          llvm::any_of(value.debug_operands(), std::mem_fn(&llvm::MachineOperand::isFI)))
        break;
      beforePrologue_ = &value;
    }
  }

  void emit() {
    if (plan_.depth() == T::Frame::pushedByCall && !plan_.signsReturn)
      return;
    reserveUnwindRules();
    if (restore_) {
      emitEpilogue(*restore_);
    } else {
      for (Block &block : function_)
        if (block.succ_empty() && block.isReturnBlock())
          emitEpilogue(block);
    }
    markCallersValuesLive();

    // Last, because it may split its block.
    const Block::iterator start =
        beforePrologue_ ? std::next(Block::iterator(beforePrologue_)) : save_->begin();
    const Reg scratch = scratchBefore(*save_, start);
    if (needsScratch_ && scratch == Reg::none) {
      save_->front().emitGenericError("no register is left for the prologue");
      return;
    }
    MachineFrameSink<T> sink(*save_, start, llvm::MachineInstr::FrameSetup, {});
    Lowering::emitPrologue(plan_, sink, scratch);
  }

private:
  /// The points are a suggestion: the whole function is always a valid region.
  void shrink(const llvm::SaveRestorePoints &saves, const llvm::SaveRestorePoints &restores) {
    if (saves.size() != 1 || restores.size() != 1)
      return;
    Block &save = *saves.begin()->first;
    if (needsScratch_ && scratchBefore(save, save.begin()) == Reg::none)
      return;
    if (T::Frame::flags != Reg::none && save.isLiveIn(index(T::Frame::flags)))
      return;
    save_ = &save;
    restore_ = restores.begin()->first;
  }

  Reg scratchBefore(Block &block, Block::iterator position) const {
    if (!needsScratch_)
      return Reg::none;
    ScratchFinder<T> finder(block);
    finder.moveBefore(position);
    return finder.find();
  }

  /// The entries are large, and growing their vector one by one is a good part of the pass's time.
  void reserveUnwindRules() {
    if (plan_.unwind == UnwindTables::none)
      return;
    auto &rules =
        const_cast<std::vector<llvm::MCCFIInstruction> &>(function_.getFrameInstructions());
    rules.reserve(4 * plan_.saves.size() + 4);
  }

  void emitEpilogue(Block &block) {
    if (block.succ_empty() && !block.isReturnBlock())
      return;
    const Block::iterator end = block.getFirstTerminator();
    MachineFrameSink<T> sink(block, end, llvm::MachineInstr::FrameDestroy,
                             end == block.end() ? block.findPrevDebugLoc(end) : end->getDebugLoc());
    Lowering::emitEpilogue(plan_, sink, scratchBefore(block, end), block.succ_empty());
  }

  /// Outside the region, the saved registers hold the caller's values.
  void markCallersValuesLive() {
    addSavedLiveIns(*save_);
    if (!restore_)
      return;
    llvm::SmallPtrSet<Block *, 16> seen{save_};
    llvm::SmallVector<Block *, 16> pending(restore_->successors());
    pending.push_back(&function_.front());
    while (!pending.empty()) {
      Block *block = pending.pop_back_val();
      if (!seen.insert(block).second)
        continue;
      addSavedLiveIns(*block);
      pending.append(block->succ_begin(), block->succ_end());
    }
  }

  void addSavedLiveIns(Block &block) const {
    const llvm::MachineRegisterInfo &registers = function_.getRegInfo();
    for (const llvm::CalleeSavedInfo &saved : function_.getFrameInfo().getCalleeSavedInfo())
      if (!registers.isReserved(saved.getReg()) && !block.isLiveIn(saved.getReg()))
        block.addLiveIn(saved.getReg());
  }

  llvm::MachineFunction &function_;
  const FramePlan &plan_;
  bool needsScratch_;
  Block *save_;
  /// Null if every return has an epilogue.
  Block *restore_ = nullptr;
  llvm::MachineInstr *beforePrologue_ = nullptr;
};

} // namespace tessel
