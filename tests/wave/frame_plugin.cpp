// `llc -load` with this plugin lowers AMDGPU frames with Tessel, and does all else with LLVM. Tests
// can then start from MIR, or from whatever only LLVM selects.
#include "tessel/llvm/targets/amdgpu.hpp"

#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/Target/RegisterTargetPassConfigCallback.h>
#include <llvm/Target/TargetMachine.h>

namespace {

class FrameOnlyPass final : public llvm::MachineFunctionPass {
public:
  static inline char ID = 0; // NOLINT(readability-identifier-naming): LLVM's name

  FrameOnlyPass() : MachineFunctionPass(ID) {}

  llvm::StringRef getPassName() const override { return "Tessel frame lowering"; }

  bool runOnMachineFunction(llvm::MachineFunction &function) override {
    if (const std::optional<tessel::Refusal> refusal = framer_->check(function))
      llvm::reportFatalUsageError(function.getName() + ": " + refusal->reason);
    framer_->lower(function);
    return true;
  }

private:
  std::unique_ptr<tessel::FunctionFramer> framer_ = tessel::amdgpu::makeFramer();
};

const llvm::RegisterTargetPassConfigCallback replaceFramePass([](llvm::TargetMachine &machine,
                                                                 llvm::legacy::PassManagerBase &,
                                                                 llvm::TargetPassConfig *passes) {
  const bool optimizes = machine.getOptLevel() != llvm::CodeGenOptLevel::None;
  passes->disablePass(&llvm::PrologEpilogCodeInserterID);
  passes->insertPass(optimizes ? &llvm::ShrinkWrapID : &llvm::FixupStatepointCallerSavedID,
                     new FrameOnlyPass);
});

} // namespace
