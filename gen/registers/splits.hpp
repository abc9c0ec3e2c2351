// The ways to cut a register into equal parts.
#pragma once

#include "file.hpp"

namespace tessel::gen {

struct SplitDesc {
  std::uint16_t bits;
  std::vector<SubRegIndex> indices;
};

/// The register's size is that of its minimal class. Parts go from the lowest offset up, and where
/// offsets do not tell them apart, in the order of the listing.
std::vector<SplitDesc> splitsOf(const RegisterFile &file, const RegisterDesc &desc, HwMode mode);

} // namespace tessel::gen
