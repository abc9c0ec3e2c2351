// AMDGPU for the core: the generated description, and the hooks for what rules cannot say.
#pragma once

#include "amdgpu.registers.hpp"
#include "tessel/targets/amdgpu/floats.hpp"
#include "tessel/targets/amdgpu/memory.hpp"

namespace tessel::amdgpu {

struct Target : Description {
  using Registers = RegisterTables;

  static Value custom(Builder &b, Op op, Type type, std::span<const Value> operands) {
    if (isFloat(type) || isFloat(operands[0].type))
      return FloatLowering::apply(b, op, type, operands);
    return integers::apply(b, op, operands);
  }

  static Value load(Builder &b, Type type, Value pointer, Access access) {
    return MemoryLowering(b, pointer, access).load(type);
  }

  static void store(Builder &b, Value value, Value pointer, Access access) {
    MemoryLowering(b, pointer, access).store(value);
  }
};

} // namespace tessel::amdgpu
