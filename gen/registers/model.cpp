#include "model.hpp"

#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Record.h>

using namespace llvm;

namespace tessel::gen {

RegisterModel::RegisterModel(const RecordKeeper &records) {
  const auto load = [&](std::vector<const Record *> &list, StringRef kind, unsigned first) {
    list = records.getAllDerivedDefinitions(kind);
    sort(list, LessRecordByID());
    for (const auto [i, record] : enumerate(list))
      numbers_[record] = i + first;
  };
  load(regs, "StockRegister", 1);
  load(indices, "StockSubRegIndex", 1);
  load(classes, "StockRegisterClass", 0);
  load(masks, "StockRegMask", 0);
  const unsigned count = regs.size() + 1;
  subRegs.resize(count);
  units.assign(count, BitVector(count));
  for (unsigned i = 1; i < count; ++i) {
    const Record *layout = regs[i - 1]->getValueAsDef("Layout");
    for (const auto [subIndex, distance] :
         zip(layout->getValueAsListOfDefs("Indices"), layout->getValueAsListOfInts("Distances"))) {
      subRegs[i][subRegIndex(subIndex)] = idAt<Reg>(i + distance);
      for (const auto unit : regs[i + distance - 1]->getValueAsListOfInts("OwnUnits"))
        units[i].set(unit);
    }
    for (const auto unit : regs[i - 1]->getValueAsListOfInts("OwnUnits"))
      units[i].set(unit);
  }
  const auto setOf = [&](const DagInit *list) {
    BitVector set(count);
    for (const Init *member : list->getArgs())
      set.set(index(reg(cast<DefInit>(member)->getDef())));
    return set;
  };
  for (const Record *record : classes) {
    members.push_back(setOf(record->getValueAsDag("MemberList")));
    types_.push_back(record->getValueAsListOfDefs("RegTypes"));
  }
  for (const Record *record : masks)
    preserved.push_back(setOf(record->getValueAsDag("OtherPreserved")));
}

unsigned RegisterModel::number(const Record *record, StringRef kind) const {
  const auto found = numbers_.find(record);
  if (found == numbers_.end() || !record->isSubClassOf(kind))
    PrintFatalError(record, "'" + record->getName() + "' is not a " + kind + " of the target");
  return found->second;
}

Reg RegisterModel::reg(const Record *record) const { return idAt<Reg>(number(record, "Register")); }
RegClass RegisterModel::regClass(const Record *record) const {
  if (record->isSubClassOf("RegisterOperand"))
    record = record->getValueAsDef("RegClass");
  return idAt<RegClass>(number(record, "RegisterClass"));
}
SubRegIndex RegisterModel::subRegIndex(const Record *record) const {
  return idAt<SubRegIndex>(number(record, "SubRegIndex"));
}
RegMask RegisterModel::mask(const Record *record) const {
  return idAt<RegMask>(number(record, "CalleeSavedRegs"));
}
StringRef RegisterModel::name(RegClass regClass) const {
  return classes[index(regClass)]->getName();
}
ArrayRef<const Record *> RegisterModel::valueTypes(RegClass regClass) const {
  return types_[index(regClass)];
}
bool RegisterModel::contains(RegClass regClass, Reg reg) const {
  return members[index(regClass)].test(index(reg));
}
bool RegisterModel::overlap(Reg a, Reg b) const {
  return units[index(a)].anyCommon(units[index(b)]);
}

bool RegisterModel::isSubClass(RegClass sub, RegClass super) const {
  return index(sub) >= index(super) && !members[index(sub)].test(members[index(super)]);
}

RegClass RegisterModel::commonSubClass(RegClass a, RegClass b) const {
  for (unsigned i = 0; i < classes.size(); ++i)
    if (isSubClass(idAt<RegClass>(i), a) && isSubClass(idAt<RegClass>(i), b))
      return idAt<RegClass>(i);
  return RegClass::none;
}

RegClass RegisterModel::subClassWithSubRegister(RegClass regClass, SubRegIndex subIndex) const {
  for (unsigned i = 0; i < classes.size(); ++i)
    if (isSubClass(idAt<RegClass>(i), regClass) && all_of(members[i].set_bits(), [&](unsigned reg) {
          return subRegs[reg].contains(subIndex);
        }))
      return idAt<RegClass>(i);
  return RegClass::none;
}

RegClass RegisterModel::subRegisterClass(RegClass regClass, SubRegIndex subIndex) const {
  regClass = subClassWithSubRegister(regClass, subIndex);
  if (regClass == RegClass::none)
    return regClass;
  BitVector image(regs.size() + 1);
  for (const unsigned reg : members[index(regClass)].set_bits())
    image.set(index(subRegs[reg].at(subIndex)));
  RegClass best = RegClass::none;
  for (unsigned i = 0; i < classes.size(); ++i)
    if (!image.test(members[i]) &&
        (best == RegClass::none || members[i].count() < members[index(best)].count()))
      best = idAt<RegClass>(i);
  return best;
}

} // namespace tessel::gen
