// The integer operations that AMDGPU has no instruction for, division above all.
#pragma once

#include "tessel/targets/amdgpu/pairs.hpp"

namespace tessel::amdgpu {

inline Value single(Builder &b, float value) {
  return b.constantFromBits(Type::f32, {{std::bit_cast<std::uint32_t>(value)}});
}

namespace integers {

/// A little under 2^bits / divisor, to about 20 bits. The scale is short of that power by more than
/// the conversion, the reciprocal and the product can round up.
inline Value estimateReciprocal(Builder &b, Value divisor) {
  const Value rough =
      b.node(op::raw_rcp, Type::f32, {}, b.convert(Op::uintToFp, Type::f32, divisor));
  const float scale = divisor.type == Type::i32 ? 0x1.fffffcp31F : 0x1.fffff8p63F;
  return b.convert(Op::fpToUint, divisor.type, b.binary(Op::fmul, rough, single(b, scale)));
}

/// Rodeheffer's method ("Software Integer Division", 2008). Each of Newton's steps doubles the good
/// bits of the reciprocal and keeps it low, so the quotient ends at most two short.
inline Value divideUnsigned(Builder &b, Value dividend, Value divisor, bool wantsRemainder) {
  Value reciprocal = estimateReciprocal(b, divisor);
  const Value negated = expand::negate(b, divisor);
  for (unsigned good = 0; good < b.bits(divisor.type); good += 32) {
    const Value error = b.binary(Op::mul, negated, reciprocal);
    reciprocal = b.binary(Op::add, reciprocal, b.binary(Op::mulhu, reciprocal, error));
  }
  Value quotient = b.binary(Op::mulhu, dividend, reciprocal);
  Value remainder = b.binary(Op::sub, dividend, b.binary(Op::mul, quotient, divisor));
  for (unsigned round = 0; round < 2; ++round) {
    const Value isShort = b.compare(Cond::uge, remainder, divisor);
    quotient = b.select(isShort, b.binary(Op::add, quotient, 1), quotient);
    remainder = b.select(isShort, b.binary(Op::sub, remainder, divisor), remainder);
  }
  return wantsRemainder ? remainder : quotient;
}

/// `sign` is all ones or zero.
inline Value negateIf(Builder &b, Value sign, Value value) {
  return b.binary(Op::sub, b.binary(Op::bitXor, value, sign), sign);
}

inline Value divide(Builder &b, Op op, Value dividend, Value divisor) {
  const bool isSigned = op == Op::sdiv || op == Op::srem;
  const bool wantsRemainder = op == Op::urem || op == Op::srem;
  if (const std::int64_t known = b.constantOf(divisor).value_or(0); known > 2) {
    const Value quotient = isSigned ? division::signedByReciprocal(b, dividend, known)
                                    : division::unsignedByReciprocal(b, dividend, known);
    return wantsRemainder ? b.binary(Op::sub, dividend, b.binary(Op::mul, quotient, divisor))
                          : quotient;
  }
  if (!isSigned)
    return divideUnsigned(b, dividend, divisor, wantsRemainder);

  const Value magnitude = b.unary(Op::abs, dividend);
  const Value result = divideUnsigned(b, magnitude, b.unary(Op::abs, divisor), wantsRemainder);
  const Value signs = wantsRemainder ? dividend : b.binary(Op::bitXor, dividend, divisor);
  return negateIf(b, expand::signOf(b, signs), result);
}

/// The result has overflowed if it moved the other way from the one that `right` leads.
inline Value saturatePair(Builder &b, Op op, Value left, Value right) {
  const Value result = b.binary(op == Op::saddsat ? Op::add : Op::sub, left, right);
  const Value fell = b.compare(Cond::lt, result, left);
  const Value leadsDown = b.compare(op == Op::saddsat ? Cond::lt : Cond::gt, right, 0);
  const Value limit = b.binary(Op::bitXor, expand::signOf(b, result), INT64_MIN);
  return b.select(b.binary(Op::bitXor, fell, leadsDown), limit, result);
}

/// On a byte or a short. A word holds the exact result, which is then clamped.
inline Value saturate(Builder &b, Op op, Value left, Value right) {
  const bool isSigned = op == Op::saddsat || op == Op::ssubsat;
  const Extension extension = isSigned ? Extension::sign : Extension::zero;
  const Value x = b.resize(left, Type::i32, extension);
  const Value y = b.resize(right, Type::i32, extension);
  if (op == Op::usubsat)
    return b.binary(op, x, y).as(left.type);
  const Value exact = b.binary(op == Op::ssubsat ? Op::sub : Op::add, x, y);
  const std::int64_t most = lowBits(b.bits(left.type) - isSigned);
  if (!isSigned)
    return b.binary(Op::umin, exact, most).as(left.type);
  return b.binary(Op::smin, b.binary(Op::smax, exact, -most - 1), most).as(left.type);
}

/// By the instruction that shifts a pair of words to the right.
inline Value funnelLeft(Builder &b, Value high, Value low, Value amount) {
  const auto right = [&](Value x, Value y, Value by) {
    return b.apply(Op::fshr, Type::i32, {{x, y, by}});
  };
  const auto known = b.constantOf(amount);
  if (known && *known % 32 == 0)
    return high;
  if (known || high.node == low.node)
    return right(high, low, known ? word(b, -*known & 31) : expand::negate(b, amount));
  const Value top = b.binary(Op::srl, high, 1);
  const Value bottom = right(high, low, word(b, 1));
  return right(top, bottom, expand::complement(b, amount));
}

inline Value apply(Builder &b, Op op, std::span<const Value> operands) {
  const Value x = operands[0];
  if (division::divides(op))
    return divide(b, op, x, operands[1]);
  if (op >= Op::saddsat && op <= Op::usubsat)
    return (x.type == Type::i64 ? saturatePair : saturate)(b, op, x, operands[1]);
  if (op == Op::fshl)
    return funnelLeft(b, x, operands[1], operands[2]);
  if (op != Op::ctlz && op != Op::cttz)
    return pairs::apply(b, op, operands);
  const Value count = b.binary(Op::umin, pairs::countZeros(b, op, x), b.bits(x.type));
  return b.resize(count, x.type, Extension::zero);
}

} // namespace integers
} // namespace tessel::amdgpu
