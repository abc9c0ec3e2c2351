// The numbers that name a target's registers and instructions. They equal LLVM's own, so the
// adapter converts with a cast.
#pragma once

#include "tessel/support/id.hpp"

#include <cstdint>

namespace tessel {

enum class Reg : std::uint16_t { none = 0 };
enum class RegClass : std::uint16_t { none = 0xffff };
enum class SubRegIndex : std::uint16_t { none = 0 };
/// A set of registers that a call preserves.
enum class RegMask : std::uint16_t { none = 0xffff };
/// A machine instruction.
enum class Opcode : std::uint32_t {};

} // namespace tessel
