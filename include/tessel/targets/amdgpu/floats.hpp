// The floating-point functions that take several instructions. The hardware's own square root,
// logarithm and exponential are good to about an ulp and flush denormals, so each is scaled into
// range and then corrected.
#pragma once

#include "tessel/targets/amdgpu/integers.hpp"

#include <limits>
#include <numbers>

namespace tessel::amdgpu {

class FloatLowering {
public:
  /// `type` is `f32` or `f64`.
  FloatLowering(Builder &builder, Type type) : b_(builder), type_(type) {}

  /// No value for a half, which the core does in single precision.
  static Value apply(Builder &b, Op op, Type type, std::span<const Value> operands) {
    const Value x = operands[0];
    if (op >= Op::fminnum && op <= Op::fmaximumnum)
      return extreme(b, op, x, operands[1]);
    if (type == Type::i32)
      return toWord(b, x);
    FloatLowering lowering(b, isFloat(x.type) ? x.type : type);
    return x.type == Type::f16 ? Value{} : lowering.unary(op, x);
  }

  /// To 2.5 ulps, without denormals. The reciprocal of a huge divisor would be one.
  Value divideRoughly(Value dividend, Value divisor) {
    const Value isHuge = test(Cond::ogt, b_.unary(Op::fabs, divisor), 0x1p96);
    const Value small = number(0x1p-32);
    const Value scale = b_.select(isHuge, small, number(1));
    const Value reciprocal = raw(op::raw_rcp, b_.binary(Op::fmul, divisor, scale));
    return b_.binary(Op::fmul, scale, b_.binary(Op::fmul, dividend, reciprocal));
  }

private:
  static constexpr unsigned zerosAndInfinity = 0x260;

  Value unary(Op op, Value x) {
    using namespace std::numbers;
    switch (op) {
    case Op::fsqrt: return type_ == Type::f32 ? singleRoot(x) : doubleRoot(x);
    case Op::fround: return round(x);
    case Op::flog2: return log2(x);
    case Op::flog: return logarithm(x, ln2);
    case Op::flog10: return logarithm(x, ln2 / ln10);
    case Op::fexp2: return exp2(x);
    case Op::fexp: return exponential(x, log2e);
    case Op::fexp10: return exponential(x, ln10 / ln2);
    case Op::fsin: return inTurns(op::raw_sin, x);
    case Op::fcos: return inTurns(op::raw_cos, x);
    case Op::fpround: return toHalf(x);
    case Op::sintToFp:
    case Op::uintToFp: return fromPair(op, x);
    default: return toPair(op, x);
    }
  }

  Value number(double value) {
    if (type_ == Type::f32)
      return single(b_, static_cast<float>(value));
    return b_.constantFromBits(type_, {{std::bit_cast<std::uint64_t>(value)}});
  }

  Value raw(Op op, Value x) { return b_.node(op, type_, {}, x); }
  Value minus(Value x) { return b_.unary(Op::fneg, x); }
  Value times(Value x, double factor) { return b_.binary(Op::fmul, x, number(factor)); }
  Value fma(Value x, Value y, Value z) { return b_.node(Op::fma, type_, {}, x, y, z); }
  Value ldexp(Value x, Value exponent) { return b_.node(Op::fldexp, type_, {}, x, exponent); }
  Value test(Cond cond, Value x, double bound) { return b_.compare(cond, x, number(bound)); }

  Value scaleIf(Value condition, Value x, int exponent) {
    const Value amount = word(b_, exponent);
    return ldexp(x, b_.select(condition, amount, word(b_, 0)));
  }

  /// Integer division starts from a scaled reciprocal. Only the vector unit can compute that, but
  /// for a uniform divisor the rest goes back to the scalar one.
  static Value toWord(Builder &b, Value x) {
    const Value result = b.node(Op::fpToUint, Type::i32, {}, x);
    const NodeView product = b.view(x);
    if (product.op() != Op::fmul || product.operand(1).op() != Op::fpimm ||
        product.operand(0).op() != op::raw_rcp ||
        product.operand(0).operand(0).op() != Op::uintToFp)
      return result;
    const Value divisor = valueOf(product.operand(0).operand(0).operand(0));
    return b.node(op::uniform_if, Type::i32, {}, b.node(Op::firstLane, Type::i32, {}, result),
                  divisor);
  }

