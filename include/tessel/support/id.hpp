// Strong IDs are scoped enums. These two functions are the way to and from their numbers.
#pragma once

#if __cplusplus < 202302L
#error "Tessel needs C++23: compile with -std=c++23"
#endif

#include <concepts>
#include <type_traits>
#include <utility>

namespace tessel {

template <class T>
concept Id = std::is_enum_v<T>;

template <Id I>
constexpr std::underlying_type_t<I> index(I id) {
  return std::to_underlying(id);
}

template <Id I>
constexpr I idAt(std::integral auto position) {
  return static_cast<I>(position);
}

} // namespace tessel
