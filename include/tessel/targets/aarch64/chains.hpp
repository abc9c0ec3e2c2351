// Turns a tree of "and" and "or" over comparisons into a compare and conditional compares. Each
// runs only if those before it have not settled the answer, and otherwise sets the flags to that.
#pragma once

#include "aarch64.selection.hpp"
#include "tessel/legalize/legalize.hpp"
#include "tessel/targets/aarch64/encodings.hpp"

namespace tessel::aarch64 {

struct ChainHooks {
  static Value condition(Builder &b, Value junction) {
    const Link last = chainOf(b, junction, maxLinks);
    if (!last.flags)
      return {};
    return b.node(Op::testFlags, Type::i32, {}, Value{*last.flags},
                  b.constant(Type::i32, last.code));
  }

  /// A branch that needs no flags costs no more than a link, and may spare the other test. Two
  /// junctions make no one chain.
  static bool branchesApart(NodeView first, NodeView second) {
    return needsNoFlags(first) || needsNoFlags(second) || (isJunction(first) && isJunction(second));
  }

private:
  static constexpr unsigned maxLinks = 8;

  /// A node that sets the flags, and the code that then holds if the boolean is true.
  struct Link {
    std::optional<NodeId> flags;
    unsigned code = 0;
  };

  static bool isJunction(NodeView node) {
    return node.op() == Op::bitAnd || node.op() == Op::bitOr;
  }

  static bool needsNoFlags(NodeView test) {
    if (test.op() != Op::setcc)
      return !isJunction(test);
    const NodeView right = test.operand(1);
    return right.op() == Op::imm && right.value() == 0 && isEquality(test.operand(2).cond());
  }

  /// The code that tests a comparison, if one does.
  static std::optional<unsigned> codeOf(Builder &b, Value test) {
    const NodeView node = b.view(test);
    if (node.op() != Op::setcc || !b.isNearby(test))
      return std::nullopt;
    const Cond cond = node.operand(2).cond();
    const unsigned code =
        isFloat(node.operand(0).type()) ? floatCondition(cond) : integerCondition(cond);
    return code == al ? std::nullopt : std::optional(code);
  }

  static Link chainOf(Builder &b, Value test, unsigned linksLeft) {
    if (const auto code = codeOf(b, test))
      return {b.node(op::compare, Type::none, {}, test).node, *code};
    const NodeView node = b.view(test);
    if (!isJunction(node) || !b.isNearby(test) || linksLeft == 0)
      return {};

    // Only the first compare can fold much, so a mask or a large constant should go there.
    Value first{node.operand(0).id()};
    Value second{node.operand(1).id()};
    if (!codeOf(b, second) || (codeOf(b, first) && !isSimple(b.view(second))))
      std::swap(first, second);
    const auto code = codeOf(b, second);
    const Link before = code ? chainOf(b, first, linksLeft - 1) : Link{};
    if (!before.flags)
      return {};

    const bool isOr = node.op() == Op::bitOr;
    const Value settled = b.constant(Type::i32, flagsFor(isOr ? *code : *code ^ 1));
    const Value runsIf = b.constant(Type::i32, isOr ? before.code ^ 1 : before.code);
    const std::array operands{second, settled, runsIf, Value{*before.flags}};
    return {b.node(op::compare_if, Type::none, {}, operands).node, *code};
  }

  static bool isSimple(NodeView comparison) {
    const NodeView right = comparison.operand(1);
    return comparison.operand(0).op() != Op::bitAnd && right.op() != Op::fpimm &&
           (right.op() != Op::imm || magnitude(right.value()) < 32);
  }
};

} // namespace tessel::aarch64
