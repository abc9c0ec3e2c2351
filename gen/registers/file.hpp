// A register file as plain data. It is filled phase by phase, in the order that model.cpp gives.
#pragma once

#include "tessel/registers/rows.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/Twine.h>

#include <optional>
#include <string>
#include <vector>

namespace llvm {
class Record;
} // namespace llvm

namespace tessel::gen {

/// Reports an error at the line of `record`, and exits.
[[noreturn]] void fail(const llvm::Record *record, const llvm::Twine &message);

/// A vector indexed by a strong ID.
template <Id I, class T>
class IdTable : public std::vector<T> {
public:
  using std::vector<T>::vector;

  T &operator[](I id) { return std::vector<T>::operator[](index(id)); }
  const T &operator[](I id) const { return std::vector<T>::operator[](index(id)); }

  auto ids() const {
    return llvm::map_range(llvm::seq<std::size_t>(this->size()),
                           [](std::size_t number) { return idAt<I>(number); });
  }

  /// For entries that have a `name` and a `record`.
  I add(T entry) {
    if (this->size() >= 0xfffe)
      fail(entry.record, "'" + entry.name + "' is past the limit of 65,534 of its kind");
    this->push_back(std::move(entry));
    return idAt<I>(this->size() - 1);
  }
};

template <class T>
using ByMode = IdTable<HwMode, T>;

struct SubReg {
  SubRegIndex index;
  Reg reg;
};

struct IndexDesc {
  std::string name;
  /// For an index that was made up, the record of the register that needed it.
  const llvm::Record *record = nullptr;
  ByMode<BitRange> ranges;
  /// By second index. Entries past the end are none.
  std::vector<SubRegIndex> composed;
  /// The indices that make up this one, side by side.
  std::vector<SubRegIndex> concatenationOf;
  LaneMask lanes = 0;
  std::vector<rows::LaneStep> laneSteps;
  /// Names only artificial registers.
  bool isArtificial = true;

  SubRegIndex compose(SubRegIndex second) const {
    return index(second) < composed.size() ? composed[index(second)] : SubRegIndex::none;
  }
};

struct RegisterDesc {
  std::string name;
  /// For a tuple, its `RegisterTuples`.
  const llvm::Record *record = nullptr;
  /// The sub-registers that the description gives.
  std::vector<SubReg> parts;
  std::vector<Reg> aliases;
  /// All sub-registers, by index.
  std::vector<SubReg> subRegs;
  /// The same in the order that queries give: each part, then what lies within it.
  std::vector<SubReg> listing;
  std::vector<Reg> superRegs;
  /// Registers with equal numbers here have the same indices, at every depth.
  unsigned structure = 0;
  /// In ascending order.
  std::vector<RegUnit> units;
  std::vector<LaneMask> unitLanes;
  /// By flavour. Entries past the end are -1.
  std::vector<int> dwarfNumbers;
  /// False if a DWARF number does not lead back to this register.
  bool ownsDwarfNumbers = true;
  std::vector<std::uint16_t> costs;
  std::uint16_t encoding = 0;
  RegClass minimalClass = RegClass::none;
  RegClass baseClass = RegClass::none;
  /// Of `rows::RegisterFlag`.
  std::uint8_t flags = 0;
  bool isCoveredBySubRegs = false;

  bool isArtificial() const { return (flags & rows::artificial) != 0; }
};

/// In bits.
struct ClassSize {
  std::uint32_t size = 0;
  std::uint32_t spillSize = 0;
  std::uint32_t spillAlignment = 0;

  auto operator<=>(const ClassSize &) const = default;
};

/// What an inferred class takes from a super-class.
struct ClassTraits {
  ByMode<std::vector<const llvm::Record *>> types;
  std::uint8_t targetFlags = 0;
  std::uint8_t priority = 0;
  std::uint8_t copyCost = 0;
  std::uint8_t spillStack = 0;
  bool isAllocatable = false;
  bool hasGlobalPriority = false;
  bool makesPressureSet = false;
};

/// What a class has at one sub-register index.
struct ClassAtIndex {
  RegClass subClass = RegClass::none;
  RegClass subRegClass = RegClass::none;
};

struct ClassDesc {
  std::string name;
  /// For an inferred class, that of the class it was cut from.
  const llvm::Record *record = nullptr;
  bool isInferred = false;
  /// In ascending order.
  std::vector<Reg> members;
  /// The default allocation order, then the alternatives.
  std::vector<std::vector<Reg>> orders;
  ByMode<ClassSize> sizes;
  ClassTraits traits;
  std::optional<std::int64_t> baseOrder;
  /// Has no real member.
  bool isArtificial = false;
  bool isCoveredBySubRegs = false;
  bool hasDisjunctSubRegs = false;
  bool isGeneralPurpose = false;

  llvm::BitVector subClasses;
  std::vector<RegClass> superClasses;
  IdTable<SubRegIndex, ClassAtIndex> atIndex;
  /// By index, in ascending order: the classes whose sub-registers there are all members of this.
  IdTable<SubRegIndex, std::vector<RegClass>> superRegClasses;
  LaneMask lanes = 0;
  ClassWeight weight;
  std::vector<PressureSet> pressureSets;

  /// Classes are compared and ordered by their sizes in mode 0 alone.
  const ClassSize &size() const { return sizes.front(); }
};

struct UnitDesc {
  std::vector<Reg> roots;
  std::uint32_t weight = 0;
  std::vector<PressureSet> pressureSets;
};

struct PressureSetDesc {
  std::string name;
  std::uint32_t limit = 0;
};

struct MaskDesc {
  std::string name;
  const llvm::Record *record = nullptr;
  std::vector<Reg> saved;
  llvm::BitVector preserved;
};

struct BankDesc {
  std::string name;
  const llvm::Record *record = nullptr;
  llvm::BitVector classes;
};

struct ModalClassDesc {
  std::string name;
  const llvm::Record *record = nullptr;
  ByMode<RegClass> classes;
};

struct ModeDesc {
  std::string name;
  const llvm::Record *record = nullptr;
};

struct RegisterFile {
  IdTable<HwMode, ModeDesc> modes;
  HwMode defaultMode{};
  /// Entry 0 of these two stands for none.
  IdTable<Reg, RegisterDesc> registers{1};
  IdTable<SubRegIndex, IndexDesc> indices{1};
  IdTable<RegClass, ClassDesc> classes;
  IdTable<ModalClass, ModalClassDesc> modalClasses;
  IdTable<RegUnit, UnitDesc> units;
  IdTable<PressureSet, PressureSetDesc> pressureSets;
  IdTable<RegMask, MaskDesc> masks;
  IdTable<RegBank, BankDesc> banks;
  LaneMask coveringLanes = allLanes;

  auto realRegisters() const { return llvm::drop_begin(registers.ids()); }
  auto realIndices() const { return llvm::drop_begin(indices.ids()); }
  bool areArtificial(llvm::ArrayRef<Reg> regs) const {
    return llvm::all_of(regs, [&](Reg reg) { return registers[reg].isArtificial(); });
  }
};

} // namespace tessel::gen
