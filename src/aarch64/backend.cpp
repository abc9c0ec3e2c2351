// Which triples the AArch64 back end takes, and which stock passes it replaces.
#include "tessel/llvm/targets/aarch64.hpp"

#include "aarch64.instructions.hpp"
#include "aarch64.registers.hpp"
#include "tessel/llvm/fingerprint.hpp"

#include <llvm/TargetParser/Triple.h>

#include <array>

namespace tessel::aarch64 {
namespace {

constexpr std::string_view matrices = "sme aarch64_ llvm.aarch64.sme";
constexpr std::string_view tags = "sanitize_memtag llvm.aarch64.tagp llvm.aarch64.irg";

constexpr auto occasionalPasses = std::to_array<OccasionalPass>({
    {"aarch64-sve-intrinsic-opts", "llvm.aarch64.sve llvm.vector.extract llvm.vector.insert"},
    {"aarch64-falkor-hwpf-fix", "falkor"},
    {"aarch64-stack-tagging", tags},
    {"complex-deinterleaving", "complxnum sve"},
    {"interleaved-load-combine", "shufflevector llvm.vector"},
    {"aarch64-machine-sme-abi", matrices},
    {"aarch64-sme-peephole-opt", matrices},
    {"aarch64-stack-tagging-pre-ra", tags},
    {"aarch64-post-coalescer-pass", matrices},
    {"aarch64-a57-fp-load-balancing", "balance-fp-ops"},
    {"aarch64-speculation-hardening", "speculative_load_hardening"},
    {"aarch64-falkor-hwpf-fix-late", "falkor"},
    {"aarch64-fix-cortex-a53-835769-pass", "fix-cortex-a53-835769"},
    {"machine-outliner", "minsize"},
    {"aarch64-sls-hardening", "harden-sls __llvm_"},
    {"aarch64-ptrauth", "sign-return-address branch-protection ptrauth llvm.ptrauth pauth"},
    {"aarch64-branch-targets", "branch-target-enforcement"},
});

} // namespace

std::optional<Backend> makeBackend(const llvm::Triple &triple) {
  const bool hasKnownSystem =
      triple.isOSDarwin() || (triple.isOSBinFormatELF() && !triple.isOSWindows());
  if (triple.getArch() != llvm::Triple::aarch64 || !hasKnownSystem || triple.isArm64e() ||
      triple.getEnvironment() == llvm::Triple::GNUILP32)
    return std::nullopt;

  static constexpr std::array<std::string_view, 2> stockPasses{"aarch64-isel",
                                                               "aarch64-local-dynamic-tls-cleanup"};
  return Backend{.selector = makeSelector(),
                 .framer = makeFramer(),
                 .stockSelectionPasses = stockPasses,
                 .checkLlvm = checkStockTables<RegisterTables, InstructionTables>,
                 .occasionalPasses = occasionalPasses};
}

} // namespace tessel::aarch64
