// Reads rows and pools out of generated tables. Every table ends in an empty row, which answers for
// `none` and for any ID out of range, so no query needs a branch for them.
#pragma once

#include "tessel/registers/id_views.hpp"
#include "tessel/registers/rows.hpp"

#include <span>
#include <string_view>
#include <type_traits>

namespace tessel::detail {

/// Not constexpr: a constant expression that calls it fails, and the compiler prints its name.
inline void idIsOutOfRangeForThisTarget() {}

template <Id I>
constexpr bool isNone(I id) {
  if constexpr (requires { I::none; })
    return id == I::none;
  else
    return false;
}

/// The number of `id`, or `count` if it is not below that.
template <Id I>
constexpr std::size_t clamped(I id, std::size_t count) {
  if (std::is_constant_evaluated() && index(id) >= count && !isNone(id))
    idIsOutOfRangeForThisTarget();
  return std::min<std::size_t>(index(id), count);
}

template <class Row, std::size_t size>
constexpr const Row &rowOf(const Row (&table)[size], Id auto id) {
  return table[clamped(id, size - 1)];
}

template <class Row, std::size_t size>
constexpr std::span<const Row> rowsOf(const Row (&table)[size], rows::Slice slice) {
  return {table + slice.offset, slice.size};
}

/// An element of a slice whose trailing zeros are left out.
template <class Element>
constexpr Element entryOf(const Element *pool, rows::Slice slice, std::size_t position) {
  return pool[position < slice.size ? slice.offset + position : 0];
}

template <class Tables>
struct Pools {
  static constexpr std::string_view text(rows::Slice slice) {
    return {Tables::text + slice.offset, slice.size};
  }

  template <Id I>
  static constexpr IdList<I> list(rows::Slice slice, std::uint16_t base = 0) {
    return {Tables::lists + slice.offset, slice.size, base};
  }

  template <Id I>
  static constexpr IdSet<I> set(rows::Bits bits) {
    return {Tables::words + bits.offset, bits.firstWord, bits.numWords};
  }
};

} // namespace tessel::detail
