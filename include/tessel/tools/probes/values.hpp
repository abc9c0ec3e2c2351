// The values that probes run on, and the constants that are tried in their patterns.
#pragma once

#include "tessel/graph/types.hpp"
#include "tessel/support/bits.hpp"

#include <random>

namespace tessel::tools::probes {

using Random = std::mt19937_64;

constexpr Type laneOf(Type type) {
  return simpleInfo(type).kind == TypeKind::vector ? simpleInfo(type).element : type;
}
constexpr unsigned laneBits(Type type) { return simpleInfo(laneOf(type)).bits; }

/// The bits of a float: often a zero, an infinity, a quiet NaN or a small multiple of a half.
inline std::uint64_t sampleFloat(Type type, Random &random) {
  const unsigned bits = simpleInfo(type).bits;
  const unsigned fraction = type == Type::f16 ? 10 : type == Type::bf16 ? 7 : bits == 32 ? 23 : 52;
  const std::uint64_t infinite = lowBits(bits - 1 - fraction);
  const std::uint64_t near = (infinite / 2 - 2 + random() % 10) << fraction;
  const std::uint64_t noise = zeroExtend(random(), fraction);
  const std::array<std::uint64_t, 10> choices{0,
                                              infinite << fraction,
                                              (2 * infinite + 1) << (fraction - 1),
                                              (infinite << fraction) - 1,
                                              1,
                                              near,
                                              near | noise >> (fraction - 3) << (fraction - 3),
                                              near | noise >> (fraction - 3) << (fraction - 3),
                                              near | noise,
                                              near | noise};
  const std::uint64_t sign = random() % 2;
  return choices[random() % choices.size()] | sign << (bits - 1);
}

/// Small numbers, powers of two, masks, and the kinds of pattern that immediates can encode.
inline std::uint64_t sampleInteger(unsigned bits, Random &random) {
  const std::uint64_t noise = random();
  const unsigned shift = random() % bits;
  const unsigned length = 1 + random() % bits;
  const std::uint64_t byteCopies = ~std::uint64_t{0} / 0xff;
  const std::array<std::uint64_t, 12> choices{noise % 5,
                                              shift,
                                              noise % 256,
                                              noise % 4096 << noise / 4096 % 5,
                                              std::uint64_t{1} << shift,
                                              lowBits(length),
                                              lowBits(length) << shift,
                                              lowBits(8U << noise % 4),
                                              noise % 256 << shift / 4 * 4,
                                              noise % 256 * byteCopies,
                                              (noise & byteCopies) * 0xff,
                                              noise};
  const std::uint64_t value = choices[random() % choices.size()];
  const std::array<std::uint64_t, 4> signs{value, value, ~value, -value};
  return signs[random() % signs.size()];
}

/// As a constant's payload.
inline std::int64_t sample(Type type, Random &random) {
  const unsigned bits = simpleInfo(type).bits;
  return isFloat(type) ? static_cast<std::int64_t>(sampleFloat(type, random))
                       : signExtend(sampleInteger(bits, random), bits);
}

} // namespace tessel::tools::probes
