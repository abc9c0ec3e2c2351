// Floating-point operations, written from AMD's instruction set manuals. Rounding is to nearest.
// Most are computed in `double`, whose second rounding is harmless for the narrower types.
#include "operation.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace tessel::wave {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

template <class T>
constexpr int fractionBits = sizeof(T) == 2   ? 10
                             : sizeof(T) == 4 ? 23
                                              : 52;
template <class T>
constexpr int bias = (1 << (8 * sizeof(T) - fractionBits<T> - 2)) - 1;

template <class T>
int biasedExponent(T value) {
  return static_cast<int>(toBits(value) >> fractionBits<T>) & (2 * bias<T> + 1);
}

template <class T>
bool isTiny(long double value) {
  return std::fabs(value) < std::ldexp(1.0L, 1 - bias<T>);
}

template <class T>
T fused(T a, T b, T c) {
  using Exact = std::conditional_t<sizeof(T) == 4, float, double>;
  return static_cast<T>(std::fma(Exact(a), Exact(b), Exact(c)));
}

double least(double a, double b) {
  return a == b && std::signbit(a) ? a : a == b ? b : std::fmin(a, b);
}
double greatest(double a, double b) { return -least(-a, -b); }

double median(double a, double b, double c) {
  if (std::isnan(a) || std::isnan(b) || std::isnan(c))
    return least(least(a, b), c);
  return greatest(least(a, b), least(greatest(a, b), c));
}

/// The hardware's estimates have no more than single precision, so code has to refine them.
template <class T>
T estimate(double exact) {
  if (sizeof(T) == 8 && std::isnormal(exact))
    exact = fromBits<double>(toBits(exact) & ~ones(26));
  return static_cast<T>(exact);
}

template <class Integer>
Integer truncated(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value))
    return 0;
  return static_cast<Integer>(std::clamp<double>(value, Limits::min(), Limits::max()));
}

f16 towardZero(float value) {
  const f16 nearest = static_cast<f16>(value);
  const bool overshoots = std::fabs(static_cast<float>(nearest)) > std::fabs(value);
  return overshoots ? fromBits<f16>(toBits(nearest) - 1) : nearest;
}

/// Signalling NaN, quiet NaN, then from negative infinity up to positive infinity.
template <class T>
bool isInClass(T value, u32 classes) {
  const double wide = value;
  if (std::isnan(wide))
    return (classes >> (toBits(value) >> (fractionBits<T> - 1) & 1) & 1) != 0;
  const int magnitude = wide == 0 ? 0 : isTiny<T>(wide) ? 1 : std::isinf(wide) ? 3 : 2;
  return (classes >> (std::signbit(wide) ? 5 - magnitude : 6 + magnitude) & 1) != 0;
}

template <class T>
constexpr int divisionScale = sizeof(T) == 4 ? 64 : 128;

/// Scales `value`, the numerator or the denominator, so that no step of a division leaves the
/// normal range. The flag says that the quotient is scaled too.
template <class T>
Flagged<T> scaleForDivision(T value, T denominator, T numerator) {
  const T up = std::ldexp(value, divisionScale<T>);
  const T down = std::ldexp(value, -divisionScale<T>);
  if (numerator == 0 || denominator == 0)
    return {static_cast<T>(notANumber), false};
  if (biasedExponent(numerator) - biasedExponent(denominator) >= (sizeof(T) == 4 ? 96 : 768))
    return {value == denominator ? up : value, true};
  if (isTiny<T>(denominator))
    return {up, false};
  const bool quotientIsTiny = isTiny<T>(static_cast<long double>(numerator) / denominator);
  if (isTiny<T>(1.0L / denominator))
    return {quotientIsTiny && value != denominator ? value : down, quotientIsTiny};
  if (quotientIsTiny)
    return {value == numerator ? up : value, true};
  return {biasedExponent(numerator) <= fractionBits<T> + 1 ? up : value, false};
}

