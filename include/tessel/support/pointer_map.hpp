// A hash table from addresses to small values that is emptied in constant time. One is filled and
// emptied for each function, where a library's table would wipe or reallocate its whole array.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

namespace tessel {

template <class T>
  requires std::is_trivially_copyable_v<T>
class PointerMap {
public:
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

  void clear() {
    ++generation_;
    size_ = 0;
  }

private:
  static constexpr std::size_t initialSlots = 1024;

  struct Slot {
    const void *key = nullptr;
    std::uint64_t generation = 0;
    T value{};
  };

  /// Objects from one page of memory get neighbouring slots, and the pages are scattered.
  std::size_t home(const void *key) const {
    const auto address = reinterpret_cast<std::uintptr_t>(key);
    const std::uint64_t page = (address >> 12) * 0x9e3779b97f4a7c15;
    return ((page >> 32) + (address >> 5)) & mask_;
  }

  T &add(Slot &slot, const void *key) {
    if (++size_ > mask_ / 4) [[unlikely]]
      return grow(key);
    slot = {key, generation_};
    return slot.value;
  }

  [[gnu::noinline]] T &grow(const void *key) {
    std::vector<Slot> old(2 * slots_.size());
    old.swap(slots_);
    mask_ = slots_.size() - 1;
    size_ = 0;
    for (const Slot &slot : old)
      if (slot.generation == generation_)
        (*this)[slot.key] = slot.value;
    return (*this)[key];
  }

  std::vector<Slot> slots_{initialSlots};
  std::size_t mask_ = initialSlots - 1;
  std::size_t size_ = 0;
  std::uint64_t generation_ = 1;
};

} // namespace tessel
