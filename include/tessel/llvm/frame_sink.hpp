// A FrameSink that inserts machine instructions and CFI into a MachineFunction.
#pragma once

#include "tessel/frame/description.hpp"
#include "tessel/frame/sink.hpp"
#include "tessel/registers/register_info.hpp"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/MC/MCDwarf.h>

#include <initializer_list>

namespace tessel {

template <FrameTarget T>
class MachineFrameSink {
public:
  /// Inserts before `position`. LLVM's CFI fix-up and line tables find prologues and epilogues by
  /// their `flag`.
  MachineFrameSink(llvm::MachineBasicBlock &block, llvm::MachineBasicBlock::iterator position,
                   llvm::MachineInstr::MIFlag flag, llvm::DebugLoc location)
      : function_(*block.getParent()), instructions_(*function_.getSubtarget().getInstrInfo()),
        block_(&block), position_(position), flag_(flag), location_(std::move(location)) {}

  /// These two add to the work of `instruction`.
  static MachineFrameSink before(llvm::MachineInstr &instruction) {
    return {*instruction.getParent(), instruction, llvm::MachineInstr::NoFlags,
            instruction.getDebugLoc()};
  }

  static MachineFrameSink after(llvm::MachineInstr &instruction) {
    MachineFrameSink sink = before(instruction);
    ++sink.position_;
    return sink;
  }

  void instruction(Opcode opcode, auto... operands) {
    insert(index(opcode), location_, {convert(operands)...});
  }

  void unwind(const UnwindRule &rule) {
    const unsigned entry = function_.addFrameInst(convert(rule));
    insert(llvm::TargetOpcode::CFI_INSTRUCTION, {}, {llvm::MachineOperand::CreateCFIIndex(entry)});
  }

  /// Splits the block in three. Only prologue code may come before the loop.
  void beginLoop(Reg limit) {
    llvm::MachineBasicBlock &before = *block_;
    llvm::MachineBasicBlock &after = addBlockAfter(before);
    after.splice(after.end(), &before, position_, before.end());
    after.transferSuccessors(&before);

    llvm::MachineBasicBlock &loop = addBlockAfter(before);
    loop.addLiveIn(index(limit));
    before.addSuccessor(&loop, llvm::BranchProbability::getOne());
    loop.addSuccessor(&loop, llvm::BranchProbability(7, 8));
    loop.addSuccessor(&after, llvm::BranchProbability(1, 8));
    after.addLiveIn(index(limit));
    block_ = &loop;
    position_ = loop.end();
  }

  void endLoop() {
    block_ = block_->getNextNode();
    position_ = block_->begin();
  }

private:
  /// The second of a register's DWARF numbers, if it has two, is the one for exception tables.
  static constexpr unsigned unwindFlavour = RegisterInfo<T>::numDwarfFlavours > 1 ? 1 : 0;

  static llvm::MachineOperand convert(FrameRegister operand) {
    return llvm::MachineOperand::CreateReg(index(operand.reg), operand.isDef);
  }
  static llvm::MachineOperand convert(std::int64_t immediate) {
    return llvm::MachineOperand::CreateImm(immediate);
  }
  llvm::MachineOperand convert(LoopStart) const { return llvm::MachineOperand::CreateMBB(block_); }

  llvm::MCCFIInstruction convert(const UnwindRule &rule) const {
    using Cfi = llvm::MCCFIInstruction;
    if (rule.kind == UnwindRule::Kind::cfaOffset)
      return Cfi::cfiDefCfaOffset(nullptr, rule.offset);
    const auto reg = static_cast<unsigned>(RegisterInfo<T>::dwarfNumber(rule.reg, unwindFlavour));
    if (rule.kind == UnwindRule::Kind::cfa)
      return Cfi::cfiDefCfa(nullptr, reg, rule.offset);
    if (rule.kind == UnwindRule::Kind::saved)
      return Cfi::createOffset(nullptr, reg, rule.offset);
    return Cfi::createRestore(nullptr, reg);
  }

  [[gnu::noinline]] void insert(unsigned opcode, const llvm::DebugLoc &location,
                                std::initializer_list<llvm::MachineOperand> operands) {
    llvm::MachineInstr *made = function_.CreateMachineInstr(instructions_.get(opcode), location);
    made->setFlag(flag_);
    for (const llvm::MachineOperand &operand : operands)
      made->addOperand(function_, operand);
    block_->insert(position_, made);
  }

  llvm::MachineBasicBlock &addBlockAfter(llvm::MachineBasicBlock &block) {
    llvm::MachineBasicBlock &added = *function_.CreateMachineBasicBlock(block.getBasicBlock());
    function_.insert(std::next(block.getIterator()), &added);
    for (const auto &liveIn : block.liveins())
      added.addLiveIn(liveIn);
    return added;
  }

  llvm::MachineFunction &function_;
  const llvm::TargetInstrInfo &instructions_;
  llvm::MachineBasicBlock *block_;
  llvm::MachineBasicBlock::iterator position_;
  llvm::MachineInstr::MIFlag flag_;
  llvm::DebugLoc location_;
};

} // namespace tessel
