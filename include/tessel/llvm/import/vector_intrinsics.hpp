// The intrinsics on vectors that every target has.
#pragma once

#include "tessel/llvm/import/operations.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace tessel::intrinsics {

/// The operation by which a reduction combines lanes, or `Op::opaque`.
constexpr Op reducesBy(llvm::Intrinsic::ID id) {
  switch (id) {
  case llvm::Intrinsic::vector_reduce_add: return Op::add;
  case llvm::Intrinsic::vector_reduce_mul: return Op::mul;
  case llvm::Intrinsic::vector_reduce_and: return Op::bitAnd;
  case llvm::Intrinsic::vector_reduce_or: return Op::bitOr;
  case llvm::Intrinsic::vector_reduce_xor: return Op::bitXor;
  case llvm::Intrinsic::vector_reduce_smin: return Op::smin;
  case llvm::Intrinsic::vector_reduce_smax: return Op::smax;
  case llvm::Intrinsic::vector_reduce_umin: return Op::umin;
  case llvm::Intrinsic::vector_reduce_umax: return Op::umax;
  case llvm::Intrinsic::vector_reduce_fadd: return Op::fadd;
  case llvm::Intrinsic::vector_reduce_fmul: return Op::fmul;
  case llvm::Intrinsic::vector_reduce_fmin: return Op::fminnum;
  case llvm::Intrinsic::vector_reduce_fmax: return Op::fmaxnum;
  case llvm::Intrinsic::vector_reduce_fminimum: return Op::fminimum;
  case llvm::Intrinsic::vector_reduce_fmaximum: return Op::fmaximum;
  default: return Op::opaque;
  }
}

/// A sum or product of floats has a start, and keeps its order unless it may reassociate.
inline Value reduceFrom(Builder &b, Op op, Value start, Value vector, NodeFlags flags) {
  if (has(flags, NodeFlags::reassociate))
    return b.binary(op, start, vectors::reduce(b, op, vector, flags), flags);
  for (unsigned i = 0; i < vectors::laneCount(b, vector.type); ++i)
    start = b.binary(op, start, b.extract(vector, i), flags);
  return start;
}

/// Adds each run of `addends` that is as long as `total` to it.
inline Value reducePartly(Builder &b, Value total, Value addends) {
  const unsigned count = vectors::laneCount(b, total.type);
  for (unsigned first = 0; first < vectors::laneCount(b, addends.type); first += count)
    total = b.binary(Op::add, total, vectors::slice(b, addends, first, count));
  return total;
}

inline bool hasPlainAddress(const llvm::CallBase &call, unsigned position) {
  return call.getArgOperand(position)->getType()->getPointerAddressSpace() == 0;
}

inline unsigned constantOperand(const llvm::CallBase &call, unsigned position) {
  return llvm::cast<llvm::ConstantInt>(call.getArgOperand(position))->getZExtValue();
}

inline Value insertRun(Builder &b, Value whole, Value run, unsigned first) {
  return composites::generate(b, whole.type, [&](unsigned i) {
    return i - first < vectors::laneCount(b, run.type) ? b.extract(run, i - first)
                                                       : b.extract(whole, i);
  });
}

inline Value extractRun(Builder &b, Value whole, unsigned first, unsigned count) {
  return composites::generate(b, vectors::withCount(b, whole.type, count),
                              [&](unsigned i) { return b.extract(whole, first + i); });
}

/// With zeros up to a power of two of lanes. A mask leaves those out of an access.
inline Value padded(Builder &b, Value vector) {
  const unsigned count = vectors::laneCount(b, vector.type);
  if (std::has_single_bit(count))
    return vector;
  const Type type = vectors::withCount(b, vector.type, std::bit_ceil(count));
  return composites::generate(b, type, [&](unsigned i) {
    return i < count ? b.extract(vector, i) : b.zero(vectors::laneType(b, type));
  });
}

inline Value maskedLoad(Builder &b, Value pointer, Value booleans, Value others) {
  booleans = padded(b, booleans);
  const Value loaded = vectors::loadUnderMask(b, pointer, booleans, padded(b, others));
  if (!loaded || loaded.type == others.type)
    return loaded;
  return extractRun(b, loaded, 0, vectors::laneCount(b, others.type));
}

inline bool maskedStore(Builder &b, Value vector, Value pointer, Value booleans) {
  vector = padded(b, vector);
  return vectors::storeUnderMask(b, vector, pointer, padded(b, booleans));
}

/// The number of the first lane that is not zero, or of lanes. A loop with an early exit ends so.
inline Value firstSetLane(Builder &b, Value vector, Type result) {
  if (vectors::laneType(b, vector.type) != Type::i1)
    vector = b.compare(Cond::ne, vector, b.zero(vector.type));
  const Value bits = b.bitcast(vector, b.types.integer(vectors::laneCount(b, vector.type)));
  return b.resize(b.unary(Op::cttz, bits), result, Extension::zero);
}

/// No value if `id` is not one of them.
inline Value onVectors(Builder &b, const llvm::CallBase &call, llvm::Intrinsic::ID id,
                       std::span<const Value> operands) {
  if (id == llvm::Intrinsic::vector_partial_reduce_add)
    return reducePartly(b, operands[0], operands[1]);
  if (id == llvm::Intrinsic::vector_insert)
    return insertRun(b, operands[0], operands[1], constantOperand(call, 2));
  if (id == llvm::Intrinsic::vector_extract)
    return extractRun(b, operands[0], constantOperand(call, 1),
                      llvm::cast<llvm::FixedVectorType>(call.getType())->getNumElements());
  if (id == llvm::Intrinsic::experimental_cttz_elts)
    return firstSetLane(b, operands[0], b.types.integer(call.getType()->getIntegerBitWidth()));
  if (id == llvm::Intrinsic::masked_load && hasPlainAddress(call, 0))
    return maskedLoad(b, operands[0], operands[1], operands[2]);
  const Op op = reducesBy(id);
  if (op == Op::opaque)
    return {};
  if (operands.size() == 2)
    return reduceFrom(b, op, operands[0], operands[1], fastMathFlags(call));
  return vectors::reduce(b, op, operands[0], fastMathFlags(call));
}

} // namespace tessel::intrinsics
