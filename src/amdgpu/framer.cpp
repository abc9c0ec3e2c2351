// Instantiates frame lowering for AMDGPU.
#include "tessel/llvm/targets/amdgpu/frame/framer.hpp"
#include "tessel/llvm/targets/amdgpu.hpp"

namespace tessel::amdgpu {

std::unique_ptr<FunctionFramer> makeFramer() { return std::make_unique<Framer>(); }

} // namespace tessel::amdgpu
