// AMDGPU's selector has no rules yet, so it leaves every function to LLVM.
#include "tessel/llvm/targets/amdgpu.hpp"

namespace tessel::amdgpu {
namespace {

struct NoRules final : FunctionSelector {
  std::optional<Refusal> select(llvm::MachineFunction &, bool) override {
    return Refusal{"there are no rules for AMDGPU"};
  }
  void repeatCoreSelection() override {}
  void endFunction() override {}
};

} // namespace

std::unique_ptr<FunctionSelector> makeSelector() { return std::make_unique<NoRules>(); }

} // namespace tessel::amdgpu
