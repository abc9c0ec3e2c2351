// Vectors of booleans. A comparison gives a mask: lanes as wide as its operands', each all ones or
// all zeros. The builder narrows that to the booleans' own holder, but remembers it, so that
// selects, extensions and logic start from the mask and the narrowing is usually dead. A target
// that has registers for the booleans themselves needs none of this.
#pragma once

#include "tessel/legalize/vector_conversions.hpp"

namespace tessel::vectors {

inline Value booleansOf(Builder &b, Value mask) {
  const Value booleans = b.resize(mask, withLanes(b, mask.type, Type::i1), Extension::any);
  b.masks[{booleans.node, booleans.type}] = mask;
  return booleans;
}

/// In whichever width is at hand.
inline Value maskOf(Builder &b, Value booleans) {
  const Value known = knownMask(b, booleans);
  return known ? known : b.resize(booleans, registerShape(b, booleans.type), Extension::sign);
}

/// A target compares for equal, greater, and greater or equal; floats only if they are ordered.
inline Value compareRegisters(Builder &b, Cond cond, Value left, Value right, NodeFlags flags) {
  const auto test = [&](Cond other) { return compareRegisters(b, other, left, right, flags); };
  const bool onFloats = isFloat(laneType(b, left.type));
  const Type type = asIntegers(b, left.type);
  if (cond == Cond::ne || (onFloats && cond >= Cond::uno))
    return expand::complement(b, test(inverse(cond, onFloats)));
  switch (cond) {
  case Cond::never: return b.zero(type);
  case Cond::one:
  case Cond::ord: {
    const Value isLess = test(Cond::olt);
    return b.binary(Op::bitOr, isLess, test(cond == Cond::one ? Cond::ogt : Cond::oge));
  }
  case Cond::olt:
  case Cond::ole:
  case Cond::ult:
  case Cond::ule:
  case Cond::lt:
  case Cond::le: return compareRegisters(b, swapped(cond), right, left, flags);
  default: return b.node(Op::setcc, type, flags, left, right, Value{Graph::condNode(cond)});
  }
}

/// The type of one register of a type that is its own `registerShape`.
inline Type registerOf(Builder &b, Type shape) { return b.holding(shape).holder; }

/// Whether comparing vectors of this length gives booleans, and no mask.
inline bool holdsBooleans(Builder &b, Type type) {
  const Type booleans = withLanes(b, type, Type::i1);
  return isPacked(b, booleans) && registerShape(b, booleans) == booleans;
}

/// No value if it must be done lane by lane.
inline Value compareToMask(Builder &b, Cond cond, Value left, Value right, NodeFlags flags) {
  const Type shape = registerShape(b, left.type);
  const Type each = registerOf(b, shape);
  if (!b.legality().isLegal(Op::setcc, asIntegers(b, each), each)) {
    const Type singles = withLanes(b, shape, Type::f32);
    if (laneType(b, shape) != Type::f16 || !isPacked(b, singles))
      return {};
    left = b.convert(Op::fpextend, singles, left);
    return compareToMask(b, cond, left, b.convert(Op::fpextend, singles, right), flags);
  }
  const Extension extension = isSigned(cond) ? Extension::sign : Extension::zero;
  left = b.resize(left, shape, extension);
  right = b.resize(right, shape, extension);
  if (shape == each)
    return compareRegisters(b, cond, left, right, flags);
  return b.fromParts(asIntegers(b, shape), [&](unsigned i) {
    return compareRegisters(b, cond, b.part(left, i), b.part(right, i), flags);
  });
}

[[gnu::noinline]] inline Value compare(Builder &b, Cond cond, Value left, Value right,
                                       NodeFlags flags) {
  const Type type = withLanes(b, left.type, Type::i1);
  const bool givesBooleans = holdsBooleans(b, type);
  if (givesBooleans && b.legality().isLegal(Op::setcc, type, left.type))
    return b.node(Op::setcc, type, flags, left, right, Value{Graph::condNode(cond)});
  if (isPacked(b, type) && isPacked(b, left.type) && !givesBooleans)
    if (const Value mask = compareToMask(b, cond, left, right, flags))
      return booleansOf(b, mask);
  return composites::generate(b, type, [&](unsigned i) {
    const Value lane = b.extract(left, i);
    return b.compare(cond, lane, b.extract(right, i), flags);
  });
}

/// `op` is and, or or xor. No value unless an operand has a mask to start from.
inline Value combineMasks(Builder &b, Op op, Value left, Value right) {
  const Value known = knownMask(b, left) ? knownMask(b, left) : knownMask(b, right);
  if (!known)
    return {};
  left = b.resize(left, known.type, Extension::sign);
  return booleansOf(b, b.binary(op, left, b.resize(right, known.type, Extension::sign)));
}

/// No value if it must be done lane by lane.
inline Value selectByMask(Builder &b, Value condition, Value ifTrue, Value ifFalse) {
  const Type type = ifTrue.type;
  // This is how LLVM writes "and" and "or" when poison must not spread.
  if (condition.type == type) {
    if (const Value lane = constantLane(b, ifFalse); lane && b.constantOf(lane) == 0)
      return b.binary(Op::bitAnd, condition, ifTrue);
    if (const Value lane = constantLane(b, ifTrue); lane && b.constantOf(lane) != 0)
      return b.binary(Op::bitOr, condition, ifFalse);
  }
  const Type shape = registerShape(b, type);
  const Type each = registerOf(b, shape);
  if (!b.isLegal(Op::vselect, each))
    return {};
  const Type masks = asIntegers(b, shape);
  const Value mask = b.isVector(condition.type)
                         ? b.resize(condition, masks, Extension::sign)
                         : b.splat(masks, b.resize(condition, laneType(b, masks), Extension::sign));
  ifTrue = b.resize(ifTrue, shape, Extension::any);
  ifFalse = b.resize(ifFalse, shape, Extension::any);
  if (shape == each)
    return b.node(Op::vselect, each, {}, mask, ifTrue, ifFalse).as(type);
  const Value chosen = b.fromParts(shape, [&](unsigned i) {
    return b.node(Op::vselect, each, {}, b.part(mask, i), b.part(ifTrue, i), b.part(ifFalse, i));
  });
  return b.resize(chosen, type, Extension::any);
}

[[gnu::noinline]] inline Value select(Builder &b, Value condition, Value ifTrue, Value ifFalse) {
  const bool takesBooleans = holdsBooleans(b, ifTrue.type);
  if (takesBooleans && b.isLegal(Op::vselect, ifTrue.type)) {
    if (!b.isVector(condition.type))
      condition = b.splat(withLanes(b, ifTrue.type, Type::i1), condition);
    return b.node(Op::vselect, ifTrue.type, {}, condition, ifTrue, ifFalse);
  }
  if (isPacked(b, ifTrue.type) && !takesBooleans)
    if (const Value result = selectByMask(b, condition, ifTrue, ifFalse))
      return result;
  return composites::generate(b, ifTrue.type, [&](unsigned i) {
    const Value test = b.isVector(condition.type) ? b.extract(condition, i) : condition;
    const Value lane = b.extract(ifTrue, i);
    return b.select(test, lane, b.extract(ifFalse, i));
  });
}

/// The sign of each lane as one bit of an integer. No value unless the target gathers them so.
inline Value signsOf(Builder &b, Value mask) {
  const Type each = registerOf(b, registerShape(b, mask.type));
  const unsigned count = laneCount(b, each);
  if (registerShape(b, mask.type) != mask.type ||
      !b.legality().isLegal(Op::laneSigns, b.target().cInt, each))
    return {};
  const Type type = b.types.integer(laneCount(b, mask.type));
  Value packed = b.constant(type, 0);
  for (unsigned first = 0; first < b.bits(type); first += count) {
    const Value signs = b.node(Op::laneSigns, b.target().cInt, {}, slice(b, mask, first, count));
    const Value own = b.resize(signs, b.types.integer(count), Extension::any);
    const Value placed = b.binary(Op::shl, b.resize(own, type, Extension::zero), first);
    packed = first == 0 ? placed : b.binary(Op::bitOr, packed, placed);
  }
  return packed;
}

[[gnu::noinline]] inline Value packMask(Builder &b, Value booleans) {
  const unsigned count = laneCount(b, booleans.type);
  if (laneType(b, booleans.type) != Type::i1 || !isPacked(b, booleans.type) || count > 64 ||
      holdsBooleans(b, booleans.type))
    return {};
  Value mask = maskOf(b, booleans);
  if (const Value signs = signsOf(b, mask))
    return signs;
  if (laneBits(b, mask.type) < count)
    mask = b.resize(mask, withIntegers(b, mask.type, std::bit_ceil(count)), Extension::sign);
  const Value weights = composites::generate(b, mask.type, [&](unsigned i) {
    const unsigned bit = operations::laneShift(b, booleans.type, i);
    return b.constant(laneType(b, mask.type), std::uint64_t{1} << bit);
  });
  const Value sum = reduce(b, Op::add, b.binary(Op::bitAnd, mask, weights));
  return b.resize(sum, b.types.integer(count), Extension::any);
}

/// Calls `access` with the address and the mask for each register of a vector of `type`, and its
/// first lane. False if the target lacks `op`.
inline bool forEachMasked(Builder &b, Op op, Type type, Value pointer, Value booleans,
                          std::invocable<Value, Value, unsigned> auto access) {
  if (!isPacked(b, type) || registerShape(b, type) != type || !b.isLegal(op, registerOf(b, type)))
    return false;
  const Value mask = b.resize(booleans, asIntegers(b, type), Extension::sign);
  const unsigned count = laneCount(b, registerOf(b, type));
  for (unsigned first = 0; first < laneCount(b, type); first += count) {
    const Value address = memory::offsetBy(b, pointer, b.types.member(type, first).offset);
    access(address, slice(b, mask, first, count), first);
  }
  return true;
}

/// The lanes that are left out come from `others`. No value if the target has no such load.
inline Value loadUnderMask(Builder &b, Value pointer, Value booleans, Value others) {
  const Type type = others.type;
  std::vector<Value> parts;
  const auto load = [&](Value address, Value mask, unsigned) {
    parts.push_back(b.effect(Op::maskedLoad, registerOf(b, type), 0, address, mask));
  };
  if (!forEachMasked(b, Op::maskedLoad, type, pointer, booleans, load))
    return {};
  const Value loaded =
      parts.size() == 1 ? parts[0] : b.fromParts(type, [&](unsigned i) { return parts[i]; });
  return isUndefined(b, others) ? loaded : b.select(booleans, loaded, others);
}

inline bool storeUnderMask(Builder &b, Value vector, Value pointer, Value booleans) {
  const auto store = [&](Value address, Value mask, unsigned first) {
    const Value part = slice(b, vector, first, laneCount(b, mask.type));
    b.effect(Op::maskedStore, Type::none, 0, part, address, mask);
  };
  return forEachMasked(b, Op::maskedStore, vector.type, pointer, booleans, store);
}

} // namespace tessel::vectors
