// A description's instructions, numbered as llvm-tblgen numbers them, with flattened operands.
#pragma once

#include "registers/model.hpp"

#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace tessel::gen {

struct InstructionOperand {
  /// None unless the operand is a register of a known class. For a class that depends on the
  /// hardware mode, that of the default mode.
  RegClass regClass = RegClass::none;
  /// Also true for `unknown`, which the standard pseudos use for a register of any class.
  bool isRegister = false;
  /// On a use, the definition that must have the same register.
  int tiedTo = -1;
  /// The class or operand as the description wrote it.
  const llvm::Record *record = nullptr;
  bool isEarlyClobber = false;
  ModalClass modalClass = ModalClass::none;
};

struct Instruction {
  const llvm::Record *record = nullptr;
  Opcode opcode{};
  unsigned numDefs = 0;
  /// Definitions first. An operand with `MIOperandInfo` stands for its parts.
  std::vector<InstructionOperand> operands;
  std::vector<Reg> implicitDefs;
  std::vector<Reg> implicitUses;
  bool isVariadic = false;
  bool mayLoad = false;
  bool mayStore = false;
  bool isCall = false;
  bool isTerminator = false;
};

class InstructionModel {
public:
  InstructionModel(const llvm::RecordKeeper &records, const RegisterModel &registers);

  /// It is an error, at the record's line, if the record is not one of the target's instructions.
  const Instruction &get(const llvm::Record *record) const;

  /// In the order of their opcodes.
  llvm::ArrayRef<Instruction> all() const { return instructions_; }

private:
  std::vector<Instruction> instructions_;
  llvm::DenseMap<const llvm::Record *, Opcode> opcodes_;
};

} // namespace tessel::gen
