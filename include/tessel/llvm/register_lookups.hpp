// A target's register tables for import and export, which are not templates.
#pragma once

#include "tessel/registers/register_info.hpp"
#include "tessel/select/code.hpp"

namespace tessel {

struct RegisterLookups {
  const std::uint32_t *(*maskWords)(RegMask);
  unsigned (*sizeInBits)(RegClass);
  bool (*overlap)(Reg, Reg);
  /// The registers and immediates that follow the base of an address in inline assembly.
  std::span<const Operand> restOfAsmAddress;
};

template <class T>
constexpr std::span<const Operand> restOfAsmAddressOf() {
  if constexpr (requires { T::restOfAsmAddress; })
    return T::restOfAsmAddress;
  else
    return {};
}

template <HasRegisters T>
inline constexpr RegisterLookups registerLookupsOf{
    [](RegMask mask) { return RegisterInfo<T>::maskWords(mask).data(); },
    [](RegClass regClass) { return RegisterInfo<T>::sizeInBits(regClass); },
    RegisterInfo<T>::overlap, restOfAsmAddressOf<T>()};

} // namespace tessel
