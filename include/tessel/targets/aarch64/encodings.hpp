// How AArch64 encodes immediates, conditions and relocations, for the C++ in its rules.
#pragma once

#include "tessel/graph/known_bits.hpp"

#include <optional>

namespace tessel::aarch64 {

constexpr std::uint64_t magnitude(std::int64_t value) {
  return value < 0 ? -static_cast<std::uint64_t>(value) : value;
}

constexpr bool isArithmeticImmediate(std::uint64_t value) {
  return value < 1 << 12 || (value < 1 << 24 && (value & 0xfff) == 0);
}

constexpr unsigned arithmeticShift(std::int64_t value) { return magnitude(value) >> 12 ? 12 : 0; }

/// Whether `bits` are one run of ones, from bit `start` up.
constexpr bool isRun(std::uint64_t bits, unsigned start) {
  return bits != 0 && bits == lowBits(std::popcount(bits)) << start &&
         std::popcount(bits) + start <= 64;
}

/// The N, immr and imms fields for a value that repeats one rotated run of ones.
constexpr std::optional<unsigned> logicalImmediate(std::uint64_t value, unsigned bits) {
  if (bits == 32)
    value = zeroExtend(value, 32) * 0x1'0000'0001;
  if (value == 0 || ~value == 0)
    return std::nullopt;
  // Turn a run to the bottom, which leaves a whole gap at the top. Together they are the period.
  const int rotation = std::countr_zero(value & ~std::rotl(value, 1));
  const std::uint64_t turned = std::rotr(value, rotation);
  const unsigned ones = std::countr_one(turned);
  const unsigned period = ones + std::countl_zero(turned);
  if (std::rotr(value, static_cast<int>(period)) != value)
    return std::nullopt;
  const unsigned immr = -rotation & (period - 1);
  const unsigned imms = (-(2 * period) | (ones - 1)) & 63;
  return unsigned{period == 64} << 12 | immr << 6 | imms;
}

/// The eight bits for a number with a four-bit fraction and an exponent from -3 to 4.
constexpr std::optional<unsigned> floatImmediate(std::uint64_t value, unsigned bits) {
  const unsigned exponentBits = bits == 16 ? 5 : (bits == 32 ? 8 : 11);
  const unsigned fractionBits = bits - 1 - exponentBits;
  const auto bias = static_cast<int>(lowBits(exponentBits - 1));
  const int exponent = static_cast<int>(zeroExtend(value >> fractionBits, exponentBits)) - bias;
  if (exponent < -3 || exponent > 4 || zeroExtend(value, fractionBits - 4) != 0)
    return std::nullopt;
  return (value >> (bits - 1) & 1) << 7 | (value >> (fractionBits - 4) & 0x7f);
}

enum ConditionCode : std::uint8_t { eq, ne, hs, lo, mi, pl, vs, vc, hi, ls, ge, lt, gt, le, al };

constexpr unsigned integerCondition(Cond cond) {
  constexpr std::array<ConditionCode, 15> codes{al, al, hi, hs, lo, ls, al, al,
                                                al, eq, gt, ge, lt, le, ne};
  return codes[index(cond) - index(Cond::uno)];
}

/// After FCMP. No one code tests `one` or `ueq`.
constexpr unsigned floatCondition(Cond cond) {
  constexpr std::array<ConditionCode, 15> codes{al, eq, gt, ge, mi, ls, al, vc,
                                                vs, al, hi, pl, lt, le, ne};
  return codes[index(cond)];
}

/// A setting of N, Z, C and V under which `code` holds.
constexpr unsigned flagsFor(unsigned code) {
  constexpr unsigned n = 8;
  constexpr unsigned z = 4;
  constexpr unsigned c = 2;
  constexpr unsigned v = 1;
  constexpr std::array<unsigned, 14> settings{z, 0, c, 0, n, 0, v, 0, c, 0, 0, n, 0, z};
  return settings[code];
}

/// Whether an i32 node with this operation is always made by an instruction that writes a W
/// register. A copy is not: it may vanish, and leave the upper half of its source.
constexpr bool clearsUpperHalf(Op op) {
  const bool isArithmetic = op >= Op::add && op <= Op::umulOverflows;
  return isArithmetic || (op >= Op::load && op <= Op::extload) || op == Op::sextInReg ||
         op == Op::fpToSint || op == Op::fpToUint;
}

/// The target flags of LLVM's symbol operands.
namespace relocation {
inline constexpr std::uint16_t unchecked = 0x20;
inline constexpr std::uint16_t page = 1;
inline constexpr std::uint16_t low12 = 2 | unchecked;
inline constexpr std::uint16_t high12 = 7;
inline constexpr std::uint16_t got = 0x10;
inline constexpr std::uint16_t tls = 0x40;
} // namespace relocation

} // namespace tessel::aarch64
