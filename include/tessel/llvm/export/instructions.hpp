// Creates virtual registers and machine instructions, in well under half the time that LLVM's own
// calls take. The definitions are in src/instruction_writer.cpp, which needs a flag of its own.
#pragma once

#include "tessel/llvm/export/operands.hpp"

namespace tessel {

class InstructionWriter {
public:
  explicit InstructionWriter(const OperandExporter &convert) : convert_(convert) {}

  /// Creates the registers. The function must have none yet.
  void begin(llvm::MachineFunction &function, const Code &code);

  /// Appends the instruction, with the implicit operands of its descriptor.
  llvm::MachineInstr &add(llvm::MachineBasicBlock &block, const llvm::MCInstrDesc &descriptor,
                          const Instruction &instruction);

  llvm::MachineOperand operandOf(const Instruction &instruction, unsigned position) const {
    llvm::MachineOperand made = llvm::MachineOperand::CreateImm(0);
    convert_.make(code_->operandsOf(instruction)[position], made);
    return made;
  }

private:
  const OperandExporter &convert_;
  llvm::MachineFunction *function_ = nullptr;
  const Code *code_ = nullptr;
  /// In no block and with no operands. New instructions start as copies of it.
  const llvm::MachineInstr *blank_ = nullptr;
  /// By opcode: it has been seen to have no tied or early-clobber operand.
  std::vector<std::uint8_t> isUnconstrained_;
};

} // namespace tessel
