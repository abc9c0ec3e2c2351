// What happens to a function that Tessel cannot compile, and how the user is told.
#pragma once

#include "tessel/llvm/backend.hpp"

#include <llvm/IR/Constants.h>
#include <llvm/IR/DataLayout.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <string>

namespace tessel {

enum class Fallback : std::uint8_t { warn, error };

/// Why the function cannot be left to LLVM either, whose frame lowering would not finish.
inline std::optional<Refusal> findOversizedObject(const llvm::Function &function) {
  for (const llvm::Instruction &instruction : function.front()) {
    const auto *alloca = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
    const auto *count =
        alloca ? llvm::dyn_cast<llvm::ConstantInt>(alloca->getArraySize()) : nullptr;
    if (!count)
      continue;
    const std::uint64_t each =
        function.getDataLayout().getTypeAllocSize(alloca->getAllocatedType()).getKnownMinValue();
    if (llvm::SaturatingMultiply(each, count->getLimitedValue()) > maxObjectBytes)
      return Refusal{std::string(oversizedObject), alloca};
  }
  return std::nullopt;
}

/// Reports refusals through the module's `LLVMContext`, whose handler decides what is fatal.
class RefusalReporter {
public:
  explicit RefusalReporter(const llvm::Module &module) : slots_(&module) {}

  void report(const llvm::Function &function, const Refusal &refusal, Fallback fallback) {
    std::string message;
    llvm::raw_string_ostream out(message);
    out << "Tessel cannot compile function '" << function.getName() << "': " << refusal.reason;
    if (fallback == Fallback::warn)
      out << "; falling back to LLVM";
    if (refusal.instruction) {
      out << '\n';
      refusal.instruction->print(out, slots_);
    }
    const auto severity = fallback == Fallback::warn ? llvm::DS_Warning : llvm::DS_Error;
    function.getContext().diagnose(llvm::DiagnosticInfoGeneric(message, severity));
  }

private:
  /// Kept because numbering the module again for each instruction printed would be quadratic.
  llvm::ModuleSlotTracker slots_;
};

} // namespace tessel
