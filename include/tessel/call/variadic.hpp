// What a target's `enterVariadic` hook is made of.
#pragma once

#include "tessel/legalize/legalize.hpp"

namespace tessel::variadic {

/// The tail of `registers` that no named parameter took.
template <class T>
std::span<const Reg> unused(const CallState &state, std::span<const Reg> registers) {
  while (!registers.empty() && !state.isFree(argumentRegister<T>(registers[0])))
    registers = registers.subspan(1);
  return registers;
}

/// Stores the registers one after another, from `offset` bytes into `area`.
inline void save(Builder &b, std::span<const Reg> registers, Type type, Value area,
                 std::int64_t offset) {
  const std::int64_t size = b.bits(type) / 8;
  for (const Reg reg : registers) {
    b.store(b.incoming(reg, type), memory::offsetBy(b, area, offset), Access::aligned(size));
    offset += size;
  }
}

/// The address of the first unnamed argument on the stack.
inline Value firstOnStack(Builder &b, const CallState &state) {
  const std::uint64_t slot = memory::bytesOf(b, b.target().pointer);
  return b.frameAddress({.kind = FrameObject::Kind::incomingArgument,
                         .size = slot,
                         .offset = static_cast<std::int64_t>(roundUp(state.stackBytes, slot))});
}

} // namespace tessel::variadic
