// What AArch64's selector must ask of LLVM's own AArch64 target, and tell it.
#pragma once

#include "tessel/llvm/selector.hpp"
#include "tessel/targets/aarch64/target.hpp"

#include <llvm/CodeGen/GlobalISel/InstructionSelector.h>
#include <llvm/Support/CodeGenCoverage.h>

namespace tessel::aarch64 {

struct LlvmSelection : Target {
  static std::optional<std::string> check(const llvm::MachineFunction &function,
                                          const Subtarget &subtarget) {
    const llvm::TargetMachine &machine = function.getTarget();
    if (machine.getCodeModel() == llvm::CodeModel::Large && machine.isPositionIndependent())
      return "position-independent code in the large code model is not supported";
    if (subtarget.has("darwin") && machine.getCodeModel() != llvm::CodeModel::Small)
      return "only the small code model is supported on Darwin";
    if (machine.Options.TLSSize > 24)
      return "thread-local storage of more than 16 MiB is not supported";
    if (machine.Options.GuaranteedTailCallOpt)
      return "guaranteed tail calls are not supported";
    const auto *signsTable = llvm::mdconst::extract_or_null<llvm::ConstantInt>(
        function.getFunction().getParent()->getModuleFlag("ptrauth-elf-got"));
    if (signsTable && !signsTable->isZero())
      return "a signed GOT is not supported";

    for (const llvm::StringRef feature : subtarget.features) {
      llvm::StringRef number = feature;
      const bool reservesArgument =
          number.consume_front("reserve-x") && number.size() == 1 && number < "9";
      if (reservesArgument || feature.starts_with("call-saved-x") || feature == "tagged-globals" ||
          feature == "harden-sls-blr")
        return "the feature +" + feature.str() + " is not supported";
    }
    return std::nullopt;
  }

  /// LLVM's printer keeps each jump table's entry size in private state, which only its own
  /// selectors fill in. So one of them selects a throwaway branch through each table.
  static void prepare(llvm::MachineFunction &function, unsigned jumpTables) {
    const llvm::TargetSubtargetInfo &subtarget = function.getSubtarget();
    llvm::MachineRegisterInfo &registers = function.getRegInfo();
    llvm::InstructionSelector &stock = *subtarget.getInstructionSelector();
    llvm::CodeGenCoverage coverage;
    llvm::MachineBasicBlock *block = function.CreateMachineBasicBlock();
    function.push_back(block);
    stock.setupMF(function, nullptr, &coverage);

    for (unsigned table = 0; table < jumpTables; ++table) {
      const llvm::Register any = registers.createVirtualRegister(
          subtarget.getRegisterInfo()->getRegClass(index(reg_class::GPR64common)));
      registers.setType(any, llvm::LLT::scalar(64));
      stock.select(*BuildMI(block, {}, subtarget.getInstrInfo()->get(llvm::TargetOpcode::G_BRJT))
                        .addReg(any)
                        .addJumpTableIndex(table)
                        .addReg(any));
    }
    block->clear();
    block->eraseFromParent();
    function.RenumberBlocks();
    registers.clearVirtRegTypes();
    registers.clearVirtRegs();
  }
};

} // namespace tessel::aarch64
