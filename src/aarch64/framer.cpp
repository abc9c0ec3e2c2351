// Instantiates frame lowering for AArch64.
#include "tessel/llvm/framer.hpp"
#include "tessel/llvm/targets/aarch64.hpp"
#include "tessel/targets/aarch64/frame.hpp"

namespace tessel::aarch64 {

std::unique_ptr<FunctionFramer> makeFramer() { return std::make_unique<Framer<FrameHooks>>(); }

} // namespace tessel::aarch64
