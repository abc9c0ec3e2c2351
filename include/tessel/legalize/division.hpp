// Division by a constant: by shifts if it is a power of two, else by multiplying with a reciprocal.
#pragma once

#include "tessel/legalize/expand_integers.hpp"

namespace tessel::division {

__extension__ using Product = unsigned __int128;

/// The position of the one bit that is set in a constant of any width.
inline std::optional<unsigned> log2Of(Builder &b, Value value) {
  std::optional<unsigned> found;
  unsigned position = 0;
  unsigned ones = 0;
  b.forEachRegister(b.extendInPlace(b.held(value), b.bits(value.type), Extension::zero),
                    [&](Value word) {
                      const auto known = b.constantOf(word);
                      const std::uint64_t bits = zeroExtend(known.value_or(3), b.bits(word.type));
                      ones += std::popcount(bits);
                      if (bits != 0)
                        found = position + std::countr_zero(bits);
                      position += b.bits(word.type);
                    });
  return ones == 1 ? found : std::nullopt;
}

/// Rounds towards zero by adding 2^shift - 1 to a negative dividend.
inline Value signedByShift(Builder &b, Value dividend, unsigned shift) {
  if (shift == 0)
    return dividend;
  const Value bias = b.binary(Op::srl, shift == 1 ? dividend : expand::signOf(b, dividend),
                              b.bits(dividend.type) - shift);
  return b.binary(Op::sra, b.binary(Op::add, dividend, bias), shift);
}

/// floor(x * factor / 2^(width + shift)), for a factor of `width` bits that is never negative.
inline Value scaled(Builder &b, Value x, std::uint64_t factor, unsigned shift,
                    Extension extension) {
  const unsigned width = b.bits(x.type);
  const Op down = extension == Extension::sign ? Op::sra : Op::srl;
  if (2 * width <= b.bits(b.word())) {
    const Value product = b.binary(Op::mul, b.resize(x, b.word(), extension), factor);
    return b.resize(b.binary(down, product, width + shift), x.type, Extension::any);
  }
  Value high = b.binary(extension == Extension::sign ? Op::mulhs : Op::mulhu, x, factor);
  if (extension == Extension::sign && signExtend(factor, width) < 0)
    high = b.binary(Op::add, high, x);
  return b.binary(down, high, shift);
}

struct Reciprocal {
  std::uint64_t factor;
  unsigned shift;
};

/// 2^(width + shift) / divisor rounded up, at the least shift where the rounding error cannot
/// reach the quotient of a dividend of `significant` bits.
inline std::optional<Reciprocal> reciprocalOf(std::uint64_t divisor, unsigned width,
                                              unsigned significant) {
  for (unsigned shift = 0; shift < unsigned(std::bit_width(divisor)); ++shift) {
    const Product scale = Product{1} << (width + shift);
    const Product factor = scale / divisor + 1;
    if (factor * divisor - scale <= scale >> significant)
      return Reciprocal{static_cast<std::uint64_t>(factor), shift};
  }
  return std::nullopt;
}

inline Value unsignedByReciprocal(Builder &b, Value x, std::uint64_t divisor) {
  const unsigned width = b.bits(x.type);
  const unsigned significant = KnownBits(b.target().booleans).unsignedWidth(b.view(x));
  if (signExtend(divisor, width) < 0)
    return b.resize(b.compare(Cond::uge, x, divisor), x.type, Extension::zero);
  if (const auto exact = reciprocalOf(divisor, width, significant))
    return scaled(b, x, exact->factor, exact->shift, Extension::zero);
  if (const int twos = std::countr_zero(divisor); twos != 0)
    return unsignedByReciprocal(b, b.binary(Op::srl, x, twos), divisor >> twos);

  // The factor needs one more bit than there is. Its top bit adds x, without overflowing.
  const unsigned shift = std::bit_width(divisor);
  const auto factor = static_cast<std::uint64_t>((Product{1} << (width + shift)) / divisor + 1);
  const Value high = scaled(b, x, zeroExtend(factor, width), 0, Extension::zero);
  const Value halfRest = b.binary(Op::srl, b.binary(Op::sub, x, high), 1);
  return b.binary(Op::srl, b.binary(Op::add, high, halfRest), shift - 1);
}

inline Value signedByReciprocal(Builder &b, Value x, std::int64_t divisor) {
  const unsigned width = b.bits(x.type);
  const auto [factor, shift] = *reciprocalOf(std::abs(divisor), width, width - 1);
  const Value floor = scaled(b, x, factor, shift, Extension::sign);
  const Value quotient = b.binary(Op::add, floor, b.binary(Op::srl, x, width - 1));
  return divisor < 0 ? expand::negate(b, quotient) : quotient;
}

/// With no remainder, an odd divisor has an inverse modulo 2^64. Each round doubles its good bits.
inline Value exactly(Builder &b, Op op, Value x, std::int64_t divisor) {
  const int twos = std::countr_zero<std::uint64_t>(divisor);
  const std::uint64_t odd =
      op == Op::sdiv ? divisor >> twos : zeroExtend(divisor, b.bits(x.type)) >> twos;
  std::uint64_t inverse = odd;
  while (inverse * odd != 1)
    inverse *= 2 - inverse * odd;
  return b.binary(Op::mul, b.binary(op == Op::sdiv ? Op::sra : Op::srl, x, twos), inverse);
}

inline Value quotient(Builder &b, Op op, Value x, Value divisor, NodeFlags flags) {
  const bool isSigned = op == Op::sdiv;
  if (isSigned)
    if (const auto shift = log2Of(b, expand::negate(b, divisor)))
      return expand::negate(b, signedByShift(b, x, *shift));
  if (const auto shift = log2Of(b, divisor))
    return isSigned ? signedByShift(b, x, *shift) : b.binary(Op::srl, x, *shift);

  const auto known = b.constantOf(divisor);
  if (known.value_or(0) == 0 || !b.isLegal(Op::mul, x.type))
    return {};
  if (has(flags, NodeFlags::exact))
    return exactly(b, op, x, *known);
  return isSigned ? signedByReciprocal(b, x, *known)
                  : unsignedByReciprocal(b, x, zeroExtend(*known, b.bits(x.type)));
}

inline bool isConstant(Builder &b, Value value) {
  bool isKnown = true;
  b.forEachRegister(value, [&](Value word) { isKnown &= b.constantOf(word).has_value(); });
  return isKnown;
}

constexpr bool divides(Op op) { return op >= Op::sdiv && op <= Op::urem; }

/// No value if the divisor is not a constant that helps.
[[gnu::noinline]] inline Value byConstant(Builder &b, Op op, Value x, Value divisor,
                                          NodeFlags flags) {
  if (b.types[x.type].kind != TypeKind::integer || !isConstant(b, divisor))
    return {};
  if (op == Op::sdiv || op == Op::udiv)
    return quotient(b, op, x, divisor, flags);
  if (op == Op::urem && log2Of(b, divisor))
    return b.binary(Op::bitAnd, x, b.binary(Op::sub, divisor, 1));
  const Value whole = quotient(b, op == Op::srem ? Op::sdiv : Op::udiv, x, divisor, {});
  return whole ? b.binary(Op::sub, x, b.binary(Op::mul, whole, divisor)) : whole;
}

} // namespace tessel::division
