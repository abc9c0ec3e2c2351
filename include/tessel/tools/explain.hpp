// Says which rule made each instruction of a function. If some node has no rule, it says instead
// which rules came nearest, and the check that each failed.
#pragma once

#include "tessel/tools/spelling.hpp"
#include "tessel/tools/trace.hpp"

#include <set>

namespace tessel::tools {

class Explanation {
public:
  Explanation(const Trace &trace, const Selected &function)
      : trace_(trace), rules_(trace.rules), function_(function),
        spell_(function, trace.rules.tables()) {}

  std::string text() && {
    out_ = "function " + std::string(function_.name) + "\n";
    for (const Miss &miss : trace_.misses | std::views::reverse)
      addMiss(miss);
    if (trace_.misses.empty())
      addCode();
    return std::move(out_);
  }

private:
  static constexpr std::size_t nearestCount = 5;

  void addLine(unsigned indent, const std::string &line) {
    out_ += std::string(indent, ' ') + line + "\n";
  }

  void addRules(const RuleForm &form) {
    std::string lead;
    for (const RuleId rule : form.rules)
      addLine(4, std::exchange(lead, "with ") + std::string(rules_.place(rule)) + ": " +
                     std::string(rules_.spelling(rule)));
  }

  void addCode() {
    const Code &code = function_.code;
    std::vector<const Firing *> makers(code.instructions.size());
    for (const Firing &firing : trace_.firings)
      std::fill(makers.begin() + firing.first, makers.begin() + firing.end, &firing);

    for (const BlockId block : function_.graph.layout) {
      addLine(0, spellPayload(Op::bb, index(block)) + ":");
      std::optional<std::pair<const Firing *, NodeId>> current;
      for (const Instruction &instruction : code.instructionsOf(block)) {
        const Firing *maker = makers[&instruction - &code.instructions[0]];
        const std::pair source(maker, maker ? maker->root : instruction.node);
        if (std::exchange(current, source) != source)
          addHeading(maker, source.second);
        addLine(6, spell_.instruction(instruction));
      }
    }
  }

  void addHeading(const Firing *maker, NodeId node) {
    addLine(2, spell_.definition(node));
    if (maker)
      addRules(*maker->form);
    else
      addLine(4, "built in");
  }

  /// The nearest form has passed the most tests, and then has the fewest left.
  static std::vector<Failure> nearest(const std::vector<Failure> &failures) {
    std::multimap<std::pair<std::size_t, std::size_t>, Failure> ranked;
    for (const Failure &failure : failures)
      ranked.emplace(std::pair(SIZE_MAX - failure.position, failure.form->tests.size()), failure);

    std::vector<Failure> chosen;
    std::set<std::vector<RuleId>> seen;
    for (const Failure &failure : ranked | std::views::values)
      if (chosen.size() < nearestCount && seen.insert(failure.form->rules).second)
        chosen.push_back(failure);
    return chosen;
  }

  void addMiss(const Miss &miss) {
    addLine(2, "no rule matches " + spell_.definition(miss.root));
    if (miss.failures.empty())
      addLine(4, "no rule has " + std::string(rules_.tables().name(function_.graph[miss.root].op)) +
                     " at its root");
    for (const Failure &failure : nearest(miss.failures)) {
      addRules(*failure.form);
      addLine(6, reasonFor(failure));
    }
  }

  std::string reasonFor(const Failure &failure) const {
    const Test &test = failure.form->tests[failure.position];
    const Op op = function_.graph[failure.subject].op;
    const std::string demand =
        spellDemand(test, failure.form->testNames[failure.position], op, rules_.tables());
    const bool isHidden = test.check == Check::op && test.value == index(op);
    return spellPath(test.path) + " (" + spell_.definition(failure.subject) + ") must " +
           (isHidden ? "be in the root's block, and have no effect" : demand);
  }

  const Trace &trace_;
  const Rules &rules_;
  const Selected &function_;
  Speller spell_;
  std::string out_;
};

inline std::string explain(const Trace &trace, const Selected &function) {
  return Explanation(trace, function).text();
}

} // namespace tessel::tools
