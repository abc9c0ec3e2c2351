// Reads the fields of tessel/stock.td: what LLVM derived from inputs that libLLVM does not keep.
#include "reader.hpp"
#include "target_name.hpp"

using namespace llvm;

namespace tessel::gen {
namespace {

template <Id I>
std::vector<I> idsOf(const Record *record, StringRef field, std::size_t count) {
  std::vector<I> ids;
  for (const std::int64_t number : record->getValueAsListOfInts(field)) {
    if (static_cast<std::size_t>(number) >= count)
      fail(record, field + " holds " + Twine(number) + ", which is out of range");
    ids.push_back(idAt<I>(number));
  }
  return ids;
}

void readSubRegisters(const RegisterReader &reader, RegisterFile &file, Reg reg) {
  RegisterDesc &desc = file.registers[reg];
  const Record *layout = desc.record->getValueAsDef("Layout");
  for (const auto [name, distance] :
       zip(layout->getValueAsListOfDefs("Indices"), layout->getValueAsListOfInts("Distances"))) {
    const std::size_t number = index(reg) + distance;
    if (number == 0 || number >= file.registers.size())
      fail(desc.record, "the layout of '" + desc.name + "' leads out of the register file");
    desc.listing.push_back({reader.subIndex(name, layout), idAt<Reg>(number)});
  }
  desc.subRegs = desc.listing;
  std::ranges::sort(desc.subRegs, {}, &SubReg::index);
}

} // namespace

void readStockTables(RegisterReader &reader, RegisterFile &file) {
  const Record &target = targetRecord(reader.records());
  file.coveringLanes = target.getValueAsInt("CoveringLanes");
  file.defaultMode = idAt<HwMode>(target.getValueAsInt("Mode"));
  if (index(file.defaultMode) >= file.modes.size())
    fail(&target, "the target's Mode is out of range");

  for (const Record *record : reader.inOrder("PressureSet"))
    file.pressureSets.push_back({record->getValueAsString("Name").str(),
                                 static_cast<std::uint32_t>(record->getValueAsInt("Limit"))});
  const std::size_t numSets = file.pressureSets.size();

  for (IndexDesc &desc : drop_begin(file.indices))
    desc.lanes = desc.record->getValueAsInt("Lanes");

  for (const Reg reg : file.realRegisters()) {
    readSubRegisters(reader, file, reg);
    RegisterDesc &desc = file.registers[reg];
    desc.flags |= desc.record->getValueAsBit("isFixed") ? rows::fixed : 0;
    desc.flags |= desc.record->getValueAsBit("isArgument") ? rows::argument : 0;
    desc.flags |= desc.record->getValueAsBit("isGeneralPurpose") ? rows::generalPurpose : 0;
    desc.ownsDwarfNumbers = desc.record->getValueAsBit("OwnsDwarfNumbers");
  }

  for (const Record *record : reader.inOrder("RegUnit")) {
    UnitDesc &unit = file.units.emplace_back();
    for (const Record *root : record->getValueAsListOfDefs("Roots"))
      unit.roots.push_back(reader.reg(root, record));
    unit.weight = record->getValueAsInt("Weight");
    unit.pressureSets = idsOf<PressureSet>(record, "PressureSets", numSets);
  }

  for (ClassDesc &desc : file.classes) {
    const ListInit &typesByMode = *desc.record->getValueAsListInit("TypesByMode");
    for (const auto [types, list] : zip(desc.traits.types, typesByMode)) {
      types.clear();
      for (const std::size_t position : seq(cast<ListInit>(list)->size()))
        types.push_back(cast<ListInit>(list)->getElementAsRecord(position));
    }
    desc.weight.weight = desc.record->getValueAsInt("Weight");
    desc.weight.limit = desc.record->getValueAsInt("WeightLimit");
    desc.pressureSets = idsOf<PressureSet>(desc.record, "PressureSets", numSets);
    desc.isCoveredBySubRegs = desc.record->getValueAsBit("CoveredBySubRegs");
    desc.hasDisjunctSubRegs = desc.record->getValueAsBit("HasDisjunctSubRegs");
    desc.isGeneralPurpose = desc.record->getValueAsBit("isGeneralPurpose");
  }
}

} // namespace tessel::gen