template <class T>
T finishDivision(T a, T b, T quotient, bool isScaled) {
  if (!isScaled)
    return fused(a, b, quotient);
  const long double exact = std::fmal(a, b, quotient);
  return static_cast<T>(
      std::ldexp(exact, std::fabs(quotient) >= 1 ? divisionScale<T> : -divisionScale<T>));
}

template <class T>
T fixQuotient(T quotient, T denominator, T numerator) {
  const double top = numerator;
  const double bottom = denominator;
  if (!std::isfinite(top) || !std::isfinite(bottom) || top == 0 || bottom == 0)
    return static_cast<T>(top / bottom);
  double magnitude = std::isnan(static_cast<double>(quotient)) ? infinity : quotient;
  if (biasedExponent(numerator) - biasedExponent(denominator) < -bias<T> - fractionBits<T>)
    magnitude = 0;
  return static_cast<T>(
      std::copysign(magnitude, std::signbit(top) == std::signbit(bottom) ? 1 : -1));
}

template <class T>
void addArithmetic(Operations &table) {
  using Exponent = std::conditional_t<sizeof(T) == 2, i16, i32>;
  const std::string type = suffixOf<T>();
  table.add("v_add" + type, [](T a, T b) -> T { return a + b; });
  table.add("v_sub" + type, [](T a, T b) -> T { return a - b; });
  table.add("v_subrev" + type, [](T a, T b) -> T { return b - a; });
  table.add("v_mul" + type, [](T a, T b) -> T { return a * b; });
  for (const std::string name : {"v_fma", "v_fmac", "v_fmaak", "v_fmamk"})
    table.add(name + type, fused<T>);
  for (const std::string name : {"v_mad", "v_mad_legacy", "v_mac", "v_madak", "v_madmk"})
    table.add(
        name + type, [](T a, T b, T c) -> T { return fused(a, b, T(-0.0)) + c; },
        Quirk::flushesDenormals);

  table.add("v_min" + type, [](T a, T b) { return T(least(a, b)); });
  table.add("v_max" + type, [](T a, T b) { return T(greatest(a, b)); });
  table.add("v_min3" + type, [](T a, T b, T c) { return T(least(least(a, b), c)); });
  table.add("v_max3" + type, [](T a, T b, T c) { return T(greatest(greatest(a, b), c)); });
  table.add("v_minmax" + type, [](T a, T b, T c) { return T(greatest(least(a, b), c)); });
  table.add("v_maxmin" + type, [](T a, T b, T c) { return T(least(greatest(a, b), c)); });
  table.add("v_med3" + type, [](T a, T b, T c) { return T(median(a, b, c)); });

  table.add("v_floor" + type, [](T a) { return T(std::floor(double(a))); });
  table.add("v_ceil" + type, [](T a) { return T(std::ceil(double(a))); });
  table.add("v_trunc" + type, [](T a) { return T(std::trunc(double(a))); });
  table.add("v_rndne" + type, [](T a) { return T(std::nearbyint(double(a))); });
  table.add("v_fract" + type, [](T a) {
    const T fraction = T(double(a) - std::floor(double(a)));
    return fraction == 1 ? fromBits<T>(toBits(fraction) - 1) : fraction;
  });
  table.add("v_ldexp" + type, [](T a, Exponent by) { return T(std::ldexp(double(a), by)); });
  table.add("v_frexp_mant" + type, [](T a) {
    int exponent = 0;
    return T(std::frexp(double(a), &exponent));
  });
  table.add("v_frexp_exp" + suffixOf<Exponent>() + type, [](T a) {
    return static_cast<Exponent>(a != 0 && std::isfinite(double(a)) ? std::ilogb(double(a)) + 1
                                                                    : 0);
  });

  table.add("v_div_fixup" + type, fixQuotient<T>);
  table.add("v_cmp_class" + type, isInClass<T>, Quirk::keepsDenormals);
  unsigned outcomes = 0;
  for (const std::string condition : {"f", "lt", "eq", "le", "gt", "lg", "ge", "o", "u", "nge",
                                      "nlg", "ngt", "nle", "neq", "nlt", "tru"})
    table.addComparison<T>("v_cmp_" + condition + type, outcomes++);
}

