// Changes the type of a vector's lanes, or of its bits, and moves vectors of illegal size to and
// from memory.
#pragma once

#include "tessel/legalize/memory.hpp"
#include "tessel/legalize/vector_lanes.hpp"

namespace tessel::vectors {

/// Converts part by part where either side takes several registers. No value otherwise.
inline Value convertParts(Builder &b, Value vector, Type to,
                          std::invocable<Value, Type> auto convert) {
  const auto part = [&](unsigned first, unsigned count) {
    return convert(slice(b, vector, first, count), withCount(b, to, count));
  };
  if (b.form(to) == Form::sliced)
    return fromSlices(b, to, part);
  const unsigned half = laneCount(b, to) / 2;
  if (b.form(vector.type) != Form::sliced || b.form(withCount(b, to, half)) != Form::legal)
    return {};
  const Value low = part(0, half);
  return concat(b, low, part(half, half));
}

/// Replaces all but the low `bits` of each lane of a legal vector by their extension.
inline Value extendLanes(Builder &b, Value vector, unsigned bits, Extension extension) {
  if (extension == Extension::any)
    return vector;
  NodeView source = b.view(vector);
  if (source.op() == Op::lowLanes)
    source = source.operand(0);
  const Op wanted = extension == Extension::sign ? Op::sext : Op::zext;
  if (source.op() == wanted && laneBits(b, source.operand(0).type()) <= bits)
    return vector;
  if (extension == Extension::zero)
    return b.binary(Op::bitAnd, vector, lowBits(bits));
  const unsigned spare = laneBits(b, vector.type) - bits;
  return b.binary(Op::sra, b.binary(Op::shl, vector, spare), spare);
}

/// Instructions double or halve their lanes, so this is the next type on the way to `to`.
inline Type nextWidth(Builder &b, Type from, Type to) {
  const bool extends = laneBits(b, to) > laneBits(b, from);
  const Type narrow = extends ? from : to;
  const unsigned bits = extends ? 2 * laneBits(b, from) : laneBits(b, from) / 2;
  const Type shape = registerShape(b, narrow);
  const Type next = shape != narrow ? shape : withIntegers(b, from, bits);
  const bool isBetween = laneBits(b, next) > laneBits(b, narrow) &&
                         laneBits(b, next) < laneBits(b, extends ? to : from);
  return isBetween ? next : to;
}

/// No value if it must be done lane by lane.
inline Value resizePacked(Builder &b, Value vector, Type to, Extension extension) {
  const Type from = vector.type;
  const bool extends = laneBits(b, to) > laneBits(b, from);
  if (const Value lane = constantLane(b, vector))
    return b.splat(to, b.resize(lane, laneType(b, to), extension));
  if (const Value mask = knownMask(b, vector)) {
    const Value signs = b.resize(mask, to, Extension::sign);
    return extension == Extension::zero ? b.binary(Op::bitAnd, signs, 1) : signs;
  }
  if (b.form(from) == Form::promoted) {
    const Extension above = extends ? extension : Extension::any;
    return b.resize(extendLanes(b, b.held(vector), laneBits(b, from), above), to, extension);
  }
  if (b.form(to) == Form::promoted)
    return b.resize(vector, b.holding(to).holder, extension).as(to);

  const Op op = !extends ? Op::trunc : (extension == Extension::sign ? Op::sext : Op::zext);
  if (b.legality().isLegal(op, to, from))
    return b.node(op, to, {}, vector);
  if (const Type next = nextWidth(b, from, to); next != to)
    return b.resize(b.resize(vector, next, extension), to, extension);
  return convertParts(b, vector, to,
                      [&](Value part, Type type) { return b.resize(part, type, extension); });
}

[[gnu::noinline]] inline Value resize(Builder &b, Value vector, Type to, Extension extension) {
  if (isPacked(b, vector.type) && isPacked(b, to))
    if (const Value result = resizePacked(b, vector, to, extension))
      return result;
  return composites::generate(b, to, [&](unsigned i) {
    return b.resize(b.extract(vector, i), laneType(b, to), extension);
  });
}

/// To or from floating point. No value if it must be done lane by lane.
inline Value convert(Builder &b, Op op, Type to, Value vector) {
  const Type from = vector.type;
  const bool fromInteger = op == Op::sintToFp || op == Op::uintToFp;
  const bool toInteger = op == Op::fpToSint || op == Op::fpToUint;
  const Type singles = withLanes(b, to, Type::f32);
  if (fromInteger && laneBits(b, from) < laneBits(b, to)) {
    const Extension extension = op == Op::sintToFp ? Extension::sign : Extension::zero;
    return b.convert(op, to, b.resize(vector, asIntegers(b, to), extension));
  }
  if (toInteger && laneBits(b, to) < laneBits(b, from))
    return b.resize(b.convert(op, asIntegers(b, from), vector), to, Extension::any);
  if (toInteger && laneType(b, from) == Type::f32 && laneBits(b, to) == 64)
    return b.convert(op, to, b.convert(Op::fpextend, withLanes(b, to, Type::f64), vector));
  if (laneType(b, from) == Type::f16 && to != singles)
    return b.convert(op, to, b.convert(Op::fpextend, singles, vector));
  // An integer that a single must round is infinite as a half.
  if (fromInteger && laneType(b, to) == Type::f16)
    return b.convert(Op::fpround, to, b.convert(op, singles, vector));
  return convertParts(b, vector, to,
                      [&](Value part, Type type) { return b.convert(op, type, part); });
}

/// The smallest register with the lanes of a promoted vector at their true width, or none.
inline Type containerOf(Builder &b, Type type) {
  if (!b.isVector(type) || b.form(type) != Form::promoted || laneBits(b, type) % 8 != 0)
    return Type::none;
  for (unsigned count = 2 * laneCount(b, type); count <= 64; count *= 2)
    if (const Type container = withCount(b, type, count); b.form(container) == Form::legal)
      return container;
  return Type::none;
}

/// The vector of `scalar` that fills the container of `type`, if that is legal.
inline Type carrierOf(Builder &b, Type type, Type scalar) {
  const Type container = containerOf(b, type);
  if (container == Type::none || b.isVector(scalar))
    return Type::none;
  const Type carrier = b.types.vector(scalar, b.bits(container) / b.bits(scalar));
  return b.form(carrier) == Form::legal ? carrier : Type::none;
}

inline Value bitcastRegister(Builder &b, Value operand, Type to) {
  const NodeView source = b.view(operand);
  if (source.op() == Op::undef)
    return b.undef(to);
  if (source.op() == Op::bitconvert && source.operand(0).type() == to && b.isNearby(operand))
    return {source.operand(0).id(), to};
  const bool isLegal = b.legality().isLegal(Op::bitconvert, to, operand.type);
  return isLegal ? b.node(Op::bitconvert, to, {}, operand) : Value{};
}

[[gnu::noinline]] inline Value bitcast(Builder &b, Value operand, Type to) {
  const Type from = operand.type;
  if (b.form(from) == Form::legal && b.form(to) == Form::legal)
    return bitcastRegister(b, operand, to);
  if (b.form(from) == Form::sliced && b.form(to) == Form::sliced &&
      b.partCount(from) == b.partCount(to))
    return b.fromParts(
        to, [&](unsigned i) { return b.bitcast(b.part(operand, i), b.partType(to, i)); });

  if (const Type carrier = carrierOf(b, to, from); carrier != Type::none) {
    const Value whole = b.bitcast(b.insert(b.undef(carrier), 0, operand), containerOf(b, to));
    return slice(b, whole, 0, laneCount(b, to));
  }
  if (const Type carrier = carrierOf(b, from, to); carrier != Type::none) {
    while (operand.type != containerOf(b, from))
      operand = concat(b, operand, b.undef(operand.type));
    return b.extract(b.bitcast(operand, carrier), 0);
  }
  if (containerOf(b, from) != Type::none && containerOf(b, to) != Type::none)
    return b.bitcast(b.bitcast(operand, b.types.integer(b.bits(to))), to);
  return {};
}

/// The scalar as which a promoted vector is one access, or none. A floating-point one is likely
/// to share the vector's registers.
inline Type accessTypeOf(Builder &b, Type type) {
  for (const Type scalar : {Type::f16, Type::f32, Type::i16, Type::i32})
    if (b.bits(scalar) == b.bits(type) && carrierOf(b, type, scalar) != Type::none)
      return scalar;
  return Type::none;
}

[[gnu::noinline]] inline Value load(Builder &b, Type type, Value pointer, Access access) {
  const auto loadAt = [&](Type part, unsigned lane) {
    const std::uint64_t offset = b.types.member(type, lane).offset;
    return b.load(part, memory::offsetBy(b, pointer, offset), access.at(offset));
  };
  if (b.form(type) == Form::sliced)
    return fromSlices(
        b, type, [&](unsigned first, unsigned) { return loadAt(b.holding(type).holder, first); });
  if (const Type scalar = accessTypeOf(b, type); scalar != Type::none)
    return b.bitcast(loadAt(scalar, 0), type);
  return composites::generate(b, type, [&](unsigned i) { return loadAt(laneType(b, type), i); });
}

[[gnu::noinline]] inline void store(Builder &b, Value vector, Value pointer, Access access) {
  const Type type = vector.type;
  if (const Type scalar = accessTypeOf(b, type); scalar != Type::none)
    return b.store(b.bitcast(vector, scalar), pointer, access);
  const bool isSliced = b.form(type) == Form::sliced;
  const unsigned step = isSliced ? laneCount(b, b.holding(type).holder) : 1;
  for (unsigned lane = 0; lane < laneCount(b, type); lane += step) {
    const Value part = isSliced ? b.part(vector, lane / step) : b.extract(vector, lane);
    const std::uint64_t offset = b.types.member(type, lane).offset;
    b.store(part, memory::offsetBy(b, pointer, offset), access.at(offset));
  }
}

/// A vector on the stack, and one of its lanes.
struct Spilled {
  Value slot;
  Access access;
  Value lane;
};

inline Spilled spill(Builder &b, Value vector, Value position) {
  const std::uint32_t bytes = memory::bytesOf(b, vector.type);
  const Access access = Access::aligned(std::min(bytes, b.target().stackAlignment));
  const Value slot = b.stackSlot(bytes, access.alignment());
  b.store(vector, slot, access);
  // A position out of range gives poison, but must stay within the slot.
  const Value bounded = b.binary(Op::bitAnd, position, laneCount(b, vector.type) - 1);
  const Value offset = b.binary(Op::mul, bounded, laneBits(b, vector.type) / 8);
  return {slot, access, b.binary(Op::add, slot, offset)};
}

[[gnu::noinline]] inline Value extractAt(Builder &b, Value vector, Value position) {
  const Spilled copy = spill(b, vector, position);
  return b.load(laneType(b, vector.type), copy.lane, copy.access.at(laneBits(b, vector.type) / 8));
}

[[gnu::noinline]] inline Value insertAt(Builder &b, Value vector, Value position, Value lane) {
  const Spilled copy = spill(b, vector, position);
  b.store(lane, copy.lane, copy.access.at(laneBits(b, vector.type) / 8));
  return b.load(vector.type, copy.slot, copy.access);
}

} // namespace tessel::vectors
