// Which triples the AMDGPU back end takes, and which stock passes it replaces.
#include "tessel/llvm/targets/amdgpu.hpp"

#include "amdgpu.instructions.hpp"
#include "amdgpu.registers.hpp"
#include "tessel/llvm/fingerprint.hpp"

#include <llvm/TargetParser/Triple.h>

#include <array>

namespace tessel::amdgpu {

std::optional<Backend> makeBackend(const llvm::Triple &triple) {
  if (!triple.isAMDGCN())
    return std::nullopt;
  static constexpr std::array<std::string_view, 3> stockPasses{"amdgpu-isel", "si-fix-sgpr-copies",
                                                               "si-i1-copies"};
  return Backend{makeSelector(), makeFramer(), stockPasses,
                 checkStockTables<RegisterTables, InstructionTables>};
}

} // namespace tessel::amdgpu
