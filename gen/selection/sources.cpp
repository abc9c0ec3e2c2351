// Gathers the rules as they are written, each a pattern and a result. An instruction's own
// `Pattern` is a rule whose result is the instruction on its own inputs.
#include "rule.hpp"

namespace tessel::gen {
namespace {

using llvm::DagInit;
using llvm::dyn_cast;
using llvm::Init;

const Record *recordOf(const Init *init) {
  const auto *dag = dyn_cast<DagInit>(init);
  const auto *def = dyn_cast<llvm::DefInit>(dag ? dag->getOperator() : init);
  return def ? def->getDef() : nullptr;
}

bool isA(const Init *init, llvm::StringRef className) {
  return recordOf(init) && recordOf(init)->isSubClassOf(className);
}

using Names = std::map<llvm::StringRef, const Init *>;

void collectNames(const Init *init, llvm::StringRef name, Names &names) {
  if (!name.empty())
    names.try_emplace(name, init);
  if (const auto *dag = dyn_cast<DagInit>(init)) {
    if (dag->getName())
      names.try_emplace(dag->getNameStr(), init);
    for (unsigned i = 0; i < dag->getNumArgs(); ++i)
      collectNames(dag->getArg(i), dag->getArgNameStr(i), names);
  }
}

/// It is the pattern's fragment, not the operand's kind, whose transform is applied.
const DagInit *onOwnInputs(const Record *instruction, const Names &names) {
  const Init *unset = llvm::UnsetInit::get(instruction->getRecords());
  std::vector<std::pair<const Init *, const llvm::StringInit *>> operands;
  const auto add = [&](const llvm::StringInit *name) {
    const auto named = names.find(name ? name->getValue() : "");
    const bool isFragment = named != names.end() && isA(named->second, "PatFrags");
    operands.emplace_back(isFragment ? recordOf(named->second)->getDefInit() : unset, name);
  };

  const DagInit *inputs = instruction->getValueAsDag("InOperandList");
  for (const auto [kind, name] : inputs->getArgAndNames()) {
    const bool isNamed = name && names.contains(name->getValue());
    const bool isOptional =
        isA(kind, "OperandWithDefaultOps") || kind->getAsString() == "variable_ops";
    if (const auto *parts = dyn_cast<DagInit>(kind); parts && !isNamed && !isOptional)
      llvm::for_each(parts->getArgNames(), add);
    else if (isNamed || !isOptional)
      add(name);
  }
  return DagInit::get(instruction->getDefInit(), operands);
}

RuleText fromInstruction(const Record *instruction) {
  const llvm::ListInit *list = instruction->getValueAsListInit("Pattern");
  RuleText text{instruction, list->getElement(0)};
  const auto *dag = dyn_cast<DagInit>(text.pattern);
  const bool isSet = dag && dag->getOperator()->getAsString() == "set";
  if (!dag || list->size() != 1 || (isSet && dag->getNumArgs() != 2)) {
    text.problem = "an instruction's pattern must be one dag with one result";
    return text;
  }
  Names names;
  collectNames(dag, {}, names);
  text.result = onOwnInputs(instruction, names);
  if (!isSet)
    return text;

  const Init *destination = dag->getArg(0);
  text.pattern = dag->getArg(1);
  text.name = dag->getArgNameStr(1);
  if (isA(destination, "ValueType")) {
    text.pattern =
        DagInit::get(recordOf(destination)->getDefInit(), {text.pattern}, {dag->getArgName(1)});
    text.name = {};
  } else if (isA(destination, "Register")) {
    const Init *seq = instruction->getRecords().getDef("seq")->getDefInit();
    text.result = DagInit::get(seq, {text.result, destination}, {nullptr, nullptr});
  }
  return text;
}

RuleText fromPattern(const Record *record) {
  RuleText text{record, record->getValueAsDag("PatternToMatch")};
  const llvm::ListInit *results = record->getValueAsListInit("ResultInstrs");
  if (results->size() == 1 && llvm::isa<DagInit>(results->getElement(0)))
    text.result = llvm::cast<DagInit>(results->getElement(0));
  else
    text.problem = "a rule must have one result; `seq` emits several instructions";
  return text;
}

} // namespace

RuleText textOf(const Record *record) {
  if (record->isSubClassOf("Produce"))
    return {record, record->getValueAsDag("PatternToMatch"), {}, record->getValueAsDag("Result")};
  return record->isSubClassOf("Pattern") ? fromPattern(record) : fromInstruction(record);
}

std::vector<const Record *> inputKinds(const Record *instruction) {
  std::vector<const Record *> kinds;
  for (const Init *kind : instruction->getValueAsDag("InOperandList")->getArgs())
    if (kind->getAsString() != "variable_ops")
      kinds.push_back(recordOf(kind));
  return kinds;
}

std::string RuleText::spelling() const {
  const std::string written = pattern->getAsString() + (name.empty() ? "" : ":$" + name.str()) +
                              " => " + (result ? result->getAsString() : "?");
  // TableGen prints a bare name as `?:$name`, and a string may hold any blank.
  std::string text;
  for (llvm::StringRef rest = written; !rest.empty(); rest = rest.substr(1)) {
    rest.consume_front("?:");
    text += llvm::isSpace(rest.front()) ? ' ' : rest.front();
  }
  return text;
}

bool RuleText::mentions(llvm::function_ref<bool(const Record *)> isWanted) const {
  std::vector<const Init *> left{pattern, record->getDefInit()};
  if (result)
    left.push_back(result);
  while (!left.empty()) {
    const Init *init = left.back();
    left.pop_back();
    if (recordOf(init) && isWanted(recordOf(init)))
      return true;
    if (const auto *dag = dyn_cast<DagInit>(init))
      llvm::append_range(left, dag->getArgs());
  }
  return llvm::any_of(record->getValueAsListOfDefs("Predicates"), isWanted);
}

std::vector<RuleText> ruleTexts(const llvm::RecordKeeper &records) {
  std::vector<const Record *> rules = definitionsOf(records, "Pattern");
  for (const Record *instruction : definitionsOf(records, "Instruction"))
    if (!instruction->isValueUnset("Pattern") &&
        !instruction->getValueAsListInit("Pattern")->empty())
      rules.push_back(instruction);
  llvm::sort(rules, llvm::LessRecordByID());
  rules.erase(llvm::unique(rules), rules.end());

  std::vector<RuleText> texts;
  std::ranges::transform(rules, std::back_inserter(texts), textOf);
  return texts;
}

} // namespace tessel::gen
