// The SPIR-V back end. It needs no pass of LLVM's, and does not change the module.
#pragma once

#include <llvm/Support/CodeGen.h>
#include <llvm/Support/Error.h>

#include <cstdint>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace tessel {
class Inspector;
} // namespace tessel

namespace tessel::spirv {

/// The module's triple gives the width of pointers and the version, as in `spirv32v1.2`. An error
/// names the first function and instruction, or variable, that cannot be compiled.
llvm::Expected<std::vector<std::uint32_t>> compile(const llvm::Module &module,
                                                   Inspector *inspector = nullptr);

/// Writes the same as a binary, or as the text that `spirv-as` reads.
llvm::Error emit(const llvm::Module &module, llvm::raw_ostream &out, llvm::CodeGenFileType type,
                 Inspector *inspector = nullptr);

} // namespace tessel::spirv
