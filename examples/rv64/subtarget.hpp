// The objects that LLVM's passes ask about the machine.
#pragma once

#include "global_isel.hpp"
#include "instr_info.hpp"

#include <llvm/CodeGen/MachineJumpTableInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <tessel/llvm/adapters/frame_lowering.hpp>
#include <tessel/llvm/adapters/register_info.hpp>

#define GET_REGINFO_ENUM
#define GET_REGINFO_HEADER
#include "rv64-register-info.inc"
#define GET_SUBTARGETINFO_HEADER
#include "rv64-subtarget.inc"

/// The generated register information expects a class of this name.
class llvm::Rv64FrameLowering final : public tessel::FrameLoweringAdapter<tessel::rv64::Target> {};

namespace tessel::rv64 {

/// LLVM's passes on IR read this, even without SelectionDAG.
struct Lowering final : llvm::TargetLowering {
  Lowering(const llvm::TargetMachine &machine, const llvm::TargetSubtargetInfo &subtarget)
      : TargetLowering(machine, subtarget) {
    addRegisterClass(llvm::MVT::i64, &llvm::Rv64::GPRRegClass);
    computeRegisterProperties(subtarget.getRegisterInfo());
    setStackPointerRegisterToSaveRestore(llvm::Rv64::SP);
    setBooleanContents(ZeroOrOneBooleanContent);
    setMinFunctionAlignment(llvm::Align(4));
  }

  unsigned getJumpTableEncoding() const override {
    return llvm::MachineJumpTableInfo::EK_LabelDifference32;
  }
};

class MachineSubtarget : public llvm::Rv64GenSubtargetInfo {
public:
  explicit MachineSubtarget(const llvm::TargetMachine &machine)
      : Rv64GenSubtargetInfo(machine.getTargetTriple(), "generic", "generic", ""),
        lowering_(machine, *this), global_(makeGlobalIsel(*this)) {}

  const llvm::TargetRegisterInfo *getRegisterInfo() const override { return &registers_; }
  const llvm::TargetInstrInfo *getInstrInfo() const override { return &instructions_; }
  const llvm::TargetFrameLowering *getFrameLowering() const override { return &frames_; }
  const llvm::TargetLowering *getTargetLowering() const override { return &lowering_; }

  const llvm::CallLowering *getCallLowering() const override { return global_.calls.get(); }
  const llvm::LegalizerInfo *getLegalizerInfo() const override { return global_.legalizer.get(); }
  const llvm::RegisterBankInfo *getRegBankInfo() const override { return global_.banks.get(); }
  llvm::InstructionSelector *getInstructionSelector() const override {
    return global_.selector.get();
  }

private:
  RegisterInfoAdapter<Target, llvm::Rv64GenRegisterInfo> registers_;
  InstrInfo instructions_{*this, registers_};
  llvm::Rv64FrameLowering frames_;
  Lowering lowering_;
  GlobalIsel global_;
};

} // namespace tessel::rv64
