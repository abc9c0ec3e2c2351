// What is known of the high bits of an integer node. The queries look only a few nodes deep, and
// trust neither wrap flags nor anything that comes from outside the function.
#pragma once

#include "tessel/graph/node_view.hpp"

namespace tessel {

/// What a comparison leaves in a register that is wider than one bit.
enum class Booleans : std::uint8_t { zeroOrOne, zeroOrAllOnes, lowBitOnly };

enum class Extension : std::uint8_t { any, zero, sign };

class KnownBits {
public:
  explicit KnownBits(Booleans booleans) : booleans_(booleans) {}

  /// The value is the zero extension of this many bits.
  unsigned unsignedWidth(NodeView node, unsigned depth = maxDepth) const {
    const auto widthOf = [&](unsigned operand) {
      return depth == 0 ? node.bits() : unsignedWidth(node.operand(operand), depth - 1);
    };
    switch (node.op()) {
    case Op::imm: return node.bits() > 64 ? node.bits() : std::bit_width(node.unsignedValue());
    case Op::zextload: return simpleInfo(node.access().type).bits;
    case Op::narrowed: return node.value();
    case Op::add: return std::min(std::max(widthOf(0), widthOf(1)) + 1, node.bits());
    case Op::shl:
      return shiftOf(node) == 0 ? node.bits() : std::min(widthOf(0) + shiftOf(node), node.bits());
    case Op::zext: return std::min(widthOf(0), node.operand(0).bits());
    case Op::trunc: return std::min(widthOf(0), node.bits());
    case Op::bitAnd: return std::min(widthOf(0), widthOf(1));
    case Op::bitOr:
    case Op::bitXor: return std::max(widthOf(0), widthOf(1));
    case Op::select: return std::max(widthOf(1), widthOf(2));
    case Op::srl: return std::max(widthOf(0), shiftOf(node)) - shiftOf(node);
    default: return isTest(node.op()) && booleans_ == Booleans::zeroOrOne ? 1 : node.bits();
    }
  }

  /// The value is the sign extension of this many bits.
  unsigned signedWidth(NodeView node, unsigned depth = maxDepth) const {
    const auto widthOf = [&](unsigned operand) {
      return depth == 0 ? node.bits() : signedWidth(node.operand(operand), depth - 1);
    };
    switch (node.op()) {
    case Op::imm: return 1 + std::bit_width<std::uint64_t>(node.value() ^ (node.value() >> 63));
    case Op::sextload: return simpleInfo(node.access().type).bits;
    case Op::sextInReg: return simpleInfo(idAt<Type>(node.operand(1).value())).bits;
    case Op::sext: return std::min(widthOf(0), node.operand(0).bits());
    case Op::trunc: return std::min(widthOf(0), node.bits());
    case Op::bitOr:
    case Op::bitXor: return std::max(widthOf(0), widthOf(1));
    case Op::select: return std::max(widthOf(1), widthOf(2));
    case Op::sra: return std::max(widthOf(0), shiftOf(node) + 1) - shiftOf(node);
    default: break;
    }
    if (isTest(node.op()) && booleans_ == Booleans::zeroOrAllOnes)
      return 1;
    return std::min(unsignedWidth(node, depth) + 1, node.bits());
  }

  /// Whether the value is that extension of its low `bits`.
  bool isExtension(NodeView node, unsigned bits, Extension extension) const {
    return extension == Extension::any ||
           (extension == Extension::zero ? unsignedWidth(node) : signedWidth(node)) <= bits;
  }

  static constexpr bool isTest(Op op) {
    return op == Op::setcc || op == Op::testFlags ||
           (op >= Op::saddOverflows && op <= Op::umulOverflows);
  }

private:
  static constexpr unsigned maxDepth = 3;

  /// The least that a shift moves its operand by.
  static unsigned shiftOf(NodeView shift) {
    const NodeView amount = shift.operand(1);
    const bool known = amount.op() == Op::imm && amount.unsignedValue() < shift.bits();
    return known ? amount.value() : 0;
  }

  Booleans booleans_;
};

/// The bits that masks and shifts by constants leave free to be set, in an integer of up to 64.
inline std::uint64_t possibleBits(NodeView node, unsigned depth = 2) {
  const std::uint64_t all = lowBits(node.bits());
  const Op op = node.op();
  if (depth == 0 || (op != Op::bitAnd && op != Op::shl && op != Op::srl) ||
      node.operand(1).op() != Op::imm)
    return all;
  const std::uint64_t source = possibleBits(node.operand(0), depth - 1);
  const std::uint64_t constant = node.operand(1).unsignedValue();
  if (op == Op::bitAnd)
    return source & constant;
  const unsigned amount = constant % node.bits();
  return all & (op == Op::shl ? source << amount : source >> amount);
}

} // namespace tessel