  /// The instructions give a NaN for a signalling one, so an operand that may be one is quieted.
  static Value extreme(Builder &b, Op op, Value x, Value y) {
    const bool isLeast = op == Op::fminnum || op == Op::fminimum || op == Op::fminimumnum;
    const Op pick = isLeast ? Op::fminnum : Op::fmaxnum;
    if (op == Op::fminimum || op == Op::fmaximum) {
      const Value result = b.node(pick, x.type, {}, x, y);
      const Value nan = b.constantFromBits(x.type, {{lowBits(b.bits(x.type) - 1)}});
      return b.select(b.compare(Cond::uno, x, y), nan, result);
    }
    const auto quiet = [&](Value value) {
      return isQuiet(b.view(value)) ? value : b.node(Op::fmaxnum, x.type, {}, value, value);
    };
    const Value left = quiet(x);
    return b.node(pick, x.type, {}, left, quiet(y));
  }

  static bool isQuiet(NodeView node, unsigned depth = 4) {
    const Op op = node.op();
    if (op == Op::fpimm) {
      const std::uint64_t fraction = lowBits(expand::fractionBits(node.type()));
      return zeroExtend(node.value(), node.bits() - 1) <= (lowBits(node.bits() - 1) & ~fraction);
    }
    if (op == Op::fneg || op == Op::fabs || op == Op::fcopysign)
      return depth != 0 && isQuiet(node.operand(0), depth - 1);
    if (op == Op::select)
      return depth != 0 && isQuiet(node.operand(1), depth - 1) &&
             isQuiet(node.operand(2), depth - 1);
    return (op >= Op::fadd && op <= Op::fldexp) || (op >= Op::fpextend && op <= Op::uintToFp);
  }

  Value round(Value x) {
    const Value whole = b_.unary(Op::ftrunc, x);
    const Value isFar = test(Cond::oge, b_.unary(Op::fabs, b_.binary(Op::fsub, x, whole)), 0.5);
    const Value one = number(1);
    const Value step = b_.select(isFar, one, number(0));
    return b_.binary(Op::fadd, whole, b_.binary(Op::fcopysign, step, x));
  }

  /// Moves to a neighbour of the estimate if the root lies beyond the midpoint between them.
  Value singleRoot(Value x) {
    const Value isTiny = test(Cond::olt, x, 0x1p-64);
    const Value square = scaleIf(isTiny, x, 64);
    const Value estimate = raw(op::raw_sqrt, square);
    Value root = estimate;
    for (const int step : {-1, 1}) {
      const Value next = b_.bitcast(b_.binary(Op::add, expand::bitsOf(b_, estimate), step), type_);
      const Value residue = fma(minus(next), estimate, square);
      root = b_.select(test(step < 0 ? Cond::ole : Cond::ogt, residue, 0), next, root);
    }
    return unlessOwnRoot(square, scaleIf(isTiny, root, -32));
  }

  /// Goldschmidt's iteration, on the root and half its reciprocal, then two of Newton's steps.
  Value doubleRoot(Value x) {
    const Value isTiny = test(Cond::olt, x, 0x1p-767);
    const Value square = scaleIf(isTiny, x, 256);
    const Value inverse = raw(op::raw_rsq, square);
    Value root = b_.binary(Op::fmul, square, inverse);
    Value half = times(inverse, 0.5);
    const Value target = number(0.5);
    const Value error = fma(minus(half), root, target);
    root = fma(root, error, root);
    half = fma(half, error, half);
    for (unsigned step = 0; step < 2; ++step)
      root = fma(fma(minus(root), root, square), half, root);
    return unlessOwnRoot(square, scaleIf(isTiny, root, -128));
  }

  Value unlessOwnRoot(Value square, Value root) {
    const Value isOwn = b_.node(op::is_in_class, Type::i1, {}, square, word(b_, zerosAndInfinity));
    return b_.select(isOwn, square, root);
  }

  bool flushes() const { return b_.legality().holds(when::FlushesDenormals); }

  Value log2(Value x) {
    if (flushes())
      return raw(op::raw_log, x);
    const Value isTiny = test(Cond::olt, x, std::numeric_limits<float>::min());
    const Value result = raw(op::raw_log, scaleIf(isTiny, x, 32));
    const Value bias = number(32);
    return b_.binary(Op::fsub, result, b_.select(isTiny, bias, number(0)));
  }

  Value exp2(Value x) {
    if (flushes())
      return raw(op::raw_exp2, x);
    const Value isTiny = test(Cond::olt, x, -126);
    const Value bias = number(64);
    const Value raised = b_.binary(Op::fadd, x, b_.select(isTiny, bias, number(0)));
    return scaleIf(isTiny, raw(op::raw_exp2, raised), -64);
  }

