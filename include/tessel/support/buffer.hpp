// A growable array of plain values, indexed by a strong ID. Unlike std::vector it hands out room
// for several elements after one check and leaves them unwritten, which the hot loops rely on.
#pragma once

#include "tessel/support/id.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace tessel {

template <class T, class Index = std::uint32_t>
  requires std::is_trivially_copyable_v<T>
class Buffer {
public:
  std::uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  /// The index that the next element will get.
  Index next() const { return static_cast<Index>(size_); }

  T &operator[](Index at) { return begin()[static_cast<std::uint32_t>(at)]; }
  const T &operator[](Index at) const { return begin()[static_cast<std::uint32_t>(at)]; }
  T &back() { return begin()[size_ - 1]; }
  T *begin() { return data_.get(); }
  T *end() { return data_.get() + size_; }
  const T *begin() const { return data_.get(); }
  const T *end() const { return data_.get() + size_; }

  std::span<const T> slice(Index first, std::uint32_t count) const {
    return {begin() + static_cast<std::uint32_t>(first), count};
  }

  /// Adds `count` elements for the caller to write. Moves the others, as `push` may.
  T *extend(std::uint32_t count) {
    if (capacity_ - size_ < count) [[unlikely]]
      grow(count);
    T *first = end();
    size_ += count;
    return first;
  }

  Index push(T value) {
    const Index at = next();
    *extend(1) = value;
    return at;
  }

  T pop() { return begin()[--size_]; }
  void truncate(std::uint32_t size) { size_ = size; }
  void clear() { size_ = 0; }

  void assign(std::uint32_t count, T value) {
    clear();
    std::fill_n(extend(count), count, value);
  }

private:
  [[gnu::noinline]] void grow(std::uint32_t count) {
    capacity_ = std::max({size_ + count, 2 * capacity_, 64U});
    Storage larger(static_cast<T *>(::operator new(std::size_t{capacity_} * sizeof(T))));
    std::uninitialized_copy_n(data_.get(), size_, larger.get());
    data_ = std::move(larger);
  }

  struct Release {
    void operator()(T *data) const { ::operator delete(data); }
  };
  using Storage = std::unique_ptr<T, Release>;

  Storage data_;
  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = 0;
};

} // namespace tessel
