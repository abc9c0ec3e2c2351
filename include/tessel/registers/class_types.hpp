// Register classes as types, for MP11 to filter and sort:
//
//   template <class C> using IsWide = mp_bool<(C::sizeInBits > 64)>;
//   using Wide = mp_filter<IsWide, ClassTypes<MyTarget>>;
#pragma once

#include "tessel/registers/register_info.hpp"

#include <boost/mp11/algorithm.hpp>

namespace tessel {

/// Stands for its ID in any query. Sizes are those of the default mode.
template <HasRegisters T, RegClass id>
struct ClassType : std::integral_constant<RegClass, id> {
  static_assert(index(id) < RegisterInfo<T>::numClasses, "the target has no class with this ID");

  static constexpr std::string_view name = RegisterInfo<T>::name(id);
  static constexpr IdList<Reg> members = RegisterInfo<T>::members(id);
  static constexpr unsigned sizeInBits = RegisterInfo<T>::sizeInBits(id);
  static constexpr std::uint8_t flags = RegisterInfo<T>::flags(id);
  static constexpr bool isAllocatable = RegisterInfo<T>::isAllocatable(id);
};

namespace detail {

template <HasRegisters T>
struct ClassTypeOfNumber {
  template <class Number>
  using fn = ClassType<T, idAt<RegClass>(Number::value)>;
};

} // namespace detail

/// An `mp_list` of all the target's classes, in the order of their IDs.
template <HasRegisters T>
using ClassTypes = boost::mp11::mp_transform_q<detail::ClassTypeOfNumber<T>,
                                               boost::mp11::mp_iota_c<RegisterInfo<T>::numClasses>>;

} // namespace tessel
