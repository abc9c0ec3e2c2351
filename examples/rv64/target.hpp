// RV64IM as Tessel's templates see it: the generated tables, and the hooks that they need.
#pragma once

#include "rv64.tables.hpp"

#include <bit>

namespace tessel::rv64 {

struct Target : Tables {
  /// ALIGN takes the number of low bits to clear.
  static constexpr std::int64_t encodeAlignment(std::int64_t alignment) {
    return std::countr_zero(static_cast<std::uint64_t>(alignment));
  }
};

} // namespace tessel::rv64
