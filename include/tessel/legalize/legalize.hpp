// The builder with all its definitions, and the hooks that a target gives it.
#pragma once

#include "tessel/call/convention.hpp"
#include "tessel/call/lowering.hpp"
#include "tessel/legalize/bulk_memory.hpp"
#include "tessel/legalize/holding.hpp"
#include "tessel/legalize/switch.hpp"
#include "tessel/legalize/vector_operations.hpp"

namespace tessel {

/// The hooks that `T` has as static members, under the names of the fields of `Hooks`. One with
/// the wrong signature is a compile error here.
template <HasConventions T>
constexpr Hooks hooksOf() {
  Hooks hooks{conventionsOf<T>};
  if constexpr (requires { &T::custom; })
    hooks.custom = &T::custom;
  if constexpr (requires { &T::shuffle; })
    hooks.shuffle = &T::shuffle;
  if constexpr (requires { &T::condition; })
    hooks.condition = &T::condition;
  if constexpr (requires { &T::branchesApart; })
    hooks.branchesApart = &T::branchesApart;
  if constexpr (requires { &T::enterVariadic; })
    hooks.enterVariadic = &T::enterVariadic;
  return hooks;
}

} // namespace tessel
