// Values whose bits may be poison, and the address space that holds them.
#pragma once

#include <cstdint>
#include <vector>

namespace tessel::wave {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

constexpr u64 ones(unsigned count) { return count >= 64 ? ~u64{0} : (u64{1} << count) - 1; }

constexpr u64 signExtend(u64 value, unsigned bits) {
  return static_cast<u64>(static_cast<i64>(value << (64 - bits)) >> (64 - bits));
}

template <class T>
struct Tainted {
  T bits = 0;
  /// Set for each bit that nothing has written, or that depends on such a bit.
  T poison = 0;

  bool operator==(const Tainted &) const = default;
};

using Byte = Tainted<u8>;
using Cell = Tainted<u32>;
using Word = Tainted<u64>;

inline constexpr Byte unwrittenByte{0xa5, 0xff};

/// Regions lie far apart. Each starts near a multiple of 4 GiB, so that a lost carry shows.
class Memory {
public:
  static constexpr u64 justBelowCarry = 0xffff'ff00;

  u64 add(std::vector<Byte> bytes, u64 start = justBelowCarry) {
    start += static_cast<u64>(regions_.size() + 1) << regionShift;
    regions_.push_back({start, std::move(bytes)});
    return start;
  }

  /// Null if nothing is there.
  Byte *find(u64 address) {
    const u64 number = (address >> regionShift) - 1;
    if (number >= regions_.size())
      return nullptr;
    Region &region = regions_[number];
    const u64 offset = address - region.start;
    return offset < region.bytes.size() ? &region.bytes[offset] : nullptr;
  }

  /// Removes the region at `address`, and all that were added after it.
  void removeFrom(u64 address) { regions_.resize((address >> regionShift) - 1); }

private:
  static constexpr unsigned regionShift = 33;

  struct Region {
    u64 start = 0;
    std::vector<Byte> bytes;
  };

  std::vector<Region> regions_;
};

} // namespace tessel::wave
