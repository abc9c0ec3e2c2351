// Recognises an integer that is put together from neighbouring bytes, in either order, and loads
// it whole. The narrow loads are left to die.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::merging {

/// Where one byte of a value comes from. With no load, it is zero.
struct ByteSource {
  std::optional<NodeId> load;
  NodeId base{};
  /// From `base`.
  std::int64_t offset = 0;
  /// From the load's own address.
  unsigned position = 0;
};

inline constexpr unsigned maxDepth = 10;
inline constexpr unsigned maxDistance = 128;

inline ByteSource loadedByte(Builder &b, NodeView load, unsigned byte) {
  const unsigned bytes = b.bits(load.access().type) / 8;
  if (byte >= bytes)
    return {};
  const unsigned position = b.target().isBigEndian ? bytes - 1 - byte : byte;
  const NodeView address = load.operand(0);
  if (address.op() == Op::add && address.operand(1).op() == Op::imm) {
    const std::uint64_t offset = address.operand(1).value() + std::uint64_t{position};
    return {load.id(), address.operand(0).id(), static_cast<std::int64_t>(offset), position};
  }
  return {load.id(), address.id(), position, position};
}

/// Byte 0 is the lowest. Nothing if it is neither a zero nor a byte of memory.
inline std::optional<ByteSource> sourceOf(Builder &b, NodeView node, unsigned byte,
                                          unsigned depth = 0) {
  if (byte >= node.bits() / 8)
    return ByteSource{};
  if (depth == maxDepth || node.is(NodeFlags::ordered | NodeFlags::floating) ||
      !b.isNearby({node.id()}))
    return std::nullopt;
  const auto from = [&](unsigned operand, unsigned itsByte) {
    return sourceOf(b, node.operand(operand), itsByte, depth + 1);
  };

  switch (node.op()) {
  case Op::load:
  case Op::zextload: return loadedByte(b, node, byte);
  case Op::zext:
  case Op::trunc: return from(0, byte);
  case Op::bswap: return from(0, node.bits() / 8 - 1 - byte);
  case Op::bitOr: {
    const auto left = from(0, byte);
    const auto right = left ? from(1, byte) : std::nullopt;
    if (!right || (left->load && right->load))
      return std::nullopt;
    return left->load ? left : right;
  }
  case Op::shl:
  case Op::srl: {
    const NodeView amount = node.operand(1);
    if (amount.op() != Op::imm || amount.value() % 8 != 0 || amount.unsignedValue() >= node.bits())
      return std::nullopt;
    const unsigned bytes = amount.value() / 8;
    if (node.op() == Op::srl)
      return from(0, byte + bytes);
    return byte < bytes ? ByteSource{} : from(0, byte - bytes);
  }
  default: return std::nullopt;
  }
}

/// Whether memory is the same now as it was at `load`.
inline bool isCurrent(const Graph &graph, NodeId load) {
  const std::uint32_t distance = graph.nodes.size() - index(load);
  return distance <= maxDistance && !graph.hasEffectBetween(load, graph.nodes.next());
}

/// `combined` is the "or" that has just been made. Returns it, or one load with the same value.
[[gnu::noinline]] inline Value loads(Builder &b, Value combined) {
  std::array<ByteSource, 8> sources;
  unsigned count = 0;
  for (unsigned byte = 0; byte < b.bits(combined.type) / 8; ++byte) {
    const auto source = sourceOf(b, b.view(combined), byte);
    if (!source || (source->load && byte != count))
      return combined;
    if (source->load)
      sources[count++] = *source;
  }
  if (count < 2 || !std::has_single_bit(count))
    return combined;

  const bool ascends = sources[0].offset < sources[1].offset;
  const ByteSource &lowest = sources[ascends ? 0 : count - 1];
  for (unsigned i = 0; i < count; ++i) {
    const ByteSource &source = sources[ascends ? i : count - 1 - i];
    if (source.base != lowest.base || std::uint64_t(source.offset) - lowest.offset != i ||
        !isCurrent(b.graph, *source.load))
      return combined;
  }
  const bool isSwapped = ascends == b.target().isBigEndian;
  if (!b.legality().holds(b.target().unalignedAccess) ||
      (isSwapped && !b.isLegal(Op::bswap, combined.type)))
    return combined;

  Access access = b.graph[*lowest.load].access().at(lowest.position);
  access.isOrigins = false;
  const Value address = b.binary(Op::add, {lowest.base, b.graph[lowest.base].type}, lowest.offset);
  const Value whole = b.load(simpleInteger(8 * count), address, access);
  return b.resize(isSwapped ? b.unary(Op::bswap, whole) : whole, combined.type, Extension::zero);
}

} // namespace tessel::merging
