// Copies and spills come from Tessel. What is left is to tell LLVM's passes about branches.
#pragma once

#include "target.hpp"

#include <tessel/llvm/adapters/instr_info.hpp>

#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_HEADER
#include "rv64-instr-info.inc"

namespace tessel::rv64 {

/// A branch's condition is the first three operands of its BCC.
class InstrInfo final : public InstrInfoAdapter<Target, llvm::Rv64GenInstrInfo> {
  using Block = llvm::MachineBasicBlock;
  using Condition = llvm::SmallVectorImpl<llvm::MachineOperand>;

public:
  InstrInfo(const llvm::TargetSubtargetInfo &subtarget, const llvm::TargetRegisterInfo &registers)
      : InstrInfoAdapter(subtarget, registers, llvm::Rv64::CALL_START, llvm::Rv64::CALL_END) {}

  bool analyzeBranch(Block &block, Block *&taken, Block *&otherwise, Condition &condition,
                     bool) const override {
    Block::iterator next = block.getFirstTerminator();
    const auto nextIs = [&](unsigned opcode) {
      next = llvm::skipDebugInstructionsForward(next, block.end());
      return next != block.end() && next->getOpcode() == opcode;
    };
    taken = otherwise = nullptr;
    condition.clear();
    if (nextIs(llvm::Rv64::BCC)) {
      condition.append(next->operands_begin(), next->operands_begin() + 3);
      taken = next++->getOperand(3).getMBB();
    }
    if (nextIs(llvm::Rv64::J))
      (taken ? otherwise : taken) = next++->getOperand(0).getMBB();
    return llvm::skipDebugInstructionsForward(next, block.end()) != block.end();
  }

  unsigned removeBranch(Block &block, int *) const override {
    unsigned count = 0;
    for (; block.getFirstTerminator() != block.end(); ++count)
      block.getFirstTerminator()->eraseFromParent();
    return count;
  }

  unsigned insertBranch(Block &block, Block *taken, Block *otherwise,
                        llvm::ArrayRef<llvm::MachineOperand> condition,
                        const llvm::DebugLoc &location, int *) const override {
    const unsigned opcode = condition.empty() ? llvm::Rv64::J : llvm::Rv64::BCC;
    BuildMI(&block, location, get(opcode)).add(condition).addMBB(taken)->clearKillInfo();
    if (otherwise)
      BuildMI(&block, location, get(llvm::Rv64::J)).addMBB(otherwise);
    return otherwise ? 2 : 1;
  }

  bool reverseBranchCondition(Condition &condition) const override {
    condition[0].setImm(index(inverse(idAt<Cond>(condition[0].getImm()), false)));
    return false;
  }
};

} // namespace tessel::rv64
