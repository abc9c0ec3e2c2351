// Most passes of a stock pipeline exist for something that few modules have, yet each costs its
// turn on every function, and some ask for analyses. One walk over a module tells which can be left
// out. The answer holds whichever selector runs, so a function that falls back loses nothing.
#pragma once

#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/module_signs.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CommandLine.h>

#include <array>
#include <vector>

namespace tessel {

class PassNeeds {
public:
  /// `own` are the target's passes. With none, the target is not known well enough to drop any.
  explicit PassNeeds(std::span<const OccasionalPass> own) {
    if (own.empty() || hasHiddenOption())
      return;
    for (const OccasionalPass &pass : llvm::concat<const OccasionalPass>(shared, own)) {
      idle_.push_back(pass.name);
      for (const llvm::StringRef sign : llvm::split(pass.signs, ' '))
        if (!sign.empty())
          awaited_.push_back({sign, pass.name});
    }
  }

  /// Says whether the module needs a pass that none before it did.
  bool add(const llvm::Module &module, const llvm::TargetMachine &machine) {
    const std::size_t before = idle_.size();
    if (before != 0)
      signs_.read(module, machine, [&](llvm::StringRef name) { note(name); });
    return idle_.size() != before;
  }

  bool isIdle(std::string_view pass) const { return llvm::is_contained(idle_, pass); }

private:
  static constexpr auto shared = std::to_array<OccasionalPass>({
      {"expand-ir-insts", "frem (wide) llvm.fpto"},
      {"atomic-expand", "(atomic)"},
      {"gc-lowering", "(gc)"},
      {"shadow-stack-gc-lowering", "(gc)"},
      {"post-inline-ee-instrument", "instrument-function"},
      {"scalarize-masked-mem-intrin", "llvm.masked llvm.experimental.vector"},
      {"expand-reductions", "llvm.vector.reduce"},
      {"interleaved-access", "shufflevector llvm.vector"},
      {"dwarf-eh-prepare", "resume"},
      {"objc-arc-contract", "llvm.objc"},
      {"callbrprepare", "callbr"},
      {"safe-stack", "safestack"},
      {"regallocscoringpass", ""},
      {"removeredundantdebugvalues", "(debug)"},
      {"fixup-statepoint-caller-saved", "(gc)"},
      {"kcfi", "kcfi"},
      {"gc-analysis", "(gc)"},
      {"fentry-insert", "fentry-call"},
      {"xray-instrumentation", "function-instrument xray"},
      {"patchable-function", "patchable-function"},
      {"funclet-layout", "catchswitch cleanuppad"},
      {"remove-loads-into-fake-uses", "llvm.fake.use"},
      {"stackmap-liveness", "llvm.experimental.patchpoint"},
      {"livedebugvalues", "(debug)"},
      {"machine-sanmd", "(pcsections)"},
      {"stack-frame-layout", "(remarks)"},
  });

  /// LLVM's hidden options switch passes on that nothing in the module asks for.
  static bool hasHiddenOption() {
    constexpr std::array<llvm::StringLiteral, 7> harmless{
        "debug-pass",  "disable-verify", "info-output-file",    "stop-after",
        "stop-before", "time-passes",    "verify-machineinstrs"};
    return llvm::any_of(llvm::cl::getRegisteredOptions(), [&](const auto &entry) {
      const llvm::cl::Option &option = *entry.second;
      return option.getNumOccurrences() != 0 &&
             option.getOptionHiddenFlag() != llvm::cl::NotHidden &&
             !llvm::is_contained(harmless, option.ArgStr);
    });
  }

  void note(llvm::StringRef name) {
    // Early passes turn these into much else.
    if (name.starts_with("llvm.vp.") || name.starts_with("llvm.objc.") || name == "(gc)")
      idle_.clear();
    for (const auto &[sign, pass] : awaited_)
      if (name.starts_with(sign[0]) && name.starts_with(sign))
        std::erase(idle_, pass);
  }

  struct Awaited {
    llvm::StringRef sign;
    std::string_view pass;
  };

  std::vector<std::string_view> idle_;
  std::vector<Awaited> awaited_;
  SignReader signs_;
};

} // namespace tessel
