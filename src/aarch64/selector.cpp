// A selector that refuses every function.
#include "tessel/llvm/targets/aarch64.hpp"

namespace tessel::aarch64 {
namespace {

class RefusingSelector final : public FunctionSelector {
  std::optional<Refusal> select(llvm::MachineFunction &,
                                const llvm::BranchProbabilityInfo *) override {
    return Refusal{"there is no selector yet"};
  }
  void repeatCoreSelection() override {}
};

} // namespace

std::unique_ptr<FunctionSelector> makeSelector() { return std::make_unique<RefusingSelector>(); }

} // namespace tessel::aarch64
