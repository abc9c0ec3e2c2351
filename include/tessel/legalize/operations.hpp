// Chooses a strategy for each arithmetic operation and conversion.
#pragma once

#include "tessel/legalize/composites.hpp"
#include "tessel/legalize/division.hpp"
#include "tessel/legalize/expand_floats.hpp"
#include "tessel/legalize/merge_loads.hpp"
#include "tessel/legalize/promote.hpp"
#include "tessel/legalize/simplify.hpp"
#include "tessel/legalize/split.hpp"

namespace tessel {

namespace operations {

inline Value onIntegers(Builder &b, Op op, std::span<const Value> operands) {
  const Type type = operands[0].type;
  const Holding how = b.holding(type);
  const bool hasRoutine = !runtime::spellingOf(op).empty();
  Value result;
  if (how.form == Form::promoted)
    result = promote::apply(b, op, operands, how.holder);
  // Without a multiplier, one call beats one for each pair of words.
  else if (how.form == Form::split &&
           (op != Op::mul || b.isLegal(op, b.word()) || b.bits(type) > 64))
    result = split::apply(b, op, operands);
  if (!result)
    result = expand::integer(b, op, operands);
  if (!result && hasRoutine && type >= internedType && b.bits(type) < 128)
    result = promote::apply(b, op, operands, simpleInteger(std::bit_ceil(b.bits(type))));
  return result;
}

inline Value asDeclared(Builder &b, Op op, Type type, std::span<const Value> operands) {
  const ActionRow &row = b.legality().declaration(op, type, operands[0].type);
  if (row.action == Action::libCall)
    return runtime::apply(b, op, type, operands, row.routine);
  if (row.action == Action::custom)
    return b.hooks.custom ? b.hooks.custom(b, op, type, operands) : Value{};
  if (isFloat(row.promoted))
    return expand::inWiderFloat(b, op, type, operands, isFloat(type) ? type : row.second,
                                row.promoted);
  return is(op, OpTraits::converts) ? Value{} : promote::apply(b, op, operands, row.promoted);
}

/// Between legal scalar integers of different widths.
inline Value resizeLegal(Builder &b, Value operand, Type to, Extension extension) {
  const NodeView source = b.view(operand);
  if (source.op() == Op::imm && (extension != Extension::zero || b.bits(to) <= 64))
    return b.constant(to, extension == Extension::sign ? source.value() : source.unsignedValue());
  if (b.bits(to) > b.bits(operand.type)) {
    if (source.op() == Op::trunc && source.operand(0).type() == to &&
        KnownBits(b.target().booleans).isExtension(source.operand(0), source.bits(), extension))
      return {source.operand(0).id(), to};
    constexpr std::array ops{Op::anyext, Op::zext, Op::sext};
    return b.node(ops[index(extension)], to, {}, operand);
  }
  const bool wasExtended = source.op() >= Op::sext && source.op() <= Op::anyext;
  if (wasExtended && source.operand(0).type() == to && b.isNearby(operand))
    return {source.operand(0).id(), to};
  return b.node(Op::trunc, to, {}, operand);
}

/// Whether a boolean is the "and" or "or" of two others, and can still be taken apart.
inline bool isJunction(Builder &b, Value boolean) {
  const NodeView node = b.view(boolean);
  return (node.op() == Op::bitAnd || node.op() == Op::bitOr) && b.legality().optimizes() &&
         node.operand(1).op() != Op::imm && b.isNearby(boolean);
}

/// An i1 as the target would have it before it is tested or extended.
inline Value prepared(Builder &b, Value boolean) {
  const Value better =
      isJunction(b, boolean) && b.hooks.condition ? b.hooks.condition(b, b.held(boolean)) : Value{};
  return better ? better.as(Type::i1) : boolean;
}

/// Lanes that are not whole bytes have no address, so they are packed by shifting.
inline bool hasOddLanes(Builder &b, Type type) {
  return b.isVector(type) && b.bits(b.types[type].element) % 8 != 0;
}

inline unsigned laneShift(Builder &b, Type vector, unsigned lane) {
  const TypeInfo info = b.types[vector];
  return (b.target().isBigEndian ? info.count - 1 - lane : lane) * b.bits(info.element);
}

inline Value packLanes(Builder &b, Value vector) {
  if (const Value packed = vectors::packMask(b, vector))
    return packed;
  const Type type = b.types.integer(b.bits(vector.type));
  Value packed = b.constant(type, 0);
  for (unsigned i = 0; i < b.types[vector.type].count; ++i) {
    const Value lane = b.resize(b.extract(vector, i), type, Extension::zero);
    packed = b.binary(Op::bitOr, packed, b.binary(Op::shl, lane, laneShift(b, vector.type, i)));
  }
  return packed;
}

inline Value unpackLanes(Builder &b, Value packed, Type type) {
  return composites::generate(b, type, [&](unsigned i) {
    const Value shifted = b.binary(Op::srl, packed, laneShift(b, type, i));
    return b.resize(shifted, b.types[type].element, Extension::any);
  });
}

} // namespace operations

inline Value Builder::apply(Op op, Type type, std::span<const Value> operands, NodeFlags flags) {
  const Type source = operands[0].type;
  const bool hasOwnRow = type < internedType || form(type) == Form::legal;
  const Action action = hasOwnRow ? legality_->action(op, type, source) : Action::expand;
  if (action == Action::legal)
    return node(op, type, flags, operands);
  if (action != Action::expand)
    if (const Value result = operations::asDeclared(*this, op, type, operands))
      return result;

  if (isVector(type))
    return vectors::apply(*this, op, type, operands, flags);
  const Value result = isFloat(type) || isFloat(source)
                           ? expand::floating(*this, op, type, operands)
                           : operations::onIntegers(*this, op, operands);
  return result ? result : runtime::apply(*this, op, type, operands);
}

inline Value Builder::unary(Op op, Value operand, NodeFlags flags) {
  return apply(op, operand.type, {{operand}}, flags);
}

inline Value Builder::convert(Op op, Type to, Value operand) { return apply(op, to, {{operand}}); }

inline Value Builder::binary(Op op, Value left, Value right, NodeFlags flags) {
  const Type type = left.type;
  if (type <= Type::i64 && legality_->hasRegisters(type)) {
    if (graph[left.node].op == Op::imm && is(op, OpTraits::commutative))
      std::swap(left, right);
    if (const Node &operand = graph[right.node]; operand.op == Op::imm)
      if (const Value simpler = simplify::withConstant(*this, op, left, operand.payload, flags))
        return simpler;
    if (op == Op::bitOr && legality_->optimizes() && isLegal(op, type))
      return merging::loads(*this, node(op, type, flags, left, right));
  }
  // A divide instruction is shorter than what replaces it, and a routine is not.
  if (division::divides(op) && form(type) != Form::promoted &&
      (legality_->favoursSpeed() || form(type) == Form::split))
    if (const Value result = division::byConstant(*this, op, left, right, flags))
      return result;
  if (isLegal(op, type)) [[likely]]
    return node(op, type, flags, left, right);
  return apply(op, type, {{left, right}}, flags);
}

inline Value Builder::binary(Op op, Value left, std::int64_t right) {
  return binary(op, left, constant(left.type, right));
}

inline Value Builder::extendInPlace(Value operand, unsigned width, Extension extension) {
  const Type type = operand.type;
  if (extension == Extension::any || width >= bits(type))
    return operand;
  if (form(type) == Form::split)
    return split::extendInPlace(*this, operand, width, extension);

  if (KnownBits(target().booleans).isExtension(view(operand), width, extension))
    return operand;
  if (extension == Extension::zero) {
    if (width < 64)
      return binary(Op::bitAnd, operand, lowBits(width));
  } else {
    const Type narrow = simpleInteger(width);
    if (graph[operand.node].op != Op::imm && legality_->isLegal(Op::sextInReg, type, narrow))
      return node(Op::sextInReg, type, {}, operand, leaf(Op::vt, Type::none, index(narrow)));
  }
  const Value atTop = binary(Op::shl, operand, bits(type) - width);
  return binary(extension == Extension::sign ? Op::sra : Op::srl, atTop, bits(type) - width);
}

inline Value Builder::resize(Value operand, Type to, Extension extension) {
  if (operand.type == to)
    return operand;
  if (isVector(to))
    return vectors::resize(*this, operand, to, extension);

  const bool extendsBoolean = operand.type == Type::i1 && extension != Extension::any;
  Value wide = held(extendsBoolean ? operations::prepared(*this, operand) : operand);
  if (bits(to) > bits(operand.type))
    wide = extendInPlace(wide, bits(operand.type), extension);
  const Type holder = held(wide.as(to)).type;
  if (holder == wide.type)
    return wide.as(to);
  if (form(holder) == Form::legal && form(wide.type) == Form::legal)
    return operations::resizeLegal(*this, wide, holder, extension).as(to);
  return split::resize(*this, wide, holder, extension).as(to);
}

inline Value Builder::bitcast(Value operand, Type to) {
  const Type from = operand.type;
  if (from == to)
    return operand;
  if (form(from) == Form::softened)
    return bitcast(held(operand), to);
  if (form(to) == Form::softened)
    return bitcast(operand, holding(to).holder).as(to);
  if (operations::hasOddLanes(*this, from))
    return bitcast(operations::packLanes(*this, operand), to);
  if (operations::hasOddLanes(*this, to))
    return operations::unpackLanes(*this, bitcast(operand, types.integer(bits(to))), to);
  if (isVector(from) || isVector(to)) {
    if (const Value result = vectors::bitcast(*this, operand, to))
      return result;
  } else {
    // A rule may take or give a narrow integer in its holder, as for f16.
    const Type source = held(operand).type;
    const Type result = held(operand.as(to)).type;
    const bool bothHaveNodes = form(result) == Form::legal && form(source) == Form::legal;
    if (bothHaveNodes && legality_->isLegal(Op::bitconvert, result, source))
      return node(Op::bitconvert, result, {}, operand).as(to);
  }

  const std::uint64_t bytes = std::bit_ceil((bits(to) + 7) / 8);
  const Access access = Access::aligned(std::min<std::uint64_t>(bytes, target().stackAlignment));
  const Value slot = stackSlot(bytes, access.alignment());
  store(operand, slot, access);
  return load(to, slot, access);
}

} // namespace tessel
