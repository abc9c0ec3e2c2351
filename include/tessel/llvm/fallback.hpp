// What happens to a function that Tessel cannot compile, and how the user is told.
#pragma once

#include "tessel/llvm/backend.hpp"

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Function.h>
#include <llvm/IR/Instruction.h>
#include <llvm/IR/ModuleSlotTracker.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <string>

namespace tessel {

enum class Fallback : std::uint8_t { warn, error };

/// Reports refusals through the module's `LLVMContext`, whose handler decides what is fatal.
class RefusalReporter {
public:
  RefusalReporter(const llvm::Module &module, Fallback fallback)
      : slots_(&module), severity_(fallback == Fallback::warn ? llvm::DS_Warning : llvm::DS_Error) {
  }

  void report(const llvm::Function &function, const Refusal &refusal) {
    std::string message;
    llvm::raw_string_ostream out(message);
    out << "Tessel cannot compile function '" << function.getName() << "': " << refusal.reason;
    if (severity_ == llvm::DS_Warning)
      out << "; falling back to LLVM";
    if (refusal.instruction) {
      out << '\n';
      refusal.instruction->print(out, slots_);
    }
    function.getContext().diagnose(llvm::DiagnosticInfoGeneric(message, severity_));
  }

private:
  /// Kept because numbering the module again for each instruction printed would be quadratic.
  llvm::ModuleSlotTracker slots_;
  llvm::DiagnosticSeverity severity_;
};

} // namespace tessel
