// Arithmetic on integers of up to 64 bits, held in a machine word.
#pragma once

#include <bit>
#include <cstdint>

namespace tessel {

constexpr std::uint64_t lowBits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

constexpr std::int64_t signExtend(std::uint64_t value, unsigned bits) {
  const unsigned unused = bits >= 64 ? 0 : 64 - bits;
  return static_cast<std::int64_t>(value << unused) >> unused;
}

constexpr std::uint64_t zeroExtend(std::uint64_t value, unsigned bits) {
  return value & lowBits(bits);
}

/// `alignment` is a power of two.
constexpr std::uint64_t roundUp(std::uint64_t value, std::uint64_t alignment) {
  return (value + alignment - 1) & ~(alignment - 1);
}

} // namespace tessel
