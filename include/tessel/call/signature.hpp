// What a front end says about a call, and the register-sized parts that a convention places.
#pragma once

#include "tessel/graph/graph.hpp"
#include "tessel/legalize/target_tables.hpp"
#include "tessel/registers/ids.hpp"
#include "tessel/support/bits.hpp"
#include "tessel/support/flag_set.hpp"

namespace tessel {

/// Numbered as in LLVM IR.
enum class CallingConv : std::uint16_t {
  c = 0,
  /// Past LLVM's numbers: that of the routine behind a thread-local variable's descriptor.
  threadLocal = 1024,
  /// That of the runtime library, on a target where it is not C's.
  runtime,
};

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
  /// A pointer to bytes of which the callee gets a copy.
  byValue = 1 << 10,
};

struct Parameter {
  Type type = Type::none;
  ArgumentFlags flags = ArgumentFlags::noFlags;
  /// What the argument needs on the stack beyond its parts' own alignment.
  std::uint16_t alignment = 1;
  /// How many are copied, if it is `byValue`.
  std::uint32_t bytes = 0;
};

struct Signature {
  CallingConv convention = CallingConv::c;
  Parameter result;
  std::span<const Parameter> parameters;
  bool isVariadic = false;
  /// As `setjmp` does, the second time by an indirect jump.
  bool returnsTwice = false;
  /// The call is between functions of one signature, and has to be a jump.
  bool mustJump = false;
  /// The function hands its unnamed arguments on by a jump, or the call is that jump.
  bool forwardsArguments = false;
  /// What a call passes in certain registers, besides its arguments.
  std::span<const Binding> fixedInputs;
};

/// A vector crosses a call in `count` values of type `carrier`, each with `lanes` of its lanes.
struct VectorPassing {
  Type carrier;
  unsigned count;
  unsigned lanes;
};

enum class Passing : std::uint8_t {
  itself,
  /// The `bytes` that it points to lie among the stack arguments.
  copied,
  /// It starts an object of `bytes` in the caller's frame, whose address is passed.
  byAddress,
  /// It lies at `offset` in such an object.
  behindEarlier,
};

struct Part {
  /// As the caller holds it, and as it is passed.
  Type type;
  Type passedAs;
  ArgumentFlags flags;
  std::uint16_t alignment;
  /// The number of parts from this one to the end of its argument or, for the word of an integer
  /// outside an array, to the end of that.
  std::uint16_t remaining = 1;
  bool isPlaced = false;
  Passing passing = Passing::itself;
  /// None if it is on the stack.
  Reg reg = Reg::none;
  /// The type of the whole argument.
  Type declared = Type::none;
  std::uint32_t offset = 0;
  std::uint32_t bytes = 0;
};

/// A register that a convention can use. Those that overlap have a unit in common.
struct ArgumentRegister {
  Reg reg;
  std::uint64_t units;
};

/// What the parts placed so far have taken.
struct CallState {
  std::uint64_t takenUnits = 0;
  std::uint64_t stackBytes = 0;
  /// The most that a stack slot needs.
  std::uint32_t alignment = 1;
  /// Some argument is copied or passed by address.
  bool usesMemory = false;

  bool isFree(const ArgumentRegister &candidate) const {
    return (takenUnits & candidate.units) == 0;
  }

  void take(const ArgumentRegister &candidate) { takenUnits |= candidate.units; }

  std::uint32_t takeStack(std::uint64_t size, std::uint32_t slotAlignment) {
    const std::uint64_t offset = roundUp(stackBytes, slotAlignment);
    stackBytes = offset + size;
    alignment = std::max(alignment, slotAlignment);
    return offset;
  }
};

/// The fields of a `Convention` record, which td/tessel/selection.td explains.
struct ConventionTraits {
  CallingConv id;
  RegMask preserved;
  Condition condition;
  Reg floatCount;
  bool returnsAddress;
  bool stacksVariadics;
  bool bracketsCalls;
};

/// One calling convention of a target, compiled. Each function says whether all parts fit.
struct Convention : ConventionTraits {
  bool (*placeArguments)(std::span<Part>, CallState &);
  bool (*placeResults)(std::span<Part>, CallState &);
};

} // namespace tessel
