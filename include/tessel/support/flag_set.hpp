// Bitwise operators for the scoped enums that opt in by having an enumerator named `noFlags`.
#pragma once

#include "tessel/support/id.hpp"

namespace tessel {

template <class T>
concept FlagSet = Id<T> && requires { T::noFlags; };

template <FlagSet F>
constexpr F operator|(F left, F right) {
  return idAt<F>(index(left) | index(right));
}

template <FlagSet F>
constexpr F &operator|=(F &left, F right) {
  return left = left | right;
}

/// Whether `set` has any of `wanted`.
template <FlagSet F>
constexpr bool has(F set, F wanted) {
  return (index(set) & index(wanted)) != 0;
}

template <FlagSet F>
constexpr F flagIf(bool condition, F flag) {
  return condition ? flag : F::noFlags;
}

} // namespace tessel
