// Tessel as the compiler of an ORC JIT. Link with the library `tessel-orc`.
//
//   auto jit =
//   llvm::orc::LLJITBuilder().setCompileFunctionCreator(tessel::OrcCompilers()).create();
#pragma once

#include "tessel/llvm/fallback.hpp"

#include <llvm/ExecutionEngine/Orc/IRCompileLayer.h>
#include <llvm/ExecutionEngine/Orc/JITTargetMachineBuilder.h>

namespace tessel {

/// Makes compilers that any number of threads may call at once.
struct OrcCompilers {
  /// With `Fallback::error`, a refused function fails its module's symbols with an `llvm::Error`.
  Fallback fallback = Fallback::warn;

  /// Fails if no built-in target takes the machine's triple.
  llvm::Expected<std::unique_ptr<llvm::orc::IRCompileLayer::IRCompiler>>
  operator()(llvm::orc::JITTargetMachineBuilder machines) const;
};

} // namespace tessel
