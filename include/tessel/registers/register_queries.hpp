// The queries of RegisterInfo<T> on single registers and on register masks.
#pragma once

#include "tessel/registers/table_reader.hpp"

#include <utility>

namespace tessel::detail {

template <class Tables>
class RegisterQueries {
  using Pool = Pools<Tables>;

public:
  /// Counts `Reg::none`, as LLVM does.
  static constexpr std::size_t numRegs = std::size(Tables::registers) - 1;
  static constexpr std::size_t numMasks = std::size(Tables::masks) - 1;
  static constexpr std::size_t numDwarfFlavours = Tables::numDwarfFlavours;

  static constexpr std::string_view name(Reg reg) { return Pool::text(row(reg).name); }
  static constexpr std::uint16_t encoding(Reg reg) { return row(reg).encoding; }
  static constexpr unsigned costPerUse(Reg reg, unsigned costModel = 0) {
    return entryOf(Tables::lists, shape(reg).costs, costModel);
  }

  static constexpr bool isConstant(Reg reg) { return has(reg, rows::constant); }
  static constexpr bool isArtificial(Reg reg) { return has(reg, rows::artificial); }
  static constexpr bool isFixed(Reg reg) { return has(reg, rows::fixed); }
  static constexpr bool isArgument(Reg reg) { return has(reg, rows::argument); }
  static constexpr bool isGeneralPurpose(Reg reg) { return has(reg, rows::generalPurpose); }
  static constexpr bool isInAllocatableClass(Reg reg) { return has(reg, rows::inAllocatableClass); }

  /// The most constrained class that holds `reg`, or none.
  static constexpr RegClass minimalClass(Reg reg) { return idAt<RegClass>(row(reg).minimalClass); }
  /// The class that `BaseClassOrder` gives to `reg`, or none.
  static constexpr RegClass baseClass(Reg reg) { return idAt<RegClass>(row(reg).baseClass); }

  /// At every depth, each before its own sub-registers.
  static constexpr IdList<Reg> subRegisters(Reg reg) {
    return Pool::template list<Reg>({row(reg).subRegs, shape(reg).subIndices.size}, index(reg));
  }
  /// In step with `subRegisters`.
  static constexpr IdList<SubRegIndex> subRegIndices(Reg reg) {
    return Pool::template list<SubRegIndex>(shape(reg).subIndices);
  }
  /// At every depth, each before its own super-registers.
  static constexpr IdList<Reg> superRegisters(Reg reg) {
    return Pool::template list<Reg>(row(reg).superRegs, index(reg));
  }

  static constexpr Reg subRegister(Reg reg, SubRegIndex subIndex) {
    const std::size_t column = clamped(subIndex, std::size(Tables::indices) - 1);
    const std::size_t position = entryOf(Tables::lists, shape(reg).positions, column);
    return position == 0 ? Reg::none : subRegisters(reg)[position - 1];
  }

  /// Where `sub` lies in `reg`, or none.
  static constexpr SubRegIndex subRegIndex(Reg reg, Reg sub) {
    const std::size_t position = subRegisters(reg).find(sub);
    const IdList<SubRegIndex> indices = subRegIndices(reg);
    return position < indices.size() ? indices[position] : SubRegIndex::none;
  }

  /// The indices that cut `reg` into two or more parts of `bits`, lowest first. Empty if its
  /// sub-registers allow no such cut.
  static constexpr IdList<SubRegIndex> split(Reg reg, unsigned bits,
                                             HwMode mode = Tables::defaultMode) {
    const std::size_t modeNumber = clamped(mode, Tables::numModes);
    for (const rows::Split &split : rowsOf(Tables::splits, shape(reg).splits))
      if (split.bits == bits && split.mode == modeNumber)
        return Pool::template list<SubRegIndex>(split.indices);
    return {};
  }

  /// In ascending order.
  static constexpr IdList<RegUnit> units(Reg reg) {
    const rows::Register &found = row(reg);
    return Pool::template list<RegUnit>({found.units, found.numUnits}, found.firstUnit);
  }
  /// The lanes of `reg` that each of its units holds, in step with `units`.
  static constexpr std::span<const LaneMask> unitLanes(Reg reg) {
    return rowsOf(Tables::laneMasks, shape(reg).unitLanes);
  }

  static constexpr bool overlap(Reg a, Reg b) {
    if (std::max(row(a).firstUnit, row(b).firstUnit) > std::min(row(a).lastUnit, row(b).lastUnit))
      return false;
    const IdList<RegUnit> others = units(b);
    auto other = others.begin();
    for (const RegUnit unit : units(a)) {
      if (index(unit) > row(b).lastUnit)
        break;
      while (*other < unit)
        ++other;
      if (*other == unit)
        return true;
    }
    return false;
  }

  /// -1 if `reg` has no number. A stock target's flavour 0 is for debugging and 1 for unwinding.
  static constexpr int dwarfNumber(Reg reg, unsigned flavour = 0) {
    if (flavour >= numDwarfFlavours)
      return -1;
    const std::size_t position = clamped(reg, numRegs) * numDwarfFlavours + flavour;
    return static_cast<int>(Tables::dwarfNumbers[position]);
  }

  static constexpr Reg fromDwarfNumber(unsigned number, unsigned flavour = 0) {
    const auto key = [](const rows::DwarfName &entry) {
      return std::pair(entry.flavour, entry.number);
    };
    const std::pair<std::uint32_t, std::uint32_t> wanted(flavour, number);
    const rows::DwarfName *found =
        std::partition_point(Tables::dwarfNames, std::end(Tables::dwarfNames) - 1,
                             [&](const rows::DwarfName &entry) { return key(entry) < wanted; });
    return key(*found) == wanted ? idAt<Reg>(found->reg) : Reg::none;
  }

  static constexpr std::string_view name(RegMask mask) {
    return Pool::text(rowOf(Tables::masks, mask).name);
  }
  /// The registers that a callee saves, in the order of the description.
  static constexpr IdList<Reg> calleeSaved(RegMask mask) {
    return Pool::template list<Reg>(rowOf(Tables::masks, mask).saved);
  }
  /// One bit for each register that a call preserves, laid out as in LLVM.
  static constexpr std::span<const std::uint32_t> maskWords(RegMask mask) {
    return rowsOf(Tables::maskWords, rowOf(Tables::masks, mask).words);
  }
  static constexpr bool preserves(RegMask mask, Reg reg) {
    const std::span<const std::uint32_t> words = maskWords(mask);
    const std::size_t bit = clamped(reg, numRegs);
    return bit / 32 < words.size() && (words[bit / 32] >> bit % 32 & 1) != 0;
  }

private:
  static constexpr const rows::Register &row(Reg reg) { return rowOf(Tables::registers, reg); }
  static constexpr const rows::Shape &shape(Reg reg) { return Tables::shapes[row(reg).shape]; }
  static constexpr bool has(Reg reg, rows::RegisterFlag flag) {
    return (row(reg).flags & flag) != 0;
  }
};

} // namespace tessel::detail
