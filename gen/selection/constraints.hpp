// The type constraints of an SDNode, tied to the nodes of a pattern that they speak of.
#pragma once

#include "rule.hpp"

namespace tessel::gen {

/// Calls `visit(constraint, subject, other)` for each constraint of `pattern`'s node. A constraint
/// on one value has that value as `other` too.
template <class P>
void forEachConstraint(P &pattern, const std::invocable<const Record *, P &, P &> auto &visit) {
  if (!pattern.node || !pattern.node->isSubClassOf("SDNode"))
    return;
  const Record *profile = pattern.node->getValueAsDef("TypeProfile");
  const std::int64_t results = profile->getValueAsInt("NumResults");
  const auto at = [&](std::int64_t position) -> P & {
    if (position < 0 || position >= results + std::ssize(pattern.operands))
      llvm::PrintFatalError(pattern.node, "a type constraint names an operand that is not there");
    return position < results ? pattern : pattern.operands[position - results];
  };

  for (const Record *constraint : profile->getValueAsListOfDefs("Constraints")) {
    const std::int64_t subject = constraint->getValueAsInt("OperandNum");
    std::int64_t other = subject;
    for (const llvm::StringRef field : {"OtherOperandNum", "BigOperandNum", "OtherOpNum"})
      if (constraint->getValue(field))
        other = constraint->getValueAsInt(field);
    visit(constraint, at(subject), at(other));
  }
}

} // namespace tessel::gen
