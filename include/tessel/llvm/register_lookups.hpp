// A target's register tables for import and export, which are not templates.
#pragma once

#include "tessel/registers/register_info.hpp"

namespace tessel {

struct RegisterLookups {
  const std::uint32_t *(*maskWords)(RegMask);
  unsigned (*sizeInBits)(RegClass);
  bool (*overlap)(Reg, Reg);
};

template <HasRegisters T>
inline constexpr RegisterLookups registerLookupsOf{
    [](RegMask mask) { return RegisterInfo<T>::maskWords(mask).data(); },
    [](RegClass regClass) { return RegisterInfo<T>::sizeInBits(regClass); },
    RegisterInfo<T>::overlap};

} // namespace tessel
