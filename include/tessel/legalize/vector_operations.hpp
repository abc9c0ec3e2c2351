// Arithmetic on vectors that no rule takes as it is, reductions, and vectors of addresses.
#pragma once

#include "tessel/legalize/expand_integers.hpp"
#include "tessel/legalize/vector_masks.hpp"

namespace tessel::vectors {

inline Value funnelShift(Builder &b, Op op, Value high, Value low, Value amount) {
  const unsigned bits = laneBits(b, high.type);
  const bool isLeft = op == Op::fshl;
  if (bits == 1 || !std::has_single_bit(bits))
    return {};
  if (const Value lane = constantLane(b, amount)) {
    const unsigned distance = *b.constantOf(lane) & (bits - 1);
    if (distance == 0)
      return isLeft ? high : low;
    const unsigned up = isLeft ? distance : bits - distance;
    const Value top = b.binary(Op::shl, high, up);
    return b.binary(Op::bitOr, top, b.binary(Op::srl, low, bits - up), NodeFlags::disjoint);
  }
  amount = b.binary(Op::bitAnd, amount, bits - 1);
  const Value rest = b.binary(Op::bitXor, amount, bits - 1);
  return expand::funnel(b, isLeft, high, low, amount, rest);
}

/// By a multiplication in lanes twice as wide. No value unless the divisor is one constant.
inline Value divide(Builder &b, Op op, Value left, Value right) {
  const Type type = left.type;
  const unsigned bits = laneBits(b, type);
  const Value lane = constantLane(b, right);
  const Type wide = withIntegers(b, type, 2 * bits);
  if (!lane || bits > 32 || !isPacked(b, wide))
    return {};
  const bool isSigned = op == Op::sdiv || op == Op::srem;
  const std::int64_t divisor =
      isSigned ? *b.constantOf(lane) : std::int64_t(zeroExtend(*b.constantOf(lane), bits));
  if (divisor < 2)
    return {};
  if (op == Op::srem || op == Op::urem) {
    const Value quotient = divide(b, isSigned ? Op::sdiv : Op::udiv, left, right);
    return b.binary(Op::sub, left, b.binary(Op::mul, quotient, right));
  }

  // Granlund and Montgomery's multiplier has one bit more than a lane. Adding `left` supplies it.
  const unsigned log = std::bit_width<std::uint64_t>(divisor - 1);
  const std::uint64_t excess = (std::uint64_t{1} << log) - divisor;
  const std::uint64_t factor = (excess << (bits - isSigned)) / divisor + 1;
  const Extension extension = isSigned ? Extension::sign : Extension::zero;
  const Value multiplier = b.constant(type, isSigned ? factor - (1ULL << (bits - 1)) : factor);
  const Value wideLeft = b.resize(left, wide, extension);
  const Value product = b.binary(Op::mul, wideLeft, b.resize(multiplier, wide, extension));
  const Value high = b.resize(b.binary(Op::srl, product, bits), type, Extension::any);
  if (isSigned) {
    const Value rounded = b.binary(Op::sra, b.binary(Op::add, high, left), log - 1);
    return b.binary(Op::add, rounded, b.binary(Op::srl, left, bits - 1));
  }
  const Value half = b.binary(Op::srl, b.binary(Op::sub, left, high), 1);
  return b.binary(Op::srl, b.binary(Op::add, half, high), log - 1);
}

inline Value swapBytes(Builder &b, Value vector) {
  const unsigned bytes = laneBits(b, vector.type) / 8;
  std::vector<int> mask;
  for (unsigned i = 0; i < b.bits(vector.type) / 8; ++i)
    mask.push_back(static_cast<int>(i - i % bytes + bytes - 1 - i % bytes));
  const Value all = b.bitcast(vector, b.types.vector(Type::i8, mask.size()));
  return b.bitcast(b.shuffle(all, all, mask), vector.type);
}

inline Value changeSign(Builder &b, Op op, std::span<const Value> operands) {
  const Type type = asIntegers(b, operands[0].type);
  const std::uint64_t sign = std::uint64_t{1} << (laneBits(b, type) - 1);
  const Value bits = b.bitcast(operands[0], type);
  Value result =
      b.binary(op == Op::fneg ? Op::bitXor : Op::bitAnd, bits, op == Op::fneg ? sign : sign - 1);
  if (op == Op::fcopysign)
    result = b.binary(Op::bitOr, result, b.binary(Op::bitAnd, b.bitcast(operands[1], type), sign));
  return b.bitcast(result, operands[0].type);
}

/// With other operations on whole vectors. No value if there is no such way.
inline Value rewrite(Builder &b, Op op, std::span<const Value> operands) {
  const Value x = operands.front();
  const Value y = operands.back();
  switch (op) {
  case Op::smin:
  case Op::smax:
  case Op::umin:
  case Op::umax: return expand::integer(b, op, operands);
  case Op::abs: return b.binary(Op::smax, x, expand::negate(b, x));
  case Op::cttz: return b.isLegal(Op::ctpop, x.type) ? expand::countTrailingZeros(b, x) : Value{};
  case Op::fshl:
  case Op::fshr: return funnelShift(b, op, x, operands[1], y);
  case Op::sdiv:
  case Op::udiv:
  case Op::srem:
  case Op::urem: return divide(b, op, x, y);
  case Op::bswap: return swapBytes(b, x);
  case Op::fneg:
  case Op::fabs:
  case Op::fcopysign: return changeSign(b, op, operands);
  case Op::fmuladd: return expand::floating(b, op, x.type, operands);
  default: break;
  }
  // Rounding twice is harmless from f32 for one operation, but not for a fused one.
  const Type singles = withLanes(b, x.type, Type::f32);
  if (laneType(b, x.type) == Type::f16 && op != Op::fma && y.type == x.type && isPacked(b, singles))
    return expand::inWiderFloat(b, op, x.type, operands, x.type, singles);
  return {};
}

/// No value if it must be done lane by lane.
inline Value applyPacked(Builder &b, Op op, Type type, std::span<const Value> operands,
                         NodeFlags flags) {
  if (is(op, OpTraits::converts))
    return isPacked(b, operands[0].type) ? convert(b, op, type, operands[0]) : Value{};
  if (op == Op::bitAnd || op == Op::bitOr || op == Op::bitXor)
    if (const Value result = combineMasks(b, op, operands[0], operands[1]))
      return result;
  const auto onSlice = [&](unsigned first, unsigned count) {
    std::vector<Value> parts;
    for (const Value operand : operands)
      parts.push_back(b.isVector(operand.type) ? slice(b, operand, first, count) : operand);
    return b.apply(op, withCount(b, type, count), parts, flags);
  };
  if (b.form(type) == Form::sliced)
    return fromSlices(b, type, onSlice);
  // The widest registers may have fewer instructions than their halves.
  if (const unsigned half = b.form(type) == Form::legal ? laneDetour(b, type) : 0;
      half != 0 && b.legality().action(op, withCount(b, type, half)) != Action::expand) {
    const Value low = onSlice(0, half);
    return concat(b, low, onSlice(half, half));
  }
  const bool promotes = promote::extensionsFor(op) || op == Op::abs || op == Op::ctpop;
  if (b.form(type) == Form::promoted && promotes) {
    const Type holder = b.holding(type).holder;
    if (operands.size() == 2)
      return promote::binary(b, op, operands[0], operands[1], holder).as(type);
    const Extension extension = op == Op::abs ? Extension::sign : Extension::zero;
    return b.unary(op, b.resize(operands[0], holder, extension)).as(type);
  }
  return rewrite(b, op, operands);
}

[[gnu::noinline]] inline Value apply(Builder &b, Op op, Type type, std::span<const Value> operands,
                                     NodeFlags flags) {
  if (isPacked(b, type))
    if (const Value result = applyPacked(b, op, type, operands, flags))
      return result;
  std::vector<Value> lanes(operands.size());
  return composites::generate(b, type, [&](unsigned i) {
    std::ranges::transform(operands, lanes.begin(), [&](Value operand) {
      return b.isVector(operand.type) ? b.extract(operand, i) : operand;
    });
    return division::divides(op) ? b.binary(op, lanes[0], lanes[1], flags)
                                 : b.apply(op, laneType(b, type), lanes, flags);
  });
}

constexpr Op reductionOf(Op op) {
  switch (op) {
  case Op::add: return Op::reduceAdd;
  case Op::smin: return Op::reduceSmin;
  case Op::smax: return Op::reduceSmax;
  case Op::umin: return Op::reduceUmin;
  case Op::umax: return Op::reduceUmax;
  case Op::fadd: return Op::reduceFadd;
  case Op::fminnum: return Op::reduceFminnum;
  case Op::fmaxnum: return Op::reduceFmaxnum;
  case Op::fminimum: return Op::reduceFminimum;
  case Op::fmaximum: return Op::reduceFmaximum;
  default: return Op::opaque;
  }
}

[[gnu::noinline]] inline Value reduce(Builder &b, Op op, Value vector, NodeFlags flags) {
  const Type type = vector.type;
  const Type lane = laneType(b, type);
  if (lane == Type::i1 && isPacked(b, type) && !holdsBooleans(b, type)) {
    const Op onMasks = op == Op::bitOr ? Op::umax : (op == Op::bitAnd ? Op::umin : op);
    return b.resize(reduce(b, onMasks, maskOf(b, vector)), lane, Extension::any);
  }
  if (b.form(type) == Form::promoted) {
    const Value wide = b.resize(vector, b.holding(type).holder, (*promote::extensionsFor(op))[0]);
    return b.resize(reduce(b, op, wide), lane, Extension::any);
  }
  if (b.form(type) == Form::sliced) {
    Value total = b.part(vector, 0);
    for (unsigned i = 1; i < b.partCount(type); ++i)
      total = b.binary(op, total, b.part(vector, i), flags);
    return reduce(b, op, total, flags);
  }
  if (b.form(type) == Form::legal) {
    const Type holder = b.held({{}, lane}).type;
    if (b.legality().isLegal(reductionOf(op), holder, type))
      return b.node(reductionOf(op), holder, flags, vector).as(lane);
    const unsigned half = laneCount(b, type) / 2;
    if (half > 1 && laneCount(b, type) % 2 == 0 && b.isLegal(op, withCount(b, type, half))) {
      const Value low = slice(b, vector, 0, half);
      return reduce(b, op, b.binary(op, low, slice(b, vector, half, half), flags), flags);
    }
  }
  Value total = b.extract(vector, 0);
  for (unsigned i = 1; i < laneCount(b, type); ++i)
    total = b.binary(op, total, b.extract(vector, i), flags);
  return total;
}

/// The base is a vector, and each index a vector or a scalar.
[[gnu::noinline]] inline Value elementAddress(Builder &b, Value base,
                                              std::span<const Subscript> subscripts) {
  const Type type = base.type;
  std::uint64_t offset = 0;
  for (const Subscript &step : subscripts) {
    offset += step.offset + (step.index ? 0 : std::uint64_t(step.constant) * step.stride);
    if (!step.index)
      continue;
    const Value count =
        b.isVector(step.index.type)
            ? b.resize(step.index, type, Extension::sign)
            : b.splat(type, b.resize(step.index, laneType(b, type), Extension::sign));
    const std::uint64_t stride = step.stride;
    const Value bytes = std::has_single_bit(stride)
                            ? b.binary(Op::shl, count, std::countr_zero(stride))
                            : b.binary(Op::mul, count, step.stride);
    base = b.binary(Op::add, base, bytes);
  }
  return memory::offsetBy(b, base, offset);
}

} // namespace tessel::vectors
