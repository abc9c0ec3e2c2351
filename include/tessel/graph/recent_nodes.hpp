// Finds an equal node that was made a short while ago, so that the two can be one. It is a cache:
// it costs the same for a block of any length, and a miss only leaves the work to a later pass.
#pragma once

#include "tessel/graph/graph.hpp"

namespace tessel {

class RecentNodes {
public:
  /// `id` is the graph's last node, and has no effect. If an equal one is at or after `first`, `id`
  /// is taken out again and that one is returned.
  [[gnu::noinline]] NodeId share(Graph &graph, NodeId id, NodeId first) {
    const Node &node = graph[id];
    std::uint64_t hash = index(node.op);
    for (unsigned i = 0; i < node.arity; ++i)
      hash = (hash + keyOf(graph, node.operands[i])) * 0x9e3779b97f4a7c15;
    NodeId &recent = slots_[hash >> (64 - slotBits)];
    if (recent < first || recent >= id || !areEqual(graph, graph[recent], node))
      return recent = id;

    for (unsigned i = 0; i < node.arity; ++i) {
      std::uint8_t &uses = graph.nodes[node.operands[i]].uses;
      uses -= uses != UINT8_MAX;
    }
    graph.nodes.pop();
    return recent;
  }

private:
  static constexpr unsigned slotBits = 8;

  /// Each use of a constant has a node of its own.
  static bool isByValue(const Node &node) { return node.op == Op::imm || node.op == Op::vt; }

  static std::uint64_t keyOf(const Graph &graph, NodeId id) {
    return isByValue(graph[id]) ? graph[id].payload : index(id);
  }

  static bool areEqual(const Graph &graph, const Node &left, const Node &right) {
    const auto isSame = [&](NodeId a, NodeId b) {
      return a == b || (isByValue(graph[a]) && graph[a].op == graph[b].op &&
                        graph[a].type == graph[b].type && graph[a].payload == graph[b].payload);
    };
    return left.op == right.op && left.type == right.type && left.flags == right.flags &&
           left.arity == right.arity &&
           std::ranges::equal(std::span(left.operands).first(left.arity),
                              std::span(right.operands).first(right.arity), isSame);
  }

  std::array<NodeId, 1U << slotBits> slots_{};
};

} // namespace tessel
