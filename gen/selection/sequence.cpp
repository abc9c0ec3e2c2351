#include "sequence.hpp"

namespace tessel::gen {
namespace {

bool isTemporary(const PlannedOperand &operand, std::int64_t position) {
  return operand.source == Source::temporary && operand.row.value == position;
}

PlannedOperand immediate(std::int64_t value) { return {Source::immediate, {.value = value}}; }

} // namespace

Term Sequence::reject(const llvm::Twine &message) const {
  rule_.reject(message);
  return {};
}

Term Sequence::addTemporary(RegClass regClass) {
  plan_.temporaries.push_back(regClass);
  return {
      .kind = Term::Kind::temporary,
      .value = std::ssize(plan_.temporaries) - 1,
      .spelling =
          "a result in " +
          target_.registers.name(target_.lanes ? target_.lanes->any(regClass) : regClass).str()};
}

PlannedOperand Sequence::define(const Term &temporary) {
  return {Source::temporary, {.use = RegisterUse::defines, .value = temporary.value}};
}

RegClass Sequence::classOf(const Term &term) const {
  if (term.kind == Term::Kind::temporary)
    return plan_.temporaries[term.value];
  const RegClass found =
      term.kind == Term::Kind::node ? target_.classOf(term.node->type()) : RegClass::none;
  if (found == RegClass::none)
    rule_.reject(term.spelling + " is used as a register, but has no register class");
  return found;
}

bool Sequence::holds(RegClass regClass, Type type) const {
  return target_.types(target_.registers.valueTypes(regClass))[index(type)];
}

PlannedOperand Sequence::asRegister(const Term &term, RegClass wanted, bool takesPhysical,
                                    const llvm::Twine &place) {
  if (target_.lanes)
    return asLaneRegister(term, wanted, place);
  const RegisterModel &registers = target_.registers;
  const bool isOpen = wanted == RegClass::none;
  const auto takes = [&](Reg reg) {
    return takesPhysical && reg != Reg::none && (isOpen || registers.contains(wanted, reg));
  };
  const auto misfit = [&](const llvm::Twine &what) {
    rule_.reject(place + " is a register" + (isOpen ? "" : " in " + registers.name(wanted).str()) +
                 ", but is given " + what);
    return PlannedOperand();
  };
  if (!rule_.problem.empty())
    return {};

  switch (term.kind) {
  case Term::Kind::physical:
    if (term.value == index(Reg::none))
      return {Source::physical};
    if (!isOpen && !registers.contains(wanted, idAt<Reg>(term.value)))
      return misfit(term.spelling);
    if (!takesPhysical)
      return asRegister(copy(term, wanted), wanted, false, place);
    return {Source::physical, {.value = term.value}};
  case Term::Kind::temporary:
    if (!isOpen) {
      const RegClass common = registers.commonSubClass(classOf(term), wanted);
      if (common == RegClass::none)
        return misfit(term.spelling);
      plan_.temporaries[term.value] = common;
    }
    return {Source::temporary, {.value = term.value}};
  case Term::Kind::transformed:
    // Only a complex pattern yields values. They have its type.
    if (!term.node || !term.node->complex)
      return misfit(term.spelling);
    if (!isOpen && !registers.isSubClass(target_.classOf(term.node->type()), wanted))
      return misfit(term.spelling + " in a class that it does not cover");
    return {Source::transformedValue, {.path = term.path}, term.body};
  case Term::Kind::node: break;
  default: return misfit(term.spelling);
  }

  if (term.node->op == Op::frameindex && !isOpen)
    return {Source::leaf, {.path = term.path}};
  if (term.path == Path::root)
    return misfit(term.spelling + ", the very value that the rule computes");
  const Type type = term.node->type();
  if (target_.classOf(type) == RegClass::none)
    return misfit(term.spelling + ", which is not a value of a known type");
  if (!isOpen && !registers.isSubClass(classOf(term), wanted)) {
    if (!holds(wanted, type))
      return misfit(term.spelling + ", of type " + nameOf(type));
    return asRegister(copy(term, wanted), wanted, takesPhysical, place);
  }
  return {term.node->acceptsFrame && !isOpen ? Source::valueOrFrame : Source::value,
          {.path = term.path,
           .takesZero = takes(target_.zeroOf(type)),
           .takesStackPointer = takes(target_.stackPointer)}};
}

PlannedOperand Sequence::asImmediate(const Term &term, const llvm::Twine &place) const {
  if (term.kind == Term::Kind::number)
    return immediate(term.value);
  if (term.kind == Term::Kind::transformed)
    return {Source::transformedLeaf, {.path = term.path}, term.body};
  const bool isBlockOrCode = term.kind == Term::Kind::node && term.node->types == TypeSet(1);
  if (term.kind != Term::Kind::node || !(isLeaf(term.node->op) || isBlockOrCode))
    rule_.reject(place + " is an immediate, but is given " + term.spelling + ", a register");
  return {Source::leaf, {.path = term.path}};
}

Term Sequence::emit(const Instruction &instruction, llvm::ArrayRef<Term> inputs) {
  const llvm::StringRef name = instruction.record->getName();
  const std::size_t wanted = instruction.operands.size() - instruction.numDefs;
  if (inputs.size() < wanted || (inputs.size() > wanted && !instruction.isVariadic))
    return reject(name + " takes " + llvm::Twine(wanted) + " operands, not " +
                  llvm::Twine(inputs.size()));

  PlannedStep step{&instruction};
  Term result{.spelling = name.str() + ", which defines nothing"};
  // As in LLVM, an existing instruction with no output stands for its first implicit one.
  if (!instruction.implicitDefs.empty() && target_.existing.contains(instruction.record))
    result = {.kind = Term::Kind::physical,
              .value = index(instruction.implicitDefs[0]),
              .spelling = name.str()};
  for (unsigned i = 0; i < instruction.numDefs; ++i) {
    if (instruction.operands[i].regClass == RegClass::none)
      return reject(name + " does not say which register class it defines");
    const Term defined = addTemporary(classOf(instruction.operands[i]));
    step.operands.push_back(define(defined));
    if (i == 0)
      result = defined;
  }

  for (const auto [i, input] : llvm::enumerate(inputs)) {
    const std::string place = ("operand " + llvm::Twine(i + 1) + " of " + name).str();
    InstructionOperand operand{.isRegister = true};
    if (i < wanted)
      operand = instruction.operands[instruction.numDefs + i];
    if (input.kind == Term::Kind::rest) {
      if (!rule_.pattern.takesRest || i < wanted || i + 1 != inputs.size())
        rule_.fail("`variable_ops` must end the operands of the pattern's root, and those of an "
                   "instruction that takes any number");
      step.operands.push_back({Source::rest, {.value = std::ssize(rule_.pattern.operands)}});
      continue;
    }
    if (input.kind == Term::Kind::grouped) {
      const Source source = input.value == 0 ? Source::group : Source::restOfGroup;
      step.operands.push_back({source, {.path = input.path}, input.body});
      continue;
    }
    // An operand of no class takes whatever it is given.
    const bool isConstant = input.kind == Term::Kind::number ||
                            input.kind == Term::Kind::transformed ||
                            (input.node && (isLeaf(input.node->op) || input.node->types[0]));
    const bool isRegister =
        (operand.isRegister && (operand.regClass != RegClass::none || !isConstant)) ||
        (input.kind == Term::Kind::node && input.node->isInRegister && !isConstant) ||
        (input.kind == Term::Kind::physical && target_.existing.contains(instruction.record));
    // LLVM's passes rewrite a branch as other instructions, whose operands may give the same
    // register number another meaning.
    const bool takesPhysical = operand.tiedTo < 0 && !instruction.isTerminator;
    step.operands.push_back(isRegister ? asRegister(input, classOf(operand), takesPhysical, place)
                                       : asImmediate(input, place));
  }
  if (target_.lanes)
    countUniformReads(step);
  plan_.steps.push_back(std::move(step));
  limitSize();
  return result;
}

Term Sequence::copy(const Term &source, RegClass to) {
  const PlannedOperand from = asRegister(source, RegClass::none, true, "the source of a copy");
  Term copied = addTemporary(to);
  plan_.steps.push_back({&target_.instruction("COPY"), {define(copied), from}});
  return copied;
}

Term Sequence::assign(const Term &reg, const Term &source) {
  if (reg.kind != Term::Kind::physical || reg.value == index(Reg::none))
    rule_.fail("`assign` needs a physical register, not " + reg.spelling);
  const PlannedOperand from = asRegister(source, RegClass::none, true, "the source of a copy");
  const PlannedOperand to{Source::physical, {.use = RegisterUse::defines, .value = reg.value}};
  plan_.steps.push_back({&target_.instruction("COPY"), {to, from}});
  return {.spelling = "`assign`, which has no value"};
}

Term Sequence::extractSubRegister(const Term &source, SubRegIndex part) {
  // A copy could not know the bank, so the operand names the part itself.
  if (target_.lanes && source.kind == Term::Kind::node && source.part == SubRegIndex::none) {
    Term named = source;
    named.part = part;
    return named;
  }
  if (target_.lanes && classOf(source) >= firstModalClass)
    return reject("cannot take a part of " + source.spelling + ", whose class depends on the mode");
  const RegClass own = classOf(source);
  if (!rule_.problem.empty())
    return {};
  const RegClass whole = target_.registers.subClassWithSubRegister(own, part);
  if (whole == RegClass::none)
    return reject(source.spelling + " has no such sub-register");
  PlannedOperand from = asRegister(source, whole, false, "operand 1 of EXTRACT_SUBREG");
  from.source = from.source == Source::valueOrFrame ? Source::value : from.source;
  from.row.subRegister = part;
  Term extracted = addTemporary(target_.registers.subRegisterClass(whole, part));
  plan_.steps.push_back({&target_.instruction("COPY"), {define(extracted), from}});
  return extracted;
}

Term Sequence::insertSubRegister(const Term &base, const Term &source, SubRegIndex part,
                                 RegClass to) {
  if (!rule_.problem.empty())
    return {};
  const RegClass whole = target_.registers.subClassWithSubRegister(to, part);
  if (whole == RegClass::none)
    return reject(target_.registers.name(to) + " has no such sub-register");
  const bool hasBase = base.kind != Term::Kind::number;
  const PlannedOperand first = hasBase
                                   ? asRegister(base, whole, false, "operand 1 of INSERT_SUBREG")
                                   : immediate(base.value);
  const RegClass inner = target_.registers.subRegisterClass(whole, part);
  const PlannedOperand second = asRegister(source, inner, false, "the inserted value");
  Term inserted = addTemporary(whole);
  plan_.steps.push_back({&target_.instruction(hasBase ? "INSERT_SUBREG" : "SUBREG_TO_REG"),
                         {define(inserted), first, second, immediate(index(part))}});
  return inserted;
}

Term Sequence::join(RegClass to, llvm::ArrayRef<std::pair<Term, SubRegIndex>> parts) {
  PlannedStep step{&target_.instruction("REG_SEQUENCE")};
  for (const auto &[term, part] : parts) {
    const RegClass inner = target_.registers.subRegisterClass(to, part);
    if (inner == RegClass::none)
      return reject(target_.registers.name(to) + " has no such sub-register");
    step.operands.push_back(asRegister(term, inner, false, "a part of REG_SEQUENCE"));
    step.operands.push_back(immediate(index(part)));
  }
  Term whole = addTemporary(to);
  step.operands.insert(step.operands.begin(), define(whole));
  plan_.steps.push_back(std::move(step));
  return whole;
}

Term Sequence::secondResult(const Term &first) const {
  const auto definesBoth = [&](const PlannedStep &step) {
    return step.instruction->numDefs > 1 && isTemporary(step.operands[0], first.value);
  };
  if (first.kind != Term::Kind::temporary || llvm::none_of(plan_.steps, definesBoth))
    return reject("`second` needs an instruction with two definitions, not " + first.spelling);
  return {.kind = Term::Kind::temporary, .value = first.value + 1, .spelling = "a second result"};
}

Term Sequence::undefined(RegClass regClass) {
  Term made = addTemporary(regClass);
  plan_.steps.push_back({&target_.instruction("IMPLICIT_DEF"), {define(made)}});
  return made;
}

Term Sequence::alsoDefine(const Term &node, const Term &value) {
  const bool isOperation = node.kind == Term::Kind::node && node.node->op >= Op::add &&
                           !is(node.node->op, OpTraits::accesses);
  if (!isOperation || node.path == Path::root)
    rule_.fail("`also` needs a matched operation below the root, not " + node.spelling);
  if (value.kind != Term::Kind::temporary ||
      !isTemporary(plan_.steps.back().operands[0], value.value) ||
      !target_.registers.isSubClass(classOf(node), classOf(value)))
    rule_.fail("`also` needs an instruction that can define " + node.spelling + ", not " +
               value.spelling);
  plan_.steps.back().operands[0] = {Source::definedNode,
                                    {.path = node.path, .use = RegisterUse::defines}};
  if (value.value + 1 == std::ssize(plan_.temporaries))
    plan_.temporaries.pop_back();
  plan_.alsoDefined.push_back(node.path);
  if (plan_.steps.back().instruction->numDefs == 1)
    return node;
  return {.kind = Term::Kind::temporary, .value = value.value + 1, .spelling = "a second result"};
}

void Sequence::bindResult(Term value) {
  const RegisterModel &registers = target_.registers;
  const Type type = rule_.pattern.type();
  const RegClass own = target_.classOf(type);
  const bool isTemporaryValue = value.kind == Term::Kind::temporary;
  if (target_.lanes) {
    value = inResultBank(value);
  } else if (!isTemporaryValue || !registers.isSubClass(own, classOf(value))) {
    const bool fits = isTemporaryValue
                          ? holds(classOf(value), type)
                          : value.kind == Term::Kind::physical || value.kind == Term::Kind::node;
    if (!fits)
      return rule_.reject("the pattern has type " + nameOf(type) + ", but its result is " +
                          value.spelling);
    value = copy(value, own);
  }

  // The temporary becomes the result, and those after it move down.
  plan_.temporaries.erase(plan_.temporaries.begin() + value.value);
  unsigned mentions = 0;
  for (PlannedStep &step : plan_.steps) {
    for (PlannedOperand &operand : step.operands) {
      if (isTemporary(operand, value.value)) {
        operand.source = Source::result;
        ++mentions;
      } else if (operand.source == Source::temporary && operand.row.value > value.value) {
        --operand.row.value;
      }
    }
  }
  const PlannedStep &last = plan_.steps.back();
  const auto isTied = [](const InstructionOperand &operand) { return operand.tiedTo >= 0; };
  plan_.mayDefinePhysical = !target_.lanes && mentions == 1 && !last.operands.empty() &&
                            last.operands[0].source == Source::result &&
                            llvm::none_of(last.instruction->operands, isTied) &&
                            last.instruction->record->getName() != "SUBREG_TO_REG";
}

/// An instruction that is there only for its flags defines the zero register, if it can.
void Sequence::markDeadDefinitions() {
  for (auto position = std::ssize(plan_.temporaries) - 1; position >= 0; --position) {
    std::vector<PlannedOperand *> mentions;
    std::vector<PlannedOperand *> later;
    bool isForFlags = false;
    for (PlannedStep &step : plan_.steps) {
      for (PlannedOperand &operand : step.operands) {
        if (operand.source == Source::temporary && operand.row.value >= position)
          (operand.row.value == position ? mentions : later).push_back(&operand);
        if (isTemporary(operand, position))
          isForFlags = step.hasLiveImplicitDefs && step.instruction->numDefs == 1;
      }
    }
    if (mentions.size() != 1)
      continue;

    PlannedOperand &definition = *mentions[0];
    definition.row.use |= RegisterUse::dead;
    const auto sink = llvm::find_if(target_.registerTypes, [&](const RegisterType &row) {
      return row.zero != Reg::none &&
             target_.registers.contains(plan_.temporaries[position], row.zero);
    });
    if (!isForFlags || sink == target_.registerTypes.end())
      continue;
    definition.source = Source::physical;
    definition.row.value = index(sink->zero);
    plan_.temporaries.erase(plan_.temporaries.begin() + position);
    for (PlannedOperand *operand : later)
      --operand->row.value;
  }
}

void Sequence::markLiveImplicitDefs() {
  std::vector<Reg> read;
  for (PlannedStep &step : llvm::reverse(plan_.steps)) {
    for (const Reg defined : step.instruction->implicitDefs) {
      const auto overlaps = [&](Reg reg) { return target_.registers.overlap(reg, defined); };
      step.hasLiveImplicitDefs |= std::erase_if(read, overlaps) != 0;
    }
    llvm::append_range(read, step.instruction->implicitUses);
    for (const PlannedOperand &operand : step.operands)
      if (operand.source == Source::physical && operand.row.value != index(Reg::none) &&
          !has(operand.row.use, RegisterUse::defines))
        read.push_back(idAt<Reg>(operand.row.value));
  }
}

/// An instruction with no access is assumed to touch anything, so a doubtful one gets none.
void Sequence::attachAccess() {
  std::vector<Path> accesses;
  forEachNode(rule_.pattern, [&](const Pattern &node, Path path) {
    if (is(node.op, OpTraits::accesses))
      accesses.push_back(path);
  });
  const auto touchesMemory = [&](const PlannedStep &step) {
    // LLVM works out both flags from the pattern of an existing instruction that leaves them unset.
    const Record *record = step.instruction->record;
    const bool isInferred = target_.existing.contains(record) && plan_.steps.size() == 1 &&
                            record->isValueUnset("mayLoad") && record->isValueUnset("mayStore");
    return step.instruction->mayLoad || step.instruction->mayStore || isInferred;
  };
  if (accesses.size() == 1 && llvm::count_if(plan_.steps, touchesMemory) == 1)
    llvm::find_if(plan_.steps, touchesMemory)->access = accesses[0];
}

void Sequence::attachGlue() {
  forEachNode(rule_.pattern, [&](const Pattern &node, Path path) {
    if (node.isGlued && std::exchange(plan_.glued, path) != Path::none)
      rule_.fail("a pattern can have only one `glued` operand");
  });
  for (const PlannedStep &step : llvm::drop_end(plan_.steps))
    if (plan_.glued != Path::none && !step.instruction->implicitDefs.empty())
      rule_.fail(step.instruction->record->getName() +
                 " could overwrite what the `glued` operand leaves for a later instruction");
  // A target's node with no value is there for what it leaves in the flags.
  if (rule_.pattern.op >= Op::firstTargetOp && rule_.pattern.type() == Type::none)
    plan_.steps.back().hasLiveImplicitDefs = true;
}

/// The copies go right above the last instruction that reads registers implicitly.
void Sequence::pinOperands() {
  forEachNode(rule_.pattern, [&](const Pattern &node, Path path) {
    if (node.pinned == Reg::none)
      return;
    const PlannedOperand to{Source::physical,
                            {.use = RegisterUse::defines, .value = index(node.pinned)}};
    auto reader = plan_.steps.end() - 1;
    while (reader != plan_.steps.begin() && reader->instruction->implicitUses.empty())
      --reader;
    plan_.steps.insert(reader,
                       {&target_.instruction("COPY"), {to, {Source::value, {.path = path}}}});
  });
}

void Sequence::limitSize() const {
  if (plan_.steps.empty() || plan_.steps.size() > UINT8_MAX || plan_.temporaries.size() > UINT8_MAX)
    rule_.reject("a result must have from 1 to 255 instructions");
}

Plan Sequence::finish(const Term &value) {
  if (rule_.pattern.type() != Type::none)
    bindResult(value);
  limitSize();
  if (!rule_.problem.empty())
    return {};
  pinOperands();
  attachGlue();
  markLiveImplicitDefs();
  markDeadDefinitions();
  attachAccess();
  return std::move(plan_);
}

} // namespace tessel::gen
