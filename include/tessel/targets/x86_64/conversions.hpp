// The conversions that x86 has no instruction for: those of unsigned integers, and all that
// involve the x87 unit.
#pragma once

#include "tessel/legalize/legalize.hpp"
#include "x86_64.selection.hpp"

namespace tessel::x86::conversions {

/// Only memory connects the x87 unit with the other registers.
inline Value throughMemory(Builder &b, Type type, Value operand) {
  const Access access = Access::aligned(8);
  const Value slot = b.stackSlot(8, access.alignment());
  if (type == Type::f80) {
    b.store(operand, slot, access);
    return b.effect(op::x87_load, type, 0, slot, b.leaf(Op::vt, Type::none, index(operand.type)));
  }
  b.effect(op::x87_store, Type::none, 0, operand, slot, b.leaf(Op::vt, Type::none, index(type)));
  return b.load(type, slot, access);
}

inline Type scalarOf(Builder &b, Type type) {
  return b.isVector(type) ? vectors::laneType(b, type) : type;
}

inline Value powerOfTwo(Builder &b, Type type, unsigned exponent) {
  const Value power = expand::powerOfTwo(b, scalarOf(b, type), exponent);
  return b.isVector(type) ? b.splat(type, power) : power;
}

inline Value fromUnsigned(Builder &b, Type type, Value number) {
  const auto convert = [&](Value part) { return b.convert(Op::sintToFp, type, part); };
  if (number.type == Type::i32)
    return convert(b.resize(number, Type::i64, Extension::zero));
  if (type != Type::f32) {
    // Each half is exact, so only the sum rounds.
    const unsigned half = b.bits(scalarOf(b, number.type)) / 2;
    const Value high = convert(b.binary(Op::srl, number, half));
    const Value scaled = b.binary(Op::fmul, high, powerOfTwo(b, type, half));
    return b.binary(Op::fadd, scaled, convert(b.binary(Op::bitAnd, number, lowBits(half))));
  }
  // A number that looks negative is halved, keeping the bit that may break a tie, and doubled
  // again.
  const Value isLarge = b.compare(Cond::lt, number, 0);
  const Value lowest = b.binary(Op::bitAnd, number, 1);
  const Value half = b.binary(Op::bitOr, b.binary(Op::srl, number, 1), lowest);
  const Value rounded = convert(b.select(isLarge, half, number));
  return b.select(isLarge, b.binary(Op::fadd, rounded, rounded), rounded);
}

/// The signed conversion gives just the top bit for a number that is too large for it.
inline Value toUnsigned(Builder &b, Type type, Value real) {
  if (type == Type::i32)
    return b.resize(b.convert(Op::fpToSint, Type::i64, real), type, Extension::any);
  const unsigned top = b.bits(scalarOf(b, type)) - 1;
  const Value small = b.convert(Op::fpToSint, type, real);
  const Value rest =
      b.convert(Op::fpToSint, type, b.binary(Op::fsub, real, powerOfTwo(b, real.type, top)));
  return b.binary(Op::bitOr, small, b.binary(Op::bitAnd, rest, b.binary(Op::sra, small, top)));
}

inline Value convert(Builder &b, Op op, Type type, Value operand) {
  if (op == Op::uintToFp)
    return fromUnsigned(b, type, operand);
  return op == Op::fpToUint ? toUnsigned(b, type, operand) : throughMemory(b, type, operand);
}

} // namespace tessel::x86::conversions
