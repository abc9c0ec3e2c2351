// The queries of RegisterInfo<T> on register classes, their value types and their banks.
#pragma once

#include "tessel/registers/table_reader.hpp"

namespace tessel {

/// The classes whose `TSFlags` equal `value` under `mask`. With one flag each for scalar and vector
/// registers, the scalar classes are `ClassKind{scalar | vector, scalar}`.
struct ClassKind {
  std::uint8_t mask = 0;
  std::uint8_t value = 0;
};

namespace detail {

template <class Tables>
class ClassQueries {
  using Pool = Pools<Tables>;
  static constexpr HwMode usualMode = Tables::defaultMode;

public:
  static constexpr std::size_t numClasses = std::size(Tables::classes) - 1;
  static constexpr std::size_t numModalClasses = std::size(Tables::modalClasses[0]) - 1;
  static constexpr std::size_t numBanks = std::size(Tables::banks) - 1;
  /// What `copyCost` gives for a class that is very costly or impossible to copy.
  static constexpr unsigned impossibleCopy = 255;

  // From numbers to classes.

  /// The class with LLVM's ID `id`, where -1 is none.
  static constexpr RegClass classById(int id) {
    if (id >= 0 && static_cast<std::size_t>(id) < numClasses)
      return idAt<RegClass>(id);
    if (std::is_constant_evaluated() && id != -1)
      idIsOutOfRangeForThisTarget();
    return RegClass::none;
  }

  /// None if the description gives no class for `mode`.
  static constexpr RegClass resolve(ModalClass modal, HwMode mode = usualMode) {
    return idAt<RegClass>(rowOf(rowOf(Tables::modalClasses, mode), modal));
  }

  /// The class that constrains an operand of LLVM's INLINEASM, from the operand's flag word.
  static constexpr RegClass classOfAsmFlag(std::uint32_t flag) {
    // Kinds 1 to 4 are registers. Bit 31 marks a tied use, which keeps an operand number where the
    // others keep one more than their class.
    const std::uint32_t kind = flag & 7;
    if (kind < 1 || kind > 4 || flag >> 31 != 0)
      return RegClass::none;
    return classById(static_cast<int>(flag >> 16 & 0x3fff) - 1);
  }

  /// The largest allocatable class of that kind and size, or none.
  static constexpr RegClass classFor(ClassKind kind, unsigned bits, HwMode mode = usualMode) {
    return firstLeader(bits, mode, [&](RegClass leader) { return is(leader, kind); });
  }
  static constexpr RegClass classFor(RegBank wanted, unsigned bits, HwMode mode = usualMode) {
    return firstLeader(bits, mode, [&](RegClass leader) { return covers(wanted, leader); });
  }

  // One class.

  static constexpr std::string_view name(RegClass id) { return Pool::text(row(id).name); }
  /// In the default allocation order.
  static constexpr IdList<Reg> members(RegClass id) {
    return Pool::template list<Reg>(row(id).order);
  }
  static constexpr IdSet<Reg> memberSet(RegClass id) {
    return Pool::template set<Reg>(row(id).members);
  }
  static constexpr bool contains(RegClass id, Reg reg) {
    return hasBit(rowOf(Tables::registers, reg).classes, id);
  }

  static constexpr std::size_t numAllocationOrders(RegClass id) {
    return 1 + row(id).otherOrders.size;
  }
  /// Order 0 is the default, and the others are the class's `AltOrders`.
  static constexpr IdList<Reg> allocationOrder(RegClass id, std::size_t order = 0) {
    if (order == 0)
      return members(id);
    return Pool::template list<Reg>(entryOf(Tables::slices, row(id).otherOrders, order - 1));
  }

  static constexpr IdList<RegType> valueTypes(RegClass id, HwMode mode = usualMode) {
    return Pool::template list<RegType>(inMode(id, mode).types);
  }
  static constexpr unsigned sizeInBits(RegClass id, HwMode mode = usualMode) {
    return inMode(id, mode).size;
  }
  /// In bytes.
  static constexpr unsigned spillSize(RegClass id, HwMode mode = usualMode) {
    return inMode(id, mode).spillSize / 8;
  }
  /// In bytes.
  static constexpr unsigned spillAlignment(RegClass id, HwMode mode = usualMode) {
    return inMode(id, mode).spillAlignment / 8;
  }
  static constexpr unsigned spillStackId(RegClass id) { return row(id).spillStack; }

  static constexpr LaneMask lanes(RegClass id) { return row(id).lanes; }
  static constexpr unsigned allocationPriority(RegClass id) { return row(id).priority; }
  static constexpr unsigned copyCost(RegClass id) { return row(id).copyCost; }
  /// The class's `TSFlags`.
  static constexpr std::uint8_t flags(RegClass id) { return row(id).targetFlags; }
  static constexpr bool is(RegClass id, ClassKind kind) {
    return clamped(id, numClasses) < numClasses && (flags(id) & kind.mask) == kind.value;
  }

