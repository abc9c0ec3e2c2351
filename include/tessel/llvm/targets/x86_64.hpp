// The x86-64 back end, as LLVM's pipeline sees it.
#pragma once

#include "tessel/llvm/backend.hpp"

#include <memory>
#include <optional>

namespace llvm {
class Triple;
} // namespace llvm

namespace tessel {

/// The generated tables take their namespace from LLVM's name for the target.
namespace x86 {

std::unique_ptr<FunctionSelector> makeSelector();
std::unique_ptr<FunctionFramer> makeFramer();

/// Empty unless `triple` is LP64 x86-64 with the System V ABI and ELF objects.
std::optional<Backend> makeBackend(const llvm::Triple &triple);

} // namespace x86

namespace x86_64 = x86;

} // namespace tessel
