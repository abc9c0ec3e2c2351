// Writes an integer operation with simpler ones, at any width.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::expand {

inline Value complement(Builder &b, Value operand) { return b.binary(Op::bitXor, operand, -1); }

inline Value negate(Builder &b, Value operand) {
  return b.binary(Op::sub, b.constant(operand.type, 0), operand);
}

/// All ones if `operand` is negative, else zero.
inline Value signOf(Builder &b, Value operand) {
  return b.binary(Op::sra, operand, b.bits(operand.type) - 1);
}

inline Value signBit(Builder &b, Type type) {
  return b.binary(Op::shl, b.constant(type, 1), b.bits(type) - 1);
}

/// Runs of `length` ones and as many zeros, from the bottom up.
inline Value stripes(Builder &b, Type type, unsigned length) {
  std::array<std::uint64_t, 2> words{};
  for (unsigned bit = 0; bit < b.bits(type); ++bit)
    words[bit / 64] |= std::uint64_t{bit / length % 2 == 0} << bit % 64;
  return b.constantFromBits(type, words);
}

/// Exchanges ever longer neighbouring runs of bits, from `shortest` up.
inline Value reverse(Builder &b, Value operand, unsigned shortest) {
  for (unsigned length = shortest; length < b.bits(operand.type); length *= 2) {
    if (length == 8 && shortest < 8)
      return b.unary(Op::bswap, operand);
    const Value low = stripes(b, operand.type, length);
    const Value up = b.binary(Op::shl, b.binary(Op::bitAnd, operand, low), length);
    const Value down = b.binary(Op::bitAnd, b.binary(Op::srl, operand, length), low);
    operand = b.binary(Op::bitOr, up, down);
  }
  return operand;
}

inline Value countOnes(Builder &b, Value operand) {
  for (unsigned length = 1; length < b.bits(operand.type); length *= 2) {
    const Value low = stripes(b, operand.type, length);
    const Value odd = b.binary(Op::bitAnd, b.binary(Op::srl, operand, length), low);
    operand = b.binary(Op::add, b.binary(Op::bitAnd, operand, low), odd);
  }
  return operand;
}

inline Value countLeadingZeros(Builder &b, Value operand) {
  for (unsigned length = 1; length < b.bits(operand.type); length *= 2)
    operand = b.binary(Op::bitOr, operand, b.binary(Op::srl, operand, length));
  return b.unary(Op::ctpop, complement(b, operand));
}

inline Value countTrailingZeros(Builder &b, Value operand) {
  if (b.isLegal(Op::bitreverse, operand.type) && b.isLegal(Op::ctlz, operand.type))
    return b.unary(Op::ctlz, b.unary(Op::bitreverse, operand));
  const Value below = b.binary(Op::sub, operand, 1);
  return b.unary(Op::ctpop, b.binary(Op::bitAnd, complement(b, operand), below));
}

/// `amount` and `rest` add up to the width less one. The other half moves in two steps, so that
/// neither is by the full width.
inline Value funnel(Builder &b, bool isLeft, Value high, Value low, Value amount, Value rest) {
  const Value top =
      b.binary(Op::shl, isLeft ? high : b.binary(Op::shl, high, 1), isLeft ? amount : rest);
  const Value bottom =
      b.binary(Op::srl, isLeft ? b.binary(Op::srl, low, 1) : low, isLeft ? rest : amount);
  return b.binary(Op::bitOr, top, bottom);
}

inline Value funnelShift(Builder &b, Op op, Value high, Value low, Value amount) {
  const Type type = high.type;
  const unsigned bits = b.bits(type);
  const bool isLeft = op == Op::fshl;
  if (bits == 1)
    return isLeft ? high : low;
  if (high.node == low.node && b.isLegal(isLeft ? Op::rotl : Op::rotr, type))
    return b.binary(isLeft ? Op::rotl : Op::rotr, high, amount);
  if (high.node == low.node && b.isLegal(isLeft ? Op::rotr : Op::rotl, type))
    return b.binary(isLeft ? Op::rotr : Op::rotl, high, negate(b, amount));

  if (std::has_single_bit(bits))
    amount = b.binary(Op::bitAnd, amount, bits - 1);
  else if (b.constantOf(b.compare(Cond::uge, amount, bits)) != 0)
    amount = b.binary(Op::urem, amount, bits);
  if (const auto known = b.constantOf(amount)) {
    if (*known == 0)
      return isLeft ? high : low;
    const std::int64_t up = isLeft ? *known : bits - *known;
    const Value top = b.binary(Op::shl, high, up);
    return b.binary(Op::bitOr, top, b.binary(Op::srl, low, bits - up));
  }
  const Value rest = b.binary(Op::sub, b.constant(type, bits - 1), amount);
  return funnel(b, isLeft, high, low, amount, rest);
}

/// The whole product, in a type twice as wide.
inline Value fullProduct(Builder &b, Value left, Value right, Extension extension) {
  const Type wide = b.types.integer(2 * b.bits(left.type));
  const Value wideLeft = b.resize(left, wide, extension);
  return b.binary(Op::mul, wideLeft, b.resize(right, wide, extension));
}

inline Value multiplyHigh(Builder &b, Op op, Value left, Value right) {
  const unsigned bits = b.bits(left.type);
  // Splitting a double word would lead back here, so a word is done by halves.
  if (left.type != b.word() || op == Op::mulhs) {
    const Value product =
        fullProduct(b, left, right, op == Op::mulhs ? Extension::sign : Extension::zero);
    return b.resize(b.binary(Op::srl, product, bits), left.type, Extension::any);
  }
  const auto low = [&](Value x) { return b.extendInPlace(x, bits / 2, Extension::zero); };
  const auto high = [&](Value x) { return b.binary(Op::srl, x, bits / 2); };
  const std::array x{low(left), high(left)};
  const std::array y{low(right), high(right)};
  const auto multiplyAdd = [&](unsigned i, unsigned j, Value addend) {
    return b.binary(Op::add, b.binary(Op::mul, x[i], y[j]), addend);
  };
  const Value first = multiplyAdd(1, 0, high(b.binary(Op::mul, x[0], y[0])));
  const Value second = high(multiplyAdd(0, 1, low(first)));
  return b.binary(Op::add, multiplyAdd(1, 1, high(first)), second);
}

