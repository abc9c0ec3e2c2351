// A target of the installed LLVM, with the empty function that its virtual queries want.
#pragma once

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Target/TargetMachine.h>

namespace tessel::gen {

class LiveTarget {
public:
  static llvm::Expected<std::unique_ptr<LiveTarget>>
  create(llvm::StringRef tripleName, llvm::StringRef cpu = "", llvm::StringRef features = "") {
    llvm::InitializeAllTargetInfos();
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    const llvm::Triple triple(llvm::Triple::normalize(tripleName));
    std::string error;
    const llvm::Target *target = llvm::TargetRegistry::lookupTarget(triple, error);
    if (!target)
      return llvm::createStringError(error);
    return std::make_unique<LiveTarget>(target->createTargetMachine(triple, cpu, features, {}, {}));
  }

  /// Takes ownership of `machine`.
  explicit LiveTarget(llvm::TargetMachine *machine)
      : machine_(machine), module_("", context_), moduleInfo_(machine) {
    module_.setDataLayout(machine->createDataLayout());
    auto *type = llvm::FunctionType::get(llvm::Type::getVoidTy(context_), /*isVarArg=*/false);
    function_ = &moduleInfo_.getOrCreateMachineFunction(
        *llvm::Function::Create(type, llvm::Function::ExternalLinkage, "f", module_));
  }

  const llvm::TargetMachine &machine() const { return *machine_; }
  llvm::MachineFunction &function() const { return *function_; }
  const llvm::TargetSubtargetInfo &subtarget() const { return function_->getSubtarget(); }
  const llvm::TargetRegisterInfo &registers() const { return *subtarget().getRegisterInfo(); }
  const llvm::MCInstrInfo &instructions() const { return *subtarget().getInstrInfo(); }
  unsigned mode() const { return subtarget().getHwMode(llvm::MCSubtargetInfo::HwMode_RegInfo); }

private:
  std::unique_ptr<llvm::TargetMachine> machine_;
  llvm::LLVMContext context_;
  llvm::Module module_;
  llvm::MachineModuleInfo moduleInfo_;
  llvm::MachineFunction *function_;
};

} // namespace tessel::gen
