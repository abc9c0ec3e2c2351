// Vectors, arrays and structs: taking them apart and putting them together, whether the target
// holds them whole or as their members.
#pragma once

#include "tessel/legalize/constants.hpp"

namespace tessel {

namespace composites {

inline Value generate(Builder &b, Type type, std::invocable<unsigned> auto make) {
  std::vector<Value> members;
  for (unsigned i = 0; i < b.types[type].count; ++i)
    members.push_back(make(i));
  return b.compose(type, members);
}

inline Value laneByLane(Builder &b, Op op, Type type, std::span<const Value> operands,
                        NodeFlags flags) {
  std::vector<Value> lanes(operands.size());
  return generate(b, type, [&](unsigned i) {
    std::ranges::transform(operands, lanes.begin(), [&](Value operand) {
      return b.isVector(operand.type) ? b.extract(operand, i) : operand;
    });
    return b.apply(op, b.types[type].element, lanes, flags);
  });
}

/// Whether `member` of a legal composite has one node, which its rules can take or give.
inline bool fitsOneNode(Builder &b, Value member) {
  if (b.form(b.held(member).type) == Form::legal)
    return true;
  b.refuse("a member of type " + b.types.name(member.type) + " needs several registers");
  return false;
}

/// No value unless all lanes are constants.
inline Value constantVector(Builder &b, Type type, std::span<const Value> lanes) {
  const unsigned laneBits = b.bits(lanes[0].type);
  std::vector<std::uint64_t> elements;
  for (const Value &lane : lanes) {
    const Node &node = b.graph[lane.node];
    if (node.op != Op::imm && node.op != Op::fpimm && node.op != Op::undef)
      return {};
    elements.push_back(zeroExtend(node.payload, laneBits));
  }
  if (std::ranges::count(elements, elements[0]) == std::ssize(elements))
    return b.floating(
        [&] { return b.splat(type, b.constantFromBits(lanes[0].type, {{elements[0]}})); });
  return laneBits % 8 == 0 ? constants::pooled(b, type, laneBits, elements) : Value{};
}

} // namespace composites

inline Value Builder::extract(Value composite, unsigned position) {
  if (form(composite.type) == Form::members)
    return part(composite, position);
  const Value member{{}, types.member(composite.type, position).type};
  if (!composites::fitsOneNode(*this, member))
    return undef(member.type);
  if (view(composite).op() == Op::splatVector)
    return {view(composite).operand(0).id(), member.type};
  const Op op = isVector(composite.type) ? Op::extractElement : Op::extractValue;
  const Value where = constant(target().pointer, position);
  return node(op, held(member).type, {}, composite, where).as(member.type);
}

inline Value Builder::insert(Value composite, unsigned position, Value member) {
  const Type type = composite.type;
  if (form(type) == Form::members)
    return fromParts(type, [&](unsigned i) { return i == position ? member : part(composite, i); });
  if (!composites::fitsOneNode(*this, member))
    return composite;
  const Op op = isVector(type) ? Op::insertElement : Op::insertValue;
  return node(op, type, {}, composite, member, constant(target().pointer, position));
}

inline Value Builder::extractLane(Value vector, Value position) {
  const TypeInfo info = types[vector.type];
  position = resize(position, target().pointer, Extension::zero);
  if (const auto known = constantOf(position))
    return std::uint64_t(*known) < info.count ? extract(vector, *known) : undef(info.element);
  Value lane = extract(vector, 0);
  for (unsigned i = 1; i < info.count; ++i) {
    const Value candidate = extract(vector, i);
    lane = select(compare(Cond::eq, position, i), candidate, lane);
  }
  return lane;
}

inline Value Builder::insertLane(Value vector, Value position, Value lane) {
  position = resize(position, target().pointer, Extension::zero);
  if (const auto known = constantOf(position))
    return std::uint64_t(*known) < types[vector.type].count ? insert(vector, *known, lane) : vector;
  return composites::generate(*this, vector.type, [&](unsigned i) {
    const Value old = extract(vector, i);
    return select(compare(Cond::eq, position, i), lane, old);
  });
}

inline Value Builder::splat(Type type, Value lane) {
  if (form(type) == Form::members)
    return fromParts(type, [&](unsigned) { return lane; });
  return composites::fitsOneNode(*this, lane) ? node(Op::splatVector, type, {}, lane) : undef(type);
}

inline Value Builder::compose(Type type, std::span<const Value> members) {
  if (form(type) == Form::members)
    return fromParts(type, [&](unsigned i) { return members[i]; });
  if (isVector(type) && composites::fitsOneNode(*this, members[0])) {
    if (const Value whole = composites::constantVector(*this, type, members))
      return whole;
    if (std::ranges::count(members, members[0].node, &Value::node) == std::ssize(members))
      return splat(type, members[0]);
  }
  Value whole = undef(type);
  for (unsigned i = 0; i < members.size(); ++i)
    whole = insert(whole, i, members[i]);
  return whole;
}

inline Value Builder::shuffle(Value first, Value second, std::span<const int> mask) {
  if (hooks.shuffle && form(first.type) == Form::legal)
    if (const Value result = hooks.shuffle(*this, first, second, mask))
      return result;
  const TypeInfo info = types[first.type];
  std::vector<Value> lanes(2 * std::size_t{info.count});
  return composites::generate(*this, types.vector(info.element, mask.size()), [&](unsigned i) {
    const unsigned source = std::max(mask[i], 0);
    if (!lanes[source])
      lanes[source] = extract(source < info.count ? first : second, source % info.count);
    return lanes[source];
  });
}

} // namespace tessel
