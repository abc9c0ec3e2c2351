// The optional second way to select, for `llc -global-isel`.
#pragma once

#include <memory>

namespace llvm {
class CallLowering;
class InstructionSelector;
class LegalizerInfo;
class RegisterBankInfo;
class TargetSubtargetInfo;
} // namespace llvm

namespace tessel::rv64 {

/// A shared_ptr can be destroyed where its type is incomplete, which spares other units LLVM's
/// headers for these.
struct GlobalIsel {
  std::shared_ptr<llvm::CallLowering> calls;
  std::shared_ptr<llvm::LegalizerInfo> legalizer;
  std::shared_ptr<llvm::RegisterBankInfo> banks;
  std::shared_ptr<llvm::InstructionSelector> selector;
};

GlobalIsel makeGlobalIsel(const llvm::TargetSubtargetInfo &subtarget);

} // namespace tessel::rv64
