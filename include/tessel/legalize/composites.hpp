// Vectors, arrays and structs: taking them apart and putting them together, whether the target
// holds them whole or as their members.
#pragma once

#include "tessel/legalize/constants.hpp"
#include "tessel/legalize/vectors.hpp"

namespace tessel {

namespace composites {

inline Value generate(Builder &b, Type type, std::invocable<unsigned> auto make) {
  std::vector<Value> members;
  for (unsigned i = 0; i < b.types[type].count; ++i)
    members.push_back(make(i));
  return b.compose(type, members);
}

/// Whether `member` of a legal composite has one node, which its rules can take or give.
inline bool fitsOneNode(Builder &b, Value member) {
  if (b.form(b.held(member).type) == Form::legal)
    return true;
  b.refuse("a member of type " + b.types.name(member.type) + " needs several registers");
  return false;
}

} // namespace composites

inline Value Builder::extract(Value composite, unsigned position) {
  if (form(composite.type) == Form::members)
    return part(composite, position);
  if (isVector(composite.type))
    return vectors::extract(*this, composite, position);
  const Value member{{}, types.member(composite.type, position).type};
  if (!composites::fitsOneNode(*this, member))
    return undef(member.type);
  const Value where = constant(target().pointer, position);
  return node(Op::extractValue, held(member).type, {}, composite, where).as(member.type);
}

inline Value Builder::insert(Value composite, unsigned position, Value member) {
  const Type type = composite.type;
  if (form(type) == Form::members)
    return fromParts(type, [&](unsigned i) { return i == position ? member : part(composite, i); });
  if (isVector(type))
    return vectors::insert(*this, composite, position, member);
  if (!composites::fitsOneNode(*this, member))
    return composite;
  return node(Op::insertValue, type, {}, composite, member, constant(target().pointer, position));
}

inline Value Builder::insertAt(Value composite, std::span<const unsigned> path, Value member) {
  if (path.size() > 1)
    member = insertAt(extract(composite, path[0]), path.subspan(1), member);
  return insert(composite, path[0], member);
}

inline Value Builder::extractLane(Value vector, Value position) {
  const TypeInfo info = types[vector.type];
  position = resize(position, target().pointer, Extension::zero);
  if (const auto known = constantOf(position))
    return std::uint64_t(*known) < info.count ? extract(vector, *known) : undef(info.element);
  if (vectors::isBestIndexedInMemory(*this, vector.type))
    return vectors::extractAt(*this, vector, position);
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
  if (vectors::isBestIndexedInMemory(*this, vector.type))
    return vectors::insertAt(*this, vector, position, lane);
  return composites::generate(*this, vector.type, [&](unsigned i) {
    const Value old = extract(vector, i);
    return select(compare(Cond::eq, position, i), lane, old);
  });
}

[[gnu::noinline]] inline Value Builder::splat(Type type, Value lane) {
  const Holding how = holding(type);
  if (how.form == Form::promoted)
    return splat(how.holder, resize(lane, types[how.holder].element, Extension::any)).as(type);
  if (how.form != Form::legal) {
    const Value each = how.form == Form::sliced ? splat(how.holder, lane) : lane;
    return fromParts(type, [&](unsigned) { return each; });
  }
  if (!composites::fitsOneNode(*this, lane))
    return undef(type);
  const Op op = view(lane).op();
  return node(Op::splatVector, type, flagIf(op == Op::imm || op == Op::fpimm, NodeFlags::floating),
              lane);
}

inline Value Builder::compose(Type type, std::span<const Value> members) {
  if (form(type) == Form::members)
    return fromParts(type, [&](unsigned i) { return members[i]; });
  if (isVector(type))
    return vectors::compose(*this, type, members);
  Value whole = undef(type);
  for (unsigned i = 0; i < members.size(); ++i)
    whole = insert(whole, i, members[i]);
  return whole;
}

} // namespace tessel
