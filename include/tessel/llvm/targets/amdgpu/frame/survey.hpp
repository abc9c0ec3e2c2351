// The one walk over a function: it notes the registers in use and the references to the stack, and
// removes the call-frame pseudos. Outgoing arguments lie above the stack pointer, so those do
// nothing.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/frame.hpp"

namespace tessel::amdgpu {

/// An instruction that names a stack object.
struct StackReference {
  enum class Kind : std::uint8_t {
    /// The object is the address of a `buffer_` or `scratch_` instruction.
    buffer,
    scratch,
    vectorSpill,
    wholeWaveSpill,
    scalarSpill,
    /// The address is the instruction's result, or any of its sources.
    move,
    source,
    debug
  };

  llvm::MachineInstr *instruction;
  /// The first operand that names an object.
  unsigned operand;
  Kind kind;
  /// Before the instruction.
  bool sccIsLive = false;

  int object() const { return instruction->getOperand(operand).getIndex(); }
};

class Survey {
public:
  /// In the order of the code.
  std::vector<StackReference> references;
  /// Each register or tuple that the body names, once.
  std::span<const Reg> registers;
  unsigned numInstructions = 0;

  bool has(StackReference::Kind kind) const { return (kinds_ >> index(kind) & 1) != 0; }

  void run(Frame &frame) {
    references.clear();
    nextFound_ = found_.data();
    numInstructions = 0;
    kinds_ = 0;
    for (llvm::MachineBasicBlock &block : frame.function)
      visit(block);
    registers = {found_.data(), nextFound_};
    for (const Reg reg : registers) {
      frame.named.add(reg);
      if ((std::exchange(uses_[index(reg)], 0) & isWritten) != 0)
        frame.written.add(reg);
    }
  }

private:
  static constexpr std::uint8_t isRead = 1, isWritten = 2;

  void visit(llvm::MachineBasicBlock &block) {
    sinceSccDefinition_ = references.size();
    for (llvm::MachineInstr &instruction : llvm::make_early_inc_range(block.instrs())) {
      const Opcode opcode = opcodeOf(instruction);
      if (opcode == inst::ADJCALLSTACKUP || opcode == inst::ADJCALLSTACKDOWN)
        instruction.eraseFromParent();
      else if (instruction.isDebugInstr())
        addReference(instruction);
      else
        visit(instruction);
    }
    const auto needsScc = [](const llvm::MachineBasicBlock *successor) {
      return successor->isLiveIn(index(reg::SCC));
    };
    if (sinceSccDefinition_ != references.size() && llvm::any_of(block.successors(), needsScc))
      noteSccUse();
  }

  void visit(llvm::MachineInstr &instruction) {
    ++numInstructions;
    bool namesObject = false;
    std::uint8_t sccUse = 0;
    std::uint8_t *const uses = uses_.data();
    Reg *next = nextFound_;
    // No branch here depends on an operand, as none could be predicted.
    for (const llvm::MachineOperand &operand : instruction.operands()) {
      const bool isReg = operand.isReg();
      const Reg reg = isReg ? regOf(operand) : Reg::none;
      const std::uint8_t use = isReg && operand.isDef() ? isWritten : isRead;
      namesObject |= operand.isFI();
      *next = reg;
      next += uses[index(reg)] == 0;
      uses[index(reg)] |= use;
      sccUse |= reg == reg::SCC && !operand.isUndef() ? use : 0;
    }
    nextFound_ = next;
    if (namesObject)
      addReference(instruction);
    if ((sccUse & isRead) != 0)
      noteSccUse();
    else if (sccUse != 0)
      sinceSccDefinition_ = references.size();
  }

  void noteSccUse() {
    for (; sinceSccDefinition_ < references.size(); ++sinceSccDefinition_)
      references[sinceSccDefinition_].sccIsLive = true;
  }

  void addReference(llvm::MachineInstr &instruction) {
    const auto *object = llvm::find_if(
        instruction.operands(), [](const llvm::MachineOperand &operand) { return operand.isFI(); });
    if (object == instruction.operands_end())
      return;
    const auto position = static_cast<unsigned>(object - instruction.operands_begin());
    references.push_back({&instruction, position, classify(instruction, position)});
    kinds_ |= 1U << index(references.back().kind);
  }

  /// LLVM's descriptors do not name operands, but its opcodes' names tell their forms.
  static StackReference::Kind classify(const llvm::MachineInstr &instruction, unsigned position) {
    using enum StackReference::Kind;
    const Opcode opcode = opcodeOf(instruction);
    const std::string_view name = Instrs::name(opcode);
    if (name.starts_with("BUFFER_") && name.ends_with("_OFFEN") && position == 1) {
      const llvm::MachineOperand &scalarOffset = instruction.getOperand(position + 2);
      return scalarOffset.isImm() && scalarOffset.getImm() == 0 ? buffer : source;
    }
    if (name.starts_with("SCRATCH_"))
      return Regs::contains(Instrs::operandClass(opcode, position), reg::SGPR0) ? scratch : source;
    if (name.starts_with("SI_SPILL_"))
      return name.starts_with("SI_SPILL_S")   ? scalarSpill
             : name.starts_with("SI_SPILL_W") ? wholeWaveSpill
                                              : vectorSpill;
    if (opcode == inst::S_MOV_B32 || opcode == inst::V_MOV_B32_e32 || opcode == inst::V_MOV_B32_e64)
      return move;
    return instruction.isDebugInstr() ? debug : source;
  }

  unsigned kinds_ = 0;
  /// The first reference of which it is not yet known whether SCC is live there.
  std::size_t sinceSccDefinition_ = 0;
  /// By register. All zero between runs.
  std::vector<std::uint8_t> uses_ = std::vector<std::uint8_t>(Regs::numRegs);
  std::vector<Reg> found_ = std::vector<Reg>(Regs::numRegs + 1);
  Reg *nextFound_ = nullptr;
};

} // namespace tessel::amdgpu
