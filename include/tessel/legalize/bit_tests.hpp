// Follows a test of one bit back through extensions, shifts, masks and "xor" to the bit's source.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::bit_tests {

struct Test {
  NodeView value;
  unsigned bit;
  /// What the bit must be for the test to hold.
  bool isSet;
};

/// The same test on the operand of `test.value`, if there is one.
inline std::optional<Test> stepBack(Test test) {
  const auto [node, bit, isSet] = test;
  if (node.arity() == 0 || node.arity() > 2 || node.is(NodeFlags::ordered))
    return std::nullopt;
  const NodeView source = node.operand(0);
  const auto at = [&](std::uint64_t position) {
    const bool exists = position < source.bits() && source.bits() <= 64;
    return exists ? std::optional(Test{source, unsigned(position), test.isSet}) : std::nullopt;
  };
  switch (node.op()) {
  case Op::trunc:
  case Op::zext: return at(bit);
  case Op::sext: return at(std::min(bit, source.bits() - 1));
  case Op::sextInReg:
    return at(std::min(bit, simpleInfo(idAt<Type>(node.operand(1).value())).bits - 1));
  default: break;
  }

  if (node.arity() != 2 || node.operand(1).op() != Op::imm)
    return std::nullopt;
  const std::uint64_t constant = node.operand(1).unsignedValue();
  const bool hasBit = (constant >> bit & 1) != 0;
  const unsigned amount = constant % node.bits();
  switch (node.op()) {
  case Op::bitAnd: return hasBit ? at(bit) : std::nullopt;
  case Op::bitXor: return Test{source, bit, isSet != hasBit};
  case Op::shl: return bit >= amount ? at(bit - amount) : std::nullopt;
  case Op::srl: return at(bit + amount);
  case Op::sra: return at(std::min(bit + amount, node.bits() - 1));
  default: return std::nullopt;
  }
}

inline std::optional<Test> recognise(Cond cond, NodeView left, std::int64_t right) {
  if ((cond == Cond::lt || cond == Cond::ge) && right == 0)
    return Test{left, left.bits() - 1, cond == Cond::lt};
  if ((cond == Cond::le || cond == Cond::gt) && right == -1)
    return Test{left, left.bits() - 1, cond == Cond::le};
  if (!isEquality(cond) || right != 0 || left.op() != Op::bitAnd || left.operand(1).op() != Op::imm)
    return std::nullopt;
  const std::uint64_t mask = left.operand(1).unsignedValue();
  if (!std::has_single_bit(mask))
    return std::nullopt;
  return Test{left.operand(0), unsigned(std::countr_zero(mask)), cond == Cond::ne};
}

/// A comparison that gives the same answer with less to compute, or no value.
[[gnu::noinline]] inline Value trace(Builder &b, Cond cond, Value left, std::int64_t right) {
  constexpr unsigned maxSteps = 16;
  std::optional<Test> test = recognise(cond, b.view(left), right);
  if (!test || !b.isNearby(left) || b.bits(left.type) > 64)
    return {};
  unsigned steps = 0;
  for (; steps < maxSteps && b.isNearby({test->value.id()}); ++steps) {
    // An extension of a load is free, and a second user would keep it from folding.
    const std::optional<Test> earlier = stepBack(*test);
    const Op op = test->value.op();
    if (!earlier ||
        ((op == Op::sext || op == Op::sextInReg) && is(earlier->value.op(), OpTraits::accesses)))
      break;
    test = earlier;
  }
  // The new comparison is traced too, so it must have nowhere left to go.
  if (steps == 0 || steps == maxSteps)
    return {};
  const Value source{test->value.id(), test->value.type()};
  const Value masked = b.binary(Op::bitAnd, source, std::uint64_t{1} << test->bit);
  return b.compare(test->isSet ? Cond::ne : Cond::eq, masked, 0);
}

} // namespace tessel::bit_tests
