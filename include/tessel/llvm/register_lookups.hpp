// A target's register tables for import and export, which are not templates.
#pragma once

#include "tessel/registers/register_info.hpp"
#include "tessel/select/code.hpp"

namespace tessel {

/// For a target whose addresses in inline assembly take a 32-bit offset, or a symbol.
struct AsmOffsets {
  /// Among the rest of the address.
  unsigned position;
  Reg symbolBase;
};

struct RegisterLookups {
  const std::uint32_t *(*maskWords)(RegMask);
  unsigned (*sizeInBits)(RegClass);
  bool (*overlap)(Reg, Reg);
  /// The registers and immediates that follow the base of an address in inline assembly.
  std::span<const Operand> restOfAsmAddress;
  const AsmOffsets *asmOffsets;
};

template <class T>
constexpr std::span<const Operand> restOfAsmAddressOf() {
  if constexpr (requires { T::restOfAsmAddress; })
    return T::restOfAsmAddress;
  else
    return {};
}

template <class T>
constexpr const AsmOffsets *asmOffsetsOf() {
  if constexpr (requires { T::asmOffsets; })
    return &T::asmOffsets;
  else
    return nullptr;
}

template <HasRegisters T>
inline constexpr RegisterLookups registerLookupsOf{
    [](RegMask mask) { return RegisterInfo<T>::maskWords(mask).data(); },
    [](RegClass regClass) { return RegisterInfo<T>::sizeInBits(regClass); },
    RegisterInfo<T>::overlap, restOfAsmAddressOf<T>(), asmOffsetsOf<T>()};

} // namespace tessel
