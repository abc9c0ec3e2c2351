// x86-64 as a FrameTarget.
#pragma once

#include "x86_64.frame.hpp"
#include "x86_64.registers.hpp"

#include <cstdint>

namespace tessel::x86 {

struct FrameHooks {
  using Registers = RegisterTables;
  using Frame = FrameTables;

  static constexpr std::int64_t encodeAlignment(std::int64_t alignment) { return -alignment; }
};

static_assert(FrameTarget<FrameHooks>);

} // namespace tessel::x86
