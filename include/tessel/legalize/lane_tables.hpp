// The generator's description of a target that has both uniform and divergent registers.
#pragma once

#include "tessel/graph/ops.hpp"
#include "tessel/graph/types.hpp"
#include "tessel/registers/ids.hpp"

#include <algorithm>
#include <span>

namespace tessel {

struct Subtarget;

enum class Bank : std::uint8_t { either, uniform, divergent };

/// From here on, a class stands for a different one in each hardware mode.
inline constexpr RegClass firstModalClass = idAt<RegClass>(0x8000);

/// An operation whose rules give their result in one bank only.
struct FixedBank {
  Op op;
  Type type;
  Bank bank;
};

using BanksByType = std::array<Bank, simpleTypes.size()>;

template <std::size_t OpCount>
constexpr auto tabulateBanks(std::initializer_list<FixedBank> rows) {
  std::array<BanksByType, OpCount> table{};
  for (const auto [op, type, bank] : rows)
    table[index(op)][index(type)] = bank;
  return table;
}

struct RegisterRange {
  Reg first;
  Reg last;
};

struct LaneTables {
  unsigned (*uniformOperands)(const Subtarget &);
  bool (*isInlineConstant)(std::int64_t value, unsigned bits);
  /// By operation.
  std::span<const BanksByType> banks;
  std::span<const RegisterRange> divergentRegisters;
  /// A row of `modes` for each modal class.
  std::span<const RegClass> modalClasses;
  unsigned modes;

  bool isDivergent(Reg reg) const {
    return std::ranges::any_of(divergentRegisters, [&](RegisterRange range) {
      return reg >= range.first && reg <= range.last;
    });
  }
};

/// What an operand takes, packed into the value of its row.
struct Placement {
  /// The transform that gives the node, if one does.
  std::uint16_t transform = 0;
  Bank bank = Bank::either;
  bool takesConstant = false;
  /// The uniform registers that the instruction's other operands are sure to read.
  std::uint8_t uniformOthers = 0;
  /// If the operand is a sub-register: its bits, and its class when it is divergent.
  std::uint8_t partOffset = 0;
  std::uint8_t partBits = 0;
  RegClass partClass{};

  constexpr std::int64_t pack() const {
    return transform | index(bank) << 16 | takesConstant << 18 | uniformOthers << 19 |
           std::uint64_t{partOffset} << 24 | std::uint64_t{partBits} << 32 |
           std::uint64_t{index(partClass)} << 40;
  }

  static constexpr Placement unpack(std::int64_t bits) {
    return {std::uint16_t(bits),           idAt<Bank>(bits >> 16 & 3), (bits >> 18 & 1) != 0,
            std::uint8_t(bits >> 19 & 31), std::uint8_t(bits >> 24),   std::uint8_t(bits >> 32),
            idAt<RegClass>(bits >> 40)};
  }
};

} // namespace tessel
