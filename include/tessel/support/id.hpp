// Strong IDs are scoped enums. These two functions are the way to and from their numbers.
#pragma once

#include <concepts>
#include <type_traits>

namespace tessel {

template <class T>
concept Id = std::is_enum_v<T>;

template <Id I>
constexpr std::underlying_type_t<I> index(I id) {
  return static_cast<std::underlying_type_t<I>>(id);
}

template <Id I>
constexpr I idAt(std::integral auto position) {
  return static_cast<I>(position);
}

} // namespace tessel
