// Where the builder sends vectors, out of the way of scalar code, and what those strategies share.
// Each works on whole registers if it can, and lane by lane if it cannot.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::vectors {

// Moving lanes (vector_lanes.hpp).
Value extract(Builder &b, Value vector, unsigned position);
Value insert(Builder &b, Value vector, unsigned position, Value lane);
Value compose(Builder &b, Type type, std::span<const Value> lanes);

// Changing types (vector_conversions.hpp).
Value resize(Builder &b, Value vector, Type to, Extension extension);
/// No value if it must go through memory.
Value bitcast(Builder &b, Value operand, Type to);
Value load(Builder &b, Type type, Value pointer, Access access);
void store(Builder &b, Value vector, Value pointer, Access access);
Value extractAt(Builder &b, Value vector, Value position);
Value insertAt(Builder &b, Value vector, Value position, Value lane);

// Vectors of booleans (vector_masks.hpp).
Value compare(Builder &b, Cond cond, Value left, Value right, NodeFlags flags);
Value select(Builder &b, Value condition, Value ifTrue, Value ifFalse);
/// The integer with one bit for each lane. No value if the lanes are best taken one by one.
Value packMask(Builder &b, Value booleans);

// Arithmetic (vector_operations.hpp).
Value apply(Builder &b, Op op, Type type, std::span<const Value> operands, NodeFlags flags);
/// Combines all lanes by `op`, in any order.
Value reduce(Builder &b, Op op, Value vector, NodeFlags flags = {});
Value elementAddress(Builder &b, Value base, std::span<const Subscript> subscripts);

inline unsigned laneCount(Builder &b, Type type) { return b.types[type].count; }
inline Type laneType(Builder &b, Type type) { return b.types[type].element; }
inline unsigned laneBits(Builder &b, Type type) { return b.bits(laneType(b, type)); }

inline Type withCount(Builder &b, Type type, unsigned count) {
  return b.types.vector(laneType(b, type), count);
}
inline Type withLanes(Builder &b, Type type, Type lane) {
  return b.types.vector(lane, laneCount(b, type));
}
inline Type withIntegers(Builder &b, Type type, unsigned bits) {
  return withLanes(b, type, b.types.integer(bits));
}
inline Type asIntegers(Builder &b, Type type) { return withIntegers(b, type, laneBits(b, type)); }

/// Whether it lives in vector registers, and not as separate lanes.
inline bool isPacked(Builder &b, Type type) { return b.form(type) != Form::members; }

/// Whether a lane at a variable position is cheaper through the stack than by a select per lane.
inline bool isBestIndexedInMemory(Builder &b, Type type) {
  const unsigned count = laneCount(b, type);
  return isPacked(b, type) && count > 2 && std::has_single_bit(count) && laneBits(b, type) >= 8 &&
         std::has_single_bit(laneBits(b, type));
}

/// A packed type, with its lanes as wide as they are in their registers.
inline Type registerShape(Builder &b, Type type) {
  Type holder = type;
  while (b.form(holder) != Form::legal)
    holder = b.holding(holder).holder;
  return withLanes(b, type, laneType(b, holder));
}

/// A sliced value, from one call of `make` with the first lane and the lane count of each slice.
inline Value fromSlices(Builder &b, Type type, std::invocable<unsigned, unsigned> auto make) {
  const unsigned count = laneCount(b, b.holding(type).holder);
  return b.fromParts(type, [&](unsigned i) { return make(i * count, count); });
}

/// The constant that is in every lane, or no value.
inline Value constantLane(Builder &b, Value vector) {
  if (b.form(b.held(vector).type) != Form::legal || b.view(vector).op() != Op::splatVector)
    return {};
  const Op op = b.view(vector).operand(0).op();
  return op == Op::imm || op == Op::fpimm ? b.extract(vector, 0) : Value{};
}

/// The lanes of all ones or zeros that a vector of booleans was made from, or no value.
inline Value knownMask(Builder &b, Value booleans) {
  const auto found = b.masks.find({booleans.node, booleans.type});
  return found == b.masks.end() ? Value{} : found->second;
}

} // namespace tessel::vectors
