// The generator's description of a target, apart from its rules and calling conventions.
#pragma once

#include "tessel/graph/known_bits.hpp"
#include "tessel/legalize/lane_tables.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace tessel {

/// What a `Predicate` can ask about, under the name `Subtarget`.
struct Subtarget {
  std::vector<std::string> features;
  bool optimize = false;
  bool optimizeForSize = false;
  /// The front end's own subtarget.
  const void *handle = nullptr;
  /// Matters only to a target that has lanes.
  HwMode mode{};

  bool has(std::string_view feature) const { return std::ranges::contains(features, feature); }
};

/// A list of `Predicate`s that must all hold.
enum class Condition : std::uint16_t { always };

enum class Action : std::uint8_t {
  /// Rewrite with other operations, or failing that call the runtime library.
  expand,
  legal,
  promote,
  libCall,
  custom,
};

struct ActionRow {
  Op op;
  /// Of the result, or of the first operand if there is no result.
  Type type;
  /// For an operation that `converts`.
  Type second;
  Action action;
  Condition condition;
  Type promoted = Type::none;
  /// Overrides the routine's usual name.
  std::string_view routine;
};

struct RegisterType {
  Type type;
  /// Of every virtual register that holds a node of this type.
  RegClass regClass;
  /// A register that reads as zero.
  Reg zero;
  Condition condition;
  /// For a node that is divergent.
  RegClass divergentClass;
};

/// The target's numbers for the instructions that the engine itself emits.
struct StandardOpcodes {
  Opcode phi;
  Opcode copy;
  Opcode implicitDef;
  Opcode inlineAsm;
  Opcode lifetimeStart;
  Opcode lifetimeEnd;
  Opcode debugValue;
};

struct TargetTables {
  Type pointer;
  /// C's `int` and `long double`, for the runtime library.
  Type cInt;
  Type longDouble;
  bool isBigEndian;
  /// Structs, arrays, pointers and element addresses reach the rules as they are.
  bool keepsAggregates;
  Booleans booleans;
  Condition unalignedAccess;
  Reg stackPointer;
  std::uint32_t stackAlignment;
  std::uint32_t varArgsListBytes;
  /// Copies and fills that take more accesses than this are left to the library.
  std::uint32_t maxInlineAccesses;
  StandardOpcodes opcodes;
  std::span<const RegisterType> registerTypes;
  /// Later rows override earlier ones.
  std::span<const ActionRow> actions;
  /// The names of the target's own nodes and intrinsics, from `Op::firstTargetOp` on.
  std::span<const std::string_view> opNames;
  std::span<bool (*const)(const Subtarget &)> conditions;
  /// Null unless the target has both uniform and divergent registers.
  const LaneTables *lanes = nullptr;

  std::string_view name(Op op) const {
    if (op < Op::firstTargetOp)
      return coreOps[index(op)].name;
    return opNames[index(op) - index(Op::firstTargetOp)];
  }
};

} // namespace tessel
