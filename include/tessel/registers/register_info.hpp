// RegisterInfo<T>: every query on a target's registers, in constant expressions and at run time
// alike. The queries are written in four topic headers and gathered here.
//
// `none` is a value: a query on it has an empty result. Any other ID that the target does not have
// is an error in a constant expression, and gives the same empty result at run time.
#pragma once

#include "tessel/registers/class_queries.hpp"
#include "tessel/registers/pressure_queries.hpp"
#include "tessel/registers/register_queries.hpp"
#include "tessel/registers/sub_index_queries.hpp"

namespace tessel {

/// A target names the `RegisterTables` that `tessel-tblgen -gen-registers` wrote for it.
template <class T>
concept HasRegisters = requires { T::Registers::classes; };

template <HasRegisters T>
struct RegisterInfo : detail::RegisterQueries<typename T::Registers>,
                      detail::SubIndexQueries<typename T::Registers>,
                      detail::ClassQueries<typename T::Registers>,
                      detail::PressureQueries<typename T::Registers> {
  using detail::RegisterQueries<typename T::Registers>::name;
  using detail::SubIndexQueries<typename T::Registers>::name;
  using detail::ClassQueries<typename T::Registers>::name;
  using detail::PressureQueries<typename T::Registers>::name;
  using detail::SubIndexQueries<typename T::Registers>::lanes;
  using detail::ClassQueries<typename T::Registers>::lanes;
  using detail::RegisterQueries<typename T::Registers>::isGeneralPurpose;
  using detail::ClassQueries<typename T::Registers>::isGeneralPurpose;
  using detail::RegisterQueries<typename T::Registers>::split;

  /// The mode of queries that are given none: for a stock target, that of the imported triple.
  static constexpr HwMode defaultMode = T::Registers::defaultMode;
  static constexpr std::size_t numModes = T::Registers::numModes;

  /// The member of `regClass` whose sub-register at `subIndex` is `reg`, or none.
  static constexpr Reg matchingSuperRegister(Reg reg, SubRegIndex subIndex, RegClass regClass) {
    const IdSet<Reg> members = RegisterInfo::memberSet(regClass);
    for (const Reg super : RegisterInfo::superRegisters(reg))
      if (members.contains(super) && RegisterInfo::subRegister(super, subIndex) == reg)
        return super;
    return Reg::none;
  }

  /// The indices that cut every member of `regClass` into parts of `bits`. Empty if there are none.
  static constexpr IdList<SubRegIndex> split(RegClass regClass, unsigned bits,
                                             HwMode mode = defaultMode) {
    const IdList<Reg> members = RegisterInfo::members(regClass);
    const IdList<SubRegIndex> parts = split(members.empty() ? Reg::none : members[0], bits, mode);
    for (const SubRegIndex part : parts)
      if (RegisterInfo::subClassWithSubRegister(regClass, part) != regClass)
        return {};
    return parts;
  }
};

} // namespace tessel
