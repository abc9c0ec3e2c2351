// Moves lanes: in and out of vectors, between vectors of different lengths, and by a shuffle.
#pragma once

#include "tessel/legalize/composites.hpp"

namespace tessel {

namespace vectors {

Value slice(Builder &b, Value vector, unsigned first, unsigned count);
Value concat(Builder &b, Value low, Value high);

/// Whether a legal vector is one move from two registers that hold its halves, and back.
inline bool hasHalves(Builder &b, Type type) {
  const unsigned count = laneCount(b, type);
  return count % 2 == 0 && b.isLegal(Op::concatVectors, type) &&
         b.isLegal(Op::highLanes, withCount(b, type, count / 2));
}

/// The length of a legal vector's halves, if its lanes can be reached only through them, or 0.
inline unsigned laneDetour(Builder &b, Type type) {
  return !b.isLegal(Op::insertElement, type) && hasHalves(b, type) ? laneCount(b, type) / 2 : 0;
}

[[gnu::noinline]] inline Value extract(Builder &b, Value vector, unsigned position) {
  const Type lane = laneType(b, vector.type);
  const Holding how = b.holding(vector.type);
  if (how.form == Form::promoted)
    return b.resize(extract(b, b.held(vector), position), lane, Extension::any);
  if (how.form == Form::sliced) {
    const unsigned count = laneCount(b, how.holder);
    return extract(b, b.part(vector, position / count), position % count);
  }
  if (!composites::fitsOneNode(b, {{}, lane}))
    return b.undef(lane);

  const NodeView source = b.view(vector);
  if (source.op() == Op::undef)
    return b.undef(lane);
  if (source.op() == Op::splatVector)
    return {source.operand(0).id(), lane};
  if (source.op() == Op::insertElement && source.operand(2).value() == position)
    return {source.operand(1).id(), lane};
  if (const unsigned half = laneDetour(b, vector.type))
    return extract(b, slice(b, vector, position / half * half, half), position % half);
  const Value where = b.constant(b.target().pointer, position);
  return b.node(Op::extractElement, b.held({{}, lane}).type, {}, vector, where).as(lane);
}

[[gnu::noinline]] inline Value insert(Builder &b, Value vector, unsigned position, Value lane) {
  const Type type = vector.type;
  const Holding how = b.holding(type);
  if (how.form == Form::promoted) {
    const Value wide = b.resize(lane, laneType(b, how.holder), Extension::any);
    return insert(b, b.held(vector), position, wide).as(type);
  }
  if (how.form == Form::sliced)
    return fromSlices(b, type, [&](unsigned first, unsigned count) {
      const Value old = b.part(vector, first / count);
      return position - first < count ? insert(b, old, position - first, lane) : old;
    });
  if (!composites::fitsOneNode(b, lane) || b.view(lane).op() == Op::undef)
    return vector;
  if (const unsigned half = laneDetour(b, type)) {
    std::array halves{slice(b, vector, 0, half), slice(b, vector, half, half)};
    halves[position / half] = insert(b, halves[position / half], position % half, lane);
    return concat(b, halves[0], halves[1]);
  }
  const Value where = b.constant(b.target().pointer, position);
  return b.node(Op::insertElement, type, {}, vector, lane, where);
}

/// No value unless all lanes are constants.
inline Value constantVector(Builder &b, Type type, std::span<const Value> lanes) {
  const unsigned bits = laneBits(b, type);
  std::vector<std::uint64_t> elements;
  for (const Value &lane : lanes) {
    const Node &node = b.graph[lane.node];
    if (node.op != Op::imm && node.op != Op::fpimm && node.op != Op::undef)
      return {};
    // An undefined lane repeats its neighbour, which may leave a splat.
    const bool repeats = node.op == Op::undef && !elements.empty();
    elements.push_back(repeats ? elements.back() : zeroExtend(node.payload, bits));
  }
  if (std::ranges::count(elements, elements[0]) == std::ssize(elements))
    return b.splat(type, b.constantFromBits(lanes[0].type, {{elements[0]}}));
  return bits % 8 == 0 ? constants::pooled(b, type, bits, elements) : Value{};
}

[[gnu::noinline]] inline Value compose(Builder &b, Type type, std::span<const Value> lanes) {
  const Holding how = b.holding(type);
  if (how.form == Form::sliced)
    return fromSlices(b, type, [&](unsigned first, unsigned count) {
      return compose(b, how.holder, lanes.subspan(first, count));
    });
  if (how.form == Form::promoted) {
    const auto widened = [&](unsigned i) {
      return b.resize(lanes[i], laneType(b, how.holder), Extension::any);
    };
    return composites::generate(b, how.holder, widened).as(type);
  }

  if (!composites::fitsOneNode(b, lanes[0]))
    return b.undef(type);
  if (b.isLegal(Op::buildVector, type))
    return b.node(Op::buildVector, type, {}, lanes);
  if (const Value whole = constantVector(b, type, lanes))
    return whole;
  if (std::ranges::count(lanes, lanes[0].node, &Value::node) == std::ssize(lanes))
    return b.splat(type, lanes[0]);
  Value whole = b.undef(type);
  for (unsigned i = 0; i < lanes.size(); ++i)
    whole = insert(b, whole, i, lanes[i]);
  return whole;
}

inline bool isUndefined(Builder &b, Value vector) {
  return b.form(b.held(vector).type) == Form::legal && b.view(vector).op() == Op::undef;
}

inline Value halfOf(Builder &b, Value vector, Type half, bool isHigh) {
  const NodeView source = b.view(vector);
  if (source.op() == Op::concatVectors)
    return {source.operand(isHigh).id(), half};
  return b.node(isHigh ? Op::highLanes : Op::lowLanes, half, {}, vector);
}

/// `count` lanes from `first` on. `first` is a multiple of `count`.
inline Value slice(Builder &b, Value vector, unsigned first, unsigned count) {
  const unsigned whole = laneCount(b, vector.type);
  if (count == whole)
    return vector;
  const Type type = withCount(b, vector.type, count);
  if (isUndefined(b, vector))
    return b.undef(type);
  if (const Value lane = constantLane(b, vector))
    return b.splat(type, lane);

  const Holding how = b.holding(vector.type);
  if (how.form == Form::promoted)
    return b.resize(slice(b, b.held(vector), first, count), type, Extension::any);
  if (how.form == Form::sliced) {
    const unsigned each = laneCount(b, how.holder);
    if (each % count == 0)
      return slice(b, b.part(vector, first / each), first % each, count);
    if (b.form(type) == Form::sliced && b.holding(type).holder == how.holder)
      return b.fromParts(type, [&](unsigned i) { return b.part(vector, first / each + i); });
  }
  if (how.form == Form::legal && isPacked(b, type) && whole % (2 * count) == 0) {
    const Type half = withCount(b, type, whole / 2);
    if (b.isLegal(Op::highLanes, half))
      return slice(b, halfOf(b, vector, half, first >= whole / 2), first % (whole / 2), count);
    // The smallest register has no halves, but one with wider lanes has.
    const Type wide = withIntegers(b, vector.type, 2 * laneBits(b, type));
    if (b.legality().isLegal(Op::zext, wide, vector.type))
      return b.resize(slice(b, b.node(Op::zext, wide, {}, vector), first, count), type,
                      Extension::any);
  }
  return composites::generate(b, type, [&](unsigned i) { return b.extract(vector, first + i); });
}

inline Value concat(Builder &b, Value low, Value high) {
  const unsigned half = laneCount(b, low.type);
  const Type type = withCount(b, low.type, 2 * half);
  const Holding how = b.holding(type);
  if (how.form == Form::sliced && half % laneCount(b, how.holder) == 0)
    return fromSlices(b, type, [&](unsigned first, unsigned count) {
      return slice(b, first < half ? low : high, first % half, count);
    });
  if (b.form(low.type) == Form::promoted)
    return b.resize(concat(b, b.held(low), b.held(high)), type, Extension::any);
  if (b.isLegal(Op::concatVectors, type))
    return b.node(Op::concatVectors, type, {}, low, high);
  return composites::generate(
      b, type, [&](unsigned i) { return b.extract(i < half ? low : high, i % half); });
}

/// Whether lane `i` of the result may come from lane `source(i)`, for every `i`.
inline bool follows(std::span<const int> mask, std::invocable<unsigned> auto source) {
  for (unsigned i = 0; i < mask.size(); ++i)
    if (mask[i] >= 0 && unsigned(mask[i]) != source(i))
      return false;
  return true;
}

inline Value shuffleByLanes(Builder &b, Value first, Value second, std::span<const int> mask) {
  const unsigned count = laneCount(b, first.type);
  std::vector<Value> lanes(2 * std::size_t{count});
  return composites::generate(b, withCount(b, first.type, mask.size()), [&](unsigned i) {
    if (mask[i] < 0)
      return b.undef(laneType(b, first.type));
    const unsigned source = mask[i];
    if (!lanes[source])
      lanes[source] = b.extract(source < count ? first : second, source % count);
    return lanes[source];
  });
}

/// The operands and the result have one type, which takes one register.
inline Value permute(Builder &b, Value first, Value second, std::span<const int> mask) {
  if (follows(mask, std::identity()))
    return first;
  const Value result =
      b.hooks.shuffle ? b.hooks.shuffle(b, b.held(first), b.held(second), mask) : Value{};
  return result ? result.as(first.type) : shuffleByLanes(b, first, second, mask);
}

/// The result takes one register. The operands are cut into such registers, and those that the
/// mask names are merged one by one.
inline Value gather(Builder &b, Value first, Value second, std::span<const int> mask) {
  const int count = static_cast<int>(mask.size());
  const int whole = static_cast<int>(laneCount(b, first.type));
  std::vector<int> sources;
  for (const int lane : mask)
    if (lane >= 0 && !std::ranges::contains(sources, lane / count))
      sources.push_back(lane / count);
  const auto registerAt = [&](int source) {
    return slice(b, source * count < whole ? first : second, source * count % whole, count);
  };

  Value merged = registerAt(sources[0]);
  std::vector<int> step(count, -1);
  for (int i = 0; i < count; ++i)
    if (mask[i] >= 0 && mask[i] / count == sources[0])
      step[i] = mask[i] % count;
  if (sources.size() == 1)
    return permute(b, merged, merged, step);
  for (const int source : std::span(sources).subspan(1)) {
    for (int i = 0; i < count; ++i)
      if (mask[i] >= 0 && mask[i] / count == source)
        step[i] = count + mask[i] % count;
    merged = permute(b, merged, registerAt(source), step);
    for (int i = 0; i < count; ++i)
      step[i] = step[i] < 0 ? -1 : i;
  }
  return merged;
}

} // namespace vectors

[[gnu::noinline]] inline Value Builder::shuffle(Value first, Value second,
                                                std::span<const int> mask) {
  using namespace vectors;
  const unsigned count = laneCount(*this, first.type);
  const Type type = withCount(*this, first.type, mask.size());
  const int highest = *std::ranges::max_element(mask);
  if (highest < 0)
    return undef(type);
  const bool isPlainSlice = highest % mask.size() == 0 && std::ranges::count(mask, highest) == 1 &&
                            mask[0] == highest && count >= mask.size();
  if (!isPlainSlice && follows(mask, [&](unsigned) { return unsigned(highest); }))
    return splat(type, extract(unsigned(highest) < count ? first : second, highest % count));
  if (!isPacked(*this, type) || !isPacked(*this, first.type))
    return shuffleByLanes(*this, first, second, mask);

  if (form(type) == Form::sliced)
    return fromSlices(*this, type, [&](unsigned start, unsigned length) {
      return shuffle(first, second, mask.subspan(start, length));
    });
  if (count % mask.size() == 0)
    return gather(*this, first, second, mask);
  if (mask.size() % count != 0)
    return shuffleByLanes(*this, first, second, mask);
  const Value both = concat(*this, first, unsigned(highest) < count ? undef(first.type) : second);
  return shuffle(both, undef(both.type), mask);
}

} // namespace tessel
