// Weighs register units so that all registers which can stand for each other weigh the same.
#pragma once

#include "file.hpp"

namespace tessel::gen {

/// The file's units, followed by ballast: units that exist only to make a register heavier.
struct WeighedUnits {
  std::vector<std::uint32_t> weights;
  std::vector<bool> isArtificial;
  /// In ascending order.
  IdTable<Reg, std::vector<unsigned>> unitsOf;

  std::uint32_t weightOf(const auto &units) const {
    std::uint32_t sum = 0;
    for (const unsigned unit : units)
      sum += weights[unit];
    return sum;
  }
};

WeighedUnits weighUnits(const RegisterFile &file);

} // namespace tessel::gen
