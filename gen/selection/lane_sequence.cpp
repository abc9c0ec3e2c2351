// The part of `Sequence` for a target that has `Lanes`. The classes of a rule's instructions say
// which banks its result and its operands may be in, so a rule never does.
#include "sequence.hpp"

#include <llvm/TableGen/Record.h>

namespace tessel::gen {

RegClass Sequence::classOf(const InstructionOperand &operand) const {
  return target_.lanes ? target_.lanes->classOf(operand) : operand.regClass;
}

PlannedOperand Sequence::placeNode(const Term &term, RegClass wanted, const llvm::Twine &place) {
  const LaneModel &lanes = *target_.lanes;
  const Type type = term.node->type();
  if (wanted == RegClass::none)
    return {Source::value, {.path = term.path, .subRegister = term.part}};

  const std::optional<Bank> bank = lanes.banksIn(wanted, type, term.part);
  const bool isPiece = term.kind == Term::Kind::transformed;
  if (!bank || (isPiece && bank == Bank::uniform))
    rule_.fail(place + " is a register in " + target_.registers.name(lanes.any(wanted)) +
               ", but is given " + term.spelling + ", of type " + nameOf(type));
  if (!lanes.hasBanks(type))
    return {Source::value, {.path = term.path}};
  if (bank == Bank::uniform && !llvm::is_contained(plan_.uniformNodes, term.path))
    plan_.uniformNodes.push_back(term.path);

  Placement placement{.bank = *bank, .takesConstant = lanes.takesConstants(wanted)};
  if (term.part != SubRegIndex::none) {
    const auto range = target_.registers.bitsOf(term.part);
    placement.partOffset = range.first;
    placement.partBits = range.second;
    placement.partClass = lanes.divergentPart(type, term.part);
  }
  return {isPiece ? Source::transformedPlaced : Source::placed,
          {.path = term.path, .subRegister = term.part, .value = placement.pack()},
          term.body};
}

PlannedOperand Sequence::asLaneRegister(const Term &term, RegClass wanted,
                                        const llvm::Twine &place) {
  const LaneModel &lanes = *target_.lanes;
  const bool isOpen = wanted == RegClass::none;
  const bool isNode = term.kind == Term::Kind::node;
  if (term.kind == Term::Kind::physical) {
    if (isOpen || lanes.contains(wanted, idAt<Reg>(term.value)))
      return {Source::physical, {.value = term.value}};
  } else if (term.kind == Term::Kind::temporary) {
    const RegClass common = isOpen ? classOf(term) : lanes.commonSubClass(classOf(term), wanted);
    if (common != RegClass::none) {
      plan_.temporaries[term.value] = common;
      return {Source::temporary, {.value = term.value}};
    }
  } else if (isNode && term.node->op == Op::frameindex && !isOpen) {
    return {Source::leaf, {.path = term.path}};
  } else if (term.path != Path::root && (isNode || (term.node && term.node->complex))) {
    return placeNode(term, wanted, place);
  } else if (term.kind != Term::Kind::nothing && !isOpen && lanes.takesConstants(wanted)) {
    return asImmediate(term, place);
  }
  rule_.fail(place + " is a register" +
             (isOpen ? "" : " in " + target_.registers.name(lanes.any(wanted)).str()) +
             ", but is given " + term.spelling);
}

void Sequence::countUniformReads(PlannedStep &step) const {
  const auto isPlaced = [](const PlannedOperand &operand) {
    return operand.source == Source::placed || operand.source == Source::transformedPlaced;
  };
  const auto isUniformRead = [&](const PlannedOperand &operand) {
    if (isPlaced(operand))
      return Placement::unpack(operand.row.value).bank == Bank::uniform;
    if (has(operand.row.use, RegisterUse::defines))
      return false;
    if (operand.source == Source::temporary)
      return !target_.lanes->hasDivergentRegisters(plan_.temporaries[operand.row.value]);
    return operand.source == Source::value || operand.source == Source::physical;
  };
  const auto reads = llvm::count_if(step.operands, isUniformRead);
  for (PlannedOperand &operand : llvm::make_filter_range(step.operands, isPlaced)) {
    Placement placement = Placement::unpack(operand.row.value);
    placement.uniformOthers = std::min<std::ptrdiff_t>(reads, 31);
    operand.row.value = placement.pack();
  }
}

Term Sequence::inResultBank(const Term &value) {
  const Type type = rule_.pattern.type();
  if (value.kind == Term::Kind::node)
    return copy(value, target_.classOf(type));
  const std::optional<Bank> bank = value.kind == Term::Kind::temporary
                                       ? target_.lanes->banksIn(classOf(value), type)
                                       : std::nullopt;
  if (!bank)
    rule_.fail("the pattern has type " + nameOf(type) + ", but its result is " + value.spelling);
  if (plan_.steps.back().instruction->record->getName() != "IMPLICIT_DEF")
    plan_.bank = *bank;
  return value;
}

std::vector<FixedBank> collectFixedBanks(const RuleSet &rules) {
  // A uniform rule that needs more than uniform operands cannot be counted on.
  const auto isGeneral = [](const Pattern &root) {
    return root.op >= Op::firstTargetOp || is(root.op, OpTraits::accesses) ||
           llvm::all_of(root.operands, [](const Pattern &operand) {
             return (operand.op == Op::opaque || operand.op == Op::vt) &&
                    operand.predicates.empty();
           });
  };
  std::vector<FixedBank> fixed;
  for (const auto &[op, forms] : rules.byRoot) {
    std::map<Type, Bank> banks;
    for (const Rule &rule : forms) {
      if (rule.plan.bank == Bank::uniform && !isGeneral(rule.pattern))
        continue;
      const auto [known, isNew] = banks.try_emplace(rule.pattern.type(), rule.plan.bank);
      if (known->second != rule.plan.bank)
        known->second = Bank::either;
    }
    for (const auto &[type, bank] : banks)
      if (bank != Bank::either)
        fixed.push_back({op, type, bank});
  }
  return fixed;
}

} // namespace tessel::gen
