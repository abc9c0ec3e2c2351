// Constants and addresses. They float, so each user gets its own copy, or folds it.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel {

namespace constants {

/// A load from the constant pool. `elements` are in memory order.
inline Value pooled(Builder &b, Type type, unsigned elementBits,
                    std::span<const std::uint64_t> elements) {
  const Access access = Access::aligned(std::bit_ceil(b.bits(type) / 8));
  const Value address = b.address({.kind = Op::constpool,
                                   .alignLog2 = access.alignLog2,
                                   .elementBits = static_cast<std::uint8_t>(elementBits),
                                   .extent = static_cast<std::uint32_t>(elements.size()),
                                   .first = b.graph.constantElements.size()});
  std::ranges::copy(elements, b.graph.constantElements.extend(elements.size()));
  return b.floating([&] { return b.load(type, address, access); });
}

} // namespace constants

inline Value Builder::undef(Type type) {
  return fromRegisters(type, [&](Type legal) { return leaf(Op::undef, legal, 0); });
}

inline Value Builder::constant(Type type, std::int64_t value) {
  if (type <= Type::i128 && legality_->hasRegisters(type)) [[likely]]
    return leaf(Op::imm, type, signExtend(value, simpleTypes[index(type)].bits));
  return constantOfOtherType(type, value);
}

[[gnu::noinline]] inline Value Builder::constantOfOtherType(Type type, std::int64_t value) {
  const Holding how = holding(type);
  // Zeros above a narrow constant spare its users a mask.
  if (how.form == Form::promoted && !isVector(type))
    return constant(how.holder, zeroExtend(value, bits(type))).as(type);
  if (isVector(type))
    return splat(type, constant(types[type].element, value));
  if (how.form == Form::legal)
    return leaf(Op::imm, type, value);
  return fromParts(type, [&](unsigned i) {
    return constant(how.holder, value >> std::min(i * bits(how.holder), 63U));
  });
}

inline Value Builder::constantFromBits(Type type, std::span<const std::uint64_t> words) {
  const auto wordAt = [&](unsigned bit) -> std::int64_t {
    return bit / 64 < words.size() ? words[bit / 64] >> bit % 64 : 0;
  };
  const Holding how = holding(type);
  if (how.form == Form::promoted || how.form == Form::softened)
    return constantFromBits(how.holder, words).as(type);
  if (how.form == Form::split)
    return fromParts(type, [&](unsigned i) { return constant(word_, wordAt(i * bits(word_))); });
  if (bits(type) <= 64)
    return isFloat(type) ? leaf(Op::fpimm, type, wordAt(0)) : constant(type, wordAt(0));

  std::array<std::uint64_t, 2> halves{std::uint64_t(wordAt(0)), std::uint64_t(wordAt(64))};
  if (target().isBigEndian)
    std::swap(halves[0], halves[1]);
  return constants::pooled(*this, type, 64, halves);
}

inline Value Builder::zero(Type type) {
  const TypeInfo info = types[type];
  if (info.kind == TypeKind::integer || info.kind == TypeKind::floating)
    return constantFromBits(type, {});
  if (info.kind == TypeKind::vector)
    return splat(type, zero(info.element));
  if (form(type) == Form::legal)
    return leaf(Op::imm, type, 0);
  return fromParts(type, [&](unsigned i) { return zero(partType(type, i)); });
}

inline Value Builder::freeze(Value value) {
  const Value whole = held(held(value));
  if (form(whole.type) != Form::legal)
    return fromParts(whole.type, [&](unsigned i) { return freeze(part(whole, i)); }).as(value.type);
  if (graph[value.node].op == Op::undef)
    return zero(value.type);
  // Folded into several users, an undefined operand could read differently in each.
  return graph[value.node].op == Op::imm ? value
                                         : node(Op::copy, whole.type, {}, whole).as(value.type);
}

inline Value Builder::address(const Symbol &symbol) {
  // Finding a thread's variable may take a call, which must stay where it is.
  const bool isFixed = symbol.kind != Op::globaltlsaddr;
  if (!isFixed && isFloating())
    return refuse("a constant holds the address of a thread-local variable", target().pointer);
  const NodeFlags flags = flagIf(isFixed, NodeFlags::floating);
  const Type type = target().pointer;
  return {graph.addSymbol(graph.symbols.push(symbol), type, flags, 0), type};
}

inline Value Builder::externalAddress(std::string name) {
  graph.names.push_back(std::move(name));
  const auto position = static_cast<std::uint32_t>(graph.names.size() - 1);
  return address({.kind = Op::externalsym, .first = position});
}

inline Value Builder::frameAddress(const FrameObject &object) {
  return leaf(Op::frameindex, target().pointer, index(graph.frameObjects.push(object)));
}

inline Value Builder::stackSlot(std::uint64_t size, std::uint64_t alignment) {
  return frameAddress({.size = size, .alignment = alignment});
}

} // namespace tessel
