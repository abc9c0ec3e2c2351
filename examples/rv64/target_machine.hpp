// The target machine, which LLVM makes once it has found the back end by name.
#pragma once

#include "subtarget.hpp"

#include <llvm/CodeGen/CodeGenTargetMachineImpl.h>
#include <llvm/CodeGen/TargetLoweringObjectFileImpl.h>
#include <llvm/MC/TargetRegistry.h>

namespace tessel::rv64 {

class TargetMachine : public llvm::CodeGenTargetMachineImpl {
public:
  /// The code is always position-independent, and reaches symbols within 2 GiB.
  TargetMachine(const llvm::Target &target, const llvm::Triple &triple, llvm::StringRef,
                llvm::StringRef, const llvm::TargetOptions &options,
                std::optional<llvm::Reloc::Model>, std::optional<llvm::CodeModel::Model>,
                llvm::CodeGenOptLevel level, bool)
      : CodeGenTargetMachineImpl(target, "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128", triple,
                                 "generic", "", options, llvm::Reloc::PIC_, llvm::CodeModel::Small,
                                 level) {
    initAsmInfo();
    setCFIFixup(true);
  }

  const llvm::TargetSubtargetInfo *getSubtargetImpl(const llvm::Function &) const override {
    return &subtarget_;
  }
  llvm::TargetLoweringObjectFile *getObjFileLowering() const override { return &sections_; }
  llvm::TargetPassConfig *createPassConfig(llvm::legacy::PassManagerBase &passes) override;

private:
  mutable llvm::TargetLoweringObjectFileELF sections_;
  MachineSubtarget subtarget_{*this};
};

} // namespace tessel::rv64
