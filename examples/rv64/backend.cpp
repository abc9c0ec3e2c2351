// Registers the back end as `rv64im` when llc loads it, and puts Tessel's selector in its pipeline.
#include "abi_check.hpp"
#include "printer.hpp"
#include "target_machine.hpp"

#include <llvm/CodeGen/GlobalISel/IRTranslator.h>
#include <llvm/CodeGen/GlobalISel/InstructionSelect.h>
#include <llvm/CodeGen/GlobalISel/Legalizer.h>
#include <llvm/CodeGen/GlobalISel/RegBankSelect.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <tessel/llvm/adapters/selection_pass.hpp>
#include <tessel/llvm/tools.hpp>

#define GET_REGINFO_TARGET_DESC
#include "rv64-register-info.inc"
#define GET_INSTRINFO_CTOR_DTOR
#include "rv64-instr-info.inc"
#define GET_SUBTARGETINFO_CTOR
#include "rv64-subtarget.inc"

namespace tessel::rv64 {
namespace {

ToolFlags toolFlags;

struct PassConfig final : llvm::TargetPassConfig {
  using TargetPassConfig::TargetPassConfig;

  void addIRPasses() override {
    addPass(new AbiCheck);
    // RV64IM has no atomic instructions, so atomic operations become calls.
    addPass(llvm::createAtomicExpandLegacyPass());
    TargetPassConfig::addIRPasses();
  }

  bool addInstSelector() override {
    return add(createSelectionPass<Target>(getOptLevel(), nullptr, tools));
  }

  // These take its place under -global-isel.
  bool addIRTranslator() override { return add(new llvm::IRTranslator(getOptLevel())); }
  bool addLegalizeMachineIR() override { return add(new llvm::Legalizer); }
  bool addRegBankSelect() override { return add(new llvm::RegBankSelect); }
  bool addGlobalInstructionSelect() override {
    return add(new llvm::InstructionSelect(getOptLevel()));
  }

  void addPreSched2() override {
    if (llvm::Pass *printer = tools ? tools->makeFramePrinter() : nullptr)
      addPass(printer);
  }

  /// To LLVM, false is success.
  bool add(llvm::Pass *pass) {
    addPass(pass);
    return false;
  }

  std::shared_ptr<Inspector> tools = makeTools(toolFlags.options());
};

struct Registration {
  Registration() {
    // It claims no triple, as LLVM's own RISC-V back end has done that.
    llvm::TargetRegistry::RegisterTarget(target, "rv64im", "RV64IM, built on Tessel", "Rv64",
                                         [](llvm::Triple::ArchType) { return false; });
    const llvm::RegisterTargetMachine<TargetMachine> machine(target);
    registerPrinter(target);
  }

  llvm::Target target{};
} registration;

} // namespace

llvm::TargetPassConfig *TargetMachine::createPassConfig(llvm::legacy::PassManagerBase &passes) {
  return new PassConfig(*this, passes);
}

} // namespace tessel::rv64
