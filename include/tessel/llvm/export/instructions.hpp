// Creates machine instructions. This is the largest single cost of selection.
#pragma once

#include "tessel/llvm/export/operands.hpp"

namespace tessel {

class InstructionWriter {
public:
  explicit InstructionWriter(const OperandExporter &convert) : convert_(convert) {}

  /// An operand is written field by field and LLVM copies it whole, which stalls the processor if
  /// the two are close together. So a few are always made ahead of their use.
  void begin(llvm::MachineFunction &function, const Code &code) {
    function_ = &function;
    code_ = &code;
    firstReady_ = endOfReady_ = code.operands.size();
  }

  std::span<const llvm::MachineOperand> operandsOf(const Instruction &instruction) {
    const std::uint32_t end = instruction.firstOperand + instruction.operandCount;
    if (instruction.firstOperand < firstReady_ || end > endOfReady_) [[unlikely]]
      prepare(instruction.firstOperand - std::min(instruction.firstOperand, lookAhead), end);
    return ready_.slice(instruction.firstOperand - firstReady_, instruction.operandCount);
  }

  llvm::MachineInstr &add(llvm::MachineBasicBlock &block, const llvm::MCInstrDesc &descriptor,
                          const Instruction &instruction) {
    using llvm::MachineOperand;
    llvm::MachineInstr &made = *function_->CreateMachineInstr(descriptor, {}, true);
    for (const MachineOperand &operand : operandsOf(instruction))
      made.addOperand(*function_, operand);
    const bool isDead = !instruction.hasLiveImplicitDefs;
    for (const llvm::MCPhysReg reg : descriptor.implicit_defs())
      made.addOperand(*function_, MachineOperand::CreateReg(reg, true, true, false, isDead));
    for (const llvm::MCPhysReg reg : descriptor.implicit_uses())
      made.addOperand(*function_, MachineOperand::CreateReg(reg, false, true));
    block.push_back(&made);
    return made;
  }

private:
  static constexpr std::uint32_t lookAhead = 128;

  /// The code is stored last first, so the operands ahead are the earlier ones.
  [[gnu::noinline]] void prepare(std::uint32_t first, std::uint32_t end) {
    firstReady_ = first;
    endOfReady_ = end;
    ready_.clear();
    llvm::MachineOperand *operands = ready_.extend(end - first);
    for (std::uint32_t i = end; i-- != first;)
      convert_.make(code_->operands[i], operands[i - first]);
  }

  const OperandExporter &convert_;
  llvm::MachineFunction *function_ = nullptr;
  const Code *code_ = nullptr;
  Buffer<llvm::MachineOperand> ready_;
  std::uint32_t firstReady_ = 0;
  std::uint32_t endOfReady_ = 0;
};

} // namespace tessel