template <class T>
void addTranscendentals(Operations &table) {
  static constexpr double turn = 2 * std::numbers::pi;
  const auto add = [&](const std::string &name, auto lambda) {
    table.add(name + suffixOf<T>(), lambda, Quirk::flushesDenormals);
  };
  add("v_rcp", [](T a) { return estimate<T>(1 / double(a)); });
  add("v_rcp_iflag", [](T a) { return estimate<T>(1 / double(a)); });
  add("v_sqrt", [](T a) { return estimate<T>(std::sqrt(double(a))); });
  add("v_rsq", [](T a) { return estimate<T>(1 / std::sqrt(double(a))); });
  add("v_exp", [](T a) { return estimate<T>(std::exp2(double(a))); });
  add("v_log", [](T a) { return estimate<T>(std::log2(double(a))); });
  add("v_sin", [](T a) { return estimate<T>(std::sin(turn * double(a))); });
  add("v_cos", [](T a) { return estimate<T>(std::cos(turn * double(a))); });
}

template <class To, class From>
void addConversions(Operations &table) {
  table.add("v_cvt" + suffixOf<To>() + suffixOf<From>(), [](From a) { return static_cast<To>(a); });
  table.add("v_cvt" + suffixOf<From>() + suffixOf<To>(), [](To a) {
    if constexpr (isReal<From>)
      return static_cast<From>(a);
    else
      return truncated<From>(a);
  });
}

} // namespace

void Operations::addFloats() {
  addArithmetic<f16>(*this);
  addArithmetic<float>(*this);
  addArithmetic<double>(*this);
  addTranscendentals<f16>(*this);
  addTranscendentals<float>(*this);
  addTranscendentals<double>(*this);
  add("v_div_scale_f32", scaleForDivision<float>, Quirk::keepsDenormals);
  add("v_div_scale_f64", scaleForDivision<double>);
  add("v_div_fmas_f32", finishDivision<float>, Quirk::keepsDenormals);
  add("v_div_fmas_f64", finishDivision<double>);

  addConversions<f16, i16>(*this);
  addConversions<f16, u16>(*this);
  addConversions<float, i32>(*this);
  addConversions<float, u32>(*this);
  addConversions<float, f16>(*this);
  addConversions<double, i32>(*this);
  addConversions<double, u32>(*this);
  addConversions<double, float>(*this);
  add("v_cvt_f32_ubyte0", [](u32 a) -> float { return a & 0xff; });
  add("v_cvt_f32_ubyte1", [](u32 a) -> float { return a >> 8 & 0xff; });
  add("v_cvt_f32_ubyte2", [](u32 a) -> float { return a >> 16 & 0xff; });
  add("v_cvt_f32_ubyte3", [](u32 a) -> float { return a >> 24; });
  add("v_cvt_flr_i32_f32 v_cvt_floor_i32_f32",
      [](float a) { return truncated<i32>(std::floor(a)); });
  add("v_pack_b32_f16", [](f16 low, f16 high) -> u32 { return toBits(low) | toBits(high) << 16; });
  add("v_cvt_pkrtz_f16_f32 v_cvt_pk_rtz_f16_f32", [](float low, float high) -> u32 {
    return toBits(towardZero(low)) | toBits(towardZero(high)) << 16;
  });

  // The sources of these may be halves, which are widened as they are read.
  add("v_fma_mix_f32", fused<float>);
  add("v_fma_mixlo_f16 v_fma_mixhi_f16",
      [](float a, float b, float c) { return f16(fused(a, b, c)); });
  add(
      "v_mad_mix_f32", [](float a, float b, float c) { return fused(a, b, -0.0F) + c; },
      Quirk::flushesDenormals);
  add(
      "v_mad_mixlo_f16 v_mad_mixhi_f16",
      [](float a, float b, float c) { return f16(fused(a, b, -0.0F) + c); },
      Quirk::flushesDenormals);
}

} // namespace tessel::wave
