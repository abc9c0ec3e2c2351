// The AArch64 back end, as LLVM's pipeline sees it.
#pragma once

#include "tessel/llvm/backend.hpp"

#include <memory>
#include <optional>

namespace llvm {
class Triple;
} // namespace llvm

namespace tessel::aarch64 {

std::unique_ptr<FunctionSelector> makeSelector();
std::unique_ptr<FunctionFramer> makeFramer();

/// Empty unless `triple` is little-endian, LP64 AArch64 for Darwin or with ELF objects.
std::optional<Backend> makeBackend(const llvm::Triple &triple);

} // namespace tessel::aarch64
