// Where each rule was written, and how the author's tools listen to a selector. Selection itself
// reads none of this. The rows hold no pointers, so loading a program does not touch them either.
#pragma once

#include "tessel/legalize/target_tables.hpp"
#include "tessel/select/rule_tables.hpp"

namespace tessel {

/// A `Pat`, a `Produce` or an instruction's own pattern.
enum class RuleId : std::uint32_t {};
/// Where a string starts in `RuleSources::text`.
enum class TextId : std::uint32_t {};

struct RuleSource {
  /// "file:line"
  TextId place;
  TextId spelling;
};

/// One row of an operation's rules.
struct FormSource {
  Op op;
  /// How many of its `details` are `RuleId`s: the rule, and then its productions. The rest are a
  /// `TextId` for each test of a predicate or a condition.
  std::uint16_t ruleCount;
  std::uint32_t firstDetail;
};

struct RuleSources {
  const char *text;
  std::span<const RuleSource> rules;
  /// By operation, and then in the order of its rows.
  std::span<const FormSource> forms;
  std::span<const std::uint32_t> details;
};

/// A target's generated description, as a value.
struct RuleBook {
  const TargetTables *tables;
  std::span<const RuleGroup *const> groups;
  const RuleSources *sources;
};

template <class T>
inline constexpr RuleBook ruleBookOf{&T::tables, T::ruleGroups, &T::ruleSources};

/// See `Selector::watch`.
class SelectionWatcher {
public:
  virtual ~SelectionWatcher() = default;

  virtual void beforeMatch(const Emitter &state, NodeId root) = 0;
  virtual void afterMatch(const Emitter &state) = 0;
};

} // namespace tessel
