// The rows that the generator writes for a target's rules. A rule is a list of tests on the nodes
// under its root, and a recipe of instructions to emit if they all pass.
#pragma once

#include "tessel/graph/node_view.hpp"
#include "tessel/select/code.hpp"

namespace tessel {

/// The way from a root down to a node: one hex digit per step, the first step lowest, each the
/// operand's position plus one.
enum class Path : std::uint32_t { root = 0, none = UINT32_MAX };

inline constexpr unsigned maxPathLength = 7;
inline constexpr unsigned maxPathOperands = 15;

constexpr unsigned firstStep(Path path) { return (index(path) & 15) - 1; }
constexpr Path otherSteps(Path path) { return idAt<Path>(index(path) >> 4); }

enum class Check : std::uint8_t {
  // These compare a property of the node with the test's value, so that many share one switch.
  op,
  type,
  memoryType,
  payload,
  // These hold or not. The value says which condition, predicate or other path.
  condition,
  predicate,
  sameAs,
  oneUse,
  /// The value says whether the node must be divergent, or must not.
  divergent,
  /// A load that can be done at the root instead.
  movable,
  /// A value that is wanted in a register, and could get it as late as the root. The test's value
  /// is how many nodes between the two may use it.
  definable,
};

inline constexpr std::size_t checkCount = index(Check::definable) + 1;

constexpr bool isSwitchable(Check check) { return check <= Check::payload; }
/// Whether the description has a name for what it tests.
constexpr bool isNamed(Check check) {
  return check == Check::condition || check == Check::predicate;
}

struct Test {
  Check check;
  Path path;
  std::int64_t value;

  auto operator<=>(const Test &) const = default;
};

struct RuleRow {
  std::uint32_t firstTest;
  std::uint16_t testCount;
  std::uint16_t recipe;
};

/// Where an instruction's operand comes from.
enum class Source : std::uint8_t {
  /// The register for the root's value.
  result,
  temporary,
  physical,
  immediate,
  /// The register that holds a matched node.
  value,
  /// The same, unless the node is a frame object.
  valueOrFrame,
  /// A matched constant, symbol, block or frame object.
  leaf,
  /// What a transform makes of a matched node, as a leaf or as a value.
  transformedLeaf,
  transformedValue,
  /// The register of a matched node, which then needs no instruction of its own.
  definedNode,
  /// The first of several operands that a function makes of a matched node, and each of the rest.
  group,
  restOfGroup,
  /// A matched node, or what a transform makes of one, in a bank that the operand takes. The row's
  /// value is a `Placement`.
  placed,
  transformedPlaced,
  /// The root's operands from some position on: a leaf for one without a type, or else a value.
  rest,
};

struct OperandRow {
  Path path = Path::root;
  RegisterUse use = RegisterUse::noFlags;
  /// Whether the instruction can name these registers here, sparing a copy.
  bool takesZero : 1 = false;
  bool takesStackPointer : 1 = false;
  SubRegIndex subRegister = SubRegIndex::none;
  /// An immediate, or the number of a register, a temporary, a transform or a group.
  std::int64_t value = 0;
};

struct Step {
  Opcode opcode;
  std::uint32_t firstOperand;
  /// Which list of sources its operands have.
  std::uint16_t shape;
  bool hasLiveImplicitDefs;
  /// The matched node whose memory access it performs.
  Path access;
};

struct Recipe {
  /// The steps are listed last first.
  std::uint32_t firstStep;
  std::uint32_t firstTemporary;
  std::uint8_t stepCount;
  std::uint8_t temporaryCount;
  /// The result may go straight into a physical register.
  bool mayDefinePhysical;
  /// The matched node that is selected right above the steps.
  Path glued;
};

class Emitter;

using OperandGroup = void (*)(Emitter &, NodeId, Operand *);
using NodePredicate = bool (*)(NodeView, std::int64_t);
using NodeTransform = Piece (*)(NodeView, std::int64_t);

/// The rules for one root operation, best first.
template <class R>
concept OpRules = requires {
  { R::op } -> std::convertible_to<Op>;
  { R::rules[0] } -> std::convertible_to<RuleRow>;
  { R::tests[0] } -> std::convertible_to<Test>;
};

/// What the rules for several operations share, and are compiled with.
template <class G>
concept RuleGroupTables = requires {
  typename G::Ops;
  typename G::Shapes;
  { G::recipes[0] } -> std::convertible_to<Recipe>;
  { G::steps[0] } -> std::convertible_to<Step>;
  { G::operands[0] } -> std::convertible_to<OperandRow>;
  { G::temporaries[0] } -> std::convertible_to<RegClass>;
  { G::predicates[0] } -> std::convertible_to<NodePredicate>;
  { G::transforms[0] } -> std::convertible_to<NodeTransform>;
  { G::groups[0] } -> std::convertible_to<OperandGroup>;
};

template <Source... Sources>
struct Shape {};

/// The compiled rules for one operation. `select` says whether any matched.
struct OpSelector {
  Op op;
  bool (*select)(Emitter &, NodeId root, Register result);
  /// What `select` was compiled from, for the author's tools.
  std::span<const RuleRow> rows;
  const Test *tests;
  const NodePredicate *predicates;
};

using RuleGroup = std::span<const OpSelector>;

} // namespace tessel
