// Which module flags Tessel can compile under. docs/audit.md says what happens to each.
#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>

#include <optional>
#include <string>

namespace tessel {

/// These are honoured or refused where they apply, or matter only to other passes.
inline bool isKnownModuleFlag(llvm::StringRef name) {
  // clang-format off
  static const llvm::StringSet<> known{
      // Symbols and frames.
      "Code Model", "Large Data Threshold", "PIC Level", "PIE Level", "RtLibUseGOT",
      "SemanticInterposition", "SkipRaxSetup", "SmallDataLimit", "direct-access-external-data",
      "frame-pointer", "override-stack-alignment", "probe-stack", "stack-probe-size", "uwtable",
      // Hardening.
      "branch-protection-pauth-lr", "branch-target-enforcement", "cf-protection-branch",
      "cf-protection-return", "function_return_thunk_extern", "guarded-control-stack",
      "indirect_branch_cs_prefix", "kcfi", "kcfi-hash", "kcfi-offset", "ptrauth-elf-got",
      "ptrauth-sign-personality",
      // Notes and sections that LLVM's printer writes.
      "CG Profile", "DWARF64", "Debug Info Version", "Dwarf Version", "MaxTLSAlign", "SDK Version",
      "debug-info-assignment-tracking", "min_enum_size", "riscv-isa", "target-abi", "wchar_size",
      // The optimiser and the linker.
      "CFI Canonical Jump Tables", "CSProfileSummary", "Cross-DSO CFI", "EnableSplitLTOUnit",
      "EnableValueProfiling", "LTOPostLink", "MemProfProfileFilename", "ProfileSummary",
      "StrictVTablePointers", "StrictVTablePointersRequirement", "ThinLTO", "UnifiedLTO",
      "Virtual Function Elim", "cfi-normalize-integers", "openmp", "openmp-device"};
  constexpr std::array families{
      "Objective-C ", "aarch64-elf-pauthabi-", "amdgpu", "amdhsa_", "darwin.target_variant.",
      "nosanitize_", "sign-return-address", "stack-protector-guard"};
  // clang-format on
  return known.contains(name) ||
         llvm::any_of(families, [&](llvm::StringRef prefix) { return name.starts_with(prefix); });
}

inline std::optional<std::string> checkModuleFlags(const llvm::Module &module) {
  llvm::SmallVector<llvm::Module::ModuleFlagEntry> flags;
  module.getModuleFlagsMetadata(flags);
  for (const llvm::Module::ModuleFlagEntry &flag : flags)
    if (!isKnownModuleFlag(flag.Key->getString()))
      return "the module flag \"" + flag.Key->getString().str() + "\" is not supported";
  return std::nullopt;
}

} // namespace tessel
