// Instantiates the builder and the selector for x86-64. The rules are compiled apart from this.
#include "tessel/llvm/targets/x86_64.hpp"
#include "tessel/llvm/targets/x86_64_selector.hpp"

namespace tessel::x86 {

std::unique_ptr<FunctionSelector> makeSelector() {
  return std::make_unique<LlvmSelector<LlvmSelection>>();
}

} // namespace tessel::x86
