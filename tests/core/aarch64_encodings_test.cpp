// AArch64's immediates and condition codes, against decoders that work as the processor does.
#include "tessel/targets/aarch64/encodings.hpp"

#include <doctest/doctest.h>

namespace tessel::aarch64 {
namespace {

/// Every value that has an encoding, with the one whose rotation is within the element.
std::map<std::uint64_t, unsigned> decodeLogicalImmediates(unsigned bits) {
  std::map<std::uint64_t, unsigned> encodings;
  for (unsigned fields = 0; fields < 1U << 13; ++fields) {
    const unsigned immr = fields >> 6 & 63;
    const unsigned imms = fields & 63;
    const unsigned size = std::bit_floor((fields >> 12) << 6 | (~imms & 63));
    if (size < 2 || size > bits || imms % size == size - 1 || immr >= size)
      continue;
    std::uint64_t value = 0;
    for (unsigned bit = 0; bit < bits; ++bit)
      value |= std::uint64_t{(bit + immr) % size <= imms % size} << bit;
    encodings[value] = fields;
  }
  return encodings;
}

TEST_CASE("logical immediates, and everything one bit away from one") {
  for (const unsigned bits : {32, 64}) {
    const auto encodings = decodeLogicalImmediates(bits);
    REQUIRE(encodings.size() == (bits == 32 ? 1302 : 5334));
    unsigned wrong = 0;
    const auto check = [&](std::uint64_t value) {
      const auto found = encodings.find(value);
      const auto expected = found == encodings.end() ? std::nullopt : std::optional(found->second);
      wrong += logicalImmediate(signExtend(value, bits), bits) != expected ? 1 : 0;
    };
    for (const auto &[value, fields] : encodings) {
      check(value);
      for (unsigned bit = 0; bit < bits; ++bit)
        check(value ^ std::uint64_t{1} << bit);
    }
    CHECK(wrong == 0);
  }
}

/// The sign, then the exponent's top bit inverted and repeated, then six bits as they are.
std::uint64_t decodeFloatImmediate(unsigned byte, unsigned bits, unsigned exponentBits) {
  const unsigned repeated = byte >> 6 & 1;
  std::uint64_t value = (byte >> 7) << 1 | (repeated ^ 1);
  for (unsigned i = 3; i < exponentBits; ++i)
    value = value << 1 | repeated;
  return (value << 6 | (byte & 63)) << (bits - exponentBits - 5);
}

TEST_CASE("floating-point immediates, for every value of the top 16 bits") {
  REQUIRE(std::bit_cast<double>(decodeFloatImmediate(0x70, 64, 11)) == 1.0);
  for (const auto &[bits, exponentBits] : {std::pair{16U, 5U}, {32U, 8U}, {64U, 11U}}) {
    std::map<std::uint64_t, std::optional<unsigned>> encodings;
    for (unsigned byte = 0; byte < 256; ++byte)
      encodings[decodeFloatImmediate(byte, bits, exponentBits)] = byte;
    unsigned wrong = 0;
    for (std::uint64_t top = 0; top < 1 << 16; ++top) {
      const std::uint64_t value = top << (bits - 16);
      const auto expected = encodings.contains(value) ? encodings[value] : std::nullopt;
      wrong += floatImmediate(value, bits) != expected || floatImmediate(value | 1, bits) ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
}

TEST_CASE("arithmetic immediates are twelve bits, perhaps shifted by twelve") {
  unsigned wrong = 0;
  for (std::int64_t field = 0; field < 4096; ++field)
    for (const std::int64_t value : {field, field << 12, -field, -(field << 12)}) {
      const bool decodes = magnitude(value) >> arithmeticShift(value) == std::uint64_t(field);
      wrong += isArithmeticImmediate(magnitude(value)) && decodes ? 0 : 1;
    }
  CHECK(wrong == 0);
  unsigned accepted = 0;
  for (std::uint64_t value = 0; value < (1 << 24) + 8192; ++value)
    accepted += isArithmeticImmediate(value) ? 1 : 0;
  CHECK(accepted == 2 * 4096 - 1);
  CHECK_FALSE(isArithmeticImmediate(magnitude(INT64_MIN)));
}

struct Flags {
  bool n, z, c, v;

  bool pass(unsigned code) const {
    const std::array tests{z, c, n, v, c && !z, n == v, n == v && !z, true};
    return tests[code / 2] != (code % 2 == 1);
  }
};

TEST_CASE("integer conditions, after comparing every pair of 4-bit numbers") {
  for (int a = -8; a < 8; ++a) {
    for (int b = -8; b < 8; ++b) {
      const int x = a & 15;
      const int y = b & 15;
      const Flags flags{((a - b) & 8) != 0, a == b, x >= y, a - b < -8 || a - b > 7};
      const std::map<Cond, bool> answers{
          {Cond::eq, a == b}, {Cond::ne, a != b}, {Cond::lt, a < b},  {Cond::le, a <= b},
          {Cond::gt, a > b},  {Cond::ge, a >= b}, {Cond::ult, x < y}, {Cond::ule, x <= y},
          {Cond::ugt, x > y}, {Cond::uge, x >= y}};
      for (const auto &[cond, answer] : answers)
        REQUIRE(flags.pass(integerCondition(cond)) == answer);
    }
  }
}

TEST_CASE("floating-point conditions, after each outcome of a comparison") {
  // Equal, greater, less and unordered, in the order of a Cond's bits.
  constexpr std::array<Flags, 4> outcomes{
      {{.z = true, .c = true}, {.c = true}, {.n = true}, {.c = true, .v = true}}};
  for (unsigned code = index(Cond::oeq); code <= index(Cond::une); ++code) {
    const auto cond = idAt<Cond>(code);
    for (unsigned i = 0; i < outcomes.size() && cond != Cond::one && cond != Cond::ueq; ++i)
      CHECK(outcomes[i].pass(floatCondition(cond)) == ((code >> i & 1) != 0));
  }
}

} // namespace
} // namespace tessel::aarch64
