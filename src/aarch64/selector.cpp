// Instantiates the builder and the selector for AArch64. The rules are compiled apart from this.
#include "tessel/llvm/targets/aarch64.hpp"
#include "tessel/llvm/targets/aarch64_selector.hpp"

namespace tessel::aarch64 {

std::unique_ptr<FunctionSelector> makeSelector() {
  return std::make_unique<LlvmSelector<LlvmSelection>>();
}

} // namespace tessel::aarch64
