// A scalar or a vector as the 32-bit words that it has in memory. Loads, stores, bit casts and
// calls all go through this form.
#pragma once

#include "tessel/targets/amdgpu/pairs.hpp"

#include <boost/container/small_vector.hpp>

namespace tessel::amdgpu {

/// Each is an `i32` or an `f32`. The bits above the value's last are garbage.
using WordList = boost::container::small_vector<Value, 16>;

namespace words {

inline unsigned countOf(Builder &b, Type type) { return (b.bits(type) + 31) / 32; }
inline Type integerLike(Builder &b, Type type) { return b.types.integer(b.bits(type)); }

/// Undoes an earlier cast, where it can.
inline Value cast(Builder &b, Value value, Type to) {
  const NodeView node = b.view(value);
  if (value.type == to)
    return value;
  if (node.op() == Op::bitconvert && node.operand(0).type() == to && b.bits(to) >= 32)
    return valueOf(node.operand(0));
  if (node.op() == Op::undef)
    return b.undef(to);
  if (node.op() == Op::fpimm || node.op() == Op::imm)
    return b.constantFromBits(to, {{zeroExtend(node.value(), b.bits(to))}});
  return b.bitcast(value, to);
}

/// Lanes of other widths do not line up with words, and are packed as one long integer.
inline bool hasRegularLanes(Builder &b, Type vector) {
  const unsigned bits = vectors::laneBits(b, vector);
  return bits == 8 || bits == 16 || bits % 32 == 0;
}

/// The low `bits` of `low`, with `high` above them.
inline Value stack(Builder &b, Value low, Value high, unsigned bits) {
  const NodeView upper = b.view(high);
  if (upper.op() == Op::undef)
    return low;
  // Lanes that were taken out of one word are still in it.
  const auto shiftOf = [&](NodeView lane) -> std::pair<NodeId, std::int64_t> {
    if (lane.op() == Op::srl && lane.operand(1).op() == Op::imm)
      return {lane.operand(0).id(), lane.operand(1).value()};
    return {lane.id(), 0};
  };
  if (const auto [source, shift] = shiftOf(b.view(low));
      shiftOf(upper) == std::pair{source, shift + bits})
    return low;
  const Value top = b.binary(Op::shl, high, bits);
  return b.binary(Op::bitOr, top, b.extendInPlace(low, bits, Extension::zero));
}

/// One word of narrow lanes: `count` of them, from `first` on.
inline Value pack(Builder &b, Value vector, unsigned first, unsigned count) {
  if (count == 1) {
    const Value lane = b.part(vector, first);
    return cast(b, lane, integerLike(b, lane.type)).as(Type::i32);
  }
  const unsigned half = count / 2;
  const Value low = pack(b, vector, first, half);
  if (first + half >= b.partCount(vector.type))
    return low;
  return stack(b, low, pack(b, vector, first + half, half),
               half * vectors::laneBits(b, vector.type));
}

inline void append(Builder &b, Value value, WordList &words) {
  if (value.type == Type::f32)
    return words.push_back(value);
  if (!b.isVector(value.type)) {
    const std::size_t end = words.size() + countOf(b, value.type);
    Value bits = isFloat(value.type) ? expand::bitsOf(b, value) : value;
    if (value.type == Type::i1)
      bits = b.resize(value, Type::i32, Extension::zero);
    return b.forEachRegister(bits, [&](Value part) {
      words.push_back(part.type == Type::i32 ? part : pairs::low(b, part));
      if (words.size() < end)
        words.push_back(pairs::high(b, part));
    });
  }
  if (!hasRegularLanes(b, value.type))
    return append(b, operations::packLanes(b, value), words);
  const unsigned perWord = std::max(32 / vectors::laneBits(b, value.type), 1U);
  for (unsigned lane = 0; lane < b.partCount(value.type); lane += perWord) {
    if (perWord == 1)
      append(b, b.part(value, lane), words);
    else
      words.push_back(pack(b, value, lane, perWord));
  }
}

inline WordList of(Builder &b, Value value) {
  WordList words;
  append(b, value, words);
  return words;
}

inline Value join(Builder &b, Type type, std::span<const Value> words) {
  const auto integerAt = [&](unsigned i) {
    return i < words.size() ? cast(b, words[i], Type::i32) : b.undef(Type::i32);
  };
  if (type == Type::f32)
    return cast(b, words[0], type);
  if (isFloat(type))
    return b.bitcast(join(b, integerLike(b, type), words), type);
  if (!b.isVector(type)) {
    if (b.bits(type) <= 32)
      return b.resize(integerAt(0), type, Extension::any);
    unsigned next = 0;
    return b.fromRegisters(type, [&](Type) {
      next += 2;
      return pairs::join(b, {integerAt(next - 2), integerAt(next - 1)});
    });
  }
  if (!hasRegularLanes(b, type))
    return operations::unpackLanes(b, join(b, integerLike(b, type), words), type);
  const Type lane = vectors::laneType(b, type);
  const unsigned bits = b.bits(lane);
  return b.fromParts(type, [&](unsigned i) {
    if (bits >= 32)
      return join(b, lane, words.subspan(i * bits / 32, bits / 32));
    return join(b, lane, {{b.binary(Op::srl, integerAt(i * bits / 32), i * bits % 32)}});
  });
}

inline Value join(Builder &b, Type type, const WordList &words) {
  return join(b, type, std::span(words.data(), words.size()));
}

} // namespace words
} // namespace tessel::amdgpu
