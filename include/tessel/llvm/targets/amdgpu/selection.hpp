// What AMDGPU's selector must ask of LLVM's own AMDGPU target.
#pragma once

#include "tessel/llvm/selector.hpp"
#include "tessel/llvm/targets/amdgpu/importer.hpp"

namespace tessel::amdgpu {

struct LlvmSelection : Target {
  using Importer = amdgpu::Importer;

  static std::optional<std::string> check(const llvm::MachineFunction &function,
                                          const Subtarget &subtarget) {
    const llvm::Triple::OSType system = function.getTarget().getTargetTriple().getOS();
    if (system != llvm::Triple::AMDHSA && system != llvm::Triple::AMDPAL &&
        system != llvm::Triple::Mesa3D)
      return "only HSA, PAL and Mesa are supported";
    constexpr std::array<llvm::StringLiteral, 5> processors{"gfx900", "gfx90a", "gfx942", "gfx1030",
                                                            "gfx1100"};
    if (const llvm::StringRef name = function.getSubtarget().getCPU();
        !llvm::is_contained(processors, name))
      return "the processor '" + name.str() + "' is not supported";
    if (subtarget.has("wavefrontsize32") && subtarget.has("wavefrontsize64"))
      return "a function cannot have both wave sizes";
    if (subtarget.has("wavefrontsize32") && !subtarget.has("gfx10-insts"))
      return "gfx9 has no wave32";
    return std::nullopt;
  }

  static llvm::SmallVector<std::string_view, 2> featuresOf(const llvm::MachineFunction &function) {
    llvm::SmallVector<std::string_view, 2> features;
    const llvm::DenormalMode mode =
        function.getFunction().getDenormalMode(llvm::APFloat::IEEEsingle());
    if (mode == llvm::DenormalMode::getIEEE())
      features.push_back("keeps-denormals");
    else if (mode == llvm::DenormalMode::getPreserveSign())
      features.push_back("flushes-denormals");
    return features;
  }
};

} // namespace tessel::amdgpu
