#include "description.hpp"

#include <llvm/ADT/StringExtras.h>

namespace tessel::gen {
namespace {

const Record *findMachine(const llvm::RecordKeeper &records) {
  const auto machines = definitionsOf(records, "Machine");
  if (machines.empty())
    llvm::PrintFatalError("the target defines no `Machine`; include \"tessel/selection.td\" and "
                          "define one");
  if (machines.size() > 1)
    llvm::PrintFatalError(machines[1], "the target defines more than one `Machine`");
  return machines.front();
}

const RegisterModel &inModeOf(const Record *machine, RegisterModel &registers) {
  if (const Record *mode = optionalDef(machine, "Mode"))
    registers.assumeMode(mode);
  return registers;
}

bool isTargetNode(const Record *node) {
  const llvm::StringRef opcode = node->getValueAsString("Opcode");
  return !opcode.starts_with("ISD::") && !opcode.starts_with("Tessel::");
}

std::string intrinsicName(const Record *intrinsic) {
  if (const llvm::StringRef given = intrinsic->getValueAsString("LLVMName"); !given.empty())
    return given.str();
  std::string name = "llvm." + intrinsic->getName().substr(std::string_view("int_").size()).str();
  std::ranges::replace(name, '_', '.');
  return name;
}

} // namespace

std::string nameOf(Type type) { return TypeTable().name(type); }

std::vector<const Record *> definitionsOf(const llvm::RecordKeeper &records,
                                          llvm::StringRef className) {
  std::vector<const Record *> found = records.getAllDerivedDefinitionsIfDefined(className);
  llvm::sort(found, llvm::LessRecordByID());
  return found;
}

const Record *optionalDef(const Record *record, llvm::StringRef field) {
  return record->getValueAsOptionalDef(field);
}

Description::Description(const llvm::RecordKeeper &records)
    : records(records), machine(findMachine(records)), existing(records), registers(records),
      instructions(records, inModeOf(machine, registers)) {
  for (std::size_t id = 0; id < simpleTypes.size(); ++id)
    typesByName_[nameOf(idAt<Type>(id))] = idAt<Type>(id);
  for (std::size_t id = 0; id < coreOps.size(); ++id)
    coreOps_[coreOps[id].tableGenOpcode] = idAt<Op>(id);

  conditions("true");
  // These come first, so that editing a rule leaves the header that names them alone.
  for (const Record *predicate : definitionsOf(records, "SeenByHooks"))
    condition({predicate});
  pointer = type(machine->getValueAsDef("Pointer"), machine);
  typesByName_["iPTR"] = pointer;
  if (const Record *reg = optionalDef(machine, "StackPointer"))
    stackPointer = registers.reg(reg);
  pointers = types(machine->getValueAsListOfDefs("OtherPointers")).set(index(pointer));
  if (const auto declared = definitionsOf(records, "Lanes"); !declared.empty())
    lanes.emplace(declared.front(), registers, registerTypes);
  readRegisterTypes();

  for (const Record *node : definitionsOf(records, "SDNode")) {
    if (!isTargetNode(node))
      continue;
    targetNodes.push_back(node);
    op(node, node);
  }
}

void Description::readRegisterTypes() {
  for (const Record *row : definitionsOf(records, "RegisterType")) {
    const RegClass regClass = registers.regClass(row->getValueAsDef("RegClass"));
    const Record *zero = optionalDef(row, "Zero");
    const bool hasBanks = row->isSubClassOf("LaneType");
    if (hasBanks && !lanes)
      llvm::PrintFatalError(row, "a `LaneType` needs the target to define its `Lanes`");
    const RegClass divergent =
        hasBanks ? registers.regClass(row->getValueAsDef("DivergentClass")) : regClass;
    for (const Record *valueType : row->getValueAsListOfDefs("Types")) {
      const Type legal = type(valueType, row);
      if (legalTypes[index(legal)] && (!lanes || row->getValueAsListInit("Predicates")->empty()))
        llvm::PrintFatalError(row, nameOf(legal) + " has a register class already");
      const bool isListed = legal != internedType && !row->isSubClassOf("PartialRegisterType");
      if (isListed && !types(registers.valueTypes(regClass))[index(legal)])
        llvm::PrintFatalError(row, registers.name(regClass) + " does not hold " + nameOf(legal));
      legalTypes.set(index(legal));
      registerTypes.push_back({legal, regClass, zero ? registers.reg(zero) : Reg::none,
                               condition(row->getValueAsListOfDefs("Predicates")), divergent});
    }
  }
  if (!legalTypes[index(pointer)])
    llvm::PrintFatalError(machine, "no `RegisterType` holds the pointer type " + nameOf(pointer));
  if (machine->getValueAsBit("KeepsAggregates") && !legalTypes[index(internedType)])
    llvm::PrintFatalError(machine, "keeping aggregates needs a `RegisterType` for `Any`");
}

std::optional<Type> Description::findType(const Record *valueType) const {
  if (valueType->isSubClassOf("HwModeSelect")) {
    const auto modes = valueType->getValueAsListOfDefs("Modes");
    auto mode = llvm::find(modes, optionalDef(machine, "Mode"));
    mode = mode == modes.end() ? llvm::find(modes, records.getDef("DefaultMode")) : mode;
    if (mode == modes.end())
      return std::nullopt;
    return findType(valueType->getValueAsListOfDefs("Objects")[mode - modes.begin()]);
  }
  const auto found = typesByName_.find(valueType->getName());
  return found == typesByName_.end() ? std::nullopt : std::optional(found->second);
}

Type Description::type(const Record *valueType, const Record *user) const {
  if (const auto found = findType(valueType))
    return *found;
  llvm::PrintFatalError(user, "rules cannot name the type " + valueType->getName());
}

TypeSet Description::types(llvm::ArrayRef<const Record *> valueTypes) const {
  TypeSet set;
  for (const Record *valueType : valueTypes)
    if (const auto found = findType(valueType))
      set.set(index(*found));
  return set;
}

RegClass Description::classOf(Type type) const {
  const auto row = std::ranges::find(registerTypes, type, &RegisterType::type);
  return row == registerTypes.end() ? RegClass::none : row->regClass;
}

Reg Description::zeroOf(Type type) const {
  const auto row = std::ranges::find(registerTypes, type, &RegisterType::type);
  return row == registerTypes.end() ? Reg::none : row->zero;
}

Op Description::op(const Record *node, const Record *user) {
  const auto numbered = [&](const std::string &name) {
    return idAt<Op>(index(Op::firstTargetOp) + opNames(name));
  };
  if (node->isSubClassOf("Intrinsic"))
    return numbered(intrinsicName(node));
  std::string opcode = node->getValueAsString("Opcode").str();
  if (isTargetNode(node))
    return numbered(opcode);

  // The graph does not tell a constant or a symbol from its "target" twin.
  constexpr std::string_view twin = "ISD::Target";
  if (opcode.starts_with(twin))
    opcode = "ISD::" + opcode.substr(twin.size());
  const auto found = coreOps_.find(opcode);
  if (found != coreOps_.end())
    return found->second;
  if (!llvm::is_contained(targetNodes, node)) {
    if (!existing.contains(user))
      llvm::PrintFatalError(user, "Tessel's graph has no operation `" + node->getName() + "`");
    targetNodes.push_back(node);
  }
  return numbered(node->getValueAsString("Opcode").str());
}

Op Description::ownOp(const Record *node) const {
  const auto &names = opNames.values();
  const auto position = llvm::find(names, node->getValueAsString("Opcode")) - names.begin();
  return idAt<Op>(index(Op::firstTargetOp) + position);
}

std::string_view Description::name(Op op) const {
  if (op < Op::firstTargetOp)
    return coreOps[index(op)].name;
  return opNames.values()[index(op) - index(Op::firstTargetOp)];
}

Condition Description::condition(llvm::ArrayRef<const Record *> predicates) {
  std::map<std::string, BodyOrigin> terms;
  for (const Record *predicate : predicates) {
    const Body body = existing.conditionOf(predicate);
    if (!body.obstacle.empty())
      llvm::PrintFatalError(predicate, body.obstacle);
    noteOrigin(body.text, predicate, body.located);
    if (!body.text.empty())
      terms.try_emplace(body.text, originOf(body.text));
  }
  if (terms.empty())
    return Condition::always;

  std::string text;
  BodyOrigin whole;
  for (const auto &[term, origin] : terms) {
    const std::string joint = text.empty() ? "" : " && ";
    text += joint + "(" + term + ")";
    whole.name += joint + origin.name;
    whole.located += joint + "(" + origin.located + ")";
  }
  origins_.try_emplace(text, whole);
  return idAt<Condition>(conditions(text));
}

void Description::noteOrigin(const std::string &text, const Record *record,
                             const std::string &located) {
  const std::string name = record->isAnonymous() ? originOf(text).name : record->getName().str();
  origins_.try_emplace(text, BodyOrigin{name, located});
}

BodyOrigin Description::originOf(const std::string &text) const {
  if (const auto found = origins_.find(text); found != origins_.end())
    return found->second;
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  return {"`" + llvm::join(words, " ") + "`", text};
}

const Instruction &Description::instruction(llvm::StringRef name) const {
  return instructions.get(records.getDef(name));
}

} // namespace tessel::gen
