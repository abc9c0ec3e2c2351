// Pressure sets. Each allocatable class offers the set of its units, and each overlapping pair of
// those offers its union. A set that is nearly all of another is dropped in its favour.
#include "phases.hpp"
#include "unit_weights.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/TableGen/Record.h>

using namespace llvm;

namespace tessel::gen {
namespace {

bool isSubset(const BitVector &subset, const BitVector &set) { return !subset.test(set); }

struct UnitSet {
  std::string name;
  BitVector units;
  std::size_t size;
};

class UnitSets {
public:
  explicit UnitSets(const WeighedUnits &units) : units_(units) {}

  void offer(const Twine &name, const BitVector &units) {
    if (units.any() && known_.insert(units).second)
      sets_.push_back({name.str(), units, units.count()});
  }

  void offerUnions() {
    const std::size_t count = sets_.size();
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t j = i + 1; j < count; ++j) {
        if (!sets_[i].units.anyCommon(sets_[j].units))
          continue;
        BitVector both = sets_[i].units;
        both |= sets_[j].units;
        offer(sets_[i].name + Twine("_with_") + sets_[j].name, both);
      }
    }
  }

  /// A set that absorbs another takes its name if that is shorter, and so less likely made up.
  void dropNearDuplicates() {
    for (const UnitSet &set : sets_) {
      const auto larger = find_if(sets_, [&](const UnitSet &other) { return absorbs(other, set); });
      if (larger == sets_.end())
        continue;
      if (set.name.size() < larger->name.size())
        larger->name = set.name;
      known_.erase(set.units);
    }
    erase_if(sets_, [&](const UnitSet &set) { return !known_.contains(set.units); });
  }

  std::vector<UnitSet> smallestFirst() && {
    std::ranges::stable_sort(sets_, {}, &UnitSet::size);
    return std::move(sets_);
  }

private:
  bool absorbs(const UnitSet &larger, const UnitSet &set) const {
    if (larger.size <= set.size || larger.size > set.size + 2 || !isSubset(set.units, larger.units))
      return false;
    const std::uint32_t weight = units_.weights[set.units.find_first()];
    return weight == units_.weights[larger.units.find_first()] &&
           weight == units_.weights[larger.units.find_last()];
  }

  const WeighedUnits &units_;
  std::vector<UnitSet> sets_;
  DenseSet<BitVector> known_;
};

BitVector realUnitsOf(const ClassDesc &desc, const WeighedUnits &units) {
  // Bytes, because setting the bits of one word in turn would wait on each store.
  std::vector<char> isUsed(units.weights.size());
  for (const Reg reg : desc.members)
    for (const unsigned unit : units.unitsOf[reg])
      isUsed[unit] = 1;
  BitVector result(isUsed.size());
  for (const std::size_t unit : seq(isUsed.size()))
    if (isUsed[unit] != 0 && !units.isArtificial[unit])
      result.set(unit);
  return result;
}

ClassWeight weightOf(const ClassDesc &desc, const BitVector &own, const WeighedUnits &units) {
  ClassWeight result;
  if (!desc.isArtificial)
    result = {units.weightOf(units.unitsOf[desc.members.front()]), units.weightOf(own.set_bits())};
  if (!desc.isInferred && !desc.record->isValueUnset("Weight"))
    result.weight = desc.record->getValueAsInt("Weight");
  return result;
}

} // namespace

void derivePressure(RegisterFile &file) {
  const WeighedUnits units = weighUnits(file);
  IdTable<RegClass, BitVector> unitsOfClass;
  UnitSets sets(units);
  for (ClassDesc &desc : file.classes) {
    const BitVector &own = unitsOfClass.emplace_back(realUnitsOf(desc, units));
    desc.weight = weightOf(desc, own, units);
    if (desc.traits.isAllocatable && desc.traits.makesPressureSet && !desc.isArtificial)
      sets.offer(desc.name, own);
  }
  sets.dropNearDuplicates();
  sets.offerUnions();
  sets.dropNearDuplicates();

  for (const UnitSet &set : std::move(sets).smallestFirst()) {
    const auto id = idAt<PressureSet>(file.pressureSets.size());
    file.pressureSets.push_back({set.name, units.weightOf(set.units.set_bits())});
    for (const auto [desc, own] : zip(file.classes, unitsOfClass))
      if (desc.traits.isAllocatable && isSubset(own, set.units) && own.any())
        desc.pressureSets.push_back(id);
    for (const RegUnit unit : file.units.ids())
      if (set.units.test(index(unit)))
        file.units[unit].pressureSets.push_back(id);
  }

  // Unless some unit weighs more, LLVM says that all weigh 1, even those that are never allocated.
  const auto ownWeights = ArrayRef(units.weights).take_front(file.units.size());
  const bool areUniform = all_of(ownWeights, [](std::uint32_t weight) { return weight <= 1; });
  for (const auto [desc, weight] : zip(file.units, ownWeights))
    desc.weight = areUniform ? 1 : weight;
}

} // namespace tessel::gen
