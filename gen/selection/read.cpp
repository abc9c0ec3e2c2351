// Takes each rule through the phases. A mistake in a rule of Tessel's ends the run. An existing
// pattern that cannot be imported is set aside with the reason.
#include "places.hpp"
#include "rule.hpp"

#include <llvm/ADT/DenseSet.h>

namespace tessel::gen {
namespace {

/// Why the builder never makes what this form matches, if it does not.
std::string dormancyOf(const Rule &rule) {
  std::string reason;
  forEachNode(rule.pattern, [&](const Pattern &node, Path) {
    if (!reason.empty())
      return;
    if (node.op >= Op::firstTargetOp && node.node->isSubClassOf("SDNode"))
      reason = "only a hook or a rule's result can make `" + node.node->getName().str() + "`";
    else if (hasOtherAmountType(node))
      reason = "the graph gives a shift's amount the type of its value";
  });
  return reason;
}

class Reader {
public:
  explicit Reader(Description &target) : target_(target) {}

  RuleSet run() && {
    for (const RuleText &text : ruleTexts(target_.records)) {
      if (target_.existing.contains(text.record))
        addExisting(text);
      else
        addOwn(text);
    }
    requireTypedForms();
    return std::move(rules_);
  }

private:
  /// Says what is wrong, if the form is an existing one.
  std::string add(const Rule &typed) {
    for (Pattern &form : commutedForms(typed.pattern, typed)) {
      Rule rule = typed;
      rule.pattern = std::move(form);
      rule.plan = planResult(rule, target_);
      if (!rule.problem.empty())
        return rule.problem;
      flatten(rule, target_, rules_.predicates);
      typed_.insert(rule.record);
      typed_.insert_range(rule.productions);
      rules_.byRoot[rule.pattern.op].push_back(std::move(rule));
    }
    return {};
  }

  void addOwn(const RuleText &text) {
    for (Rule &rule : parseRule(text, imported_, target_)) {
      if (inferTypes(rule, target_))
        add(rule);
      else
        untyped_.push_back(std::move(rule));
    }
  }

  void addExisting(const RuleText &text) {
    Import &import = rules_.imports[text.record];
    import.isLeftOut =
        text.mentions([&](const Record *name) { return target_.existing.isLeftOut(name); });
    if (import.isLeftOut)
      return;

    // As in LLVM, only some of a fragment's bodies need suit the types round it.
    std::string typeError;
    for (Rule &rule : parseRule(text, {}, target_)) {
      if (rule.problem.empty() && !inferTypes(rule, target_)) {
        typeError = rule.problem;
        continue;
      }
      const std::string problem = rule.problem.empty() ? add(rule) : rule.problem;
      if (!problem.empty()) {
        import.problem = import.problem.empty() ? problem : import.problem;
        continue;
      }
      if (const std::string reason = dormancyOf(rule); import.forms++ == 0 || reason.empty())
        import.dormancy = reason;
      imported_.push_back(std::move(rule));
    }
    if (import.forms == 0 && import.problem.empty())
      import.problem = typeError;
  }

  /// A production need not suit every user of its producer, but each must suit some.
  void requireTypedForms() const {
    for (const Rule &rule : untyped_) {
      if (!typed_.contains(rule.record))
        rule.fail("type error: no production has the type that this rule needs");
      for (const Record *production : rule.productions)
        if (!typed_.contains(production))
          llvm::PrintFatalError(production,
                                "type error: this production suits no rule that uses it");
    }
  }

  Description &target_;
  RuleSet rules_;
  /// The forms of existing patterns, with their types and before they are commuted.
  std::vector<Rule> imported_;
  std::vector<Rule> untyped_;
  llvm::DenseSet<const Record *> typed_;
};

} // namespace

RuleSet readRules(Description &target) {
  RuleSet rules = Reader(target).run();
  orderRules(rules);
  for (const auto &[op, forms] : rules.byRoot)
    for (const Rule &rule : forms)
      for (const Record *production : rule.productions)
        if (const auto import = rules.imports.find(production); import != rules.imports.end())
          import->second.dormancy.clear();
  return rules;
}

} // namespace tessel::gen
