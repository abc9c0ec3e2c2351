// A hash table from addresses to small values that is emptied in constant time. One is filled and
// emptied for each function, where a library's table would wipe or reallocate its whole array.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <vector>

namespace tessel {

template <class T>
  requires std::is_trivially_copyable_v<T>
class PointerMap {
public:
  PointerMap() { clear(); }

  /// A new entry is value-initialised. The reference lasts until the next call.
  T &operator[](const void *key) {
    for (std::size_t at = home(key);; at = (at + 1) & mask_) {
      Slot &slot = slots_[at];
      if (slot.generation != generation_)
        return add(slot, key);
      if (slot.key == key)
        return slot.value;
    }
  }

  /// A value-initialised `T` if there is no such entry.
  T find(const void *key) const {
    for (std::size_t at = home(key); slots_[at].generation == generation_; at = (at + 1) & mask_)
      if (slots_[at].key == key)
        return slots_[at].value;
    return {};
  }

  /// Only as much of the array as `expected` entries need is used, so that it stays in the cache.
  void clear(std::size_t expected = 0) {
    const std::size_t count = std::bit_ceil(std::max(expected * slotsPerEntry, fewestSlots));
    if (slots_.size() < count)
      slots_ = std::vector<Slot>(count);
    mask_ = count - 1;
    room_ = count / slotsPerEntry;
    ++generation_;
  }

private:
  static constexpr std::size_t fewestSlots = 256;
  static constexpr std::size_t slotsPerEntry = 2;

  struct Slot {
    const void *key = nullptr;
    std::uint64_t generation = 0;
    T value{};
  };

  /// Objects that lie close are mostly met together, so within a KiB they keep their order.
  std::size_t home(const void *key) const {
    const auto address = reinterpret_cast<std::uintptr_t>(key);
    return (((address >> 10) * std::uint64_t{0x9e3779b97f4a7c15} >> 32) + (address >> 6)) & mask_;
  }

  T &add(Slot &slot, const void *key) {
    if (room_ == 0) [[unlikely]]
      return grow(key);
    --room_;
    slot = {key, generation_};
    return slot.value;
  }

  [[gnu::noinline]] T &grow(const void *key) {
    std::vector<Slot> live;
    std::copy_if(slots_.begin(), slots_.begin() + mask_ + 1, std::back_inserter(live),
                 [&](const Slot &slot) { return slot.generation == generation_; });
    clear(4 * live.size());
    for (const Slot &slot : live)
      (*this)[slot.key] = slot.value;
    return (*this)[key];
  }

  std::vector<Slot> slots_;
  std::size_t mask_ = 0;
  std::size_t room_ = 0;
  std::uint64_t generation_ = 0;
};

} // namespace tessel
