// AMDGPU's registers as runs of dwords.
#pragma once

#include "amdgpu.registers.hpp"
#include "tessel/registers/register_info.hpp"

namespace tessel::amdgpu {

struct RegisterFile {
  using Registers = RegisterTables;
};

using Regs = RegisterInfo<RegisterFile>;

/// The registers of each file are numbered in order.
constexpr Reg nth(Reg first, unsigned distance) { return idAt<Reg>(index(first) + distance); }

constexpr unsigned bytesIn(Reg reg) { return Regs::sizeInBits(Regs::minimalClass(reg)) / 8; }

constexpr Reg dwordOf(Reg reg, unsigned position) {
  const IdList<SubRegIndex> parts = Regs::split(reg, 32);
  return parts.empty() ? reg : Regs::subRegister(reg, parts[position]);
}

/// None if no tuple of that many dwords starts at `first`.
constexpr Reg tupleAt(Reg first, unsigned dwords) {
  if (dwords == 1)
    return first;
  for (const Reg tuple : Regs::superRegisters(first))
    if (bytesIn(tuple) == 4 * dwords && Regs::subRegister(tuple, sub_reg::sub0) == first)
      return tuple;
  return Reg::none;
}

} // namespace tessel::amdgpu
