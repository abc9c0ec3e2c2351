// Starts a function, and decides how the target holds each type.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel {

inline constexpr std::array scalarIntegers{Type::i1,  Type::i8,  Type::i16,
                                           Type::i32, Type::i64, Type::i128};

inline void Builder::begin(const Legality &legality) {
  if (legality_ != &legality) {
    legality_ = &legality;
    holdings_.clear();
    for (const Type type : scalarIntegers)
      if (legality.hasRegisters(type))
        word_ = type;
  }
  graph.clear();
  parts_.clear();
  masks.clear();
  refusal_.reset();
  entry_ = {};
  // What is shared must not depend on the functions that came before.
  if (legality.optimizes())
    recent_ = {};
  block_ = BlockId::none;
}

inline Value Builder::refuse(std::string reason, Type type) {
  if (!refusal_)
    refusal_ = std::move(reason);
  return undef(type);
}

[[gnu::noinline]] inline Holding Builder::learnHolding(Type type) {
  const Holding chosen = chooseHolding(type);
  while (holdings_.size() < types.size())
    holdings_.push({});
  return holdings_[type] = chosen;
}

inline Holding Builder::chooseVectorHolding(TypeInfo info) {
  const auto holderOf = [&](unsigned count) {
    const bool widens = types[info.element].kind == TypeKind::integer;
    for (const Type lane : detail::laneTypes) {
      const bool isWider = widens && isSimpleInteger(lane) && bits(lane) > bits(info.element);
      const Type holder = simpleVector(lane, count);
      if ((lane == info.element || isWider) && legality_->hasRegisters(holder))
        return holder;
    }
    return Type::none;
  };
  for (unsigned count = 64; count > 1; count /= 2) {
    if (info.count == 0 || info.count % count != 0 || holderOf(count) == Type::none)
      continue;
    if (count == info.count)
      return {Form::promoted, holderOf(count)};
    return {Form::sliced, types.vector(info.element, count)};
  }
  return {Form::members};
}

inline Holding Builder::chooseHolding(Type type) {
  const TypeInfo info = types[type];
  if (info.kind == TypeKind::vector && target().lanes)
    return {Form::members};
  if (type == Type::none || (type < internedType && legality_->hasRegisters(type)))
    return {Form::legal, type};

  switch (info.kind) {
  case TypeKind::floating: return {Form::softened, types.integer(info.bits)};
  case TypeKind::vector: return chooseVectorHolding(info);
  case TypeKind::integer: break;
  default: return target().keepsAggregates ? Holding{Form::legal, type} : Holding{Form::members};
  }

  for (const Type wider : scalarIntegers)
    if (bits(wider) > info.bits && legality_->hasRegisters(wider))
      return {Form::promoted, wider};
  const unsigned whole = roundUp(info.bits, bits(word_));
  if (whole == info.bits)
    return {Form::split, word_};
  return {Form::promoted, types.integer(whole)};
}

inline Value Builder::node(Op op, Type type, NodeFlags flags, std::span<const Value> operands) {
  std::array<NodeId, UINT8_MAX> ids;
  if (operands.size() > ids.size())
    return refuse("an operation has more than 255 operands", type);
  std::ranges::transform(operands, ids.begin(), &Value::node);
  return {graph.add(op, type, flags | context_, std::span(ids).first(operands.size())), type};
}

} // namespace tessel
