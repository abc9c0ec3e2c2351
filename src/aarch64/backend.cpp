// Which triples the AArch64 back end takes, and which stock passes it replaces.
#include "tessel/llvm/targets/aarch64.hpp"

#include "aarch64.instructions.hpp"
#include "aarch64.registers.hpp"
#include "tessel/llvm/fingerprint.hpp"

#include <llvm/TargetParser/Triple.h>

#include <array>

namespace tessel::aarch64 {

std::optional<Backend> makeBackend(const llvm::Triple &triple) {
  const bool hasKnownSystem =
      triple.isOSDarwin() || (triple.isOSBinFormatELF() && !triple.isOSWindows());
  if (triple.getArch() != llvm::Triple::aarch64 || !hasKnownSystem || triple.isArm64e() ||
      triple.getEnvironment() == llvm::Triple::GNUILP32)
    return std::nullopt;

  static constexpr std::array<std::string_view, 2> stockPasses{"aarch64-isel",
                                                               "aarch64-local-dynamic-tls-cleanup"};
  return Backend{makeSelector(), makeFramer(), stockPasses,
                 checkStockTables<RegisterTables, InstructionTables>};
}

} // namespace tessel::aarch64
