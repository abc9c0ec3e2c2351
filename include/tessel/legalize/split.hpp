// Integer operations on values of several words, in terms of operations on one word.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::split {

inline Value asWord(Builder &b, Value boolean) {
  return b.resize(boolean, b.word(), Extension::zero);
}

/// What a value holds above its top word.
inline Value fillAbove(Builder &b, Value top, Extension extension) {
  if (extension == Extension::sign)
    return b.binary(Op::sra, top, b.bits(top.type) - 1);
  return b.constant(top.type, 0);
}

/// At least one of the two types is split, and the other is split or legal.
inline Value resize(Builder &b, Value operand, Type to, Extension extension) {
  if (b.form(to) != Form::split)
    return b.resize(b.part(operand, 0), to, extension);
  const bool isSplit = b.form(operand.type) == Form::split;
  const unsigned count = isSplit ? b.partCount(operand.type) : 1;
  if (count >= b.partCount(to))
    return operand.as(to);
  const Value top = isSplit ? b.part(operand, count - 1) : b.resize(operand, b.word(), extension);
  const Value fill = fillAbove(b, top, extension);
  return b.fromParts(to, [&](unsigned i) {
    if (i >= count)
      return fill;
    return i + 1 == count ? top : b.part(operand, i);
  });
}

inline Value extendInPlace(Builder &b, Value operand, unsigned bits, Extension extension) {
  const unsigned wordBits = b.bits(b.word());
  const unsigned last = (bits - 1) / wordBits;
  const Value top = b.extendInPlace(b.part(operand, last), bits - last * wordBits, extension);
  return b.fromParts(operand.type, [&](unsigned i) {
    if (i > last)
      return fillAbove(b, top, extension);
    return i == last ? top : b.part(operand, i);
  });
}

/// `total op amount`. Adds the word that this carries or borrows to `carry`.
inline Value accumulate(Builder &b, Op op, Value total, Value amount, Value &carry) {
  if (b.constantOf(amount) == 0)
    return total;
  if (op == Op::add && b.constantOf(total) == 0)
    return amount;
  const Value result = b.binary(op, total, amount);
  const Value wrapped =
      b.overflows(op == Op::add ? Op::uaddOverflows : Op::usubOverflows, total, amount);
  carry = b.binary(Op::add, carry, asWord(b, wrapped));
  return result;
}

inline Value addOrSubtract(Builder &b, Op op, Value left, Value right) {
  Value carry = b.constant(b.word(), 0);
  return b.fromParts(left.type, [&](unsigned i) {
    const Value carriedIn = std::exchange(carry, b.constant(b.word(), 0));
    if (i + 1 == b.partCount(left.type))
      return b.binary(op, b.binary(op, b.part(left, i), b.part(right, i)), carriedIn);
    const Value partial = accumulate(b, op, b.part(left, i), b.part(right, i), carry);
    return accumulate(b, op, partial, carriedIn, carry);
  });
}

inline Value multiply(Builder &b, Value left, Value right) {
  const unsigned count = b.partCount(left.type);
  std::vector<Value> product(count, b.constant(b.word(), 0));
  for (unsigned i = 0; i < count; ++i) {
    Value carry = b.constant(b.word(), 0);
    for (unsigned j = 0; i + j < count; ++j) {
      const Value x = b.part(left, i);
      const Value y = b.part(right, j);
      // The top word carries into nothing, and its high half might be a call.
      const bool isTop = i + j + 1 == count;
      Value high = isTop ? b.constant(b.word(), 0) : b.binary(Op::mulhu, x, y);
      const Value partial = accumulate(b, Op::add, product[i + j], b.binary(Op::mul, x, y), high);
      product[i + j] = accumulate(b, Op::add, partial, carry, high);
      carry = high;
    }
  }
  return b.fromParts(left.type, [&](unsigned i) { return product[i]; });
}

