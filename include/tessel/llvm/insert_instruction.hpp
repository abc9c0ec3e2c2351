// `BuildMI` for code that is added in bulk after selection, in well under half its time. The
// definition is in src/instruction_writer.cpp.
#pragma once

#include <llvm/CodeGen/MachineBasicBlock.h>

#include <span>

namespace tessel {

/// `operands` are the descriptor's explicit ones. Its implicit ones are added.
llvm::MachineInstr &insertInstruction(llvm::MachineBasicBlock &block,
                                      llvm::MachineBasicBlock::iterator position,
                                      const llvm::MCInstrDesc &descriptor,
                                      const llvm::DebugLoc &location,
                                      std::span<const llvm::MachineOperand> operands);

} // namespace tessel
