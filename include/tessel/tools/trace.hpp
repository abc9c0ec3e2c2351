// Records which rule a selector chose for each node. The compiled matchers name no rule, so this
// tries the rows one by one, in the same state and with the same tests.
//
//   tools::Trace trace(ruleBookOf<Target>);
//   selector.watch(trace);
//   selector.run(graph, legality);
#pragma once

#include "tessel/select/matcher.hpp"
#include "tessel/tools/rules.hpp"

namespace tessel::tools {

struct Firing {
  NodeId root;
  const RuleForm *form;
  /// Its instructions, as positions in `Code::instructions`.
  std::uint32_t first;
  std::uint32_t end;
};

/// The first test of a form that failed.
struct Failure {
  const RuleForm *form;
  std::size_t position;
  /// The node that it looked at.
  NodeId subject;
};

/// A node that no rule matches.
struct Miss {
  NodeId root;
  std::vector<Failure> failures;
};

/// The position of the first test that fails, or the number of tests.
inline std::size_t firstFailure(const Emitter &state, NodeId root, const RuleForm &form) {
  const auto passes = [&](const Test &test) {
    const NodeId id = state.follow(root, test.path);
    return boost::mp11::mp_with_index<checkCount>(index(test.check), [&](auto check) {
      return matchers::passes<idAt<Check>(check())>(state, root, id, test.value, form.predicates);
    });
  };
  return std::ranges::find_if_not(form.tests, passes) - form.tests.begin();
}

class Trace final : public SelectionWatcher {
public:
  explicit Trace(const RuleBook &book) : rules(book) {}

  /// Call this between functions.
  void clear() {
    firings.clear();
    misses.clear();
  }

  void beforeMatch(const Emitter &state, NodeId root) override {
    legality = state.legality;
    Miss miss{root};
    for (const RuleForm &form : rules.formsOf(state[root].op)) {
      const std::size_t position = firstFailure(state, root, form);
      if (position == form.tests.size()) {
        open_ = firings.size();
        firings.push_back({root, &form, state.code.instructions.size()});
        return;
      }
      miss.failures.push_back({&form, position, state.follow(root, form.tests[position].path)});
    }
    // A leaf that no rule makes in a divergent register is copied there.
    if (!state.isBroadcasting)
      misses.push_back(std::move(miss));
  }

  void afterMatch(const Emitter &state) override {
    if (open_)
      firings[*std::exchange(open_, std::nullopt)].end = state.code.instructions.size();
  }

  const Rules rules;
  /// Of the last function.
  const Legality *legality = nullptr;
  /// Both are in the order of selection, which is backwards.
  std::vector<Firing> firings;
  std::vector<Miss> misses;

private:
  std::optional<std::size_t> open_;
};

} // namespace tessel::tools