/// Shifts by whole words, then by `bits`, which is less than a word.
inline Value shiftBy(Builder &b, Op op, Value operand, unsigned words, Value bits) {
  const int count = static_cast<int>(b.partCount(operand.type));
  const Value fill =
      fillAbove(b, b.part(operand, count - 1), op == Op::sra ? Extension::sign : Extension::zero);
  const auto at = [&](int i) { return i >= 0 && i < count ? b.part(operand, i) : fill; };
  return b.fromParts(operand.type, [&](unsigned position) {
    const int i = static_cast<int>(op == Op::shl ? position - words : position + words);
    if (i < 0 || i >= count || b.constantOf(bits) == 0)
      return at(i);
    if (i == (op == Op::shl ? 0 : count - 1))
      return b.binary(op, at(i), bits);
    if (op == Op::shl)
      return b.apply(Op::fshl, b.word(), {{at(i), at(i - 1), bits}});
    return b.apply(Op::fshr, b.word(), {{at(i + 1), at(i), bits}});
  });
}

/// Any amount that is in range fits in the low word.
inline Value shift(Builder &b, Op op, Value operand, Value wideAmount) {
  const Value amount =
      b.resize(wideAmount, b.types.integer(std::max(16U, b.bits(b.word()))), Extension::zero);
  const unsigned wordBits = b.bits(b.word());
  const Value bits = b.resize(b.binary(Op::bitAnd, amount, wordBits - 1), b.word(), Extension::any);
  const unsigned count = b.partCount(operand.type);
  if (const auto known = b.constantOf(amount))
    return shiftBy(b, op, operand, std::min<std::uint64_t>(std::uint64_t(*known) / wordBits, count),
                   bits);

  const Value none = b.constant(b.word(), 0);
  Value result = shiftBy(b, op, operand, 0, bits);
  for (unsigned words = 1; words < count; words *= 2) {
    const Value isSet = b.compare(Cond::ne, b.binary(Op::bitAnd, amount, words * wordBits), 0);
    result = b.select(isSet, shiftBy(b, op, result, words, none), result);
  }
  return result;
}

inline Value countBits(Builder &b, Op op, Value operand) {
  const unsigned count = b.partCount(operand.type);
  const Type sumType = b.types.integer(std::max(16U, b.bits(b.word())));
  Value total;
  for (unsigned i = 0; i < count; ++i) {
    // Later words take over from earlier ones, unless they are zero.
    const Value word = b.part(operand, op == Op::cttz ? count - 1 - i : i);
    const Value here = b.resize(b.unary(op, word), sumType, Extension::zero);
    if (i == 0)
      total = here;
    else if (op == Op::ctpop)
      total = b.binary(Op::add, total, here);
    else
      total =
          b.select(b.compare(Cond::ne, word, 0), here, b.binary(Op::add, total, b.bits(b.word())));
  }
  return b.resize(total, operand.type, Extension::zero);
}

inline Value compare(Builder &b, Cond cond, Value left, Value right) {
  const unsigned count = b.partCount(left.type);
  if (isEquality(cond)) {
    Value differences = b.constant(b.word(), 0);
    for (unsigned i = 0; i < count; ++i)
      differences =
          b.binary(Op::bitOr, differences, b.binary(Op::bitXor, b.part(left, i), b.part(right, i)));
    return b.compare(cond, differences, 0);
  }
  Value result = b.compare(toUnsigned(cond), b.part(left, 0), b.part(right, 0));
  for (unsigned i = 1; i < count; ++i) {
    const Value x = b.part(left, i);
    const Value y = b.part(right, i);
    const Value here = b.compare(i + 1 == count ? cond : toUnsigned(cond), x, y);
    result = b.select(b.compare(Cond::eq, x, y), result, here);
  }
  return result;
}

/// No value if working word by word does not help.
inline Value apply(Builder &b, Op op, std::span<const Value> operands) {
  const Value first = operands[0];
  const unsigned last = b.partCount(first.type) - 1;
  switch (op) {
  case Op::bitAnd:
  case Op::bitOr:
  case Op::bitXor:
    return b.fromParts(first.type, [&](unsigned i) {
      return b.binary(op, b.part(first, i), b.part(operands[1], i));
    });
  case Op::add:
  case Op::sub: return addOrSubtract(b, op, first, operands[1]);
  case Op::mul: return multiply(b, first, operands[1]);
  case Op::shl:
  case Op::srl:
  case Op::sra: return shift(b, op, first, operands[1]);
  case Op::ctlz:
  case Op::cttz:
  case Op::ctpop: return countBits(b, op, first);
  case Op::bswap:
  case Op::bitreverse:
    return b.fromParts(first.type,
                       [&](unsigned i) { return b.unary(op, b.part(first, last - i)); });
  default: return {};
  }
}

} // namespace tessel::split
