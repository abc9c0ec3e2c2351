// The builder with all its definitions, and the hooks that a target gives it.
#pragma once

#include "tessel/call/convention.hpp"
#include "tessel/call/lowering.hpp"
#include "tessel/legalize/bulk_memory.hpp"
#include "tessel/legalize/holding.hpp"
#include "tessel/legalize/switch.hpp"
#include "tessel/legalize/vector_operations.hpp"

namespace tessel {

/// `T` is there so that the compiler names it.
template <class T, class Given, class Wanted>
inline constexpr bool isHookOf = std::is_convertible_v<Given, Wanted>;

/// The hooks that `T` has as static members, under the names of the fields of `Hooks`. One with
/// the wrong signature is a compile error here.
template <HasConventions T>
constexpr Hooks hooksOf() {
  T::template requireHooks<T>();
  Hooks hooks{conventionsOf<T>};
  if constexpr (requires { &T::custom; }) {
    static_assert(
        isHookOf<T, decltype(&T::custom), decltype(Hooks::custom)>,
        "the hook must be `static Value custom(Builder &, Op, Type, std::span<const Value>)`");
    hooks.custom = &T::custom;
  }
  if constexpr (requires { &T::shuffle; }) {
    static_assert(
        isHookOf<T, decltype(&T::shuffle), decltype(Hooks::shuffle)>,
        "the hook must be `static Value shuffle(Builder &, Value, Value, std::span<const int>)`");
    hooks.shuffle = &T::shuffle;
  }
  if constexpr (requires { &T::load; }) {
    static_assert(isHookOf<T, decltype(&T::load), decltype(Hooks::load)>,
                  "the hook must be `static Value load(Builder &, Type, Value, Access)`");
    hooks.load = &T::load;
  }
  if constexpr (requires { &T::store; }) {
    static_assert(isHookOf<T, decltype(&T::store), decltype(Hooks::store)>,
                  "the hook must be `static void store(Builder &, Value, Value, Access)`");
    hooks.store = &T::store;
  }
  if constexpr (requires { &T::condition; }) {
    static_assert(isHookOf<T, decltype(&T::condition), decltype(Hooks::condition)>,
                  "the hook must be `static Value condition(Builder &, Value)`");
    hooks.condition = &T::condition;
  }
  if constexpr (requires { &T::branchesApart; }) {
    static_assert(isHookOf<T, decltype(&T::branchesApart), decltype(Hooks::branchesApart)>,
                  "the hook must be `static bool branchesApart(NodeView, NodeView)`");
    hooks.branchesApart = &T::branchesApart;
  }
  if constexpr (requires { &T::enterVariadic; }) {
    static_assert(isHookOf<T, decltype(&T::enterVariadic), decltype(Hooks::enterVariadic)>,
                  "the hook must be `static Value enterVariadic(Builder &, const CallState &)`");
    hooks.enterVariadic = &T::enterVariadic;
  }
  return hooks;
}

} // namespace tessel
