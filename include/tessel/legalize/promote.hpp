// Does an integer operation in a wider type, extending only the operands whose high bits matter.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::promote {

/// How each operand must be extended for the low bits of the result to be right.
inline std::optional<std::array<Extension, 2>> extensionsFor(Op op) {
  using enum Extension;
  switch (op) {
  case Op::add:
  case Op::sub:
  case Op::mul:
  case Op::bitAnd:
  case Op::bitOr:
  case Op::bitXor: return {{any, any}};
  case Op::shl: return {{any, zero}};
  case Op::sra: return {{sign, zero}};
  case Op::srl:
  case Op::udiv:
  case Op::urem:
  case Op::umin:
  case Op::umax: return {{zero, zero}};
  case Op::sdiv:
  case Op::srem:
  case Op::smin:
  case Op::smax: return {{sign, sign}};
  default: return std::nullopt;
  }
}

inline Value unary(Builder &b, Op op, Value operand, Type wide) {
  const unsigned bits = b.bits(operand.type);
  const unsigned spare = b.bits(wide) - bits;
  const auto widened = [&](Extension extension) { return b.resize(operand, wide, extension); };
  switch (op) {
  case Op::abs: return b.unary(op, widened(Extension::sign));
  case Op::ctpop: return b.unary(op, widened(Extension::zero));
  case Op::ctlz: return b.binary(Op::sub, b.unary(op, widened(Extension::zero)), spare);
  case Op::cttz: {
    const Value stop = b.binary(Op::shl, b.constant(wide, 1), bits);
    return b.unary(op, b.binary(Op::bitOr, widened(Extension::any), stop));
  }
  case Op::bswap:
  case Op::bitreverse: return b.binary(Op::srl, b.unary(op, widened(Extension::any)), spare);
  default: return {};
  }
}

inline Value binary(Builder &b, Op op, Value left, Value right, Type wide) {
  auto extensions = extensionsFor(op);
  if (!extensions)
    return {};
  // A small negative addend stays small.
  if ((op == Op::add || op == Op::sub) && b.constantOf(right))
    (*extensions)[1] = Extension::sign;
  const Value wideLeft = b.resize(left, wide, (*extensions)[0]);
  return b.binary(op, wideLeft, b.resize(right, wide, (*extensions)[1]));
}

/// No value if a wider type does not help. Wrap flags do not survive.
inline Value apply(Builder &b, Op op, std::span<const Value> operands, Type wide) {
  const Value result = operands.size() == 1 ? unary(b, op, operands[0], wide)
                                            : binary(b, op, operands[0], operands[1], wide);
  return result ? b.resize(result, operands[0].type, Extension::any) : result;
}

} // namespace tessel::promote
