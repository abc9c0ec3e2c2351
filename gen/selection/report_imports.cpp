// Says what became of each pattern of an existing back end: as `-print-patterns`, and as a warning
// for each that is lost.
#include "places.hpp"
#include "write.hpp"

#include <llvm/TableGen/TableGenBackend.h>

namespace tessel::gen {
namespace {

enum class Outcome : std::uint8_t { imported, dormant, partly, lost, leftOut };

constexpr std::array outcomeNames{"imported", "imported but idle", "partly imported",
                                  "not imported", "left out"};

std::pair<Outcome, std::string> outcomeOf(const Import &import) {
  if (import.isLeftOut)
    return {Outcome::leftOut, "the side file says so"};
  if (!import.problem.empty())
    return {import.forms == 0 ? Outcome::lost : Outcome::partly, import.problem};
  if (import.forms == 0)
    return {Outcome::leftOut, "it uses `null_frag`"};
  return {import.dormancy.empty() ? Outcome::imported : Outcome::dormant, import.dormancy};
}

void printPatterns(const llvm::RecordKeeper &records, llvm::raw_ostream &out) {
  Description target(records);
  const RuleSet rules = readRules(target);
  std::array<unsigned, outcomeNames.size()> counts{};
  for (const auto &[record, import] : rules.imports) {
    const auto [outcome, reason] = outcomeOf(import);
    ++counts[index(outcome)];
    out << placeOf(record) << ": " << (record->isAnonymous() ? "Pat" : record->getName()) << ": "
        << outcomeNames[index(outcome)] << (reason.empty() ? "" : ": ") << reason << "\n";
  }
  out << rules.imports.size() << " patterns";
  for (const auto [name, count] : llvm::zip(outcomeNames, counts))
    out << ", " << count << " " << name;
  out << "\n";
}

const llvm::TableGen::Emitter::Opt patternsAction("print-patterns", printPatterns,
                                                  "Print what became of each existing pattern");

} // namespace

unsigned warnOfLostPatterns(const RuleSet &rules) {
  unsigned count = 0;
  for (const auto &[record, import] : rules.imports) {
    const auto [outcome, reason] = outcomeOf(import);
    if (outcome != Outcome::lost && outcome != Outcome::partly)
      continue;
    llvm::PrintWarning(record->getLoc(), outcomeNames[index(outcome)] + (": " + reason));
    ++count;
  }
  return count;
}

} // namespace tessel::gen
