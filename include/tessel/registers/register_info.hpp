// Queries on a target's registers, in constant expressions and at run time alike.
#pragma once

#include "tessel/registers/ids.hpp"

#include <span>
#include <string_view>

namespace tessel {

template <class T>
class RegisterInfo {
  using Tables = typename T::Registers;

public:
  static constexpr std::string_view name(Reg reg) { return Tables::names[index(reg)]; }

  static constexpr bool contains(RegClass regClass, Reg reg) {
    return Tables::members[index(regClass)][index(reg) / 32] >> index(reg) % 32 & 1;
  }

  static constexpr bool overlap(Reg a, Reg b) {
    for (unsigned word = 0; word < std::size(Tables::units[0]); ++word)
      if (Tables::units[index(a)][word] & Tables::units[index(b)][word])
        return true;
    return false;
  }

  static constexpr std::span<const std::uint32_t> maskWords(RegMask mask) {
    return Tables::masks[index(mask)];
  }
};

} // namespace tessel
