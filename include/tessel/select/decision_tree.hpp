// Factors one operation's rules into a tree, in a constant expression. Neighbouring rules that
// start with the same test share it; the order of rules that could both match never changes.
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
  std::uint32_t firstChild = 0;
  std::uint32_t nextSibling = 0;
};

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array costs many times the evaluation steps.
template <std::size_t Rules, std::size_t Tests>
class DecisionTree {
public:
  constexpr DecisionTree(const RuleRow *rules, const Test *tests) {
    Cursor cursors[Rules]{};
    for (std::size_t i = 0; i < Rules; ++i) {
      const Test *first = tests + rules[i].firstTest;
      cursors[i] = {first, first + rules[i].testCount, rules[i].recipe};
    }
    root = build(cursors, cursors + Rules);
  }

  constexpr std::uint32_t child(std::uint32_t parent, std::size_t position) const {
    std::uint32_t found = branches[parent].firstChild;
    for (; position != 0; --position)
      found = branches[found].nextSibling;
    return found;
  }

  std::uint32_t root = 0;
  Branch branches[3 * Rules + Tests]{};
  /// The recipe of each `accept`, from left to right.
  std::uint16_t recipes[Rules]{};

private:
  /// A rule, less the tests that the branches above have made.
  struct Cursor {
    const Test *next;
    const Test *end;
    std::uint16_t recipe;
  };

  /// Children, linked as they are made.
  struct Family {
    Branch parent;
    std::uint32_t last = 0;
  };

  constexpr std::uint32_t add(const Branch &branch) {
    branches[size_] = branch;
    return size_++;
  }

  constexpr void adopt(Family &family, std::uint32_t child) {
    if (family.parent.childCount++ == 0)
      family.parent.firstChild = child;
    else
      branches[family.last].nextSibling = child;
    family.last = child;
  }

  constexpr std::uint32_t close(const Family &family) {
    return family.parent.childCount == 1 ? family.last : add(family.parent);
  }

  static constexpr bool sharesTest(const Cursor &rule, const Test &test) {
    return rule.next != rule.end && rule.next->check == test.check &&
           rule.next->path == test.path &&
           (isSwitchable(test.check) || rule.next->value == test.value);
  }

  constexpr std::uint32_t build(Cursor *first, Cursor *last) {
    Family alternatives{{Branch::Kind::firstOf}};
    while (first != last) {
      if (first->next == first->end) {
        recipes[accepted_++] = first->recipe;
        adopt(alternatives, add({Branch::Kind::accept}));
        break;
      }
      Cursor *end = first + 1;
      while (end != last && sharesTest(*end, *first->next))
        ++end;
      adopt(alternatives, buildCases(first, end));
      first = end;
    }
    return close(alternatives);
  }

  /// The rules all start by looking at the same thing.
  constexpr std::uint32_t buildCases(Cursor *first, Cursor *last) {
    Family cases{{Branch::Kind::choose, *first->next}};
    while (first != last) {
      const Test test = *first->next;
      Cursor *end = gather(first, last, test.value);
      const std::uint32_t next = build(first, end);
      adopt(cases, add({Branch::Kind::when, test, 1, next}));
      first = end;
    }
    return close(cases);
  }

  /// Moves the rules that want `value` to the front, keeping both sides' order, and steps them on.
  constexpr Cursor *gather(Cursor *first, Cursor *last, std::int64_t value) {
    Cursor *others = nullptr;
    std::size_t otherCount = 0;
    Cursor *end = first;
    for (Cursor *rule = first; rule != last; ++rule) {
      if (rule->next->value == value) {
        ++rule->next;
        *end++ = *rule;
        continue;
      }
      others = others ? others : new Cursor[last - rule];
      others[otherCount++] = *rule;
    }
    for (std::size_t i = 0; i < otherCount; ++i)
      end[i] = others[i];
    delete[] others;
    return end;
  }

  std::uint32_t size_ = 0;
  std::uint32_t accepted_ = 0;
};
// NOLINTEND(modernize-avoid-c-arrays)

template <OpRules R>
inline constexpr DecisionTree<std::size(R::rules), std::size(R::tests)> treeOf{R::rules, R::tests};

} // namespace tessel
