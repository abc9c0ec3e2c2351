// The AMDGPU back end, as LLVM's pipeline sees it.
#pragma once

#include "tessel/llvm/backend.hpp"

#include <memory>
#include <optional>

namespace llvm {
class Triple;
} // namespace llvm

namespace tessel::amdgpu {

std::unique_ptr<FunctionSelector> makeSelector();
std::unique_ptr<FunctionFramer> makeFramer();

/// Empty unless `triple` is amdgcn.
std::optional<Backend> makeBackend(const llvm::Triple &triple);

} // namespace tessel::amdgpu
