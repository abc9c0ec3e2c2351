// Instantiates the builder and the selector for AMDGPU. The rules are compiled apart from this.
#include "tessel/llvm/targets/amdgpu.hpp"
#include "tessel/llvm/targets/amdgpu/selection.hpp"

namespace tessel::amdgpu {

std::unique_ptr<FunctionSelector> makeSelector() {
  return std::make_unique<LlvmSelector<LlvmSelection>>();
}

} // namespace tessel::amdgpu
