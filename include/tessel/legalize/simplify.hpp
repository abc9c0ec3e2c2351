// Folds that cost next to nothing, on legal integers of up to 64 bits with a constant on the right.
// The other strategies lean on them: they write the general case and let zeros fall away.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::simplify {

inline std::optional<std::int64_t> evaluate(Op op, std::uint64_t left, std::uint64_t right,
                                            unsigned bits) {
  const unsigned amount = right % bits;
  switch (op) {
  case Op::add: return left + right;
  case Op::sub: return left - right;
  case Op::mul: return left * right;
  case Op::bitAnd: return left & right;
  case Op::bitOr: return left | right;
  case Op::bitXor: return left ^ right;
  case Op::shl: return left << amount;
  case Op::srl: return zeroExtend(left, bits) >> amount;
  case Op::sra: return static_cast<std::int64_t>(left) >> amount;
  default: return std::nullopt;
  }
}

/// Both are sign-extended from one width, which keeps their unsigned order too.
inline bool evaluate(Cond cond, std::int64_t left, std::int64_t right) {
  const bool isLess = isSigned(cond) ? left < right : std::uint64_t(left) < std::uint64_t(right);
  const unsigned outcome = left == right ? 1 : (isLess ? 4 : 2);
  return (index(cond) & outcome) != 0;
}

/// The opposite of a comparison that a rule could still look into.
inline Value inverseOf(Builder &b, Value test) {
  const Node node = b.graph[test.node];
  if (node.op != Op::setcc || !b.isNearby(test))
    return {};
  const NodeView view = b.view(test);
  const Cond cond = inverse(view.operand(2).cond(), isFloat(view.operand(0).type()));
  return b.node(Op::setcc, test.type, node.flags, Value{node.operands[0]}, Value{node.operands[1]},
                Value{Graph::condNode(cond)});
}

inline Value addConstant(Builder &b, Value left, std::int64_t right) {
  const NodeView base = b.view(left);
  const auto sum = [&](std::int64_t earlier) { return std::uint64_t(earlier) + right; };
  if (base.op() == Op::frameindex)
    return b.node(Op::add, left.type, NodeFlags::floating, left, b.constant(left.type, right));
  if (base.op() == Op::globaladdr && sum(base.value()) <= base.symbol().extent) {
    const SymbolId symbol = b.graph[left.node].symbol();
    return {b.graph.addSymbol(symbol, left.type, NodeFlags::floating, sum(base.value())),
            left.type};
  }
  if (base.op() != Op::add || !b.isNearby(left))
    return {};
  const auto valueOf = [&](NodeView node) { return Value{node.id(), left.type}; };
  if (base.operand(1).op() == Op::imm)
    return b.binary(Op::add, valueOf(base.operand(0)), sum(base.operand(1).value()));
  if (!b.legality().optimizes())
    return {};

  // Two constants meet, if nothing else has needed what lies between them.
  const NodeView inner = base.operand(0);
  if (inner.op() == Op::add && inner.operand(1).op() == Op::imm && inner.hasOneUse() &&
      b.graph[left.node].uses == 0 && b.isNearby(valueOf(inner))) {
    const std::uint64_t total = sum(inner.operand(1).value());
    const Value variable = valueOf(base.operand(1));
    return b.binary(Op::add, b.binary(Op::add, valueOf(inner.operand(0)), variable), total);
  }
  b.graph.nodes[left.node].flags |= NodeFlags::isBase;
  return {};
}

inline Value mask(Builder &b, Value left, std::uint64_t kept) {
  const unsigned width = KnownBits(b.target().booleans).unsignedWidth(b.view(left));
  if ((lowBits(width) & ~kept) == 0)
    return left;
  return (lowBits(width) & kept) == 0 ? b.constant(left.type, 0) : Value{};
}

/// Multiplies and divides by a power of two.
inline Value scale(Builder &b, Op op, Value left, std::uint64_t factor, NodeFlags flags) {
  if (!std::has_single_bit(factor))
    return {};
  const int shift = std::countr_zero(factor);
  if (op == Op::mul || op == Op::udiv)
    return b.binary(op == Op::mul ? Op::shl : Op::srl, left, shift);
  if (op == Op::urem)
    return b.binary(Op::bitAnd, left, factor - 1);
  const bool isPositive = shift + 1U < b.bits(left.type);
  return has(flags, NodeFlags::exact) && isPositive ? b.binary(Op::sra, left, shift) : Value{};
}

/// The optimiser writes a sign extension within one type as a shift up and a shift back down.
inline Value shiftedBack(Builder &b, Value left, std::uint64_t down) {
  const NodeView raised = b.view(left);
  if (raised.op() != Op::shl || raised.operand(1).op() != Op::imm || !b.isNearby(left) ||
      !b.legality().optimizes())
    return {};
  const std::uint64_t up = raised.operand(1).unsignedValue();
  const std::uint64_t kept = raised.bits() - up;
  if (up < down || up >= raised.bits() || (kept != 8 && kept != 16 && kept != 32))
    return {};
  const Type narrow = simpleInteger(kept);
  const Type holder = b.held({{}, narrow}).type;
  if (holder != narrow && !b.legality().isLegal(Op::sextInReg, holder, narrow))
    return {};
  const Value low = b.resize({raised.operand(0).id(), left.type}, narrow, Extension::any);
  return b.binary(Op::shl, b.resize(low, left.type, Extension::sign), up - down);
}

/// No value if there is nothing simpler.
inline Value withConstant(Builder &b, Op op, Value left, std::int64_t right, NodeFlags flags) {
  const unsigned bits = b.bits(left.type);
  if (const Node &node = b.graph[left.node]; node.op == Op::imm)
    if (const auto folded = evaluate(op, node.payload, right, bits))
      return b.constant(left.type, *folded);

  switch (op) {
  case Op::add: return right == 0 ? left : addConstant(b, left, right);
  case Op::sub: return b.binary(Op::add, left, -std::uint64_t(right));
  case Op::bitAnd: return mask(b, left, right);
  case Op::bitXor:
    if (right == 1 && b.target().booleans == Booleans::zeroOrOne)
      return inverseOf(b, left);
    [[fallthrough]];
  case Op::bitOr:
  case Op::shl:
  case Op::srl: return right == 0 ? left : Value{};
  case Op::sra: return right == 0 ? left : shiftedBack(b, left, right);
  case Op::mulhu: return right == 0 ? b.constant(left.type, 0) : Value{};
  case Op::mul:
    if (right == 0)
      return b.constant(left.type, 0);
    [[fallthrough]];
  case Op::udiv:
  case Op::urem:
  case Op::sdiv: return scale(b, op, left, zeroExtend(right, bits), flags);
  default: return {};
  }
}

} // namespace tessel::simplify
