// A rule on its way through the phases, which are declared here in the order that they run.
#pragma once

#include "description.hpp"
#include "tessel/select/rule_tables.hpp"

#include <llvm/ADT/MapVector.h>

namespace tessel::gen {

/// A `Pat`, a `Produce` or an instruction's own pattern, as it is written.
struct RuleText {
  const Record *record;
  const llvm::Init *pattern;
  /// Of the pattern as a whole.
  llvm::StringRef name;
  const llvm::DagInit *result = nullptr;
  /// Why it is not one pattern and one result, if it is not.
  std::string problem;

  /// On one line.
  std::string spelling() const;
  bool mentions(llvm::function_ref<bool(const Record *)> isWanted) const;
};

/// In a scope, the name for the existing pattern that selects a node in the result.
inline constexpr std::string_view loweredName = "<lowered>";

/// A name that a result can use for a matched node.
struct Name {
  /// Begins with its scope, so that the names of different productions stay apart.
  std::string text;
  /// If set, the name stands for this rule's result, which has `scope` for its own names.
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
  /// C++ that runs the complex pattern on `N`, leaving `matches` and `pieces`.
  std::string complexMatch;
  std::vector<Name> names;
  bool needsOneUse = false;
  bool acceptsFrame = false;
  bool isGlued = false;
  /// Its operands end in `variable_ops`, which stands for any number more.
  bool takesRest = false;
  /// A fragment has narrowed it, which LLVM counts towards complexity.
  bool isNarrowed = false;

  // These are only for existing patterns.
  /// It is written as a register, and so is one even for an operand of no class.
  bool isInRegister = false;
  /// The instruction reads it from this register.
  Reg pinned = Reg::none;
  /// Why no form that has this node can be imported.
  std::string obstacle;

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
  /// Of the result, and the matched nodes that an operand takes only if they are uniform.
  Bank bank = Bank::either;
  std::vector<Path> uniformNodes;
};

/// One form of a `Pat`, or of an instruction's own pattern.
struct Rule {
  const Record *record;
  Pattern pattern;
  const llvm::DagInit *result;
  /// The `Produce` records and the existing patterns that it is made from.
  std::vector<const Record *> productions;
  Condition condition = Condition::always;
  int complexity = 0;
  /// A predicate's value is its number in `RuleSet::predicates`.
  std::vector<Test> tests;
  Plan plan;

  bool isExisting = false;
  /// Why an existing form cannot be imported. The phase that finds this returns a placeholder.
  mutable std::string problem;

  [[noreturn]] void fail(const llvm::Twine &message) const;
  /// As `fail`, except that an existing form only gets its `problem`.
  void reject(const llvm::Twine &message) const;
};

/// What became of an existing pattern.
struct Import {
  unsigned forms = 0;
  bool isLeftOut = false;
  /// Of the first form that is not imported.
  std::string problem;
  /// Why none of the imported forms can fire as things stand.
  std::string dormancy;
};

struct RuleSet {
  /// Best first.
  std::map<Op, std::vector<Rule>> byRoot;
  Numbering<std::string> predicates;
  llvm::MapVector<const Record *, Import> imports;
  /// How many of the target's own rules can never fire.
  unsigned hiddenCount = 0;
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

/// Whether an existing shift's amount has another type than its value, as none in the graph has.
inline bool hasOtherAmountType(const Pattern &node) {
  return node.op >= Op::shl && node.op <= Op::rotr && node.type() != Type::none &&
         !node.operands[1].types[index(node.type())];
}

/// Runs the phases from `ruleTexts` to `orderRules` (read.cpp).
RuleSet readRules(Description &target);

/// All but the `Produce` records, in the order of the source (sources.cpp).
std::vector<RuleText> ruleTexts(const llvm::RecordKeeper &records);
RuleText textOf(const Record *record);
/// The classes and operands in an instruction's `ins`, before they are flattened.
std::vector<const Record *> inputKinds(const Record *instruction);
/// Every form of a pattern. A node in the result is selected by each of `imported` (parse.cpp).
std::vector<Pattern> parsePattern(const RuleText &text, llvm::ArrayRef<Rule> imported,
                                  Description &target);
/// Says why not, if the fragment's fields or C++ cannot be applied to `pattern` (fragments.cpp).
std::string applyFragment(const Record *fragment, Pattern &pattern, Description &target);
/// A rule for each of those forms (rule.cpp).
std::vector<Rule> parseRule(const RuleText &text, llvm::ArrayRef<Rule> imported,
                            Description &target);
/// Settles the type of each node. False if a production does not suit this user, or an existing
/// form has a problem (infer.cpp).
bool inferTypes(Rule &rule, const Description &target);
/// A part of the rule's pattern, then its forms with commutative operands exchanged (commute.cpp).
std::vector<Pattern> commutedForms(const Pattern &pattern, const Rule &rule);
/// Checks the result against its instructions, and settles the register classes (plan.cpp).
Plan planResult(const Rule &rule, const Description &target);
/// Fills in the tests and the complexity (flatten.cpp).
void flatten(Rule &rule, const Description &target, Numbering<std::string> &predicates);
/// Orders the rules and drops the forms that cannot fire. Warns of a rule that has no other
/// (order.cpp).
void orderRules(RuleSet &rules);
/// The operation that a form makes legal, if it takes any operands (actions.cpp).
std::optional<ActionRow> coveredBy(const Rule &rule);
/// What the rules make legal, then what the target declares (actions.cpp).
std::vector<ActionRow> collectActions(const RuleSet &rules, Description &target);
/// The operations that the rules compute in one bank only (lane_sequence.cpp).
std::vector<FixedBank> collectFixedBanks(const RuleSet &rules);

} // namespace tessel::gen