  static constexpr bool isAllocatable(RegClass id) { return has(id, rows::allocatable); }
  static constexpr bool hasGlobalPriority(RegClass id) { return has(id, rows::globalPriority); }
  static constexpr bool isCoveredBySubRegs(RegClass id) { return has(id, rows::coveredBySubRegs); }
  static constexpr bool hasDisjunctSubRegs(RegClass id) { return has(id, rows::disjunctSubRegs); }
  static constexpr bool isBaseClass(RegClass id) { return has(id, rows::baseClass); }
  static constexpr bool isGeneralPurpose(RegClass id) { return has(id, rows::generalPurposeClass); }

  // Between classes. They are numbered so that the first of a set of sub-classes is the largest.

  /// Includes the class itself.
  static constexpr IdSet<RegClass> subClasses(RegClass id) {
    return Pool::template set<RegClass>(row(id).subClasses);
  }
  /// Leaves out the class itself.
  static constexpr IdList<RegClass> superClasses(RegClass id) {
    return Pool::template list<RegClass>(row(id).superClasses);
  }
  /// A class is its own sub-class.
  static constexpr bool isSubClass(RegClass sub, RegClass super) {
    return hasBit(row(super).subClassBits, sub);
  }
  static constexpr bool isSuperClass(RegClass super, RegClass sub) {
    return isSubClass(sub, super);
  }

  /// The largest sub-class of both, or none.
  static constexpr RegClass commonSubClass(RegClass a, RegClass b) {
    if (a == b)
      return checked(a);
    return subClasses(a).firstInCommon(subClasses(b));
  }

  /// The largest sub-class whose members all have a sub-register at `subIndex`, or none.
  static constexpr RegClass subClassWithSubRegister(RegClass id, SubRegIndex subIndex) {
    const unsigned entry = entryOf(Tables::lists, row(id).withSubReg, column(subIndex));
    if (entry >= rows::firstSubClass)
      return idAt<RegClass>(entry - rows::firstSubClass);
    return entry == rows::itself ? id : RegClass::none;
  }

  /// The class that best fits the members' sub-registers at `subIndex`, or none.
  static constexpr RegClass subRegisterClass(RegClass id, SubRegIndex subIndex) {
    return idAt<RegClass>(entryOf(Tables::lists, row(id).subRegClasses, column(subIndex)) - 1);
  }

  /// The classes whose members all have their sub-register at `subIndex` in `id`.
  static constexpr IdSet<RegClass> superRegisterClasses(RegClass id, SubRegIndex subIndex) {
    const std::size_t position = entryOf(Tables::words, row(id).superRegClasses, column(subIndex));
    return Pool::template set<RegClass>(Tables::classSets[position]);
  }

  /// The largest sub-class of `whole` whose sub-registers at `subIndex` are all in `part`, or none.
  static constexpr RegClass matchingSuperClass(RegClass whole, RegClass part,
                                               SubRegIndex subIndex) {
    return subClasses(whole).firstInCommon(superRegisterClasses(part, subIndex));
  }

  // Value types and banks.

  static constexpr std::string_view name(RegType type) {
    return Pool::text(rowOf(Tables::types, type).name);
  }
  /// For a scalable vector, its least size.
  static constexpr unsigned sizeInBits(RegType type) { return rowOf(Tables::types, type).size; }

  static constexpr std::string_view name(RegBank id) {
    return Pool::text(rowOf(Tables::banks, id).name);
  }
  /// The first bank that covers the class, or none.
  static constexpr RegBank bank(RegClass id) { return idAt<RegBank>(row(id).bank); }
  static constexpr bool covers(RegBank id, RegClass regClass) {
    const rows::Bits covered = rowOf(Tables::banks, id).classes;
    return Pool::template set<RegClass>(covered).contains(checked(regClass));
  }

private:
  static constexpr const rows::Class &row(RegClass id) { return rowOf(Tables::classes, id); }
  static constexpr const rows::ClassInMode &inMode(RegClass id, HwMode mode) {
    return rowOf(rowOf(Tables::classesInModes, mode), id);
  }
  static constexpr bool has(RegClass id, rows::ClassFlag flag) {
    return (row(id).flags & flag) != 0;
  }
  static constexpr bool hasBit(std::uint32_t offset, RegClass id) {
    const std::size_t bit = clamped(id, numClasses);
    return (Tables::words[offset + bit / 32] >> bit % 32 & 1) != 0;
  }
  static constexpr RegClass checked(RegClass id) {
    return clamped(id, numClasses) < numClasses ? id : RegClass::none;
  }
  static constexpr std::size_t column(SubRegIndex subIndex) {
    return clamped(subIndex, std::size(Tables::indices) - 1);
  }

  /// A leader is the largest allocatable class with its flags, banks and sizes.
  static constexpr RegClass firstLeader(unsigned bits, HwMode mode, auto &&fits) {
    for (const RegClass leader : Pool::template list<RegClass>(Tables::leaders))
      if (sizeInBits(leader, mode) == bits && bits != 0 && fits(leader))
        return leader;
    return RegClass::none;
  }
};

} // namespace detail
} // namespace tessel
