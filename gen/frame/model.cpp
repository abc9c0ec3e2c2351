// Reads the classes of td/tessel/frame.td.
#include "frame/model.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/CheckedArithmetic.h>
#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Record.h>
#include <llvm/TableGen/SetTheory.h>

#include <limits>

using namespace llvm;

namespace tessel::gen {
namespace {

/// The records of a class, in the order that they were written.
std::vector<const Record *> recordsOf(const RecordKeeper &records, StringRef className) {
  std::vector<const Record *> found = records.getAllDerivedDefinitionsIfDefined(className);
  sort(found, LessRecordByID());
  return found;
}

const Record &findDescription(const RecordKeeper &records) {
  const std::vector<const Record *> found = recordsOf(records, "FrameDescription");
  if (found.empty())
    PrintFatalError("the target has no FrameDescription");
  if (found.size() > 1)
    PrintFatalError(found[1], "the target has a FrameDescription already");
  return *found.front();
}

std::int64_t powerOfTwo(const Record &record, StringRef field) {
  const std::int64_t value = record.getValueAsInt(field);
  if (value <= 0 || !isPowerOf2_64(value))
    PrintFatalError(record.getValue(field), field + " must be a power of two");
  return value;
}

std::vector<Reg> readRegisters(const FrameModel &model, const Record &owner, StringRef field) {
  SetTheory sets;
  sets.addFieldExpander("RegisterClass", "MemberList");
  SetTheory::RecSet members;
  sets.evaluate(owner.getValueInit(field), members, owner.getLoc());
  std::vector<Reg> regs;
  for (const Record *member : members) {
    if (!member->isSubClassOf("Register"))
      PrintFatalError(&owner, "'" + member->getName() + "' is not a register");
    regs.push_back(model.registers.reg(member));
  }
  return regs;
}

bool isSaved(const FrameModel &model, Reg reg) {
  return any_of(model.saved,
                [&](SavedRegister saved) { return model.registers.overlap(saved.reg, reg); });
}

void readSaved(FrameModel &model) {
  const Record &description = model.description;
  for (const Record *group : description.getValueAsListOfDefs("Saved")) {
    const std::int64_t size = powerOfTwo(*group, "Size");
    if (size > std::numeric_limits<std::uint8_t>::max())
      PrintFatalError(group, "a saved register may take at most 128 bytes");
    for (const Reg reg : readRegisters(model, *group, "Members")) {
      if (isSaved(model, reg))
        PrintFatalError(group, "a register is saved twice");
      model.saved.push_back({reg, static_cast<std::uint8_t>(size)});
    }
  }

  const RecordVal *place = description.getValue("Saved");
  if (model.saved.size() > std::numeric_limits<SavedSet>::digits)
    PrintFatalError(place, "at most 64 registers can be callee-saved");
  const auto isAt = [&](std::size_t row, Reg reg) {
    return reg == Reg::none || (row < model.saved.size() && model.saved[row].reg == reg);
  };
  if (!isAt(0, model.reg("FramePointer")) || !isAt(1, model.reg("LinkRegister")))
    PrintFatalError(place, "Saved must begin with the frame pointer, then any link register");
  if (!isSaved(model, model.reg("BasePointer")))
    PrintFatalError(place, "Saved must include the base pointer");

  for (const Record *record : recordsOf(description.getRecords(), "Register")) {
    SavedAlias alias{model.registers.reg(record)};
    for (const auto [row, saved] : enumerate(model.saved))
      if (model.registers.overlap(alias.reg, saved.reg))
        alias.overlaps |= SavedSet{1} << row;
    if (alias.overlaps != 0 && !record->getValueAsBit("isArtificial"))
      model.savedAliases.push_back(alias);
  }
}

void readScratch(FrameModel &model) {
  model.scratch = readRegisters(model, model.description, "Scratch");
  if (model.scratch.empty() || any_of(model.scratch, [&](Reg reg) { return isSaved(model, reg); }))
    PrintFatalError(model.description.getValue("Scratch"),
                    "Scratch must list at least one register, and none that is callee-saved");
}

ScaledField readField(const Record &owner) {
  const Record &field = *owner.getValueAsDef("Field");
  const std::int64_t scale = field.getValueAsInt("Scale");
  const auto first = checkedMul(field.getValueAsInt("Min"), scale);
  const auto last = checkedMul(field.getValueAsInt("Max"), scale);
  if (!first || !last || !isPowerOf2_64(AbsoluteValue(scale)))
    PrintFatalError(&owner, "a field's scale must be a power of two, or the negation of one, and "
                            "its values must fit in 64 bits");
  return {std::min(*first, *last), std::max(*first, *last),
          static_cast<std::uint8_t>(Log2_64(AbsoluteValue(scale))), scale < 0};
}

FormRole readRole(const Record &form, StringRef name) {
  const Record &step = *form.getValueAsDef("Step");
  const std::vector<StringRef> roles = step.getValueAsListOfStrings("Roles");
  if (!is_contained(roles, name))
    PrintFatalError(&form, step.getName() + " has no value named $" + name);
  return StringSwitch<FormRole>(name)
      .Case("dst", FormRole::dst)
      .Case("src", FormRole::src)
      .Case("index", FormRole::index)
      .Case("first", FormRole::first)
      .Case("second", FormRole::second)
      .Case("imm", FormRole::imm)
      .Default(FormRole::label);
}

FormOperand readOperand(const FrameModel &model, const Record &form, const DagInit &code,
                        unsigned position) {
  const Init *argument = code.getArg(position);
  if (const auto *number = dyn_cast<IntInit>(argument))
    return {.role = FormRole::constant, .value = number->getValue()};
  const auto *named = dyn_cast<DefInit>(argument);
  if (named && named->getDef()->isSubClassOf("Register"))
    return {.role = FormRole::reg, .value = index(model.registers.reg(named->getDef()))};
  if (named && named->getDef()->getName() == "zero_reg")
    return {.role = FormRole::reg, .value = index(Reg::none)};
  if (!isa<UnsetInit>(argument))
    PrintFatalError(&form, "'" + argument->getAsString() +
                               "' is not a register, an integer or one of the step's values");
  return {.role = readRole(form, code.getArgNameStr(position))};
}

void checkOperand(const FrameModel &model, const Record &form, const FormOperand &operand,
                  const InstructionOperand &expected, const Twine &place) {
  const bool isRegister =
      !is_contained({FormRole::constant, FormRole::imm, FormRole::label}, operand.role);
  if (isRegister != expected.isRegister)
    PrintFatalError(&form, place + (isRegister ? " is not a register" : " must be a register"));
  if (operand.role == FormRole::reg && operand.value != index(Reg::none) &&
      expected.regClass != RegClass::none &&
      !model.registers.contains(expected.regClass, idAt<Reg>(operand.value)))
    PrintFatalError(&form, place + " must be in " + model.registers.name(expected.regClass));
}

FrameForm readForm(const FrameModel &model, const Record &record) {
  const DagInit &code = *record.getValueAsDag("Code");
  const Record *named = code.getOperatorAsDef(record.getLoc());
  if (!named->isSubClassOf("Instruction"))
    PrintFatalError(&record, "'" + named->getName() + "' is not an instruction");
  const Instruction &instruction = model.instructions.get(named);
  if (code.getNumArgs() != instruction.operands.size())
    PrintFatalError(&record, named->getName() + " has " + Twine(instruction.operands.size()) +
                                 " operands, but the form gives " + Twine(code.getNumArgs()));
  if (code.getNumArgs() > FrameForm::maxOperands)
    PrintFatalError(&record,
                    "a form may have at most " + Twine(FrameForm::maxOperands) + " operands");

  FrameForm form{.step = idAt<FrameStep>(record.getValueAsDef("Step")->getValueAsInt("Number")),
                 .opcode = instruction.opcode,
                 .field = readField(record),
                 .numOperands = code.getNumArgs()};
  for (unsigned position = 0; position < form.numOperands; ++position) {
    FormOperand &operand = form.operands[position];
    operand = readOperand(model, record, code, position);
    operand.isDef = position < instruction.numDefs;
    checkOperand(model, record, operand, instruction.operands[position],
                 "operand " + Twine(position) + " of " + named->getName());
    if (operand.role == FormRole::first)
      form.regClass = instruction.operands[position].regClass;
  }
  const std::vector<StringRef> roles =
      record.getValueAsDef("Step")->getValueAsListOfStrings("Roles");
  if (is_contained(roles, "first") && form.regClass == RegClass::none)
    PrintFatalError(&record, "the form must name $first, as an operand with a register class");
  return form;
}

/// The position of an input that can hold a frame index, or the number of operands. One that an
/// immediate follows is preferred, as a store's value may be of the same class as its base.
unsigned findBaseOperand(const FrameModel &model, const Instruction &instruction) {
  const RegClass addresses =
      model.registers.regClass(model.description.getValueAsDef("AddressClass"));
  const auto &operands = instruction.operands;
  unsigned found = operands.size();
  for (unsigned position = instruction.numDefs; position < operands.size(); ++position) {
    if (operands[position].regClass != addresses)
      continue;
    if (position + 1 < operands.size() && !operands[position + 1].isRegister)
      return position;
    found = std::min(found, position);
  }
  return found;
}

FrameAccess readAccess(const FrameModel &model, const Record &record,
                       ArrayRef<const Record *> all) {
  const Record *named = record.getValueAsDef("Instr");
  const Instruction &instruction = model.instructions.get(named);
  const unsigned base = findBaseOperand(model, instruction);
  if (base + 1 >= instruction.operands.size() || instruction.operands[base + 1].isRegister)
    PrintFatalError(&record, named->getName() +
                                 " has no operand of the AddressClass followed by an immediate");

  const Record *other = record.getValueAsDef("Alternative");
  const auto *row =
      find_if(all, [&](const Record *access) { return access->getValueAsDef("Instr") == other; });
  if (row == all.end())
    PrintFatalError(&record, "the alternative " + other->getName() + " has no FrameAccess");
  const Instruction &alternative = model.instructions.get(other);
  if (alternative.operands.size() != instruction.operands.size() ||
      findBaseOperand(model, alternative) != base)
    PrintFatalError(&record, "the alternative " + other->getName() + " has different operands");

  const FrameAccess access{readField(record), instruction.opcode, static_cast<std::uint8_t>(base),
                           static_cast<std::uint8_t>(row - all.begin()),
                           record.getValueAsBit("YieldsAddress")};
  if (!access.field.holds(0))
    PrintFatalError(&record, "the field of an access must hold 0");
  return access;
}

/// Instructions whose base is in the same position share a row.
FrameUse readUniformUse(FrameModel &model, const Instruction &instruction, std::size_t distance) {
  const RegClass addresses =
      model.registers.regClass(model.description.getValueAsDef("AddressClass"));
  const auto &operands = instruction.operands;
  for (std::uint8_t base = instruction.numDefs; base + distance < operands.size(); ++base) {
    if (operands[base].regClass == RegClass::none || operands[base + 1].isRegister ||
        operands[base + distance].isRegister ||
        !model.registers.isSubClass(operands[base].regClass, addresses))
      continue;
    for (auto row = static_cast<std::uint8_t>(model.accesses.size()); row <= base; ++row)
      model.accesses.push_back({{INT32_MIN, INT32_MAX}, {}, row, row});
    return idAt<FrameUse>(index(FrameUse::firstAccess) + base);
  }
  return FrameUse::none;
}

void readUses(FrameModel &model) {
  const std::int64_t distance = model.description.getValueAsInt("UniformOffsetDistance");
  if (distance < 0 || distance >= FrameForm::maxOperands)
    PrintFatalError(&model.description, "UniformOffsetDistance must be from 0 to 7");
  for (const Instruction &instruction : model.instructions.all()) {
    const Record &record = *instruction.record;
    const bool isOpen =
        record.isSubClassOf("StandardPseudoInstruction") && record.getName() != "COPY";
    const bool takesAddress = findBaseOperand(model, instruction) < instruction.operands.size();
    if (distance != 0 && !isOpen)
      model.uses.push_back(readUniformUse(model, instruction, distance));
    else
      model.uses.push_back(isOpen || takesAddress ? FrameUse::anyOperand : FrameUse::none);
  }
  model.uses[index(model.opcode("CallFrameSetup"))] = FrameUse::callFrame;
  model.uses[index(model.opcode("CallFrameDestroy"))] = FrameUse::callFrame;

  const std::vector<const Record *> all = recordsOf(model.description.getRecords(), "FrameAccess");
  if (distance != 0 && !all.empty())
    PrintFatalError(all.front(), "a target with uniform addresses has no FrameAccess records");
  for (const Record *record : all) {
    const std::size_t number = index(FrameUse::firstAccess) + model.accesses.size();
    if (number > std::numeric_limits<std::uint8_t>::max())
      PrintFatalError(record, "a target may have at most " + Twine(model.accesses.size()) +
                                  " FrameAccess records");
    model.accesses.push_back(readAccess(model, *record, all));
    FrameUse &use = model.uses[index(model.accesses.back().opcode)];
    if (use >= FrameUse::firstAccess)
      PrintFatalError(record, "the instruction has a FrameAccess already");
    use = idAt<FrameUse>(number);
  }
}

} // namespace

FrameModel::FrameModel(const RecordKeeper &records)
    : description(findDescription(records)), registers(records), instructions(records, registers) {
  powerOfTwo(description, "StackAlignment");
  if (!isUInt<61>(description.getValueAsInt("MaxFrameSize")))
    PrintFatalError(description.getValue("MaxFrameSize"), "MaxFrameSize must fit in 61 bits");
  readSaved(*this);
  readScratch(*this);
  formRecords = recordsOf(records, "FrameForm");
  for (const Record *record : formRecords)
    forms.push_back(readForm(*this, *record));
  readUses(*this);
}

Reg FrameModel::reg(StringRef field) const {
  if ((field == "LinkRegister" || field == "Flags") && description.isValueUnset(field))
    return Reg::none;
  return registers.reg(description.getValueAsDef(field));
}

Opcode FrameModel::opcode(StringRef field) const {
  if (field == "ProbedStackMove" && description.isValueUnset(field))
    return {};
  return instructions.get(description.getValueAsDef(field)).opcode;
}

} // namespace tessel::gen
