// The operations that a probe can have: how each is typed, and what LLVM IR calls it.
#pragma once

#include "tessel/graph/ops.hpp"

#include <algorithm>

namespace tessel::tools::probes {

enum class Kind : std::uint8_t {
  /// An instruction, and an intrinsic, whose operands have the type of its result.
  instruction,
  intrinsic,
  /// Likewise, but written out from other operations.
  derived,
  conversion,
  /// An intrinsic from a float to an integer.
  rounding,
  /// Each has a case of its own.
  special,
};

struct Operation {
  Op op;
  Kind kind;
  unsigned arity;
  std::string_view name;
};

inline constexpr auto operations = [] {
  using enum Op;
  using enum Kind;
  return std::to_array<Operation>({
      // clang-format off
      {add, instruction, 2, "add"}, {sub, instruction, 2, "sub"}, {mul, instruction, 2, "mul"},
      {sdiv, instruction, 2, "sdiv"}, {udiv, instruction, 2, "udiv"},
      {srem, instruction, 2, "srem"}, {urem, instruction, 2, "urem"},
      {bitAnd, instruction, 2, "and"}, {bitOr, instruction, 2, "or"},
      {bitXor, instruction, 2, "xor"},
      {shl, instruction, 2, "shl"}, {srl, instruction, 2, "lshr"}, {sra, instruction, 2, "ashr"},
      {fadd, instruction, 2, "fadd"}, {fsub, instruction, 2, "fsub"},
      {fmul, instruction, 2, "fmul"}, {fdiv, instruction, 2, "fdiv"},
      {frem, instruction, 2, "frem"}, {fneg, instruction, 1, "fneg"},

      {fshl, intrinsic, 3, "fshl"}, {fshr, intrinsic, 3, "fshr"},
      {smin, intrinsic, 2, "smin"}, {smax, intrinsic, 2, "smax"},
      {umin, intrinsic, 2, "umin"}, {umax, intrinsic, 2, "umax"},
      {saddsat, intrinsic, 2, "sadd.sat"}, {uaddsat, intrinsic, 2, "uadd.sat"},
      {ssubsat, intrinsic, 2, "ssub.sat"}, {usubsat, intrinsic, 2, "usub.sat"},
      {bswap, intrinsic, 1, "bswap"}, {bitreverse, intrinsic, 1, "bitreverse"},
      {ctpop, intrinsic, 1, "ctpop"}, {fma, intrinsic, 3, "fma"}, {fabs, intrinsic, 1, "fabs"},
      {fcopysign, intrinsic, 2, "copysign"}, {fsqrt, intrinsic, 1, "sqrt"},
      {fminnum, intrinsic, 2, "minnum"}, {fmaxnum, intrinsic, 2, "maxnum"},
      {fminimum, intrinsic, 2, "minimum"}, {fmaximum, intrinsic, 2, "maximum"},
      {ffloor, intrinsic, 1, "floor"}, {fceil, intrinsic, 1, "ceil"},
      {ftrunc, intrinsic, 1, "trunc"}, {frint, intrinsic, 1, "rint"},
      {fnearbyint, intrinsic, 1, "nearbyint"}, {fround, intrinsic, 1, "round"},
      {froundeven, intrinsic, 1, "roundeven"}, {fmuladd, intrinsic, 3, "fmuladd"},

      {abs, derived, 1, "abs"}, {ctlz, derived, 1, "ctlz"}, {cttz, derived, 1, "cttz"},
      {rotl, derived, 2, "fshl"}, {rotr, derived, 2, "fshr"},
      {mulhs, derived, 2, "sext"}, {mulhu, derived, 2, "zext"},

      {sext, conversion, 1, "sext"}, {zext, conversion, 1, "zext"},
      {trunc, conversion, 1, "trunc"}, {bitconvert, conversion, 1, "bitcast"},
      {fpextend, conversion, 1, "fpext"}, {fpround, conversion, 1, "fptrunc"},
      {sintToFp, conversion, 1, "sitofp"}, {uintToFp, conversion, 1, "uitofp"},
      {fpToSint, conversion, 1, "fptosi"}, {fpToUint, conversion, 1, "fptoui"},
      {lround, rounding, 1, "lround"}, {llround, rounding, 1, "llround"},
      {lrint, rounding, 1, "lrint"}, {llrint, rounding, 1, "llrint"},

      {imm, special, 0}, {fpimm, special, 0}, {setcc, special, 3}, {select, special, 3},
      {globaladdr, special, 0}, {vselect, special, 3},
      {brcond, special, 2}, {sextInReg, special, 2},
      {load, special, 1}, {zextload, special, 1}, {sextload, special, 1},
      {store, special, 2}, {truncstore, special, 2},
      {splatVector, special, 1}, {extractElement, special, 2}, {insertElement, special, 3},
      {concatVectors, special, 2}, {lowLanes, special, 1}, {highLanes, special, 1},
      // clang-format on
  });
}();

/// Null if no probe can have it.
constexpr const Operation *operationOf(Op op) {
  const auto *found = std::ranges::find(operations, op, &Operation::op);
  return found == operations.end() ? nullptr : found;
}

constexpr bool isShift(Op op) { return op >= Op::shl && op <= Op::sra; }
constexpr bool canFuse(Op op) { return op == Op::fadd || op == Op::fsub || op == Op::fmul; }
constexpr bool isDivision(Op op) { return op >= Op::sdiv && op <= Op::urem; }

} // namespace tessel::tools::probes
