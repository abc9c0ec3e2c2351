// Joins a store of a constant with the store before it, if the two fill one wider integer.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::merging {

struct Place {
  NodeId base;
  std::uint64_t offset;
};

inline Place placeOf(NodeView address) {
  if (address.op() == Op::add && address.operand(1).op() == Op::imm)
    return {address.operand(0).id(), address.operand(1).unsignedValue()};
  return {address.id(), 0};
}

inline bool isPlainConstantStore(NodeView value, Access access) {
  return value.op() == Op::imm && isSimpleInteger(access.type) && !access.isVolatile &&
         access.ordering == Ordering::notAtomic;
}

/// The last store in this block, if nothing since could have seen what it wrote.
inline std::optional<NodeView> unreadStore(Builder &b) {
  constexpr std::uint32_t farthest = 32;
  const std::uint32_t end = b.graph.nodes.size();
  const std::uint32_t first = index(b.graph.blocks[b.currentBlock()].first);
  for (std::uint32_t position = end; position-- > first && end - position <= farthest;) {
    const NodeView node(b.graph, idAt<NodeId>(position));
    const bool isStore = node.op() == Op::store || node.op() == Op::truncstore;
    if (isStore && node.is(NodeFlags::ordered))
      return node;
    const bool mayRead = is(node.op(), OpTraits::accesses) || node.op() >= Op::firstTargetOp;
    if (node.is(NodeFlags::ordered) || (mayRead && !isStore))
      break;
  }
  return std::nullopt;
}

/// Says whether it has done the store.
[[gnu::noinline]] inline bool stores(Builder &b, Value value, Value pointer, Access access) {
  if (!isPlainConstantStore(b.view(value), access) || access.type >= b.word() ||
      !b.legality().holds(b.target().unalignedAccess) || b.target().keepsAggregates)
    return false;
  const std::optional<NodeView> earlier = unreadStore(b);
  if (!earlier || !isPlainConstantStore(earlier->operand(0), earlier->access()) ||
      earlier->access().type != access.type ||
      earlier->access().addressSpace != access.addressSpace)
    return false;

  const unsigned bits = b.bits(access.type);
  const Place before = placeOf(earlier->operand(1));
  const Place now = placeOf(b.view(pointer));
  const bool ascends = before.offset + bits / 8 == now.offset;
  if (before.base != now.base || (!ascends && now.offset + bits / 8 != before.offset))
    return false;

  std::array halves{zeroExtend(earlier->operand(0).value(), bits),
                    zeroExtend(b.view(value).value(), bits)};
  if (ascends == b.target().isBigEndian)
    std::swap(halves[0], halves[1]);
  const Value lowest = ascends ? Value{earlier->operand(1).id(), pointer.type} : pointer;
  Access whole = ascends ? earlier->access() : access;
  whole.isOrigins = false;
  // Without its effect, the earlier store is dead.
  b.graph.nodes[earlier->id()].flags = NodeFlags::noFlags;
  b.store(b.constant(simpleInteger(2 * bits), halves[0] | halves[1] << bits), lowest, whole);
  return true;
}

} // namespace tessel::merging
