// The records that group finished registers and classes: callee-saved lists, categories, banks,
// modal classes and DWARF aliases.
#include "reader.hpp"

using namespace llvm;

namespace tessel::gen {
namespace {

/// `regs` with their sub-registers, and every register that those cover.
BitVector coveredBy(const RegisterFile &file, ArrayRef<Reg> regs) {
  BitVector covered(file.registers.size());
  for (const Reg reg : regs) {
    covered.set(index(reg));
    for (const SubReg sub : file.registers[reg].subRegs)
      covered.set(index(sub.reg));
  }
  const auto isCovered = [&](SubReg sub) { return covered.test(index(sub.reg)); };
  for (bool grew = !regs.empty(); std::exchange(grew, false);) {
    for (const Reg reg : file.realRegisters()) {
      const RegisterDesc &desc = file.registers[reg];
      if (desc.isCoveredBySubRegs && !covered.test(index(reg)) && !desc.subRegs.empty() &&
          all_of(desc.subRegs, isCovered)) {
        covered.set(index(reg));
        grew = true;
      }
    }
  }
  return covered;
}

void readMasks(RegisterReader &reader, RegisterFile &file) {
  std::vector<Reg> constants;
  copy_if(file.realRegisters(), std::back_inserter(constants),
          [&](Reg reg) { return (file.registers[reg].flags & rows::constant) != 0; });
  const BitVector alwaysPreserved = coveredBy(file, constants);

  for (const Record *record : reader.inOrder("CalleeSavedRegs")) {
    MaskDesc desc{record->getName().str(), record, reader.evaluate(record->getDefInit(), record)};
    desc.preserved = coveredBy(file, desc.saved);
    desc.preserved |= alwaysPreserved;
    if (!record->isValueUnset("OtherPreserved"))
      desc.preserved |=
          coveredBy(file, reader.evaluate(record->getValueInit("OtherPreserved"), record));
    file.masks.add(std::move(desc));
  }
}

void readCategory(const RegisterReader &reader, RegisterFile &file, StringRef name,
                  rows::RegisterFlag flag) {
  const Record *record = reader.records().getDef(name);
  if (!record || !record->isSubClassOf("RegisterCategory"))
    return;
  for (const Record *listed : record->getValueAsListOfDefs("Classes")) {
    const ClassDesc &desc = file.classes[reader.regClass(listed, record)];
    for (const Reg reg : desc.members)
      file.registers[reg].flags |= flag;
    if (flag == rows::generalPurpose)
      for (const unsigned sub : desc.subClasses.set_bits())
        file.classes[idAt<RegClass>(sub)].isGeneralPurpose = true;
  }
}

/// A bank covers the classes it lists, their sub-classes, and the classes of their sub-registers.
/// A stock bank lists all of those.
void readBank(const RegisterReader &reader, RegisterFile &file, const Record *record) {
  BitVector listed(file.classes.size());
  for (const Record *entry : record->getValueAsListOfDefs("RegisterClasses")) {
    const RegClass regClass = reader.regClass(entry, record);
    listed.set(index(regClass));
    if (!reader.isStock())
      listed |= file.classes[regClass].subClasses;
  }
  BankDesc desc{record->getValueAsString("Name").str(), record, listed};
  if (!reader.isStock())
    for (const RegClass part : file.classes.ids())
      for (const std::vector<RegClass> &wholes : file.classes[part].superRegClasses)
        if (any_of(wholes, [&](RegClass whole) { return listed.test(index(whole)); }))
          desc.classes.set(index(part));
  file.banks.add(std::move(desc));
}

void readModalClass(const RegisterReader &reader, RegisterFile &file, const Record *record) {
  ModalClassDesc desc{record->getName().str(), record};
  for (const Record *choice : reader.choices(record))
    desc.classes.push_back(choice ? reader.regClass(choice, record) : RegClass::none);
  file.modalClasses.add(std::move(desc));
}

void readDwarfAliases(const RegisterReader &reader, RegisterFile &file) {
  for (RegisterDesc &desc : drop_begin(file.registers)) {
    if (!desc.record->getValue("DwarfAlias") || desc.record->isValueUnset("DwarfAlias"))
      continue;
    const Reg owner = reader.reg(desc.record->getValueAsDef("DwarfAlias"), desc.record);
    desc.dwarfNumbers = file.registers[owner].dwarfNumbers;
    desc.ownsDwarfNumbers = false;
  }
}

} // namespace

void readGroups(RegisterReader &reader, RegisterFile &file) {
  readMasks(reader, file);
  readCategory(reader, file, "FixedRegisters", rows::fixed);
  readCategory(reader, file, "ArgumentRegisters", rows::argument);
  readCategory(reader, file, "GeneralPurposeRegisters", rows::generalPurpose);
  for (const Record *record : reader.inOrder("RegisterBank"))
    readBank(reader, file, record);
  for (const Record *record : reader.inOrder("RegClassByHwMode"))
    readModalClass(reader, file, record);
  readDwarfAliases(reader, file);
}

} // namespace tessel::gen
