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

  int object() const { return instruction->getOperand(operand).getIndex(); }
};

struct Survey {
  /// In the order of the code.
  std::vector<StackReference> references;
  unsigned numInstructions = 0;

  bool has(StackReference::Kind kind) const { return (kinds_ >> index(kind) & 1) != 0; }

  void run(Frame &frame) {
    references.clear();
    numInstructions = 0;
    kinds_ = 0;
    for (llvm::MachineBasicBlock &block : frame.function) {
      for (llvm::MachineInstr &instruction : llvm::make_early_inc_range(block.instrs())) {
        const Opcode opcode = opcodeOf(instruction);
        if (opcode == inst::ADJCALLSTACKUP || opcode == inst::ADJCALLSTACKDOWN)
          instruction.eraseFromParent();
        else
          visit(instruction, frame);
      }
    }
  }

private:
  void visit(llvm::MachineInstr &instruction, Frame &frame) {
    const bool isDebug = instruction.isDebugInstr();
    const llvm::MachineOperand *object = nullptr;
    numInstructions += isDebug ? 0 : 1;
    for (const llvm::MachineOperand &operand : instruction.operands()) {
      if (operand.isReg() && !isDebug && operand.getReg() != index(reg::EXEC)) {
        frame.named.add(regOf(operand));
        if (operand.isDef())
          frame.written.add(regOf(operand));
      } else if (operand.isFI() && !object) {
        object = &operand;
      }
    }
    if (!object)
      return;
    const unsigned position = object->getOperandNo();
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
};

} // namespace tessel::amdgpu
