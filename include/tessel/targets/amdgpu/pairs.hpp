// 64-bit integers as pairs of words. An operation is taken apart when that lets a constant or an
// extension fall away, and is otherwise left whole for the rules.
#pragma once

#include "amdgpu.selection.hpp"
#include "tessel/legalize/legalize.hpp"
#include "tessel/targets/amdgpu/encodings.hpp"

namespace tessel::amdgpu {

inline Value valueOf(NodeView node) { return {node.id(), node.type()}; }
inline Value word(Builder &b, std::int64_t value) { return b.constant(Type::i32, value); }

namespace pairs {

inline bool isExtension(NodeView node) {
  return node.op() >= Op::sext && node.op() <= Op::anyext && node.operand(0).type() == Type::i32;
}

inline bool hasKnownWords(Builder &b, Value value) {
  const NodeView node = b.view(value);
  return node.op() == Op::imm || node.op() == op::words2 || isExtension(node);
}

inline Value low(Builder &b, Value pair) {
  const NodeView node = b.view(pair);
  if (node.op() == op::words2 || isExtension(node))
    return valueOf(node.operand(0));
  return b.resize(pair, Type::i32, Extension::any);
}

inline Value high(Builder &b, Value pair) {
  const NodeView node = b.view(pair);
  if (node.op() == Op::imm)
    return word(b, node.value() >> 32);
  if (node.op() == op::words2)
    return valueOf(node.operand(1));
  if (node.op() == Op::sext && isExtension(node))
    return signedWidth(node) == 1 ? low(b, pair) : expand::signOf(b, low(b, pair));
  if (unsignedWidth(node) <= 32)
    return word(b, 0);
  return b.node(op::word_of, Type::i32, {}, pair, word(b, 1));
}

inline Value join(Builder &b, Value lowWord, Value highWord) {
  const auto top = b.constantOf(highWord);
  if (const auto bottom = b.constantOf(lowWord); bottom && top)
    return b.constant(Type::i64, std::uint64_t(*top) << 32 | std::uint32_t(*bottom));
  if (top == 0)
    return b.resize(lowWord, Type::i64, Extension::zero);
  const NodeView upper = b.view(highWord);
  if (const NodeView lower = b.view(lowWord); lower.op() == Op::trunc &&
                                              upper.op() == op::word_of &&
                                              lower.operand(0).id() == upper.operand(0).id())
    return valueOf(lower.operand(0));
  if (upper.op() == Op::sra && upper.operand(0).id() == lowWord.node &&
      b.constantOf(valueOf(upper.operand(1))) == 31)
    return b.resize(lowWord, Type::i64, Extension::sign);
  return b.node(op::words2, Type::i64, {}, lowWord, highWord);
}

/// The two words of one value, in a fixed order of evaluation.
struct Words {
  Value low;
  Value high;
};

inline Words wordsOf(Builder &b, Value pair) { return {low(b, pair), high(b, pair)}; }
inline Value join(Builder &b, Words words) { return join(b, words.low, words.high); }

inline Value logic(Builder &b, Op op, Value left, Value right) {
  if (!hasKnownWords(b, left) && !hasKnownWords(b, right))
    return b.node(op, Type::i64, {}, left, right);
  const Words x = wordsOf(b, left);
  const Words y = wordsOf(b, right);
  return join(b, {b.binary(op, x.low, y.low), b.binary(op, x.high, y.high)});
}

/// Where the low word of a product is not wanted, one instruction gives the high one.
inline Value highAlone(Builder &b, Value pair) {
  const NodeView node = b.view(pair);
  if (node.op() != op::unsigned_product && node.op() != op::signed_product)
    return high(b, pair);
  return b.binary(node.op() == op::signed_product ? Op::mulhs : Op::mulhu, valueOf(node.operand(0)),
                  valueOf(node.operand(1)));
}

inline Value shift(Builder &b, Op op, Value operand, Value amount) {
  const unsigned known = b.constantOf(amount).value_or(0) & 63;
  if (known >= 32 && op == Op::shl)
    return join(b, {word(b, 0), b.binary(op, low(b, operand), known - 32)});
  if (known >= 32)
    return b.resize(b.binary(op, highAlone(b, operand), known - 32), Type::i64,
                    op == Op::sra ? Extension::sign : Extension::zero);
  if (known != 0 && unsignedWidth(b.view(operand)) + (op == Op::shl ? known : 0) <= 32) {
    const Value moved = b.binary(op == Op::shl ? op : Op::srl, low(b, operand), known);
    return b.resize(moved, Type::i64, Extension::zero);
  }
  return b.node(op, Type::i64, {}, operand, low(b, amount));
}

inline Value multiply(Builder &b, Value left, Value right) {
  const unsigned leftWidth = unsignedWidth(b.view(left));
  const unsigned rightWidth = unsignedWidth(b.view(right));
  const Value x = low(b, left);
  const Value y = low(b, right);
  if (leftWidth + rightWidth <= 32)
    return b.resize(b.binary(Op::mul, x, y), Type::i64, Extension::zero);
  if (std::max(leftWidth, rightWidth) <= 32)
    return b.node(op::unsigned_product, Type::i64, {}, x, y);
  if (std::max(signedWidth(b.view(left)), signedWidth(b.view(right))) <= 32)
    return b.node(op::signed_product, Type::i64, {}, x, y);

  Words product = wordsOf(b, b.node(op::unsigned_product, Type::i64, {}, x, y));
  product.high = b.binary(Op::add, product.high, b.binary(Op::mul, x, high(b, right)));
  product.high = b.binary(Op::add, product.high, b.binary(Op::mul, high(b, left), y));
  return join(b, product);
}

/// Read as unsigned, a negative factor adds the other one to the high half.
inline Value multiplyHighSigned(Builder &b, Value left, Value right) {
  Value result = b.binary(Op::mulhu, left, right);
  result = b.binary(Op::sub, result, b.binary(Op::bitAnd, expand::signOf(b, left), right));
  return b.binary(Op::sub, result, b.binary(Op::bitAnd, expand::signOf(b, right), left));
}

/// `op` is `ctlz` or `cttz`, on a word or a pair. The count is a word, and is all ones for zero.
inline Value countZeros(Builder &b, Op op, Value operand) {
  if (operand.type == Type::i32)
    return b.node(op == Op::ctlz ? op::leading_zeros : op::trailing_zeros, Type::i32, {}, operand);
  const Words words = wordsOf(b, operand);
  const Value near = countZeros(b, op, op == Op::ctlz ? words.high : words.low);
  const Value far = countZeros(b, op, op == Op::ctlz ? words.low : words.high);
  return b.binary(Op::umin, near, b.binary(Op::bitOr, far, 32));
}

inline Value apply(Builder &b, Op op, std::span<const Value> operands) {
  switch (op) {
  case Op::bitAnd:
  case Op::bitOr:
  case Op::bitXor: return logic(b, op, operands[0], operands[1]);
  case Op::shl:
  case Op::srl:
  case Op::sra: return shift(b, op, operands[0], operands[1]);
  case Op::mul: return multiply(b, operands[0], operands[1]);
  case Op::mulhs: return multiplyHighSigned(b, operands[0], operands[1]);
  default: break;
  }
  const Words words = wordsOf(b, operands[0]);
  const Words reversed{b.unary(op, words.high), b.unary(op, words.low)};
  if (op == Op::ctpop)
    return b.resize(b.binary(Op::add, reversed.low, reversed.high), Type::i64, Extension::zero);
  return join(b, reversed);
}

} // namespace pairs
} // namespace tessel::amdgpu
