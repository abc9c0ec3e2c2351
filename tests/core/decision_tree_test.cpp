// The decision tree's shape and type at compile time, and its answers against a linear search.
#include "tessel/select/matcher.hpp"

#include <doctest/doctest.h>

#include <random>

namespace tessel {
namespace {

using namespace matchers;

constexpr Path left{1};
constexpr Path right{2};
struct Group {};

struct Sample {
  static constexpr Op op = Op::add;
  static constexpr Test tests[]{
      {Check::op, left, 7},  {Check::oneUse, left, 0}, // 10
      {Check::op, left, 8},                            // 11
      {Check::op, left, 7},                            // 12
      {Check::op, right, 9},                           // 13
  };
  // The last rule is behind one that always matches.
  static constexpr RuleRow rules[]{{0, 2, 10}, {2, 1, 11}, {3, 1, 12},
                                   {4, 1, 13}, {0, 0, 14}, {2, 1, 15}};
};

using Done = Accept<Group>;
using OnSeven = FirstOf<Group, When<Group, Check::oneUse, left, 0, Done>, Done>;
using OnLeft = Choose<Group, Check::op, left, When<Group, Check::op, left, 7, OnSeven>,
                      When<Group, Check::op, left, 8, Done>>;
static_assert(std::same_as<MatcherFor<Group, RuleSlice<Sample>>,
                           FirstOf<Group, OnLeft, When<Group, Check::op, right, 9, Done>, Done>>);
static_assert(MatcherFor<Group, RuleSlice<Sample>>::accepts == 5);
static_assert(std::ranges::equal(RuleSlice<Sample>::tree.recipes,
                                 std::array{10, 12, 11, 13, 14, 0}));

static_assert(RuleSlice<Sample>::isLast);

/// The worst case for factoring: hundreds of values in one switch, each wanted twice, far apart.
struct Many {
  static constexpr Op op = Op::imm;
  static constexpr std::size_t count = 700;
  static constexpr auto table = [] {
    std::pair<std::array<Test, 2 * count>, std::array<RuleRow, count>> made{};
    for (std::uint16_t i = 0; i < count; ++i) {
      made.first[2 * i] = {Check::payload, Path::root, i % 280};
      made.first[2 * i + 1] = {Check::predicate, Path::root, i};
      made.second[i] = {2U * i, 2, i};
    }
    return made;
  }();
  static constexpr const Test *tests = table.first.data();
  static constexpr auto rules = table.second;
};

// They take two trees, which between them accept every rule.
using Slice = RuleSlice<Many>;
static_assert(!Slice::isLast && Slice::Next::isLast);
static_assert(MatcherFor<Group, Slice>::accepts + MatcherFor<Group, Slice::Next>::accepts ==
              Many::count);
static_assert(Slice::Next::tree.recipes[0] == std::size(Slice::tree.recipes));

/// What a node has at each of three paths.
using Subject = std::array<std::int64_t, 3>;

bool passes(const Test &test, const Subject &subject) {
  const std::int64_t actual = subject[index(test.path)];
  return isSwitchable(test.check) ? actual == test.value : actual != test.value;
}

/// Visits every `accept` from left to right, and keeps the first that the subject reaches.
template <class Tree>
void walk(const Tree &tree, std::uint32_t at, const Subject &subject, bool isReached,
          unsigned &accepts, int &found) {
  const Branch &branch = tree.branches[at];
  if (branch.kind == Branch::Kind::accept && isReached && found < 0)
    found = tree.recipes[accepts];
  accepts += branch.kind == Branch::Kind::accept ? 1 : 0;
  isReached &= branch.kind != Branch::Kind::when || passes(branch.test, subject);
  for (std::size_t i = 0; i < branch.childCount; ++i)
    walk(tree, tree.child(at, i), subject, isReached, accepts, found);
}

TEST_CASE("a decision tree finds the first rule that matches") {
  constexpr unsigned ruleCount = 24;
  constexpr unsigned testsPerRule = 4;
  std::mt19937 random(1);
  for (unsigned round = 0; round < 200; ++round) {
    std::array<Test, std::size_t{ruleCount} * testsPerRule> tests{};
    for (unsigned i = 0; i < tests.size(); ++i)
      tests[i] = {random() % 4 == 0 ? Check::predicate : Check::op,
                  idAt<Path>((i % testsPerRule + random() % 5 / 4) % 3), int(random() % 3)};
    std::array<RuleRow, ruleCount> rules{};
    for (unsigned i = 0; i < ruleCount; ++i)
      rules[i] = {i * testsPerRule, std::uint16_t(random() % 30 == 0 ? 0 : 2 + random() % 3),
                  std::uint16_t(i)};
    const DecisionTree<ruleCount, tests.size()> tree(rules.data(), tests.data());

    for (int code = 0; code < 27; ++code) {
      const Subject subject{code % 3, code / 3 % 3, code / 9};
      const auto *const first = std::ranges::find_if(rules, [&](const RuleRow &rule) {
        return std::ranges::all_of(std::span(tests).subspan(rule.firstTest, rule.testCount),
                                   [&](const Test &test) { return passes(test, subject); });
      });
      unsigned accepts = 0;
      int found = -1;
      walk(tree, tree.root, subject, true, accepts, found);
      REQUIRE(found == (first == rules.end() ? -1 : first->recipe));
    }
  }
}

} // namespace
} // namespace tessel
