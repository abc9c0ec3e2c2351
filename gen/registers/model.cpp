#include "model.hpp"

#include "phases.hpp"
#include "reader.hpp"

#include <llvm/TableGen/TGTimer.h>

using namespace llvm;

namespace tessel::gen {
namespace {

/// LLVM has named and numbered everything already. The relations are worked out again all the same.
void restore(RegisterReader &reader, RegisterFile &file) {
  readStockTables(reader, file);
  linkSuperRegisters(file);
  inheritUnits(file);
  completeCompositions(file);
  relateClasses(file);
}

void derive(RegisterFile &file, TGTimer &timer) {
  timer.startTimer("Name sub-registers");
  nameSubRegisters(file);
  linkSuperRegisters(file);
  createUnits(file);
  inheritUnits(file);
  timer.startTimer("Infer classes");
  inferClasses(file);
  completeCompositions(file);
  assignLanes(file);
  timer.startTimer("Relate classes");
  relateClasses(file);
  completeClasses(file);
  timer.startTimer("Derive pressure sets");
  derivePressure(file);
}

const Record *withoutOperand(const Record *record) {
  return record->isSubClassOf("RegisterOperand") ? record->getValueAsDef("RegClass") : record;
}

template <Id I, class Desc>
I idOf(const IdTable<I, Desc> &table, const Record *record) {
  const auto found = std::ranges::find(table, record, &Desc::record);
  return found == table.end() ? I::none : idAt<I>(found - table.begin());
}

} // namespace

RegisterModel::RegisterModel(const RecordKeeper &records)
    : reader_(std::make_unique<RegisterReader>(records, file_)) {
  TGTimer &timer = records.getTimer();
  timer.startTimer("Read registers");
  reader_->readDeclarations();
  if (reader_->isStock())
    restore(*reader_, file_);
  else
    derive(file_, timer);

  timer.startTimer("Finish registers");
  reader_->numberClasses();
  deriveLaneSteps(file_);
  deriveUnitLanes(file_);
  summariseClasses(file_);
  readGroups(*reader_, file_);
  timer.startTimer("Use registers");
}

RegisterModel::~RegisterModel() = default;

void RegisterModel::assumeMode(const Record *mode) {
  const auto found = std::ranges::find(file_.modes, mode, &ModeDesc::record);
  file_.defaultMode = idAt<HwMode>(found - file_.modes.begin());
}

Reg RegisterModel::reg(const Record *record) const { return reader_->reg(record, record); }

RegClass RegisterModel::regClass(const Record *record) const {
  if (const ModalClass modal = modalClass(record); modal != ModalClass::none)
    return file_.modalClasses[modal].classes[file_.defaultMode];
  return reader_->regClass(withoutOperand(record), record);
}

ModalClass RegisterModel::modalClass(const Record *record) const {
  return idOf(file_.modalClasses, withoutOperand(record));
}

SubRegIndex RegisterModel::subRegIndex(const Record *record) const {
  return reader_->subIndex(record, record);
}

RegMask RegisterModel::mask(const Record *record) const {
  const RegMask found = idOf(file_.masks, record);
  if (found == RegMask::none)
    fail(record, "'" + record->getName() + "' is not a callee-saved list of the target");
  return found;
}

ArrayRef<const Record *> RegisterModel::valueTypes(RegClass regClass) const {
  return file_.classes[regClass].traits.types[file_.defaultMode];
}

bool RegisterModel::contains(RegClass regClass, Reg reg) const {
  return binary_search(file_.classes[regClass].members, reg);
}

bool RegisterModel::isSubClass(RegClass sub, RegClass super) const {
  return file_.classes[super].subClasses.test(index(sub));
}

RegClass RegisterModel::commonSubClass(RegClass a, RegClass b) const {
  if (a == b)
    return a;
  BitVector common = file_.classes[a].subClasses;
  common &= file_.classes[b].subClasses;
  return common.any() ? idAt<RegClass>(common.find_first()) : RegClass::none;
}

RegClass RegisterModel::subClassWithSubRegister(RegClass regClass, SubRegIndex subIndex) const {
  return file_.classes[regClass].atIndex[subIndex].subClass;
}

RegClass RegisterModel::subRegisterClass(RegClass regClass, SubRegIndex subIndex) const {
  return file_.classes[regClass].atIndex[subIndex].subRegClass;
}

std::pair<unsigned, unsigned> RegisterModel::bitsOf(SubRegIndex subIndex) const {
  const BitRange range = file_.indices[subIndex].ranges[file_.defaultMode];
  return {range.offset, range.size};
}

bool RegisterModel::overlap(Reg a, Reg b) const {
  return any_of(file_.registers[a].units,
                [&](RegUnit unit) { return binary_search(file_.registers[b].units, unit); });
}

} // namespace tessel::gen
