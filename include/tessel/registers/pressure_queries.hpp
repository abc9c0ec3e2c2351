// The queries of RegisterInfo<T> on register units and pressure.
#pragma once

#include "tessel/registers/table_reader.hpp"

namespace tessel::detail {

template <class Tables>
class PressureQueries {
  using Pool = Pools<Tables>;

public:
  static constexpr std::size_t numUnits = std::size(Tables::units) - 1;
  static constexpr std::size_t numPressureSets = std::size(Tables::pressureSets) - 1;

  /// The leaf register that `unit` belongs to, or the two registers whose alias it stands for.
  static constexpr IdList<Reg> roots(RegUnit unit) {
    return Pool::template list<Reg>(rowOf(Tables::units, unit).roots);
  }

  static constexpr unsigned weight(RegUnit unit) { return rowOf(Tables::units, unit).weight; }
  static constexpr ClassWeight weight(RegClass regClass) {
    return rowOf(Tables::classes, regClass).weight;
  }

  static constexpr IdList<PressureSet> pressureSets(RegUnit unit) {
    return Pool::template list<PressureSet>(rowOf(Tables::units, unit).pressureSets);
  }
  static constexpr IdList<PressureSet> pressureSets(RegClass regClass) {
    return Pool::template list<PressureSet>(rowOf(Tables::classes, regClass).pressureSets);
  }

  static constexpr std::string_view name(PressureSet set) {
    return Pool::text(rowOf(Tables::pressureSets, set).name);
  }
  static constexpr unsigned limit(PressureSet set) {
    return rowOf(Tables::pressureSets, set).limit;
  }
};

} // namespace tessel::detail
