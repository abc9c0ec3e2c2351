// What a front end says about a call, and the register-sized parts that a convention places.
#pragma once

#include "tessel/graph/types.hpp"
#include "tessel/registers/ids.hpp"
#include "tessel/support/bits.hpp"
#include "tessel/support/flag_set.hpp"

namespace tessel {

/// Numbered as in LLVM IR.
enum class CallingConv : std::uint16_t { c = 0 };

enum class ArgumentFlags : std::uint16_t {
  noFlags = 0,
  signExtend = 1 << 0,
  zeroExtend = 1 << 1,
  structReturn = 1 << 2,
  inReg = 1 << 3,
  nest = 1 << 4,
  pointer = 1 << 5,
  /// Matches the `...` of its callee.
  variadic = 1 << 6,
  /// Any argument of a callee that has a `...`.
  ofVariadicCall = 1 << 7,
  /// The first part of an integer that takes several.
  split = 1 << 8,
  /// A part of an array whose scalars all have one type.
  consecutive = 1 << 9,
};

struct Parameter {
  Type type = Type::none;
  ArgumentFlags flags = ArgumentFlags::noFlags;
  /// What the argument needs on the stack beyond its parts' own alignment.
  std::uint16_t alignment = 1;
};

struct Signature {
  CallingConv convention = CallingConv::c;
  Parameter result;
  std::span<const Parameter> parameters;
  bool isVariadic = false;
  /// As `setjmp` does, the second time by an indirect jump.
  bool returnsTwice = false;
};

struct Part {
  /// As the caller holds it, and as it is passed.
  Type type;
  Type passedAs;
  ArgumentFlags flags;
  std::uint16_t alignment;
  /// The number of parts from this one to the end of its argument.
  std::uint16_t remaining = 1;
  bool isPlaced = false;
  /// None if it is on the stack.
  Reg reg = Reg::none;
  std::uint32_t offset = 0;
};

/// A register that a convention can use. Those that overlap have a unit in common.
struct ArgumentRegister {
  Reg reg;
  std::uint64_t units;
};

/// What the parts placed so far have taken.
struct CallState {
  std::uint64_t takenUnits = 0;
  std::uint32_t stackBytes = 0;

  bool isFree(const ArgumentRegister &candidate) const {
    return (takenUnits & candidate.units) == 0;
  }

  void take(const ArgumentRegister &candidate) { takenUnits |= candidate.units; }

  std::uint32_t takeStack(std::uint32_t size, std::uint32_t alignment) {
    const std::uint32_t offset = roundUp(stackBytes, alignment);
    stackBytes = offset + size;
    return offset;
  }
};

/// One calling convention of a target, compiled. Each function says whether all parts fit.
struct Convention {
  CallingConv id;
  RegMask preserved;
  bool (*placeArguments)(std::span<Part>, CallState &);
  bool (*placeResults)(std::span<Part>, CallState &);
};

} // namespace tessel
