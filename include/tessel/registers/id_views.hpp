// Lists and sets of IDs, as views into generated tables. The tables hold their numbers in wide
// string literals, which compilers read far faster than braced lists; hence the character types.
#pragma once

#include "tessel/support/id.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace tessel {

/// A forward iterator over anything that can give its present ID and step to the next.
template <Id I, class Cursor>
class IdIterator {
public:
  using value_type = I;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::forward_iterator_tag;
  using reference = I;
  using pointer = void;

  constexpr IdIterator() = default;
  constexpr explicit IdIterator(Cursor cursor) : cursor_(cursor) {}

  constexpr I operator*() const { return idAt<I>(cursor_.number()); }
  constexpr IdIterator &operator++() {
    cursor_.advance();
    return *this;
  }
  constexpr IdIterator operator++(int) {
    const IdIterator before = *this;
    ++*this;
    return before;
  }
  constexpr bool operator==(const IdIterator &) const = default;

private:
  Cursor cursor_{};
};

/// IDs in a given order. Each is stored as its distance from `base`, modulo 2^16, so that registers
/// of one shape share one list.
template <Id I>
class IdList {
  struct Cursor {
    const char16_t *distance;
    std::uint16_t base;

    constexpr std::uint16_t number() const { return static_cast<std::uint16_t>(base + *distance); }
    constexpr void advance() { ++distance; }
    constexpr bool operator==(const Cursor &other) const { return distance == other.distance; }
  };

public:
  constexpr IdList() = default;
  constexpr IdList(const char16_t *distances, std::uint32_t size, std::uint16_t base = 0)
      : distances_(distances), size_(size), base_(base) {}

  constexpr auto begin() const { return IdIterator<I, Cursor>({distances_, base_}); }
  constexpr auto end() const { return IdIterator<I, Cursor>({distances_ + size_, base_}); }
  constexpr std::size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr I operator[](std::size_t position) const {
    return idAt<I>(Cursor{distances_ + position, base_}.number());
  }
  constexpr I front() const { return (*this)[0]; }
  constexpr I back() const { return (*this)[size_ - 1]; }

  /// The position of `id`, or `size()`.
  constexpr std::size_t find(I id) const {
    const auto distance = static_cast<char16_t>(index(id) - base_);
    std::size_t position = 0;
    while (position < size_ && distances_[position] != distance)
      ++position;
    return position;
  }
  constexpr bool contains(I id) const { return find(id) < size_; }

private:
  const char16_t *distances_ = nullptr;
  std::uint32_t size_ = 0;
  std::uint16_t base_ = 0;
};

/// A set of IDs, one bit each. Only the words from the first member to the last are stored, and a
/// zero word follows them.
template <Id I>
class IdSet {
  struct Cursor {
    const char32_t *word;
    /// How many stored words follow `word`.
    std::uint32_t remaining;
    std::uint32_t firstNumber;
    /// The bits of `word` that have not been visited. Zero only at the end.
    std::uint32_t bits;

    constexpr std::uint32_t number() const { return firstNumber + std::countr_zero(bits); }
    constexpr void advance() {
      bits &= bits - 1;
      for (; bits == 0 && remaining != 0; --remaining) {
        bits = *++word;
        firstNumber += wordBits;
      }
    }
    constexpr bool operator==(const Cursor &other) const {
      return bits == other.bits && (bits == 0 || word == other.word);
    }
  };

public:
  static constexpr std::uint32_t wordBits = 32;

  constexpr IdSet(const char32_t *words, std::uint32_t firstWord, std::uint32_t numWords)
      : words_(words), firstWord_(firstWord), numWords_(numWords) {}

  /// In ascending order.
  constexpr auto begin() const {
    return IdIterator<I, Cursor>({words_, numWords_, firstWord_ * wordBits, *words_});
  }
  constexpr auto end() const { return IdIterator<I, Cursor>(); }
  constexpr bool empty() const { return numWords_ == 0; }

  /// The bits of the IDs from `32 * position` up, as in LLVM's masks.
  constexpr std::uint32_t word(std::uint32_t position) const {
    return words_[std::min(position - firstWord_, numWords_)];
  }

  constexpr bool contains(I id) const {
    return (word(index(id) / wordBits) >> index(id) % wordBits & 1) != 0;
  }

  /// The lowest ID in both sets, or none.
  constexpr I firstInCommon(IdSet other) const {
    const std::uint32_t end = std::min(firstWord_ + numWords_, other.firstWord_ + other.numWords_);
    for (std::uint32_t at = std::max(firstWord_, other.firstWord_); at < end; ++at) {
      const std::uint32_t both = words_[at - firstWord_] & other.words_[at - other.firstWord_];
      if (both != 0)
        return idAt<I>(at * wordBits + std::countr_zero(both));
    }
    return I::none;
  }

private:
  const char32_t *words_;
  std::uint32_t firstWord_;
  std::uint32_t numWords_;
};

} // namespace tessel
