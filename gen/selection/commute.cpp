// Writes out the orders in which a commutative node's operands may come.
#include "rule.hpp"

namespace tessel::gen {
namespace {

constexpr std::size_t maxCommutedForms = 1024;

bool isCommutative(const Pattern &pattern) {
  if (pattern.operands.size() < 2 || !pattern.node->isSubClassOf("SDNode"))
    return false;
  const auto properties = pattern.node->getValueAsListOfDefs("Properties");
  return llvm::any_of(
      properties, [](const Record *property) { return property->getName() == "SDNPCommutative"; });
}

/// Whether another node of the rule has one of this one's names, and so must be the same value.
bool isRepeated(const Pattern &side, const Rule &rule) {
  bool found = false;
  forEachNode(rule.pattern, [&](const Pattern &other, Path) {
    for (const Name &name : other.names)
      found |= &other != &side && std::ranges::contains(side.names, name.text, &Name::text);
  });
  return found;
}

/// Exchanging is pointless if both sides take anything, or would put a constant on the left, where
/// the builder never leaves one.
bool isWorthExchanging(const Pattern &left, const Pattern &right, const Rule &rule) {
  const auto takesAnything = [&](const Pattern &side) {
    return side.op == Op::opaque && side.predicates.empty() && !side.complex &&
           !side.acceptsFrame && !isRepeated(side, rule);
  };
  return right.op != Op::imm && !(takesAnything(left) && takesAnything(right));
}

} // namespace

std::vector<Pattern> commutedForms(const Pattern &pattern, const Rule &rule) {
  std::vector<Pattern> forms{pattern};
  for (std::size_t i = 0; i < pattern.operands.size(); ++i) {
    const std::vector<Pattern> choices = commutedForms(pattern.operands[i], rule);
    const std::size_t count = forms.size();
    if (count * choices.size() > maxCommutedForms) {
      rule.reject("the pattern has more than 1024 commuted forms");
      return {pattern};
    }
    for (const Pattern &choice : llvm::drop_begin(choices))
      for (std::size_t form = 0; form < count; ++form)
        forms.emplace_back(Pattern(forms[form])).operands[i] = choice;
  }
  if (isCommutative(pattern) && isWorthExchanging(pattern.operands[0], pattern.operands[1], rule)) {
    for (std::size_t form = 0, count = forms.size(); form < count; ++form) {
      std::vector<Pattern> &operands = forms.emplace_back(Pattern(forms[form])).operands;
      std::swap(operands[0], operands[1]);
    }
  }
  return forms;
}

} // namespace tessel::gen
