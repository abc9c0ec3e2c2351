// `-gen-selector`: runs the phases. With `-o name.hpp` it also writes name.cpp, which defines the
// tables, and name.0.cpp and so on, which compile the groups of rules.
#include "generators.hpp"
#include "places.hpp"
#include "write.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Path.h>
#include <llvm/TableGen/Main.h>
#include <llvm/TableGen/TableGenBackend.h>

namespace tessel::gen {
namespace {

llvm::cl::opt<unsigned> groupCount("groups", llvm::cl::init(1),
                                   llvm::cl::desc("The number of files to spread the rules over"));
llvm::cl::opt<bool> fatalWarnings("warnings-are-errors",
                                  llvm::cl::desc("Make warnings about rules errors"));
llvm::cl::opt<bool>
    warnsOfGaps("warn-incomplete",
                llvm::cl::desc("Warn of each operation that needs a rule and has none"));

constexpr unsigned maxGroups = 256;

void warn(const Description &target, const RuleSet &rules, llvm::ArrayRef<ActionRow> actions) {
  const unsigned lost = warnOfLostPatterns(rules);
  const unsigned gaps = warnsOfGaps ? warnOfGaps(target, rules, actions, fatalWarnings) : 0;
  if (fatalWarnings && rules.hiddenCount != 0)
    llvm::PrintFatalError("some rules can never fire");
  if (fatalWarnings && lost != 0)
    llvm::PrintFatalError("some patterns are not imported; replace their C++, or leave them out");
  if (fatalWarnings && gaps != 0)
    llvm::PrintFatalError("some operations have no rule");
}

} // namespace

llvm::TableGenOutputFiles generateSelector(llvm::StringRef stem,
                                           const llvm::RecordKeeper &records) {
  if (groupCount == 0 || groupCount > maxGroups)
    llvm::PrintFatalError("-groups must be from 1 to 256");
  Description target(records);
  const RuleSet rules = readRules(target);
  const std::vector<ActionRow> actions = collectActions(rules, target);
  warn(target, rules, actions);

  llvm::TableGenOutputFiles files;
  llvm::raw_string_ostream header(files.MainFile);
  writeHeader(header, target, rules, groupCount);
  llvm::raw_string_ostream tables(files.AdditionalFiles[".cpp"]);
  writeTables(tables, target, llvm::sys::path::filename(stem).str() + ".hpp", rules, actions,
              groupCount);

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
  for (auto &[suffix, text] : files.AdditionalFiles)
    text = withOwnLines(text, (stem + suffix).str());
  return files;
}

const llvm::TableGen::Emitter::Opt selectorAction("gen-selector", generateSelector,
                                                  "Generate the tables for instruction selection");

} // namespace tessel::gen
