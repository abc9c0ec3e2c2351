// A frame lowering that refuses every function.
#include "tessel/llvm/targets/aarch64.hpp"

namespace tessel::aarch64 {
namespace {

class RefusingFramer final : public FunctionFramer {
  std::optional<Refusal> check(const llvm::MachineFunction &) override {
    return Refusal{"there is no frame lowering yet"};
  }
  void lower(llvm::MachineFunction &) override {}
};

} // namespace

std::unique_ptr<FunctionFramer> makeFramer() { return std::make_unique<RefusingFramer>(); }

} // namespace tessel::aarch64
