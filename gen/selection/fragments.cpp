// Narrows a node by what a fragment's fields and C++ say of it.
#include "rule.hpp"

namespace tessel::gen {
namespace {

bool isSet(const Record *fragment, llvm::StringRef field) {
  bool isUnset = false;
  return fragment->getValueAsBitOrUnset(field, isUnset) && !isUnset;
}

struct OrderingField {
  llvm::StringLiteral name;
  llvm::StringLiteral test;
};

constexpr std::array orderingFields{
    OrderingField{"IsAtomicOrderingMonotonic", "order == Ordering::monotonic"},
    OrderingField{"IsAtomicOrderingAcquire", "order == Ordering::acquire"},
    OrderingField{"IsAtomicOrderingRelease", "order == Ordering::release"},
    OrderingField{"IsAtomicOrderingAcquireRelease", "order == Ordering::acquireRelease"},
    OrderingField{"IsAtomicOrderingSequentiallyConsistent", "order == Ordering::sequential"},
    OrderingField{"IsAtomicOrderingAcquireOrStronger",
                  "order >= Ordering::acquire && order != Ordering::release"},
    OrderingField{"IsAtomicOrderingReleaseOrStronger", "order >= Ordering::release"},
};

/// The C++ for the fields with which a fragment narrows a memory access.
std::vector<std::string> accessPredicates(const Record *fragment) {
  std::vector<std::string> bodies;
  if (!fragment->isValueUnset("MinAlignment"))
    bodies.push_back("return N.access().alignment() >= " +
                     std::to_string(fragment->getValueAsInt("MinAlignment")) + ";");
  if (!fragment->isValueUnset("AddressSpaces")) {
    std::string body = "return false";
    for (const std::int64_t space : fragment->getValueAsListOfInts("AddressSpaces"))
      body += " || N.access().addressSpace == " + std::to_string(space);
    bodies.push_back(body + ";");
  }
  if (isSet(fragment, "HasNoUse"))
    bodies.emplace_back("return N.isUnused();");
  for (const auto &[field, test] : orderingFields)
    if (!fragment->isValueUnset(field))
      bodies.push_back(("const Ordering order = N.access().ordering; return " +
                        llvm::Twine(isSet(fragment, field) ? "(" : "!(") + test + ");")
                           .str());
  return bodies;
}

} // namespace

std::string applyFragment(const Record *fragment, Pattern &pattern, Description &target) {
  if (!fragment->isValueUnset("ScalarMemoryVT"))
    return "`" + fragment->getName().str() +
           "` sets ScalarMemoryVT; write it as a predicate on `N`";
  std::vector<std::string> bodies = accessPredicates(fragment);
  const Body own = target.existing.testOf(fragment);
  if (!own.obstacle.empty())
    return own.obstacle;
  if (!own.text.empty()) {
    target.noteOrigin(own.text, fragment, own.located);
    bodies.push_back(own.text);
  }
  llvm::append_range(pattern.predicates, bodies);
  pattern.needsOneUse |= isSet(fragment, "HasOneUse");
  pattern.isNarrowed |=
      !bodies.empty() || pattern.needsOneUse || is(pattern.op, OpTraits::accesses);

  // Each kind of extension and truncation is an operation of its own in the graph.
  if (pattern.op == Op::load && isSet(fragment, "IsZeroExtLoad"))
    pattern.op = Op::zextload;
  if (pattern.op == Op::load && isSet(fragment, "IsSignExtLoad"))
    pattern.op = Op::sextload;
  if (pattern.op == Op::load && isSet(fragment, "IsAnyExtLoad"))
    pattern.op = Op::extload;
  if (pattern.op == Op::store && isSet(fragment, "IsTruncStore"))
    pattern.op = Op::truncstore;
  if (const Record *valueType = optionalDef(fragment, "MemoryVT")) {
    const std::optional<Type> type = target.findType(valueType);
    if (!type)
      return "rules cannot name the type " + valueType->getName().str();
    pattern.memoryType = *type;
    if (pattern.op == Op::store)
      pattern.op = Op::truncstore;
  }
  return {};
}

} // namespace tessel::gen
