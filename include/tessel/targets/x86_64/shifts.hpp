// Shifts of vectors. There are none for bytes, no arithmetic one for 64 bits, and only AVX2 has
// an amount for each lane.
#pragma once

#include "tessel/targets/x86_64/features.hpp"
#include "x86_64.selection.hpp"

namespace tessel::x86::shifts {

/// `amount` is an i32.
inline Value all(Builder &b, Op op, Value vector, Value amount) {
  const Type type = vector.type;
  const unsigned bits = vectors::laneBits(b, type);
  if (op == Op::sra && (bits == 8 || bits == 64)) {
    // Flipping the shifted sign bit and taking it away again extends it.
    const Value sign = all(b, Op::srl, b.constant(type, std::uint64_t{1} << (bits - 1)), amount);
    return b.binary(Op::sub, b.binary(Op::bitXor, all(b, Op::srl, vector, amount), sign), sign);
  }
  if (bits == 8) {
    const Type words = b.types.vector(Type::i16, b.bits(type) / 16);
    const Value shifted = b.bitcast(all(b, op, b.bitcast(vector, words), amount), type);
    const Value kept = b.binary(op, b.constant(Type::i32, 0xff), amount);
    return b.binary(Op::bitAnd, shifted, b.splat(type, b.resize(kept, Type::i8, Extension::any)));
  }
  constexpr std::array ops{op::shl_all, op::srl_all, op::sra_all};
  return b.node(ops[index(op) - index(Op::shl)], type, {}, vector, amount);
}

/// No value if it must be done in parts.
inline Value shift(Builder &b, Op op, Value vector, Value amounts) {
  const Type type = vector.type;
  if (!b.isLegal(Op::add, type))
    return {};
  if (b.view(amounts).op() == Op::splatVector)
    return all(b, op, vector, b.resize(b.extract(amounts, 0), Type::i32, Extension::zero));

  const unsigned bits = vectors::laneBits(b, type);
  if (!hasAvx2(b) || (op == Op::sra && bits == 64))
    return {};
  if (bits < 32)
    return promote::apply(b, op, {{vector, amounts}}, vectors::withIntegers(b, type, 32));
  constexpr std::array ops{op::shl_each, op::srl_each, op::sra_each};
  return b.node(ops[index(op) - index(Op::shl)], type, {}, vector, amounts);
}

} // namespace tessel::x86::shifts
