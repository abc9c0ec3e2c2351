// A place where frame code goes, which knows what that code may overwrite.
#pragma once

#include "tessel/llvm/insert_instruction.hpp"
#include "tessel/llvm/targets/amdgpu/frame/frame.hpp"

#include <llvm/CodeGen/MachineInstrBuilder.h>

namespace tessel::amdgpu {

/// As operands: a register that is written, and one that is read though it may hold nothing.
struct Def {
  Reg reg;
};
struct MaybeUndefined {
  Reg reg;
  bool isUndefined = true;
};

/// Most references need no liveness, so a block's is computed on demand.
using LazyLiveness = std::optional<BlockLiveness<RegisterFile>>;

class Site {
public:
  /// Round `subject`. The sites that share `liveness` must be made from the block's end upwards.
  Site(Frame &frame, llvm::MachineInstr &subject, bool sccIsLive, LazyLiveness &liveness)
      : frame_(frame), block_(*subject.getParent()), position_(subject),
        location_(subject.getDebugLoc()), subject_(&subject), liveness_(&liveness),
        sccIsLiveBefore_(sccIsLive) {}

  /// In a prologue or an epilogue, where `live` holds and SCC is dead.
  Site(Frame &frame, llvm::MachineBasicBlock &block, llvm::MachineBasicBlock::iterator position,
       const RegSet &live, llvm::MachineInstr::MIFlag flag)
      : frame_(frame), block_(block), position_(position), flag_(flag), live_(&live) {
    if (flag == llvm::MachineInstr::FrameDestroy)
      location_ = block.findDebugLoc(position);
  }

  Frame &frame() const { return frame_; }

  llvm::MachineInstrBuilder emit(Opcode opcode, auto... operands) {
    return insert(opcode, {convert(operands)...});
  }

  /// Code goes before the subject at first.
  void goBefore() { go(false); }
  void goAfter() { go(true); }

  bool isLive(Reg reg) { return live().overlaps(reg); }

  bool sccIsLive() {
    if (!isAfter_)
      return sccIsLiveBefore_;
    live();
    return sccIsLiveAfter_;
  }

  bool isNamedBySubject(Reg reg) const {
    if (!subject_)
      return false;
    // A spill pseudo also names the stack pointer, which means nothing.
    const bool isSpill = Instrs::name(opcodeOf(*subject_)).starts_with("SI_SPILL_");
    const llvm::ArrayRef operands(subject_->operands_begin(), subject_->operands_end());
    return mentions<RegisterFile>(isSpill ? operands.take_front() : operands, reg);
  }

  /// A register that is dead on both sides of the subject, or none.
  Reg findFree(RegClass regClass) {
    const RegSet &busy = live();
    return lowest(regClass, [&](Reg reg) {
      return !frame_.isReserved(reg) && !busy.overlaps(reg) &&
             !frame_.model.calleeSaved.overlaps(reg) && !isNamedBySubject(reg) &&
             llvm::none_of(taken_, [&](Reg taken) { return Regs::overlap(taken, reg); });
    });
  }

  /// Keeps a free register from later requests. The function is in error if there is none.
  Reg take(RegClass regClass) {
    const Reg found = findFree(regClass);
    if (found == Reg::none)
      reportNoRegister();
    return taken_.emplace_back(found == Reg::none ? Regs::members(regClass)[0] : found);
  }

  void reportNoRegister() const { frame_.reportError("no register is left for the frame's code"); }

private:
  [[gnu::noinline]] llvm::MachineInstrBuilder
  insert(Opcode opcode, std::initializer_list<llvm::MachineOperand> operands) {
    llvm::MachineInstr &made =
        insertInstruction(block_, position_, frame_.describe(opcode), location_, operands);
    made.setFlag(flag_);
    return {frame_.function, &made};
  }

  using Operand = llvm::MachineOperand;
  static Operand convert(const Operand &operand) { return operand; }
  static Operand convert(std::int64_t value) { return Operand::CreateImm(value); }
  static Operand convert(Reg reg) { return Operand::CreateReg(index(reg), false); }
  static Operand convert(Def def) { return Operand::CreateReg(index(def.reg), true); }
  static Operand convert(MaybeUndefined use) {
    Operand operand = convert(use.reg);
    operand.setIsUndef(use.isUndefined);
    return operand;
  }

  void go(bool isAfter) {
    isAfter_ = isAfter;
    position_ = std::next(llvm::MachineBasicBlock::iterator(subject_), isAfter ? 1 : 0);
  }

  const RegSet &live() {
    if (live_)
      return *live_;
    if (!*liveness_)
      liveness_->emplace(block_);
    BlockLiveness<RegisterFile> &liveness = **liveness_;
    live_ = &liveness.live();
    liveness.moveBefore(std::next(llvm::MachineBasicBlock::iterator(subject_)));
    sccIsLiveAfter_ = live_->overlaps(reg::SCC);
    liveness.moveBefore(subject_);
    return *live_;
  }

  Frame &frame_;
  llvm::MachineBasicBlock &block_;
  llvm::MachineBasicBlock::iterator position_;
  llvm::DebugLoc location_;
  llvm::MachineInstr::MIFlag flag_ = llvm::MachineInstr::NoFlags;
  llvm::MachineInstr *subject_ = nullptr;
  LazyLiveness *liveness_ = nullptr;
  /// Before the subject.
  const RegSet *live_ = nullptr;
  bool sccIsLiveBefore_ = false;
  bool sccIsLiveAfter_ = false;
  bool isAfter_ = false;
  llvm::SmallVector<Reg, 4> taken_;
};

} // namespace tessel::amdgpu
