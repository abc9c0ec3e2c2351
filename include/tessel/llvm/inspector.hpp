// Where the author's tools meet a back end. tools.hpp has the one implementation.
#pragma once

#include "tessel/select/rule_sources.hpp"
#include "tessel/tools/selected.hpp"

namespace llvm {
class Pass;
} // namespace llvm

namespace tessel {

class Inspector {
public:
  virtual ~Inspector() = default;

  /// What a selector for these rules must report to.
  virtual SelectionWatcher &watcherFor(const RuleBook &rules) = 0;
  /// After each run of that selector, whether or not every node had a rule.
  virtual void selected(const tools::Selected &function) = 0;
  /// A pass to add after frame lowering, or null.
  virtual llvm::Pass *makeFramePrinter() = 0;
};

} // namespace tessel
