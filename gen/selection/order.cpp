// Puts each operation's rules in LLVM's order: the most complex pattern first, then the cheapest
// result, then the first in the source. A form whose tests include all those of a better one can
// never fire.
#include "places.hpp"
#include "rule.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>

namespace tessel::gen {
namespace {

auto rankOf(const Rule &rule) {
  constexpr int customInserterCost = 10;
  int cost = 0;
  std::int64_t size = 0;
  for (const PlannedStep &step : rule.plan.steps) {
    const Record *instruction = step.instruction->record;
    cost += instruction->getValueAsBit("usesCustomInserter") ? 1 + customInserterCost : 1;
    size += instruction->getValueAsInt("CodeSize");
  }
  return std::tuple(-rule.complexity, cost, size);
}

void sortBestFirst(std::vector<Rule> &rules) {
  std::multimap<std::tuple<int, int, std::int64_t>, Rule> ranked;
  for (Rule &rule : rules)
    ranked.emplace(rankOf(rule), std::move(rule));
  std::ranges::move(ranked | std::views::values, rules.begin());
}

/// What has become of the forms of each `Pat` and `Produce`.
class Fates {
public:
  void fires(const Rule &rule) {
    firing_.insert(rule.record);
    firing_.insert_range(rule.productions);
  }

  void isHidden(const Rule &rule, const Rule &by) {
    hiders_.try_emplace(rule.record, by.record);
    for (const Record *production : rule.productions)
      hiders_.try_emplace(production, by.productions.empty() ? by.record : by.productions.back());
  }

  void report(RuleSet &rules) const {
    for (const auto &[record, hider] : hiders_) {
      if (firing_.contains(record))
        continue;
      if (const auto import = rules.imports.find(record); import != rules.imports.end()) {
        import->second.dormancy = "the rule at " + placeOf(hider) + " hides it";
        continue;
      }
      llvm::PrintWarning(record->getLoc(), "this rule can never fire");
      llvm::PrintNote(hider->getLoc(), "this rule comes first and matches all that it does");
      ++rules.hiddenCount;
    }
  }

private:
  llvm::DenseSet<const Record *> firing_;
  llvm::MapVector<const Record *, const Record *> hiders_;
};

void dropHidden(std::vector<Rule> &rules, Fates &fates) {
  std::vector<Rule> kept;
  std::vector<std::vector<Test>> keptTests;
  for (Rule &rule : rules) {
    std::vector<Test> tests = rule.tests;
    llvm::sort(tests);
    const auto hider = llvm::find_if(
        keptTests, [&](const auto &better) { return std::ranges::includes(tests, better); });
    if (hider != keptTests.end()) {
      fates.isHidden(rule, kept[hider - keptTests.begin()]);
      continue;
    }
    fates.fires(rule);
    keptTests.push_back(std::move(tests));
    kept.push_back(std::move(rule));
  }
  rules = std::move(kept);
}

} // namespace

void orderRules(RuleSet &rules) {
  Fates fates;
  for (auto &[op, forms] : rules.byRoot) {
    sortBestFirst(forms);
    dropHidden(forms, fates);
  }
  fates.report(rules);
}

} // namespace tessel::gen
