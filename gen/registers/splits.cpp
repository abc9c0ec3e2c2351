#include "splits.hpp"

#include <map>

using namespace llvm;

namespace tessel::gen {

std::vector<SplitDesc> splitsOf(const RegisterFile &file, const RegisterDesc &desc, HwMode mode) {
  if (desc.minimalClass == RegClass::none)
    return {};
  const std::uint32_t size = file.classes[desc.minimalClass].sizes[mode].size;
  const auto rangeOf = [&](SubReg sub) { return file.indices[sub.index].ranges[mode]; };

  std::map<std::uint16_t, std::vector<SubReg>> bySize;
  for (const SubReg sub : desc.listing)
    if (rangeOf(sub).size < size && !file.registers[sub.reg].isArtificial())
      bySize[rangeOf(sub).size].push_back(sub);

  // A part's place is its offset, or failing that the place of its first leaf in the listing.
  const auto placeOf = [&](SubReg sub) {
    const RegisterDesc &part = file.registers[sub.reg];
    const Reg first = part.listing.empty() ? sub.reg : part.listing.front().reg;
    return std::ranges::find(desc.listing, first, &SubReg::reg);
  };

  std::vector<SplitDesc> result;
  for (auto &[bits, candidates] : bySize) {
    if (none_of(candidates, [&](SubReg sub) { return rangeOf(sub).offset == BitRange::unknown; }))
      std::ranges::stable_sort(candidates, {}, [&](SubReg sub) { return rangeOf(sub).offset; });
    else
      std::ranges::stable_sort(candidates, {}, placeOf);

    SplitDesc split{bits};
    BitVector taken(file.units.size());
    for (const SubReg sub : candidates) {
      const std::vector<RegUnit> &units = file.registers[sub.reg].units;
      if (any_of(units, [&](RegUnit unit) { return taken.test(index(unit)); }))
        continue;
      for (const RegUnit unit : units)
        taken.set(index(unit));
      split.indices.push_back(sub.index);
    }
    if (split.indices.size() * bits == size)
      result.push_back(std::move(split));
  }
  return result;
}

} // namespace tessel::gen
