// Writes where each rule came from, for the author's tools. This is in the unit with the target's
// tables, so that moving a rule leaves the groups as they were.
#include "places.hpp"
#include "write.hpp"

namespace tessel::gen {
namespace {

class SourceWriter {
public:
  SourceWriter(const Description &target, const RuleSet &rules) : target_(target), rules_(rules) {
    // Numbered in the order of the source, which is then that of a coverage report.
    std::vector<const Record *> records;
    for (const auto &[op, forms] : rules.byRoot)
      for (const Rule &rule : forms) {
        records.push_back(rule.record);
        llvm::append_range(records, rule.productions);
      }
    llvm::sort(records, llvm::LessRecordByID());
    llvm::for_each(records, std::ref(ids_));
  }

  void write(llvm::raw_ostream &out) {
    out << "namespace {\n\n";
    out << "constexpr std::array<RuleSource, " << ids_.values().size() << "> sourceRules{{\n";
    for (const Record *record : ids_.values()) {
      const unsigned place = text(placeOf(record));
      out << "  {TextId(" << place << "), TextId(" << text(textOf(record).spelling()) << ")},\n";
    }
    out << "}};\n\n";

    std::string forms;
    std::size_t formCount = 0;
    for (const auto &[op, rules] : rules_.byRoot) {
      formCount += rules.size();
      for (const Rule &rule : rules)
        forms += llvm::formatv("  {{Op({0}), {1}, {2}},\n", index(op), 1 + rule.productions.size(),
                               addDetails(rule));
    }
    out << "constexpr std::array<FormSource, " << formCount << "> sourceForms{{\n"
        << forms << "}};\n\n";
    out << "constexpr std::array<std::uint32_t, " << details_.size() << "> sourceDetails{";
    llvm::interleaveComma(details_, out);
    out << "};\n\n}\n\nconstinit const RuleSources Description::ruleSources{\n"
        << literals_ << "  \"\", sourceRules, sourceForms, sourceDetails};\n\n";
  }

private:
  unsigned text(const std::string &string) {
    const auto [start, isNew] = starts_.try_emplace(string, textSize_);
    if (isNew) {
      literals_ += "  " + inQuotes(string + '\0') + "\n";
      textSize_ += string.size() + 1;
    }
    return start->second;
  }

  unsigned addDetails(const Rule &rule) {
    std::vector<unsigned> run{ids_(rule.record)};
    for (const Record *production : rule.productions)
      run.push_back(ids_(production));
    for (const Test &test : rule.tests) {
      if (!isNamed(test.check))
        continue;
      const auto &bodies = test.check == Check::predicate ? rules_.predicates : target_.conditions;
      run.push_back(text(target_.originOf(bodies.values()[test.value]).name));
    }
    const auto [start, isNew] = runs_.try_emplace(run, details_.size());
    if (isNew)
      llvm::append_range(details_, run);
    return start->second;
  }

  const Description &target_;
  const RuleSet &rules_;
  Numbering<const Record *> ids_;
  std::map<std::vector<unsigned>, unsigned> runs_;
  std::vector<unsigned> details_;
  std::map<std::string, unsigned> starts_;
  std::string literals_;
  unsigned textSize_ = 0;
};

} // namespace

void writeSources(llvm::raw_ostream &out, const Description &target, const RuleSet &rules) {
  SourceWriter(target, rules).write(out);
}

} // namespace tessel::gen
