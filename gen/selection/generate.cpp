// `-gen-selector`: runs the phases. With `-o name.hpp` it also writes name.cpp, which defines the
// tables, and name.0.cpp and so on, which compile the groups of rules.
#include "generators.hpp"
#include "write.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>
#include <llvm/TableGen/Main.h>
#include <llvm/TableGen/TableGenBackend.h>

namespace tessel::gen {
namespace {

llvm::cl::opt<unsigned> groupCount("groups", llvm::cl::init(1),
                                   llvm::cl::desc("The number of files to spread the rules over"));
llvm::cl::opt<bool> fatalWarnings("warnings-are-errors",
                                  llvm::cl::desc("Make a rule that can never fire an error"));

constexpr unsigned maxGroups = 256;

/// A production need not suit every user of its producer, but each must suit some.
void requireTypedForm(llvm::ArrayRef<Rule> untyped, const RuleSet &rules) {
  llvm::DenseSet<const Record *> typed;
  for (const auto &[op, forms] : rules.byRoot)
    for (const Rule &rule : forms) {
      typed.insert(rule.record);
      typed.insert_range(rule.productions);
    }
  for (const Rule &rule : untyped) {
    if (!typed.contains(rule.record))
      rule.fail("type error: no production has the type that this rule needs");
    for (const Record *production : rule.productions)
      if (!typed.contains(production))
        llvm::PrintFatalError(production, "type error: this production suits no rule that uses it");
  }
}

RuleSet readRules(Description &target) {
  RuleSet rules;
  std::vector<Rule> untyped;
  for (Rule &parsed : parseRules(target)) {
    if (!inferTypes(parsed, target)) {
      untyped.push_back(std::move(parsed));
      continue;
    }
    for (Pattern &form : commutedForms(parsed.pattern, parsed)) {
      Rule &rule = rules.byRoot[form.op].emplace_back(parsed);
      rule.pattern = std::move(form);
      rule.plan = planResult(rule, target);
      flatten(rule, rules.predicates);
    }
  }
  requireTypedForm(untyped, rules);
  if (orderRules(rules) != 0 && fatalWarnings)
    llvm::PrintFatalError("some rules can never fire");
  return rules;
}

} // namespace

llvm::TableGenOutputFiles generateSelector(llvm::StringRef stem,
                                           const llvm::RecordKeeper &records) {
  if (groupCount == 0 || groupCount > maxGroups)
    llvm::PrintFatalError("-groups must be from 1 to 256");
  Description target(records);
  const RuleSet rules = readRules(target);
  const std::vector<ActionRow> actions = collectActions(rules, target);

  llvm::TableGenOutputFiles files;
  llvm::raw_string_ostream header(files.MainFile);
  writeHeader(header, target, groupCount);
  llvm::raw_string_ostream tables(files.AdditionalFiles[".cpp"]);
  writeTables(tables, target, llvm::sys::path::filename(stem).str() + ".hpp", actions, groupCount);

  for (unsigned group = 0; group < groupCount; ++group) {
    std::vector<Op> ops;
    for (const auto &[op, forms] : rules.byRoot)
      if (index(op) % groupCount == group)
        ops.push_back(op);
    // The suffixes must outlive this function, as the records do.
    auto &keeper = const_cast<llvm::RecordKeeper &>(records);
    const auto *suffix = llvm::StringInit::get(keeper, "." + std::to_string(group) + ".cpp");
    llvm::raw_string_ostream out(files.AdditionalFiles[suffix->getValue()]);
    writeGroup(out, target, rules, ops, group);
  }
  return files;
}

const llvm::TableGen::Emitter::Opt action("gen-selector", generateSelector,
                                          "Generate the tables for instruction selection");

} // namespace tessel::gen