  /// The rounded product, and what the rounding and the factor's own precision left out.
  std::array<Value, 2> exactProduct(Value x, double factor) {
    const Value product = times(x, factor);
    const Value rounded = number(factor);
    const Value lost = fma(x, rounded, minus(product));
    return {product, fma(x, number(factor - static_cast<float>(factor)), lost)};
  }

  Value logarithm(Value x, double factor) {
    const Value binary = log2(x);
    const auto [product, rest] = exactProduct(binary, factor);
    const Value isFinite =
        test(Cond::olt, b_.unary(Op::fabs, binary), std::numeric_limits<double>::infinity());
    return b_.select(isFinite, b_.binary(Op::fadd, product, rest), binary);
  }

  Value exponential(Value x, double factor) {
    const auto [product, rest] = exactProduct(x, factor);
    const Value whole = b_.unary(Op::frint, product);
    const Value fraction = b_.binary(Op::fadd, b_.binary(Op::fsub, product, whole), rest);
    const Value power = raw(op::raw_exp2, fraction);
    Value result = ldexp(power, b_.convert(Op::fpToSint, Type::i32, whole));
    const Value zero = number(0);
    result = b_.select(test(Cond::olt, product, -150), zero, result);
    const Value infinity = number(std::numeric_limits<double>::infinity());
    return b_.select(test(Cond::ogt, product, 128), infinity, result);
  }

  /// Before gfx10 the instructions take no more than 256 turns.
  Value inTurns(Op op, Value radians) {
    const Value turns = times(radians, std::numbers::inv_pi / 2);
    return raw(op, b_.legality().holds(when::HasGFX10) ? turns : raw(op::raw_fract, turns));
  }

  /// Rounding to odd on the way through `f32` keeps the second rounding right.
  Value toHalf(Value x) {
    const Value nearest = b_.convert(Op::fpround, Type::f32, x);
    const Value back = b_.unary(Op::fabs, b_.convert(Op::fpextend, type_, nearest));
    const Value magnitude = b_.unary(Op::fabs, x);
    const auto isSo = [&](Cond cond) {
      return b_.resize(b_.compare(cond, back, magnitude), Type::i32, Extension::zero);
    };
    const Value bits = expand::bitsOf(b_, nearest);
    const Value truncated = b_.binary(Op::sub, bits, isSo(Cond::ogt));
    const Value odd = b_.binary(Op::bitOr, truncated, isSo(Cond::one));
    return b_.convert(Op::fpround, Type::f16, b_.bitcast(odd, Type::f32));
  }

  Value fromPair(Op op, Value x) {
    if (unsignedWidth(b_.view(x)) <= 32)
      return b_.convert(Op::uintToFp, type_, pairs::low(b_, x));
    if (type_ == Type::f64) {
      const Value top = b_.convert(op, type_, pairs::high(b_, x));
      const Value scaled = ldexp(top, word(b_, 32));
      return b_.binary(Op::fadd, scaled, b_.convert(Op::uintToFp, type_, pairs::low(b_, x)));
    }
    if (op == Op::sintToFp) {
      const Value magnitude = fromPair(Op::uintToFp, b_.unary(Op::abs, x));
      return b_.binary(Op::fcopysign, magnitude, b_.bitcast(pairs::high(b_, x), type_));
    }
    // The top word of the normalised value, with a sticky bit for the rest, rounds as it does.
    const Value zeros = b_.unary(Op::ctlz, pairs::high(b_, x));
    const pairs::Words words = pairs::wordsOf(b_, b_.node(Op::shl, Type::i64, {}, x, zeros));
    const Value top = b_.binary(Op::bitOr, words.high, b_.binary(Op::umin, words.low, 1));
    const Value rounded = b_.convert(op, type_, top);
    return ldexp(rounded, b_.binary(Op::sub, word(b_, 32), zeros));
  }

  Value toPair(Op op, Value x) {
    const Value whole = b_.unary(Op::ftrunc, b_.unary(Op::fabs, x));
    const Value top = b_.unary(Op::ffloor, times(whole, 0x1p-32));
    const Value rest = fma(top, number(-0x1p32), whole);
    const Value magnitude = pairs::join(
        b_, {b_.convert(Op::fpToUint, Type::i32, rest), b_.convert(Op::fpToUint, Type::i32, top)});
    if (op == Op::fpToUint)
      return magnitude;
    const Value bits = b_.resize(expand::bitsOf(b_, x), Type::i64, Extension::sign);
    return integers::negateIf(b_, expand::signOf(b_, bits), magnitude);
  }

  Builder &b_;
  Type type_;
};

} // namespace tessel::amdgpu
