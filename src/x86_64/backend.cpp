// Which triples the x86-64 back end takes, and which stock passes it replaces.
#include "tessel/llvm/targets/x86_64.hpp"

#include "tessel/llvm/fingerprint.hpp"
#include "x86_64.instructions.hpp"
#include "x86_64.registers.hpp"

#include <llvm/TargetParser/Triple.h>

#include <array>

namespace tessel::x86 {
namespace {

constexpr std::string_view tiles = "amx llvm.x86.t llvm.x86.cast";

constexpr auto occasionalPasses = std::to_array<OccasionalPass>({
    {"x86-lower-amx-intrinsics", tiles},
    {"x86-lower-amx-type", tiles},
    {"x86-partial-reduction", "shufflevector llvm.vector"},
    {"indirectbr-expand", "indirectbr"},
    {"x86-domain-reassignment", "avx512"},
    {"localstackalloc", ""},
    {"x86-suppress-apx-for-relocation", "egpr ndd nf"},
    {"x86-slh", "speculative_load_hardening"},
    {"x86-dyn-alloca-expander", "probe-stack"},
    {"x86-fast-pre-tile-config", tiles},
    {"tilepreconfig", tiles},
    {"detect-dead-lanes", ""},
    {"rename-independent-subregs", ""},
    {"x86-fast-tile-config", tiles},
    {"x86-tile-config", tiles},
    {"x86-lower-tile-copy", tiles},
    {"x86-lvi-load", "lvi"},
    {"X86 vzeroupper inserter", "avx"},
    {"X86 Atom pad short functions", "pad-short-functions"},
    {"x86-compress-evex", "avx512 egpr ndd zu"},
    {"X86 insert wait instruction", "strictfp"},
    {"x86-seses", "seses lvi"},
    {"X86 Indirect Thunks", "retpoline lvi __llvm_"},
    {"x86-return-thunks", "fn_ret_thunk_extern"},
    {"x86-lvi-ret", "lvi"},
    {"pseudo-probe-inserter", "llvm.pseudo"},
    {"unpack-mi-bundles", "kcfi"},
});

} // namespace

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
                 .stockOnlyPasses = stockOnly,
                 .occasionalPasses = occasionalPasses};
}

} // namespace tessel::x86
