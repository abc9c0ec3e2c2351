// Compiles a module with the built-in targets.
#pragma once

#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/fallback.hpp"

#include <llvm/Support/CodeGen.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>

#include <optional>

namespace llvm {
class TargetMachine;
class Triple;
namespace legacy {
class PassManagerBase;
} // namespace legacy
} // namespace llvm

namespace tessel {

class PassNeeds;
class ToolFlags;

struct EmitOptions {
  llvm::CodeGenFileType fileType = llvm::CodeGenFileType::ObjectFile;
  Fallback fallback = Fallback::warn;
  /// Runs the IR verifier between the IR passes, as llc does.
  bool verify = true;
  /// The author's tools, if any.
  std::shared_ptr<Inspector> inspector;
  /// Runs the machine verifier after Tessel's passes.
  bool verifiesOwnCode = false;
  bool keepsIdlePasses = false;
};

/// For a command-line option.
inline llvm::cl::ValuesClass fallbackValues() {
  return llvm::cl::values(
      clEnumValN(Fallback::warn, "warn", "Warn, and leave it to LLVM (default)"),
      clEnumValN(Fallback::error, "error", "Report an error"));
}

/// Null unless a flag asks for a tool.
std::shared_ptr<Inspector> makeInspector(const ToolFlags &flags);

/// Reports each function that the module defines.
void refuseAll(const llvm::Module &module, const Refusal &refusal, Fallback fallback);

/// Empty if no built-in target takes `triple`.
std::optional<Backend> makeBuiltinBackend(const llvm::Triple &triple);

/// What `module` needs of the stock pipeline. Without a `backend`, that is all of it.
PassNeeds findNeeds(const llvm::Module &module, const llvm::TargetMachine &machine,
                    const std::optional<Backend> &backend);

/// Adds the passes from IR to output. Without a `backend` they are LLVM's own.
llvm::Error addEmitPasses(llvm::legacy::PassManagerBase &passes, llvm::TargetMachine &machine,
                          std::optional<Backend> backend, const PassNeeds &needs,
                          llvm::raw_pwrite_stream &out, const EmitOptions &options);

/// Refusals and errors in the code go to the diagnostic handler of the module's context.
llvm::Error compile(llvm::Module &module, llvm::TargetMachine &machine,
                    llvm::raw_pwrite_stream &out, const EmitOptions &options);

} // namespace tessel
