// A target's frame description, read from its records and checked.
#pragma once

#include "instructions.hpp"
#include "tessel/frame/description.hpp"

#include <vector>

namespace tessel::gen {

/// Every mistake is a fatal error at the line of the record that has it.
struct FrameModel {
  explicit FrameModel(const llvm::RecordKeeper &records);

  const llvm::Record &description;
  RegisterModel registers;
  InstructionModel instructions;

  std::vector<SavedRegister> saved;
  std::vector<SavedAlias> savedAliases;
  std::vector<Reg> scratch;
  std::vector<FrameForm> forms;
  /// The record of each form.
  std::vector<const llvm::Record *> formRecords;
  std::vector<FrameAccess> accesses;
  /// By opcode.
  std::vector<FrameUse> uses;

  /// Fields of the description. One that is optional and unset gives 0.
  Reg reg(llvm::StringRef field) const;
  Opcode opcode(llvm::StringRef field) const;
};

/// Checks that the forms can do all that `FrameLowering` will ask of them.
void checkFormsSuffice(const FrameModel &model);

} // namespace tessel::gen
