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
/// The smallest piece of register state. Two registers overlap when they share one.
enum class RegUnit : std::uint16_t {};
/// A group of units whose use the scheduler and the allocator count against one limit.
enum class PressureSet : std::uint16_t {};
enum class RegBank : std::uint16_t { none = 0xffff };
/// A value type that some class holds. These numbers are Tessel's, and differ between targets.
enum class RegType : std::uint16_t {};
/// A hardware mode, on which sizes and types may depend. Mode 0 is `DefaultMode`.
enum class HwMode : std::uint16_t {};
/// A `RegClassByHwMode`: a class that the subtarget resolves, such as a wave-size boolean.
enum class ModalClass : std::uint16_t { none = 0xffff };
/// A machine instruction.
enum class Opcode : std::uint32_t {};

/// One bit for each part of a register that can be live on its own.
using LaneMask = std::uint64_t;
inline constexpr LaneMask allLanes = ~LaneMask{0};

} // namespace tessel
