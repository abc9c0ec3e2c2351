// Which triples the x86-64 back end takes, and which stock passes it replaces.
#include "tessel/llvm/targets/x86_64.hpp"

#include "tessel/llvm/fingerprint.hpp"
#include "x86_64.instructions.hpp"
#include "x86_64.registers.hpp"

#include <llvm/TargetParser/Triple.h>

#include <array>

namespace tessel::x86 {

std::optional<Backend> makeBackend(const llvm::Triple &triple) {
  if (triple.getArch() != llvm::Triple::x86_64 || !triple.isOSBinFormatELF() || triple.isX32() ||
      triple.isOSDarwin() || triple.isOSWindows() || triple.isUEFI() || triple.isPS())
    return std::nullopt;

  static constexpr std::array<std::string_view, 4> stockPasses{
      "x86-isel", "Local Dynamic TLS Access Clean-up", "X86 PIC Global Base Reg Initialization",
      "x86argumentstackrebase"};
  // It turns stack arguments into pushes, for which the frame would have to make no room.
  static constexpr std::array<std::string_view, 1> stockOnly{"x86-cf-opt"};
  return Backend{.selector = makeSelector(),
                 .framer = makeFramer(),
                 .stockSelectionPasses = stockPasses,
                 .checkLlvm = checkStockTables<RegisterTables, InstructionTables>,
                 .stockOnlyPasses = stockOnly};
}

} // namespace tessel::x86
