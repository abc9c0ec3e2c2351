// Registers for code whose values all stay within their blocks. There is no spilling.
#pragma once

#include "target.hpp"

#include <tessel/select/code.hpp>

#include <stdexcept>

namespace jit {

/// By virtual register. An instruction's result never shares a register with one of its inputs.
inline std::vector<tessel::Reg> allocateRegisters(const tessel::Code &code) {
  using namespace tessel;
  std::vector<Reg> free;
  for (const Reg reg : RegisterInfo<Host>::members(host::reg_class::Pool))
    free.insert(free.begin(), reg);

  std::vector<Reg> assigned(code.registerClasses.size(), Reg::none);
  // The buffer has the last instruction first, so a value is met at its last use.
  for (const Instruction &instruction : code.instructions) {
    Reg result = Reg::none;
    for (const Operand &operand : code.operandsOf(instruction)) {
      if (operand.kind != Operand::Kind::reg || !isVirtual(operand.reg()))
        continue;
      Reg &reg = assigned[virtualIndex(operand.reg())];
      if (reg == Reg::none) {
        if (free.empty())
          throw std::runtime_error("an expression needs more registers than there are");
        reg = free.back();
        free.pop_back();
      }
      if (has(operand.use, RegisterUse::defines))
        result = reg;
    }
    if (result != Reg::none)
      free.push_back(result);
  }
  return assigned;
}

} // namespace jit
