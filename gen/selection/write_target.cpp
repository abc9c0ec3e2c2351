// Writes the header that names a target's tables, and the tables that the builder reads.
#include "places.hpp"
#include "target_name.hpp"
#include "write.hpp"

namespace tessel::gen {
namespace {

using llvm::formatv;

void writeRegisterTypes(llvm::raw_ostream &out, const Description &target) {
  out << "constexpr RegisterType registerTypes[]{\n";
  for (const RegisterType &row : target.registerTypes)
    out << formatv(
        "  {{Type({0}), RegClass({1}), Reg({2}), Condition({3}), RegClass({4})}, // {5}\n",
        index(row.type), index(row.regClass), index(row.zero), index(row.condition),
        index(row.divergentClass), nameOf(row.type));
  out << "};\n\n";
}

void writeActions(llvm::raw_ostream &out, llvm::ArrayRef<ActionRow> actions) {
  out << formatv("constexpr std::array<ActionRow, {0}> actions{{{{\n", actions.size());
  for (const ActionRow &row : actions)
    out << formatv(
        "  {{Op::{0}, Type({1}), Type({2}), Action({3}), Condition({4}), Type({5}), {6}},\n",
        coreOps[index(row.op)].name, index(row.type), index(row.second),
        unsigned{index(row.action)}, index(row.condition), index(row.promoted),
        inQuotes(row.routine));
  out << "}};\n\n";
}

void writeMachine(llvm::raw_ostream &out, const Description &target, Condition unalignedAccess) {
  const Record *machine = target.machine;
  const auto type = [&](llvm::StringRef field) {
    return index(target.type(machine->getValueAsDef(field), machine));
  };
  const auto number = [&](llvm::StringRef field) {
    const std::int64_t value = machine->getValueAsInt(field);
    if (value < 0 || value > UINT16_MAX)
      llvm::PrintFatalError(machine, field + " must be from 0 to 65535");
    return value;
  };
  if (!llvm::isPowerOf2_64(number("StackAlignment")))
    llvm::PrintFatalError(machine, "StackAlignment must be a power of two");

  out << "constinit const TargetTables Description::tables{\n"
      << formatv("  Type({0}), Type({1}), Type({2}), {3}, {4}, Booleans::{5}, Condition({6}),\n",
                 type("Pointer"), type("CInt"), type("LongDouble"),
                 machine->getValueAsBit("IsBigEndian"), machine->getValueAsBit("KeepsAggregates"),
                 machine->getValueAsDef("Booleans")->getValueAsString("Enumerator"),
                 index(unalignedAccess))
      << formatv("  Reg({0}), {1}, {2}, {3},\n  {{", index(target.stackPointer),
                 number("StackAlignment"), number("VarArgsListBytes"), number("MaxInlineAccesses"));
  for (const llvm::StringRef name :
       {"PHI", "COPY", "IMPLICIT_DEF", "INLINEASM", "LIFETIME_START", "LIFETIME_END", "DBG_VALUE"})
    out << formatv("Opcode({0}), ", index(target.instruction(name).opcode));
  out << "},\n  registerTypes, actions, opNames, conditions" << (target.lanes ? ", &lanes" : "")
      << "};\n\n";
}

/// LLVM's verifier lets no block fall through such a branch, so the jump after it must stay.
bool branchesWithBarrier(const RuleSet &rules) {
  const auto branches = rules.byRoot.find(Op::brcond);
  return branches != rules.byRoot.end() && llvm::any_of(branches->second, [](const Rule &rule) {
           return rule.plan.steps.back().instruction->record->getValueAsBit("isBarrier");
         });
}

/// The message names the file but no line, so that moving a declaration leaves the header alone.
void writeHookChecks(llvm::raw_ostream &out, const Description &target) {
  const auto require = [&](llvm::StringRef hook, const Record *user, const llvm::Twine &what) {
    const std::string place = placeOf(user);
    const llvm::StringRef file = llvm::StringRef(place).split(" from ").first.rsplit(':').first;
    out << formatv(
        "    static_assert(requires {{ &T::{0}; }, {1});\n", hook,
        inQuotes((file + " " + what + ", but the target has no hook named `" + hook + "`").str()));
  };
  out << "\n  template <class T>\n  static constexpr void requireHooks() {\n";
  if (const auto customs = definitionsOf(target.records, "Custom"); !customs.empty())
    require("custom", customs[0],
            "declares `" + customs[0]->getValueAsDef("Op")->getName() + "` Custom");
  out << "  }\n";
}

} // namespace

void writeHeader(llvm::raw_ostream &out, Description &target, const RuleSet &rules,
                 unsigned groups) {
  out << generatedNotice << "#pragma once\n\n"
      << "#include \"tessel/call/convention.hpp\"\n"
      << "#include \"tessel/legalize/target_tables.hpp\"\n"
      << "#include \"tessel/select/rule_sources.hpp\"\n\n"
      << "namespace " << targetNamespace(target.records) << " {\n\nnamespace op {\n";
  for (const Record *node : target.targetNodes)
    if (!node->isAnonymous())
      out << formatv("inline constexpr Op {0} = Op({1});\n", identifier(node->getName()),
                     index(target.ownOp(node)));
  out << "} // namespace op\n\nnamespace when {\n";
  for (const Record *predicate : definitionsOf(target.records, "SeenByHooks"))
    out << formatv("inline constexpr Condition {0} = Condition({1});\n",
                   identifier(predicate->getName()), index(target.condition({predicate})));
  out << "} // namespace when\n\nstruct Description {\n"
      << "  static const TargetTables tables;\n  static const RuleSources ruleSources;\n"
      << "  static const std::array<const RuleGroup *, " << groups << "> ruleGroups;\n\n";
  out << formatv("  static constexpr bool keepsJumps = {0};\n", branchesWithBarrier(rules));
  writeConventions(out, target);
  writeHookChecks(out, target);
  out << "};\n\n}\n";
}

void writeTables(llvm::raw_ostream &out, Description &target, llvm::StringRef header,
                 const RuleSet &rules, llvm::ArrayRef<ActionRow> actions, unsigned groups) {
  const Condition unalignedAccess =
      target.machine->isValueUnset("UnalignedAccess")
          ? idAt<Condition>(target.conditions("false"))
          : target.condition(target.machine->getValueAsListOfDefs("UnalignedAccess"));

  out << generatedNotice << "#include \"" << header << "\"\n";
  writeIncludes(out, target);
  if (const Record *subtarget = target.existing.subtargetClass)
    writeInclude(out, subtarget->getValueAsString("Header"), subtarget);
  out << "\nnamespace " << targetNamespace(target.records) << " {\nnamespace {\n\n";
  writeRegisterTypes(out, target);
  writeActions(out, actions);
  if (target.lanes)
    target.lanes->write(out, collectFixedBanks(rules),
                        coreOps.size() + target.opNames.values().size());
  out << formatv("constexpr std::array<std::string_view, {0}> opNames{{\n",
                 target.opNames.values().size());
  for (const std::string &name : target.opNames.values())
    out << "  " << inQuotes(name) << ",\n";
  out << "};\n\nconstexpr bool (*conditions[])(const Subtarget &){\n";
  for (const std::string &test : target.conditions.values())
    out << "  []([[maybe_unused]] const tessel::Subtarget &Subtarget) -> bool { return "
        << target.originOf(test).located << "; },\n";
  out << "};\n\n}\n\n";

  writeMachine(out, target, unalignedAccess);
  writeSources(out, target, rules);
  for (unsigned group = 0; group < groups; ++group)
    out << "extern const RuleGroup ruleGroup" << group << ";\n";
  out << formatv("constinit const std::array<const RuleGroup *, {0}> Description::ruleGroups{{",
                 groups);
  for (unsigned group = 0; group < groups; ++group)
    out << "&ruleGroup" << group << ", ";
  out << "};\n\n}\n";
}

} // namespace tessel::gen
