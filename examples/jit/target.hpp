// The host as Tessel's templates see it.
#pragma once

#include "host.tables.hpp"

namespace jit {

struct Host : tessel::host::Tables {
  /// ANDI takes the mask.
  static constexpr std::int64_t encodeAlignment(std::int64_t alignment) { return -alignment; }
};

} // namespace jit
