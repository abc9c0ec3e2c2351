// Instantiates frame lowering for x86-64.
#include "tessel/llvm/targets/x86_64.hpp"
#include "tessel/llvm/targets/x86_64_framer.hpp"

namespace tessel::x86 {

std::unique_ptr<FunctionFramer> makeFramer() { return std::make_unique<Framer<LlvmFrames>>(); }

} // namespace tessel::x86
