// Makes a rule of each form of a pattern, with its productions, priority and subtargets.
#include "rule.hpp"

namespace tessel::gen {
namespace {

using Forms = std::vector<Pattern>;

void checkNodes(const Rule &rule, const Pattern &pattern, unsigned depth) {
  if (!pattern.obstacle.empty())
    return rule.reject(pattern.obstacle);
  if (depth > maxPathLength || pattern.operands.size() >= maxPathOperands)
    return rule.reject("a pattern can be at most 8 nodes deep and 14 operands wide");
  for (const Pattern &operand : pattern.operands)
    checkNodes(rule, operand, depth + 1);
}

/// Gathers what the rule and its productions say of priority and subtargets.
void addAttributes(Rule &rule, Description &target) {
  forEachNode<const Pattern>(rule.pattern, [&](const Pattern &node, Path) {
    for (const Name &name : node.names)
      if (name.production)
        rule.productions.push_back(name.production);
  });
  std::vector<const Record *> parts = rule.productions;
  parts.push_back(rule.record);
  std::vector<const Record *> predicates;
  for (const Record *part : parts) {
    rule.complexity += static_cast<int>(part->getValueAsInt("AddedComplexity"));
    llvm::append_range(predicates, part->getValueAsListOfDefs("Predicates"));
  }
  for (const Record *predicate : predicates)
    if (const Body body = target.existing.conditionOf(predicate); !body.obstacle.empty())
      return rule.reject(body.obstacle);
  rule.condition = target.condition(predicates);
}

/// A complex pattern at the root is tried on each of its `RootNodes`.
Forms withRootNodes(Forms forms, const Record *rule, Description &target) {
  Forms rooted;
  for (Pattern &form : forms) {
    const auto nodes = form.complex ? form.complex->getValueAsListOfDefs("RootNodes")
                                    : std::vector<const Record *>();
    for (const Record *node : nodes)
      rooted.emplace_back(form).op = target.op(node, rule);
    if (nodes.empty())
      rooted.push_back(std::move(form));
  }
  return rooted;
}

} // namespace

Type Pattern::type() const {
  for (std::size_t id = 0; types.count() == 1 && id < types.size(); ++id)
    if (types[id])
      return idAt<Type>(id);
  return Type::none;
}

void Rule::fail(const llvm::Twine &message) const {
  if (productions.empty())
    llvm::PrintFatalError(record, message);
  llvm::PrintError(record, message);
  llvm::PrintFatalNote(productions.back(), "with this production");
}

void Rule::reject(const llvm::Twine &message) const {
  if (!isExisting)
    fail(message);
  if (problem.empty())
    problem = message.str();
}

std::vector<Rule> parseRule(const RuleText &text, llvm::ArrayRef<Rule> imported,
                            Description &target) {
  std::vector<Rule> rules;
  Forms forms = parsePattern(text, imported, target);
  for (Pattern &form : withRootNodes(std::move(forms), text.record, target)) {
    Rule rule{.record = text.record,
              .pattern = std::move(form),
              .result = text.result,
              .isExisting = target.existing.contains(text.record)};
    checkNodes(rule, rule.pattern, 0);
    if (rule.problem.empty())
      addAttributes(rule, target);
    if (rule.pattern.op == Op::opaque) {
      // A production that takes any value would only ask for the root again.
      if (!rule.productions.empty())
        continue;
      rule.reject("a pattern must have an operation at its root");
    }
    rules.push_back(std::move(rule));
  }
  return rules;
}

} // namespace tessel::gen
