// Works out what the builder may leave in the graph. An operation is legal on a type when some rule
// takes it with any operands, so a target never says so twice.
#include "rule.hpp"

#include <llvm/ADT/StringSwitch.h>

#include <set>

namespace tessel::gen {
namespace {

bool takesAnything(const Pattern &operand, Op user) {
  const bool isAlwaysThere =
      (operand.op >= Op::bb && operand.op <= Op::vt) || operand.op == Op::jumptable ||
      (operand.op == Op::imm && (user == Op::extractElement || user == Op::insertElement));
  return (operand.op == Op::opaque || isAlwaysThere) && operand.predicates.empty();
}

/// The builder asks these whether they are legal, and has one way of its own if they are not.
bool canOnlyExpand(Op op) {
  return op < Op::add || (op >= Op::setcc && op <= Op::umulOverflows) ||
         (op >= Op::sext && op <= Op::bitconvert) || op >= Op::splatVector;
}

void addDeclared(const Record *record, Description &target, std::vector<ActionRow> &rows) {
  ActionRow row{.op = target.op(record->getValueAsDef("Op"), record),
                .action = llvm::StringSwitch<Action>(record->getValueAsString("Action"))
                              .Case("promote", Action::promote)
                              .Case("libCall", Action::libCall)
                              .Case("custom", Action::custom)
                              .Default(Action::expand),
                .condition = target.condition(record->getValueAsListOfDefs("Predicates")),
                .routine = record->getValueAsString("Routine")};
  const std::string name = "`" + record->getValueAsDef("Op")->getName().str() + "`";
  if (row.action != Action::expand && canOnlyExpand(row.op))
    llvm::PrintFatalError(record, name + " can only be selected or expanded");
  if (const Record *promoted = optionalDef(record, "Promoted"))
    row.promoted = target.type(promoted, record);

  std::vector<Type> sources;
  for (const Record *source : record->getValueAsListOfDefs("From"))
    sources.push_back(target.type(source, record));
  if (sources.empty() == is(row.op, OpTraits::converts))
    llvm::PrintFatalError(record,
                          name + (sources.empty() ? " converts, so `From` must list types"
                                                  : " does not convert, so it has no `From`"));
  sources.resize(std::max<std::size_t>(sources.size(), 1));

  for (const Record *type : record->getValueAsListOfDefs("Types")) {
    row.type = target.type(type, record);
    for (const Type source : sources) {
      row.second = source;
      const Type narrow = isFloat(source) && !isFloat(row.type) ? source : row.type;
      const bool widens = simpleInfo(row.promoted).kind == simpleInfo(narrow).kind &&
                          simpleInfo(row.promoted).bits > simpleInfo(narrow).bits;
      if (row.action == Action::promote && !widens)
        llvm::PrintFatalError(record,
                              "cannot promote " + nameOf(narrow) + " to " + nameOf(row.promoted));
      rows.push_back(row);
    }
  }
}

} // namespace

std::optional<ActionRow> coveredBy(const Rule &rule) {
  const Pattern &root = rule.pattern;
  // The rules for an atomic access share its orderings among them.
  const bool isAtomic = root.op >= Op::atomicLoad && root.op <= Op::atomicUmax;
  const auto isOpen = [&](const Pattern &operand) { return takesAnything(operand, root.op); };
  const auto isRestriction = [](const Test &test) {
    return test.check == Check::sameAs || test.check == Check::oneUse;
  };
  if (root.op >= Op::firstTargetOp || (root.operands.empty() && root.op != Op::buildVector) ||
      (rule.isExisting && hasOtherAmountType(root)) || !llvm::all_of(root.operands, isOpen) ||
      (!root.predicates.empty() && !isAtomic) || llvm::any_of(rule.tests, isRestriction))
    return std::nullopt;

  ActionRow row{root.op, root.type(), Type::none, Action::legal, rule.condition};
  if (row.type == Type::none)
    row.type = root.operands[0].type();
  if (is(root.op, OpTraits::accesses))
    row.second = root.memoryType;
  else if (root.op == Op::sextInReg)
    row.second = idAt<Type>(root.operands[1].payload.value_or(0));
  else if (is(root.op, OpTraits::converts))
    row.second = root.operands[0].type();
  return row;
}

std::vector<ActionRow> collectActions(const RuleSet &rules, Description &target) {
  std::vector<ActionRow> rows;
  std::set<std::tuple<Op, Type, Type, Condition>> seen;
  for (const auto &[op, forms] : rules.byRoot)
    for (const Rule &rule : forms)
      if (const auto row = coveredBy(rule))
        if (seen.emplace(op, row->type, row->second, row->condition).second)
          rows.push_back(*row);
  for (const Record *record : definitionsOf(target.records, "OperationAction"))
    addDeclared(record, target, rows);
  return rows;
}

} // namespace tessel::gen
