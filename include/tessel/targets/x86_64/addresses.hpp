// Folds the arithmetic behind a pointer into base + index * scale + offset.
#pragma once

#include "tessel/select/matcher.hpp"
#include "x86_64.registers.hpp"

#include <utility>

namespace tessel::x86 {

class AddressFolder {
public:
  explicit AddressFolder(Emitter &out) : out_(out) {}

  /// Writes the five operands.
  [[gnu::always_inline]] void fold(NodeId pointer, Reg segment, Operand *operands) {
    operands[1] = Operand::immediate(1);
    operands[2] = Operand::of(Register::none);
    operands[4] = Operand::of(physical(segment));

    NodeId base = withoutOffset(pointer, 0);
    if (isSum(base)) {
      base = foldIndex(base, operands);
    } else if (isNearSymbol(out_[base])) {
      operands[0] = Operand::of(physical(reg::RIP));
      operands[3] = out_.leaf(base);
      operands[3].value += offset_;
      return;
    }
    operands[0] = baseOperand(base);
    operands[3] = Operand::immediate(offset_);
  }

private:
  /// The small code model leaves this much room round the last symbol.
  static constexpr std::int64_t symbolSlack = 1 << 23;

  bool isSum(NodeId id) const {
    const Op op = matchers::visibleOp(out_, id);
    return op == Op::add || (op == Op::bitOr && out_[id].is(NodeFlags::disjoint));
  }

  bool isScaled(NodeId id) const {
    if (matchers::visibleOp(out_, id) != Op::shl)
      return false;
    const Node &amount = out_[out_[id].operands[1]];
    return amount.op == Op::imm && amount.payload >= 1 && amount.payload <= 3;
  }

  bool isNearSymbol(const Node &node) const {
    return (node.op == Op::globaladdr || node.op == Op::constpool) &&
           out_.graph->symbols[node.symbol()].reach == Reach::direct &&
           std::abs(offset_) < symbolSlack;
  }

  /// Takes in `node`, scaled, if it is a constant that fits.
  bool absorb(const Node &node, unsigned shift) {
    if (node.op != Op::imm || !std::in_range<std::int32_t>(node.payload))
      return false;
    const std::int64_t sum = offset_ + (node.payload << shift);
    if (!std::in_range<std::int32_t>(sum))
      return false;
    offset_ = sum;
    return true;
  }

  NodeId withoutOffset(NodeId id, unsigned shift) {
    return isSum(id) && absorb(out_[out_[id].operands[1]], shift) ? out_[id].operands[0] : id;
  }

  /// Returns the base.
  [[gnu::noinline]] NodeId foldIndex(NodeId sum, Operand *operands) {
    NodeId base = withoutOffset(out_[sum].operands[0], 0);
    NodeId index = withoutOffset(out_[sum].operands[1], 0);
    if ((isScaled(base) && !isScaled(index)) || out_[index].op == Op::frameindex)
      std::swap(base, index);
    if (isScaled(index)) {
      const auto shift = static_cast<unsigned>(out_[out_[index].operands[1]].payload);
      operands[1] = Operand::immediate(1 << shift);
      index = withoutOffset(out_[index].operands[0], shift);
    }
    operands[2] = Operand::of(out_.use(index));
    return base;
  }

  Operand baseOperand(NodeId base) {
    const Node &node = out_[base];
    if (node.op == Op::frameindex)
      return Operand::of(Operand::Kind::frameObject, node.payload);
    if (absorb(node, 0))
      return Operand::of(Register::none);
    return Operand::of(out_.use(base, {.takesStackPointer = true}));
  }

  Emitter &out_;
  std::int64_t offset_ = 0;
};

inline void addressOf(Emitter &out, NodeId pointer, Operand *operands) {
  AddressFolder(out).fold(pointer, Reg::none, operands);
}

/// LLVM's address spaces 256, 257 and 258 are the segments GS, FS and SS.
inline void addressOfAccess(Emitter &out, NodeId access, Operand *operands) {
  constexpr std::array segments{reg::GS, reg::FS, reg::SS};
  const Node &node = out[access];
  const unsigned segment = node.access().addressSpace - 256U;
  AddressFolder(out).fold(node.operands[node.type == Type::none],
                          segment < segments.size() ? segments[segment] : Reg::none, operands);
}

} // namespace tessel::x86
