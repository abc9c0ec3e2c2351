// The graph's operations and comparison codes. A target's own operations follow `firstTargetOp`.
#pragma once

#include "tessel/support/flag_set.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace tessel {

enum class Op : std::uint16_t {
  /// What a rule sees of a node that it may not look into.
  opaque,
#define TESSEL_OP(name, opcode, traits) name,
#include "tessel/graph/ops.def"
  firstTargetOp,
};

enum class OpTraits : std::uint8_t {
  noFlags = 0,
  commutative = 1,
  /// Legality depends on a second type: the type in memory, or else that of the source.
  converts = 2,
  accesses = 4,
  terminates = 8,
  /// The selector itself handles it, wholly or round a rule.
  builtIn = 16,
};

struct OpInfo {
  std::string_view name;
  std::string_view tableGenOpcode;
  OpTraits traits = OpTraits::noFlags;
};

inline constexpr auto coreOps = [] {
  using enum OpTraits;
  return std::array{
      OpInfo{"opaque"},
#define TESSEL_OP(name, opcode, traits) OpInfo{#name, opcode, traits},
#include "tessel/graph/ops.def"
  };
}();

/// Apart from the names, so that it takes three cache lines.
inline constexpr auto opTraits = [] {
  std::array<OpTraits, coreOps.size()> traits{};
  for (std::size_t i = 0; i < traits.size(); ++i)
    traits[i] = coreOps[i].traits;
  return traits;
}();

constexpr bool is(Op op, OpTraits traits) {
  return op < Op::firstTargetOp && has(opTraits[index(op)], traits);
}

constexpr bool isLeaf(Op op) { return op >= Op::imm && op <= Op::vt; }
constexpr bool isSymbol(Op op) { return op >= Op::globaladdr && op <= Op::blockaddress; }

/// The low bits list the outcomes that make it true: equal 1, greater 2, less 4, unordered 8.
/// On integers, the "unordered" codes compare unsigned and those from `eq` on compare signed.
enum class Cond : std::uint8_t {
  never,
  oeq,
  ogt,
  oge,
  olt,
  ole,
  one,
  ord,
  uno,
  ueq,
  ugt,
  uge,
  ult,
  ule,
  une,
  always,
  eq = 17,
  gt,
  ge,
  lt,
  le,
  ne,
};

/// By `Cond`: TableGen's names, after "SET".
inline constexpr std::array<std::string_view, index(Cond::ne) + 1> condNames{
    "FALSE", "OEQ", "OGT", "OGE",  "OLT",    "OLE", "ONE", "O",  "UO", "UEQ", "UGT", "UGE",
    "ULT",   "ULE", "UNE", "TRUE", "FALSE2", "EQ",  "GT",  "GE", "LT", "LE",  "NE"};

constexpr bool isEquality(Cond cond) { return cond == Cond::eq || cond == Cond::ne; }
constexpr bool isSigned(Cond cond) { return cond > Cond::eq && cond < Cond::ne; }
constexpr Cond toUnsigned(Cond cond) { return isSigned(cond) ? idAt<Cond>(index(cond) - 8) : cond; }

constexpr Cond inverse(Cond cond, bool onFloats) {
  return idAt<Cond>(index(cond) ^ (onFloats ? 15 : 7));
}

/// The operand of `asmFlag` for a condition that inline assembly spells in up to three letters.
constexpr std::int64_t conditionNamed(std::string_view name) {
  std::int64_t number = 0;
  for (const char letter : name)
    number = number << 5 | (letter & 31);
  return number;
}

/// The code that gives the same answer with the operands exchanged.
constexpr Cond swapped(Cond cond) {
  const unsigned greater = index(cond) & 2;
  const unsigned less = index(cond) & 4;
  return idAt<Cond>((index(cond) & ~6U) | greater << 1 | less >> 1);
}

} // namespace tessel
