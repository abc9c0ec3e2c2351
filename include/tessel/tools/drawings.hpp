// Graphviz drawings of a function's graph and of an operation's decision tree.
#pragma once

#include "tessel/select/decision_tree.hpp"
#include "tessel/tools/rules.hpp"
#include "tessel/tools/spelling.hpp"

#include <memory>

namespace tessel::tools {

namespace dot {

inline std::string quoted(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\')
      literal += {'\\', letter};
    else if (letter == '&')
      literal += "&amp;";
    else if (letter == '\n')
      literal += "\\n";
    else
      literal += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return literal + "\"";
}

inline std::string begin(std::string_view title) {
  return "digraph {\n  label=" + quoted(title) +
         ";\n  labelloc=t;\n  node [shape=box, fontname=monospace];\n";
}

inline std::string node(std::size_t id, std::string_view label, std::string_view style = "solid") {
  return "  n" + std::to_string(id) + " [label=" + quoted(label) + ", style=" + quoted(style) +
         "];\n";
}

inline std::string edge(std::size_t from, std::size_t to, std::string_view label = {},
                        std::string_view style = "solid") {
  return "  n" + std::to_string(from) + " -> n" + std::to_string(to) + " [label=" + quoted(label) +
         ", style=" + quoted(style) + "];\n";
}

} // namespace dot

/// Blocks are boxes, and values flow along the arrows. A node with an effect is bold, one that
/// floats is dashed, and leaves are written into their users.
inline std::string drawGraph(const Selected &function, const TargetTables &target) {
  const Graph &graph = function.graph;
  const Speller spell(function, target);
  std::string nodes = dot::begin(function.name);
  std::string edges;
  const auto addInput = [&](NodeId input, NodeId user, const std::string &label) {
    if (!isLeaf(graph[input].op))
      edges += dot::edge(index(input), index(user), label);
  };

  for (const BlockId block : graph.layout) {
    nodes += "  subgraph cluster" + std::to_string(index(block)) +
             " {\n  label=" + dot::quoted(spellPayload(Op::bb, index(block))) + ";\n";
    for (auto at = index(graph.blocks[block].first); at < index(graph.blocks[block].end); ++at) {
      const auto id = idAt<NodeId>(at);
      const Node &node = graph[id];
      if (isLeaf(node.op))
        continue;
      const char *plain = node.is(NodeFlags::floating) ? "dashed" : "solid";
      nodes += dot::node(at, spell.definition(id), node.is(NodeFlags::ordered) ? "bold" : plain);
      for (unsigned i = 0; i < node.arity; ++i)
        addInput(graph.operand(id, i), id, {});
      if (node.op == Op::phi)
        for (const PhiInput &input : graph.inputsOf(id))
          addInput(input.value, id, spellPayload(Op::bb, index(input.from)));
      if (node.op == Op::forward)
        addInput(idAt<NodeId>(node.payload), id, {});
      if ((node.op < Op::call || node.op > Op::ret) && node.op != Op::inlineAsm)
        continue;
      const Call &call = graph.calls[idAt<CallId>(node.payload)];
      for (const Binding &input : graph.inputsOf(call))
        addInput(input.value, id, function.names.reg(input.reg));
      for (const Binding &output : graph.outputsOf(call))
        addInput(id, output.value, function.names.reg(output.reg));
    }
    nodes += "  }\n";
  }
  return nodes + edges + "}\n";
}

/// Builds the same trees as the compiler did, and draws each with its shared subtrees unfolded, so
/// that each leaf is one rule.
class TreeDrawing {
public:
  TreeDrawing(const Rules &rules, Op op) : rules_(rules), op_(op), forms_(rules.formsOf(op)) {}

  std::string text() && {
    std::vector<Test> tests;
    std::vector<RuleRow> rows;
    for (const RuleForm &form : forms_) {
      rows.push_back({static_cast<std::uint32_t>(tests.size()),
                      static_cast<std::uint16_t>(form.tests.size())});
      tests.append_range(form.tests);
    }

    const std::string_view name = rules_.tables().name(op_);
    out_ = dot::begin(name) + "  rankdir=LR;\n" + dot::node(0, "N is " + std::string(name));
    for (std::span<RuleRow> left = rows; !left.empty();) {
      // The tree then gives each leaf's position in place of its recipe.
      const std::span<RuleRow> slice = left.first(SliceSize::of(left).rules);
      for (std::size_t i = 0; i < slice.size(); ++i)
        slice[i].recipe = i;
      tree_ = std::make_unique<Tree>(slice.data(), tests.data(), slice.size());
      accepts_ = 0;
      addBranch(tree_->root, 0, {}, 0);
      left = left.subspan(slice.size());
      forms_ = forms_.subspan(slice.size());
    }
    return std::move(out_) + "}\n";
  }

private:
  using Tree = DecisionTree<SliceSize::most().rules, SliceSize::most().tests>;

  /// The leftmost rule under the branch being drawn.
  const RuleForm &nextForm() const { return forms_[tree_->recipes[accepts_]]; }

  std::string nextDemand(std::size_t depth) const {
    const RuleForm &form = nextForm();
    return spellDemand(form.tests[depth], form.testNames[depth], opBefore(form.tests, depth),
                       rules_.tables());
  }

  std::size_t addNode(std::size_t parent, const std::string &onEdge, const std::string &label,
                      std::string_view style) {
    out_ += dot::node(++nodes_, label, style);
    out_ += dot::edge(parent, nodes_, onEdge);
    return nodes_;
  }

  /// `depth` tests have been made above it.
  void addBranch(std::uint32_t at, std::size_t parent, const std::string &onEdge,
                 std::size_t depth) {
    const Branch &branch = tree_->branches[at];
    if (branch.kind == Branch::Kind::accept) {
      std::string label;
      for (const RuleId rule : nextForm().rules)
        label += std::string(rules_.place(rule)) + "\n" + std::string(rules_.spelling(rule)) + "\n";
      addNode(parent, onEdge, label, "bold");
      ++accepts_;
    } else if (branch.kind == Branch::Kind::when) {
      const std::string label = spellPath(branch.test.path) + " must " + nextDemand(depth);
      addBranch(tree_->child(at, 0), addNode(parent, onEdge, label, "solid"), {}, depth + 1);
    } else if (branch.kind == Branch::Kind::firstOf) {
      const std::size_t self = addNode(parent, onEdge, "first of", "rounded");
      for (std::uint32_t i = 0; i < branch.childCount; ++i)
        addBranch(tree_->child(at, i), self, std::to_string(i + 1), depth);
    } else {
      const std::size_t self =
          addNode(parent, onEdge, spellPath(branch.test.path) + " must", "diagonals");
      for (std::uint32_t i = 0; i < branch.childCount; ++i)
        addBranch(tree_->child(tree_->child(at, i), 0), self, nextDemand(depth), depth + 1);
    }
  }

  const Rules &rules_;
  Op op_;
  /// From the current tree's first on.
  std::span<const RuleForm> forms_;
  std::unique_ptr<Tree> tree_;
  std::size_t accepts_ = 0;
  std::size_t nodes_ = 0;
  std::string out_;
};

inline std::string drawTree(const Rules &rules, Op op) { return TreeDrawing(rules, op).text(); }

} // namespace tessel::tools
