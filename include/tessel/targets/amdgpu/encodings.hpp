// What AMDGPU's rules need to know of operands: inline constants, source modifiers, bit fields and
// relocations.
#pragma once

#include "tessel/graph/known_bits.hpp"
#include "tessel/graph/node_view.hpp"

#include <bit>
#include <cmath>
#include <span>

namespace tessel::amdgpu {

/// Whether an operand of `bits` can name these bits without a literal. A half may be read by a
/// 32-bit instruction, for which its own floating-point constants would mean something else.
inline bool isInlineConstant(std::int64_t value, unsigned bits) {
  if (value >= (bits == 16 ? 0 : -16) && value <= 64)
    return true;
  const double magnitude = bits == 64 ? std::abs(std::bit_cast<double>(value))
                                      : std::abs(std::bit_cast<float>(std::int32_t(value)));
  return bits >= 32 && (magnitude == 0.5 || magnitude == 1 || magnitude == 2 || magnitude == 4);
}

inline unsigned unsignedWidth(NodeView node) {
  return KnownBits(Booleans::zeroOrOne).unsignedWidth(node);
}

inline unsigned signedWidth(NodeView node) {
  return KnownBits(Booleans::zeroOrOne).signedWidth(node);
}

inline bool stripTo24Bits(NodeView factor, std::span<Piece> pieces) {
  const auto is = [](NodeView node, Op op, std::int64_t right) {
    return node.op() == op && node.operand(1).op() == Op::imm && node.operand(1).value() == right;
  };
  if (is(factor, Op::sra, 8) && is(factor.operand(0), Op::shl, 8))
    pieces[0] = factor.operand(0).operand(0);
  else
    pieces[0] = is(factor, Op::bitAnd, 0xffffff) ? factor.operand(0) : factor;
  return true;
}

namespace modifier {
inline constexpr unsigned negate = 1;
inline constexpr unsigned magnitude = 2;
} // namespace modifier

/// Gives the modifiers, and the value that they apply to.
inline bool splitModifiers(NodeView source, std::span<Piece> pieces) {
  unsigned modifiers = 0;
  for (; source.op() == Op::fneg || source.op() == Op::fabs; source = source.operand(0))
    if ((modifiers & modifier::magnitude) == 0)
      modifiers ^= source.op() == Op::fneg ? modifier::negate : modifier::magnitude;
  pieces[0] = modifiers;
  pieces[1] = source;
  return true;
}

struct BitField {
  std::int64_t position;
  std::int64_t width;

  bool fits() const { return position >= 0 && width > 0 && width < 32 && position + width <= 32; }
};

/// What is left of a word by a shift, and then by a mask, a sign extension or a shift back. Or
/// by a mask and then a shift.
inline BitField fieldOf(NodeView outer) {
  const std::int64_t first = outer.operand(0).operand(1).value();
  const std::int64_t second = outer.operand(1).value();
  if (outer.op() == Op::bitAnd)
    return {first, std::popcount<std::uint64_t>(second)};
  if (outer.op() == Op::sextInReg)
    return {first, simpleInfo(idAt<Type>(second)).bits};
  if (outer.operand(0).op() == Op::bitAnd)
    return {second, std::popcount<std::uint64_t>(first) - second};
  return {second - first, 32 - second};
}

/// LLVM's operand flags for the low word of an address. Those for the high word are one more.
namespace relocation {
inline constexpr std::uint16_t throughTable = 2;
inline constexpr std::uint16_t direct = 5;
inline constexpr std::uint16_t absolute = 9;
} // namespace relocation

} // namespace tessel::amdgpu
