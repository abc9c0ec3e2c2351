// Factors one operation's rules into a tree, in a constant expression. Neighbouring rules that
// start with the same test share it; the order of rules that could both match never changes.
// Equal subtrees are one branch, so the templates that walk the tree visit each only once.
#pragma once

#include "tessel/select/rule_tables.hpp"

#include <iterator>

namespace tessel {

struct Branch {
  enum class Kind : std::uint8_t {
    accept,
    /// Tries each child in turn.
    firstOf,
    /// Goes to the child whose `test.value` the node has.
    choose,
    /// Goes to its one child if `test` holds.
    when,
  };

  Kind kind = Kind::accept;
  Test test{};
  std::uint32_t childCount = 0;
  /// Where the tree lists the children.
  std::uint32_t firstChild = 0;
};

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array costs many times the evaluation steps.
template <std::size_t Rules, std::size_t Tests>
class DecisionTree {
  static constexpr std::size_t maxBranches = 3 * Rules + Tests;

public:
  constexpr DecisionTree(const RuleRow *rules, const Test *tests, std::size_t count = Rules) {
    Scratch scratch;
    Cursor cursors[Rules]{};
    for (std::size_t i = 0; i < count; ++i) {
      const Test *first = tests + rules[i].firstTest;
      cursors[i] = {first, first + rules[i].testCount, rules[i].recipe};
    }
    build(scratch, cursors, cursors + count);
    root = scratch.stack[0];
  }

  constexpr std::uint32_t child(std::uint32_t parent, std::size_t position) const {
    return children_[branches[parent].firstChild + position];
  }

  std::uint32_t root = 0;
  /// The first is the one `accept`.
  Branch branches[maxBranches]{};
  /// The recipe for each way to reach it, from left to right.
  std::uint16_t recipes[Rules]{};

private:
  /// A rule, less the tests that the branches above have made.
  struct Cursor {
    const Test *next;
    const Test *end;
    std::uint16_t recipe;
  };

  struct Scratch {
    /// Finished branches that have no parent yet.
    std::uint32_t stack[Rules]{};
    std::uint32_t depth = 0;
    /// For each branch, a list of those whose last child it is. An equal branch can only be there.
    std::uint32_t firstParent[maxBranches]{};
    std::uint32_t nextParent[maxBranches]{};
    Cursor setAside[Rules]{};
    std::uint32_t branchCount = 1;
    std::uint32_t childCount = 0;
    std::uint32_t recipeCount = 0;
  };

  /// Replaces the last `count` branches on the stack by their parent.
  constexpr void join(Scratch &s, Branch::Kind kind, const Test &test, std::uint32_t count) {
    s.depth -= count - 1;
    std::uint32_t *const children = s.stack + s.depth - 1;
    std::uint32_t &parents = s.firstParent[children[count - 1]];
    for (std::uint32_t at = parents; at != 0; at = s.nextParent[at]) {
      const Branch &known = branches[at];
      if (known.test.value == test.value && known.test.path == test.path &&
          known.test.check == test.check && known.kind == kind && known.childCount == count &&
          (count == 1 || hasChildren(known, children))) {
        children[0] = at;
        return;
      }
    }
    branches[s.branchCount] = {kind, test, count, s.childCount};
    for (std::uint32_t i = 0; i < count; ++i)
      children_[s.childCount++] = children[i];
    s.nextParent[s.branchCount] = parents;
    children[0] = parents = s.branchCount++;
  }

  constexpr bool hasChildren(const Branch &branch, const std::uint32_t *children) const {
    for (std::uint32_t i = 0; i < branch.childCount; ++i)
      if (children_[branch.firstChild + i] != children[i])
        return false;
    return true;
  }

  static constexpr bool sharesTest(const Cursor &rule, const Test &test) {
    return rule.next != rule.end && rule.next->check == test.check &&
           rule.next->path == test.path &&
           (rule.next->value == test.value || isSwitchable(test.check));
  }

  /// Each `build` function leaves one branch on the stack.
  constexpr void build(Scratch &s, Cursor *first, Cursor *last) {
    std::uint32_t count = 0;
    for (; first != last; ++count) {
      // A rule with no test left hides all that follow.
      if (first->next == first->end)
        last = first + 1;
      Cursor *end = first + 1;
      while (end != last && sharesTest(*end, *first->next))
        ++end;
      if (end == first + 1)
        buildChain(s, *first);
      else
        buildCases(s, first, end);
      first = end;
    }
    if (count > 1)
      join(s, Branch::Kind::firstOf, {}, count);
  }

  constexpr void buildChain(Scratch &s, Cursor rule) {
    recipes[s.recipeCount++] = rule.recipe;
    s.stack[s.depth++] = 0;
    while (rule.end != rule.next)
      join(s, Branch::Kind::when, *--rule.end, 1);
  }

  /// The rules all start by looking at the same thing.
  constexpr void buildCases(Scratch &s, Cursor *first, Cursor *last) {
    const Test subject{first->next->check, first->next->path, 0};
    std::uint32_t count = 0;
    for (; first != last; ++count) {
      const Test &test = *first->next;
      Cursor *end = gather(s, first, last, test.value);
      build(s, first, end);
      join(s, Branch::Kind::when, test, 1);
      first = end;
    }
    if (count > 1)
      join(s, Branch::Kind::choose, subject, count);
  }

  /// Moves the rules that want `value` to the front, keeping both sides' order, and steps them on.
  static constexpr Cursor *gather(Scratch &s, Cursor *first, Cursor *last, std::int64_t value) {
    while (last[-1].next->value != value)
      --last;
    Cursor *end = first;
    Cursor *other = s.setAside;
    for (Cursor *rule = first; rule != last; ++rule)
      if (rule->next->value == value)
        *end++ = {rule->next + 1, rule->end, rule->recipe};
      else
        *other++ = *rule;
    while (last != end)
      *--last = *--other;
    return end;
  }

  std::uint32_t children_[maxBranches]{};
};
// NOLINTEND(modernize-avoid-c-arrays)

/// As many rules as a compiler can factor within its default limit on evaluation steps. An
/// operation with more has several trees, tried in turn.
struct SliceSize {
  static constexpr std::size_t budget = 12'000;
  static constexpr std::size_t costPerRule = 22;

  static constexpr SliceSize of(std::span<const RuleRow> rows) {
    const RuleRow *const first = rows.data();
    const std::size_t left = rows.size();
    SliceSize taken;
    while (taken.rules < left && costPerRule * taken.rules + taken.tests < budget)
      taken.tests += first[taken.rules++].testCount;
    return taken;
  }

  static constexpr SliceSize most() { return {budget / costPerRule + 1, budget + UINT16_MAX}; }

  std::size_t rules = 0;
  std::size_t tests = 0;
};

/// One tree's share of the rules of `R`, from `First` on.
template <OpRules R, std::size_t First = 0>
class RuleSlice {
  static constexpr SliceSize size = SliceSize::of(std::span(R::rules).subspan(First));

public:
  static constexpr DecisionTree<size.rules, size.tests> tree{&R::rules[First], R::tests};
  static constexpr bool isLast = First + size.rules == std::size(R::rules);
  using Next = RuleSlice<R, First + size.rules>;
};

} // namespace tessel
