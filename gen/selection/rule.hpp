// A rule on its way through the phases, which are declared here in the order that they run.
#pragma once

#include "description.hpp"
#include "tessel/select/rule_tables.hpp"

namespace tessel::gen {

/// A name that a result can use for a matched node.
struct Name {
  /// Begins with its scope, so that the names of different productions stay apart.
  std::string text;
  /// If set, the name stands for this `Produce`'s result, which has `scope` for its own names.
  const Record *production = nullptr;
  std::string scope;
  /// If set, the name stands for these operands of the node's complex pattern.
  unsigned firstPiece = 0;
  unsigned pieceCount = 0;
};

/// A tree of nodes to match, with all fragments and producers expanded.
struct Pattern {
  /// `Op::opaque` matches any value.
  Op op = Op::opaque;
  /// The SDNode or intrinsic, if the description wrote one.
  const Record *node = nullptr;
  std::vector<Pattern> operands;
  TypeSet types;
  std::optional<std::int64_t> payload;
  Type memoryType = Type::none;
  /// C++ bodies.
  std::vector<std::string> predicates;
  const Record *complex = nullptr;
  std::vector<Name> names;
  bool needsOneUse = false;
  bool acceptsFrame = false;
  bool isGlued = false;
  /// A fragment has narrowed it, which LLVM counts towards complexity.
  bool isNarrowed = false;

  /// `Type::none` unless exactly one is left.
  Type type() const;
};

/// An instruction of a recipe. A transform is a C++ body until the rule is put in a group.
struct PlannedOperand {
  Source source;
  OperandRow row;
  std::string transform;
};

struct PlannedStep {
  const Instruction *instruction;
  std::vector<PlannedOperand> operands;
  bool hasLiveImplicitDefs = false;
  Path access = Path::none;
};

struct Plan {
  /// In program order.
  std::vector<PlannedStep> steps;
  std::vector<RegClass> temporaries;
  bool mayDefinePhysical = true;
  /// The node that is selected right above the steps.
  Path glued = Path::none;
  /// The matched nodes, other than the root, whose registers the steps define.
  std::vector<Path> alsoDefined;
};

/// One form of a `Pat`, or of an instruction's own pattern.
struct Rule {
  const Record *record;
  Pattern pattern;
  const llvm::DagInit *result;
  /// The `Produce` records that it is made from.
  std::vector<const Record *> productions;
  Condition condition = Condition::always;
  int complexity = 0;
  /// A predicate's value is its number in `RuleSet::predicates`.
  std::vector<Test> tests;
  Plan plan;

  [[noreturn]] void fail(const llvm::Twine &message) const;
};

struct RuleSet {
  /// Best first.
  std::map<Op, std::vector<Rule>> byRoot;
  Numbering<std::string> predicates;
};

/// Calls `visit(node, path)` on a pattern and all under it, parents first.
template <class P>
void forEachNode(P &pattern, const std::invocable<P &, Path> auto &visit, Path path = Path::root,
                 unsigned depth = 0) {
  visit(pattern, path);
  for (unsigned i = 0; i < pattern.operands.size(); ++i)
    forEachNode<P>(pattern.operands[i], visit, idAt<Path>(index(path) | (i + 1) << 4 * depth),
                   depth + 1);
}

/// Every form of every rule, in the order of the source (parse.cpp).
std::vector<Rule> parseRules(Description &target);
/// Settles the type of each node. False if a production does not suit this user (infer.cpp).
bool inferTypes(Rule &rule, const Description &target);
/// A part of the rule's pattern, then its forms with commutative operands exchanged (commute.cpp).
std::vector<Pattern> commutedForms(const Pattern &pattern, const Rule &rule);
/// Checks the result against its instructions, and settles the register classes (plan.cpp).
Plan planResult(const Rule &rule, const Description &target);
/// Fills in the tests and the complexity (flatten.cpp).
void flatten(Rule &rule, Numbering<std::string> &predicates);
/// C++ that runs a complex pattern on `N`, leaving `matches` and `pieces` (flatten.cpp).
std::string complexMatch(const Record *complex);
/// Orders the rules and drops the forms that cannot fire. Warns of a rule that has no other, and
/// returns how many there were (order.cpp).
unsigned orderRules(RuleSet &rules);
/// What the rules make legal, then what the target declares (actions.cpp).
std::vector<ActionRow> collectActions(const RuleSet &rules, Description &target);

} // namespace tessel::gen
