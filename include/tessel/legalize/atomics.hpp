// Atomic operations that both read and write, and accesses to two words at once. Each function
// returns no value if the target has no instruction for the job.
#pragma once

#include "tessel/legalize/memory.hpp"

namespace tessel::atomics {

/// Both results of `node`, whose instruction defines two registers. Nothing else may use it.
inline std::array<Value, 2> resultsOf(Builder &b, Value node) {
  b.graph.nodes[node.node].flags = NodeFlags::noFlags;
  const Value first = b.effect(Op::pair, node.type, 0, node);
  return {first, b.node(Op::result, node.type, {})};
}

inline bool isTwoWords(Builder &b, Type type) {
  return b.form(type) == Form::split && b.partCount(type) == 2 && !b.target().isBigEndian;
}

inline Value joinPair(Builder &b, Type type, Op op, std::span<const Value> operands) {
  const std::array words = resultsOf(b, b.node(op, b.word(), NodeFlags::ordered, operands));
  return b.fromParts(type, [&](unsigned i) { return words[i]; });
}

/// `op` is `atomicSwap` or one of those after it. Returns what memory held before.
inline Value update(Builder &b, Op op, Value pointer, Access access,
                    std::same_as<Value> auto... operands) {
  access.type = std::array{operands...}[0].type;
  const Type holder = b.held({{}, access.type}).type;
  const Type narrow = holder == access.type ? Type::none : access.type;
  if (b.form(holder) != Form::legal || !b.legality().isLegal(op, holder, narrow))
    return {};
  return b.effect(op, holder, std::bit_cast<std::int64_t>(access), pointer, operands...)
      .as(access.type);
}

/// Returns what memory held before.
inline Value compareAndSwap(Builder &b, Value pointer, Value expected, Value desired,
                            Access access) {
  if (!isTwoWords(b, expected.type))
    return update(b, Op::atomicCompareSwap, pointer, access, expected, desired);
  if (!b.isLegal(Op::atomicCompareSwapPair, b.word()))
    return {};
  return joinPair(b, expected.type, Op::atomicCompareSwapPair,
                  {{pointer, b.part(expected, 0), b.part(expected, 1), b.part(desired, 0),
                    b.part(desired, 1)}});
}

/// These two order nothing else: the front end adds the fences.
inline Value loadPair(Builder &b, Type type, Value pointer) {
  if (!isTwoWords(b, type) || !b.isLegal(Op::atomicLoadPair, b.word()))
    return {};
  return joinPair(b, type, Op::atomicLoadPair, {{pointer}});
}

inline bool storePair(Builder &b, Value value, Value pointer) {
  if (!isTwoWords(b, value.type) || !b.isLegal(Op::atomicStorePair, b.word()))
    return false;
  b.effect(Op::atomicStorePair, Type::none, 0, b.part(value, 0), b.part(value, 1), pointer);
  return true;
}

} // namespace tessel::atomics
