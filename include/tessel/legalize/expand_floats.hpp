// Floating-point operations that the target lacks: on the bits, in a wider type, or by a call.
#pragma once

#include "tessel/legalize/composites.hpp"
#include "tessel/legalize/expand_integers.hpp"
#include "tessel/legalize/runtime.hpp"

namespace tessel::expand {

inline Value bitsOf(Builder &b, Value operand) {
  return b.bitcast(operand, b.types.integer(b.bits(operand.type)));
}

inline Value withoutSign(Builder &b, Value bits) {
  return b.binary(Op::bitAnd, bits, complement(b, signBit(b, bits.type)));
}

inline Value changeSign(Builder &b, Op op, std::span<const Value> operands) {
  const Value bits = bitsOf(b, operands[0]);
  const Value sign = signBit(b, bits.type);
  Value result = op == Op::fneg ? b.binary(Op::bitXor, bits, sign) : withoutSign(b, bits);
  if (op == Op::fcopysign)
    result = b.binary(Op::bitOr, result, b.binary(Op::bitAnd, bitsOf(b, operands[1]), sign));
  return b.bitcast(result, operands[0].type);
}

/// Does `op` with `wide` in place of `narrow`.
inline Value inWiderFloat(Builder &b, Op op, Type type, std::span<const Value> operands,
                          Type narrow, Type wide) {
  std::vector<Value> widened;
  for (const Value &operand : operands)
    widened.push_back(operand.type == narrow ? b.convert(Op::fpextend, wide, operand) : operand);
  if (type != narrow)
    return b.apply(op, type, widened);
  return b.convert(Op::fpround, narrow, b.apply(op, wide, widened));
}

/// The routines and instructions that convert take 32, 64 or 128 bits. `works` picks among those
/// that are wide enough, and the narrowest stands in if none does.
inline Type conversionWidth(Builder &b, Type type, std::predicate<Type> auto works) {
  Type narrowest = Type::none;
  for (const Type wide : {Type::i32, Type::i64, Type::i128}) {
    if (b.bits(wide) < b.bits(type))
      continue;
    if (works(wide))
      return wide;
    narrowest = narrowest == Type::none ? wide : narrowest;
  }
  return narrowest == Type::none ? type : narrowest;
}

inline Value integerToFloat(Builder &b, Op op, Type type, Value operand) {
  const Type wide = conversionWidth(
      b, operand.type, [&](Type from) { return b.legality().isLegal(op, type, from); });
  if (wide == operand.type)
    return {};
  const Extension extension = op == Op::sintToFp ? Extension::sign : Extension::zero;
  return b.convert(op, type, b.resize(operand, wide, extension));
}

inline Value floatToInteger(Builder &b, Op op, Type type, Value operand) {
  const Type wide =
      conversionWidth(b, type, [&](Type to) { return b.legality().isLegal(op, to, operand.type); });
  return wide == type ? Value{} : b.resize(b.convert(op, wide, operand), type, Extension::any);
}

/// No value if only the runtime library can do it.
inline Value floating(Builder &b, Op op, Type type, std::span<const Value> operands) {
  const Value first = operands[0];
  Value result;
  switch (op) {
  case Op::fneg:
  case Op::fabs:
  case Op::fcopysign: return changeSign(b, op, operands);
  case Op::fmuladd: return b.binary(Op::fadd, b.binary(Op::fmul, first, operands[1]), operands[2]);
  case Op::fpround: return {};
  case Op::fpextend:
    if (first.type == Type::f16 && type != Type::f32)
      return b.convert(op, type, b.convert(op, Type::f32, first));
    return {};
  case Op::sintToFp:
  case Op::uintToFp: result = integerToFloat(b, op, type, first); break;
  case Op::fpToSint:
  case Op::fpToUint: result = floatToInteger(b, op, type, first); break;
  default: break;
  }
  if (result || (type != Type::f16 && first.type != Type::f16))
    return result;
  // Rounding twice is harmless from f32 for one operation, but a fused one needs f64.
  return inWiderFloat(b, op, type, operands, Type::f16, op == Op::fma ? Type::f64 : Type::f32);
}

inline unsigned fractionBits(Type type) {
  switch (type) {
  case Type::f16: return 10;
  case Type::bf16: return 7;
  case Type::f32: return 23;
  case Type::f64: return 52;
  case Type::f80: return 63;
  default: return 112;
  }
}

/// 2^exponent, or infinity if that is too large.
inline Value powerOfTwo(Builder &b, Type type, unsigned exponent) {
  if (type == Type::f80)
    return b.constantFromBits(type, {{1ULL << 63, std::min(0x3fffU + exponent, 0x7fffU)}});
  const unsigned exponentBits = b.bits(type) - 1 - fractionBits(type);
  const std::uint64_t biased =
      std::min(lowBits(exponentBits - 1) + exponent, lowBits(exponentBits));
  std::array<std::uint64_t, 2> words{};
  words[fractionBits(type) / 64] = biased << fractionBits(type) % 64;
  return b.constantFromBits(type, words);
}

/// A conversion to an integer that gives the nearest one when out of range, and zero for a NaN.
inline Value saturatingConvert(Builder &b, Type type, Value operand, bool isSigned) {
  if (b.isVector(type))
    return composites::generate(b, type, [&](unsigned i) {
      return saturatingConvert(b, b.types[type].element, b.extract(operand, i), isSigned);
    });
  const Value zero = b.constant(type, 0);
  const Value least = isSigned ? signBit(b, type) : zero;
  const Value bound = powerOfTwo(b, operand.type, b.bits(type) - (isSigned ? 1 : 0));
  const Value floor = isSigned ? b.unary(Op::fneg, bound) : b.zero(operand.type);
  Value result = b.convert(isSigned ? Op::fpToSint : Op::fpToUint, type, operand);
  const Value greatest = complement(b, least);
  result = b.select(b.compare(Cond::oge, operand, bound), greatest, result);
  result = b.select(b.compare(Cond::ule, operand, floor), least, result);
  return isSigned ? b.select(b.compare(Cond::uno, operand, operand), zero, result) : result;
}

/// An f80 without the leading bit of its significand, which other formats leave out. If that bit
/// contradicts the exponent, the value is taken for a signalling NaN, as the processor takes it.
inline Value withoutLeadingBit(Builder &b, Value bits) {
  const Type type = b.types.integer(79);
  const Value low = b.resize(bits, Type::i64, Extension::any);
  const Value top = b.resize(b.binary(Op::srl, bits, 64), Type::i16, Extension::any);
  const Value isNormal = b.compare(Cond::ne, b.binary(Op::bitAnd, top, 0x7fff), 0);
  const Value isInvalid = b.binary(Op::bitXor, isNormal, b.compare(Cond::lt, low, 0));
  const Value fraction = b.resize(withoutSign(b, low), type, Extension::zero);
  const Value rest = b.binary(Op::shl, b.resize(top, type, Extension::zero), 63);
  const Value invalid = b.constantFromBits(type, {{(1ULL << 63) + 1, 0x3fff}});
  return b.select(isInvalid, invalid, b.binary(Op::bitOr, rest, fraction));
}

/// `classes` has the bits of `llvm.is.fpclass`. Sorted by magnitude, each class is a range of bit
/// patterns, so each run of neighbouring classes is one range check.
inline Value isInClass(Builder &b, Value operand, unsigned classes) {
  if (b.isVector(operand.type))
    return composites::generate(
        b, b.types.vector(Type::i1, b.types[operand.type].count),
        [&](unsigned i) { return isInClass(b, b.extract(operand, i), classes); });
  const Value bits =
      operand.type == Type::f80 ? withoutLeadingBit(b, bitsOf(b, operand)) : bitsOf(b, operand);
  const Value one = b.constant(bits.type, 1);
  const Value sign = signBit(b, bits.type);
  const Value normal = b.binary(Op::shl, one, fractionBits(operand.type));
  const Value infinity = b.binary(Op::sub, sign, normal);
  // Where zeros, subnormals, normals, infinity, signalling NaNs and quiet NaNs start, and the end.
  const std::array starts{b.constant(bits.type, 0),
                          one,
                          normal,
                          infinity,
                          b.binary(Op::add, infinity, 1),
                          b.binary(Op::add, infinity, b.binary(Op::srl, normal, 1)),
                          sign};

  const unsigned nans = (classes & 3) << 4;
  const unsigned positive = (classes >> 6 & 15) | nans;
  unsigned negative = nans;
  for (unsigned rank = 0; rank < 4; ++rank)
    negative |= (classes >> (5 - rank) & 1) << rank;

  Value result = b.constant(Type::i1, 0);
  const auto addRuns = [&](unsigned ranks, Value magnitude) {
    while (ranks != 0) {
      const unsigned first = std::countr_zero(ranks);
      const unsigned end = first + std::countr_one(ranks >> first);
      const Value distance = b.binary(Op::sub, magnitude, starts[first]);
      const Value length = b.binary(Op::sub, starts[end], starts[first]);
      result = b.binary(Op::bitOr, result, b.compare(Cond::ult, distance, length));
      ranks &= ~lowBits(end);
    }
  };
  if (positive == negative) {
    addRuns(positive, withoutSign(b, bits));
  } else {
    addRuns(positive, bits);
    addRuns(negative, b.binary(Op::bitXor, bits, sign));
  }
  return result;
}

} // namespace tessel::expand
