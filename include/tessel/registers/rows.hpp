// The rows of the tables that `tessel-tblgen -gen-registers` and `-gen-instructions` write. Rows
// hold offsets into shared pools and no pointers, so a program needs no relocations for them.
#pragma once

#include "tessel/registers/ids.hpp"

#include <cstdint>

namespace tessel {

/// The bits of a register that a sub-register index selects.
struct BitRange {
  static constexpr std::uint16_t unknown = 0xffff;

  std::uint16_t offset = unknown;
  std::uint16_t size = unknown;

  constexpr bool operator==(const BitRange &) const = default;
};

/// What a class adds to register pressure.
struct ClassWeight {
  /// Of one member.
  std::uint32_t weight = 0;
  /// Of all members together.
  std::uint32_t limit = 0;
};

namespace rows {

/// A run of elements in a pool.
struct Slice {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// An `IdSet` in the pool `words`.
struct Bits {
  std::uint32_t offset = 0;
  std::uint16_t firstWord = 0;
  std::uint16_t numWords = 0;
};

enum RegisterFlag : std::uint8_t {
  constant = 1,
  artificial = 2,
  fixed = 4,
  argument = 8,
  generalPurpose = 16,
  inAllocatableClass = 32,
};

struct Register {
  Slice name;
  /// Distances from the register's own number, as many as its shape has indices.
  std::uint32_t subRegs = 0;
  /// Distances from the register's own number.
  Slice superRegs;
  /// In `words`: one bit for each class, set if it holds the register.
  std::uint32_t classes = 0;
  /// Distances from `firstUnit`.
  std::uint32_t units = 0;
  std::uint16_t numUnits = 0;
  std::uint16_t firstUnit = 1;
  std::uint16_t lastUnit = 0;
  std::uint16_t shape = 0;
  std::uint16_t encoding = 0;
  std::uint16_t minimalClass = index(RegClass::none);
  std::uint16_t baseClass = index(RegClass::none);
  std::uint8_t flags = 0;
};

/// What many registers have in common.
struct Shape {
  Slice subIndices;
  /// By sub-register index: one more than its position in `subIndices`, or 0.
  Slice positions;
  Slice unitLanes;
  Slice splits;
  Slice costs;
};

/// The indices that cut a register into parts of one size.
struct Split {
  std::uint16_t mode = 0;
  std::uint16_t bits = 0;
  Slice indices;
};

struct Index {
  Slice name;
  LaneMask lanes = 0;
  /// By second index: the composition, or 0.
  Slice composed;
  Slice laneSteps;
};

/// Moves some lanes of a sub-register to their places in the whole register.
struct LaneStep {
  LaneMask lanes = 0;
  std::uint8_t rotateLeft = 0;
};

enum ClassFlag : std::uint8_t {
  allocatable = 1,
  globalPriority = 2,
  coveredBySubRegs = 4,
  disjunctSubRegs = 8,
  baseClass = 16,
  generalPurposeClass = 32,
};

/// The entries of `Class::withSubReg`. Saying "itself" lets most classes share a row.
enum WithSubReg : std::uint16_t { noSubClass, itself, firstSubClass };

struct Class {
  Slice name;
  Slice order;
  Bits members;
  Bits subClasses;
  /// The same as one bit for each class, which is quicker to test.
  std::uint32_t subClassBits = 0;
  Slice superClasses;
  /// Into `slices`.
  Slice otherOrders;
  /// By sub-register index.
  Slice withSubReg;
  /// By sub-register index: one more than the class's number, or 0.
  Slice subRegClasses;
  /// By sub-register index, in `words`: a position in `classSets`.
  Slice superRegClasses;
  Slice pressureSets;
  ClassWeight weight;
  LaneMask lanes = 0;
  std::uint16_t bank = index(RegBank::none);
  std::uint8_t flags = 0;
  std::uint8_t targetFlags = 0;
  std::uint8_t priority = 0;
  std::uint8_t copyCost = 0;
  std::uint8_t spillStack = 0;
};

/// A class in one hardware mode. Sizes are in bits.
struct ClassInMode {
  std::uint32_t size = 0;
  std::uint32_t spillSize = 0;
  std::uint32_t spillAlignment = 0;
  Slice types;
};

struct Type {
  Slice name;
  std::uint32_t size = 0;
};

struct Unit {
  Slice roots;
  Slice pressureSets;
  std::uint32_t weight = 0;
};

struct Pressure {
  Slice name;
  std::uint32_t limit = 0;
};

struct Mask {
  Slice name;
  Slice saved;
  /// Into `maskWords`.
  Slice words;
};

struct Bank {
  Slice name;
  Bits classes;
};

struct DwarfName {
  std::uint32_t flavour = 0;
  std::uint32_t number = 0;
  std::uint16_t reg = 0;
};

struct Operand {
  std::uint16_t regClass = index(RegClass::none);
  std::uint16_t modalClass = index(ModalClass::none);
  std::int16_t tiedTo = -1;
  bool isRegister = false;
  bool isEarlyClobber = false;
};

enum InstructionFlag : std::uint8_t {
  variadic = 1,
  mayLoad = 2,
  mayStore = 4,
  call = 8,
  terminator = 16,
};

/// All that is known of an instruction but its name. Many instructions share one.
struct Descriptor {
  Slice operands;
  Slice implicitDefs;
  Slice implicitUses;
  std::uint16_t numDefs = 0;
  std::uint8_t flags = 0;
};

} // namespace rows
} // namespace tessel
