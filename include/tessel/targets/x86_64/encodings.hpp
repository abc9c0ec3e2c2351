// The numbers in x86 instructions: condition codes and relocations.
#pragma once

#include "tessel/graph/node_view.hpp"

#include <optional>
#include <utility>

namespace tessel::x86 {

/// The target flags of a symbol operand, as LLVM numbers them.
namespace relocation {
inline constexpr std::uint16_t got = 5;
inline constexpr std::uint16_t generalDynamic = 8;
inline constexpr std::uint16_t gotThreadOffset = 11;
inline constexpr std::uint16_t threadOffset = 13;
} // namespace relocation

namespace condition {
inline constexpr int below = 2;
inline constexpr int notBelow = 3;
inline constexpr int equal = 4;
inline constexpr int notEqual = 5;
inline constexpr int notAbove = 6;
inline constexpr int above = 7;
inline constexpr int sign = 8;
inline constexpr int noSign = 9;
inline constexpr int parity = 10;
inline constexpr int noParity = 11;
inline constexpr int less = 12;
inline constexpr int notLess = 13;
inline constexpr int notGreater = 14;
inline constexpr int greater = 15;
} // namespace condition

constexpr int integerCondition(Cond cond) {
  switch (cond) {
  case Cond::eq: return condition::equal;
  case Cond::ne: return condition::notEqual;
  case Cond::gt: return condition::greater;
  case Cond::ge: return condition::notLess;
  case Cond::lt: return condition::less;
  case Cond::le: return condition::notGreater;
  case Cond::ugt: return condition::above;
  case Cond::uge: return condition::notBelow;
  case Cond::ult: return condition::below;
  default: return condition::notAbove;
  }
}

/// The sign alone lets the flags of an earlier addition stand in for a test.
constexpr int conditionAgainstZero(Cond cond) {
  if (cond == Cond::lt || cond == Cond::ge)
    return cond == Cond::lt ? condition::sign : condition::noSign;
  return integerCondition(cond);
}

/// After UCOMISS and its kin, if one code will do.
constexpr std::optional<int> floatCondition(Cond cond) {
  switch (cond) {
  case Cond::ogt: return condition::above;
  case Cond::oge: return condition::notBelow;
  case Cond::ult: return condition::below;
  case Cond::ule: return condition::notAbove;
  case Cond::ueq: return condition::equal;
  case Cond::one: return condition::notEqual;
  case Cond::uno: return condition::parity;
  case Cond::ord: return condition::noParity;
  default: return std::nullopt;
  }
}

/// Whether every rule for an i32 of this kind ends in an instruction that writes 32 bits.
constexpr bool clearsUpperHalf(Op op) {
  switch (op) {
  case Op::load:
  case Op::zext:
  case Op::sext:
  case Op::add:
  case Op::sub:
  case Op::mul:
  case Op::bswap:
  case Op::ctpop:
  case Op::select: return true;
  default: return op >= Op::bitAnd && op <= Op::rotr;
  }
}

/// The low `bits` of `value`, over and over.
constexpr std::uint64_t repeated(std::int64_t value, unsigned bits) {
  return zeroExtend(value, bits) * (~std::uint64_t{0} / lowBits(bits));
}

} // namespace tessel::x86
