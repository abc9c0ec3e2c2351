// AArch64 as a FrameTarget: the generated tables, and the one encoding that they cannot express.
#pragma once

#include "aarch64.frame.hpp"
#include "aarch64.registers.hpp"

#include <bit>
#include <cstdint>

namespace tessel::aarch64 {

struct FrameHooks {
  using Registers = RegisterTables;
  using Frame = FrameTables;

  /// The mask `-alignment` as a logical immediate: a 64-bit run of ones, rotated right.
  static constexpr std::int64_t encodeAlignment(std::int64_t alignment) {
    const int ones = 64 - std::countr_zero(static_cast<std::uint64_t>(alignment));
    return 1 << 12 | ones << 6 | (ones - 1);
  }
};

static_assert(FrameTarget<FrameHooks>);

} // namespace tessel::aarch64
