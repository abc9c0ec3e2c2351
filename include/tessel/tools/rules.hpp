// A target's rules as the author's tools see them: each row beside the source that it came from.
#pragma once

#include "tessel/select/rule_sources.hpp"

namespace tessel::tools {

/// One row of an operation's rules.
struct RuleForm {
  std::span<const Test> tests;
  /// Indexed by the value of a predicate's test.
  const NodePredicate *predicates;
  /// The rule, and then its productions.
  std::vector<RuleId> rules;
  /// In step with `tests`: what the description calls a predicate or a condition, or nothing.
  std::vector<std::string_view> testNames;
};

class Rules {
public:
  explicit Rules(const RuleBook &book)
      : book_(book), forms_(coreOps.size() + book.tables->opNames.size()) {
    for (const RuleGroup *group : book.groups)
      for (const OpSelector &selector : *group)
        addForms(selector);
  }

  const TargetTables &tables() const { return *book_.tables; }
  std::size_t ruleCount() const { return book_.sources->rules.size(); }
  std::string_view place(RuleId rule) const { return text(source(rule).place); }
  std::string_view spelling(RuleId rule) const { return text(source(rule).spelling); }

  /// Best first.
  std::span<const RuleForm> formsOf(Op op) const { return forms_[index(op)]; }

  /// The operations that have rules.
  std::vector<Op> ops() const {
    std::vector<Op> found;
    for (std::size_t id = 0; id < forms_.size(); ++id)
      if (!forms_[id].empty())
        found.push_back(idAt<Op>(id));
    return found;
  }

private:
  const RuleSource &source(RuleId rule) const { return book_.sources->rules[index(rule)]; }
  std::string_view text(TextId id) const { return book_.sources->text + index(id); }

  void addForms(const OpSelector &selector) {
    const RuleSources &sources = *book_.sources;
    auto source = std::ranges::lower_bound(sources.forms, selector.op, {}, &FormSource::op);
    for (const RuleRow &row : selector.rows) {
      RuleForm form{{selector.tests + row.firstTest, row.testCount}, selector.predicates};
      const std::uint32_t *detail = &sources.details[source->firstDetail];
      for (unsigned i = 0; i < source->ruleCount; ++i)
        form.rules.push_back(idAt<RuleId>(*detail++));
      for (const Test &test : form.tests)
        form.testNames.push_back(isNamed(test.check) ? text(idAt<TextId>(*detail++)) : "");
      forms_[index(selector.op)].push_back(std::move(form));
      ++source;
    }
  }

  RuleBook book_;
  std::vector<std::vector<RuleForm>> forms_;
};

} // namespace tessel::tools