inline Value overflows(Builder &b, Op op, Value left, Value right) {
  switch (op) {
  case Op::uaddOverflows: return b.compare(Cond::ult, b.binary(Op::add, left, right), left);
  case Op::usubOverflows: return b.compare(Cond::ult, left, right);
  case Op::umulOverflows: return b.compare(Cond::ne, b.binary(Op::mulhu, left, right), 0);
  case Op::smulOverflows: {
    const Value high = b.binary(Op::mulhs, left, right);
    return b.compare(Cond::ne, high, signOf(b, b.binary(Op::mul, left, right)));
  }
  default: break;
  }
  // The result's sign left that of the first operand, and the second did not lead it there.
  const bool isAdd = op == Op::saddOverflows;
  const Value result = b.binary(isAdd ? Op::add : Op::sub, left, right);
  const Value changed = b.binary(Op::bitXor, left, result);
  const Value unexplained = b.binary(Op::bitXor, right, isAdd ? result : left);
  return b.compare(Cond::lt, b.binary(Op::bitAnd, changed, unexplained), 0);
}

/// The number that is furthest from zero on the side of `operand`.
inline Value extremeLike(Builder &b, Value operand) {
  return b.binary(Op::bitXor, signOf(b, operand), complement(b, signBit(b, operand.type)));
}

inline Value saturate(Builder &b, Op op, Op test, Value left, Value right) {
  const Value result = b.binary(op, left, right);
  const bool isSigned = test == Op::saddOverflows || test == Op::ssubOverflows;
  const Value limit =
      isSigned ? extremeLike(b, left) : b.constant(left.type, op == Op::add ? -1 : 0);
  return b.select(b.overflows(test, left, right), limit, result);
}

inline Value saturatingShift(Builder &b, Value operand, Value amount, bool isSigned) {
  const Value shifted = b.binary(Op::shl, operand, amount);
  const Value restored = b.binary(isSigned ? Op::sra : Op::srl, shifted, amount);
  const Value limit = isSigned ? extremeLike(b, operand) : b.constant(operand.type, -1);
  return b.select(b.compare(Cond::ne, restored, operand), limit, shifted);
}

inline Value pick(Builder &b, Cond cond, Value left, Value right) {
  return b.select(b.compare(cond, left, right), left, right);
}

inline Value remainder(Builder &b, Op divide, Value left, Value right) {
  if (!b.isLegal(divide, left.type))
    return {};
  return b.binary(Op::sub, left, b.binary(Op::mul, b.binary(divide, left, right), right));
}

inline Value selectByMask(Builder &b, Value condition, Value ifTrue, Value ifFalse) {
  const Value mask = b.resize(condition, ifTrue.type, Extension::sign);
  const Value differences = b.binary(Op::bitXor, ifTrue, ifFalse);
  return b.binary(Op::bitXor, ifFalse, b.binary(Op::bitAnd, differences, mask));
}

/// No value if only the runtime library can do it.
inline Value integer(Builder &b, Op op, std::span<const Value> operands) {
  const Value x = operands.front();
  const Value y = operands.back();
  switch (op) {
  case Op::smin: return pick(b, Cond::lt, x, y);
  case Op::smax: return pick(b, Cond::gt, x, y);
  case Op::umin: return pick(b, Cond::ult, x, y);
  case Op::umax: return pick(b, Cond::ugt, x, y);
  case Op::abs: {
    const Value sign = signOf(b, x);
    return b.binary(Op::sub, b.binary(Op::bitXor, x, sign), sign);
  }
  case Op::saddsat: return saturate(b, Op::add, Op::saddOverflows, x, y);
  case Op::uaddsat: return saturate(b, Op::add, Op::uaddOverflows, x, y);
  case Op::ssubsat: return saturate(b, Op::sub, Op::ssubOverflows, x, y);
  case Op::usubsat: return saturate(b, Op::sub, Op::usubOverflows, x, y);
  case Op::srem: return remainder(b, Op::sdiv, x, y);
  case Op::urem: return remainder(b, Op::udiv, x, y);
  case Op::mulhs:
  case Op::mulhu: return multiplyHigh(b, op, x, y);
  case Op::rotl: return funnelShift(b, Op::fshl, x, x, y);
  case Op::rotr: return funnelShift(b, Op::fshr, x, x, y);
  case Op::fshl:
  case Op::fshr: return funnelShift(b, op, x, operands[1], y);
  case Op::bswap: return reverse(b, x, 8);
  case Op::bitreverse: return reverse(b, x, 1);
  case Op::ctpop: return countOnes(b, x);
  case Op::ctlz: return countLeadingZeros(b, x);
  case Op::cttz: return countTrailingZeros(b, x);
  default: return {};
  }
}

/// -1, 0 or 1, as `left` is less than, equal to or greater than `right`.
inline Value threeWayCompare(Builder &b, Type type, Value left, Value right, bool isSigned) {
  const auto holds = [&](Cond cond) {
    const Value test = b.compare(isSigned ? cond : toUnsigned(cond), left, right);
    return b.resize(test, type, Extension::zero);
  };
  const Value isGreater = holds(Cond::gt);
  return b.binary(Op::sub, isGreater, holds(Cond::lt));
}

} // namespace tessel::expand
