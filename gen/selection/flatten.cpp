// Turns a pattern into a list of tests. A node is tested only after its parent's operation is, and
// all rules list their tests in the same order, so that the decision tree can share them. This is
// also where a fold is made safe: no rule has to ask for that.
#include "constraints.hpp"

#include <llvm/ADT/EquivalenceClasses.h>

namespace tessel::gen {
namespace {

/// LLVM's measure of how much a pattern covers.
int sizeOf(const Pattern &pattern, bool isRoot) {
  constexpr int perNode = 3;
  constexpr int perLiteral = 5;
  const int narrowed = pattern.isNarrowed ? 1 : 0;
  if (pattern.complex) {
    const std::int64_t given = pattern.complex->getValueAsInt("Complexity");
    const std::int64_t implied = perNode * pattern.complex->getValueAsInt("NumOperands");
    return perNode + static_cast<int>(given == -1 ? implied : given);
  }
  if (pattern.op == Op::imm && pattern.payload)
    return perLiteral;
  if (!pattern.node || (!isRoot && pattern.types[index(Type::none)]))
    return narrowed;
  int size = perNode + narrowed;
  for (const Pattern &operand : pattern.operands)
    size += sizeOf(operand, false);
  return size;
}

bool readsMemory(const Pattern &pattern) {
  return is(pattern.op, OpTraits::accesses) || llvm::any_of(pattern.operands, readsMemory);
}

class Flattener {
public:
  Flattener(Rule &rule, const Description &target, Numbering<std::string> &predicates)
      : rule_(rule), hasOnePointer_(target.pointers.count() == 1), predicates_(predicates) {}

  void run() {
    const Pattern &root = rule_.pattern;
    forEachNode(root, [&](const Pattern &node, Path path) { paths_[&node] = path; });
    testShape(root);
    forEachNode(root, [&](const Pattern &node, Path path) { testNames(node, path); });
    if (rule_.condition != Condition::always)
      add(Check::condition, root, index(rule_.condition));
    if (rule_.plan.bank != Bank::either)
      add(Check::divergent, root, rule_.plan.bank == Bank::divergent);
    for (const Path path : rule_.plan.uniformNodes)
      rule_.tests.push_back({Check::divergent, path, false});
    testProperties(root);
  }

private:
  void add(Check check, const Pattern &node, std::int64_t value = 0) {
    rule_.tests.push_back({check, paths_[&node], value});
  }

  /// The node's operation is known by now, and with it the types that its profile implies.
  void testShape(const Pattern &node) {
    forEachConstraint(node, [&](const Record *constraint, const Pattern &a, const Pattern &b) {
      if (constraint->isSubClassOf("SDTCisSameAs"))
        sameType_.unionSets(&a, &b);
      else if (constraint->isSubClassOf("SDTCisVT") ||
               (hasOnePointer_ && constraint->isSubClassOf("SDTCisPtrTy")))
        sameType_.unionSets(&a, knownTypes);
    });
    testType(node);
    for (const Pattern &operand : node.operands)
      testType(operand);
    if (node.memoryType != Type::none)
      add(Check::memoryType, node, index(node.memoryType));
    if (node.op == Op::elementAddress && !node.takesRest)
      add(Check::predicate, node,
          predicates_("return N.arity() == " + std::to_string(node.operands.size()) + ";"));

    for (const Pattern &operand : node.operands) {
      const bool isImplied = operand.op >= Op::bb && operand.op <= Op::vt;
      if (operand.op != Op::opaque && !isImplied)
        add(Check::op, operand, index(operand.op));
      if (operand.payload)
        add(Check::payload, operand, *operand.payload);
      testShape(operand);
    }
    if (&node == &rule_.pattern && node.payload)
      add(Check::payload, node, *node.payload);
  }

  void testType(const Pattern &node) {
    if (node.type() == Type::none || sameType_.isEquivalent(&node, knownTypes))
      return;
    add(Check::type, node, index(node.type()));
    sameType_.unionSets(&node, knownTypes);
  }

  void testNames(const Pattern &node, Path path) {
    for (const Name &name : node.names) {
      const auto [first, isNew] = named_.try_emplace(name.text, path);
      if (!isNew && first->second != path)
        add(Check::sameAs, node, index(first->second));
    }
  }

  void testProperties(const Pattern &node) {
    for (const Pattern &operand : node.operands)
      testProperties(operand);
    for (const std::string &body : node.predicates)
      add(Check::predicate, node, predicates_(body));
    if (node.complex)
      add(Check::predicate, node, predicates_(node.complexMatch + "return matches;"));

    // A load is done once: nothing between it and the root may have another user.
    const bool isRoot = &node == &rule_.pattern;
    if (!isRoot && is(node.op, OpTraits::accesses))
      add(Check::movable, node);
    else if (node.needsOneUse || (!isRoot && (readsMemory(node) || coversDefinedNode(node))))
      add(Check::oneUse, node);
    if (isDefined(node))
      add(Check::definable, node, /*its user is between*/ otherSteps(paths_[&node]) != Path::root);
  }

  bool isDefined(const Pattern &node) {
    return llvm::is_contained(rule_.plan.alsoDefined, paths_[&node]);
  }

  /// Such a node must vanish into the rule, or it would read that one before its definition.
  bool coversDefinedNode(const Pattern &node) {
    return llvm::any_of(node.operands, [&](const Pattern &operand) {
      return isDefined(operand) || coversDefinedNode(operand);
    });
  }

  /// Stands for every type that needs no further test.
  static constexpr const Pattern *knownTypes = nullptr;

  Rule &rule_;
  bool hasOnePointer_;
  Numbering<std::string> &predicates_;
  llvm::DenseMap<const Pattern *, Path> paths_;
  llvm::EquivalenceClasses<const Pattern *> sameType_;
  std::map<std::string, Path> named_;
};

} // namespace

void flatten(Rule &rule, const Description &target, Numbering<std::string> &predicates) {
  rule.complexity += sizeOf(rule.pattern, true);
  Flattener(rule, target, predicates).run();
}

} // namespace tessel::gen
