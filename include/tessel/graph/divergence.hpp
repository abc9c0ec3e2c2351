// Flags the nodes that go in divergent registers, in time linear in the graph. A node is divergent
// if the front end says so, if it comes from a divergent register, if only divergent instructions
// compute it, or if an operand is and the operation is not one that always gives a uniform value.
//
// The front end must flag the phis at which lanes that took different paths meet again.
#pragma once

#include "tessel/graph/graph.hpp"
#include "tessel/legalize/lane_tables.hpp"

namespace tessel {

class DivergenceAnalysis {
public:
  void run(Graph &graph, const LaneTables &lanes) {
    graph_ = &graph;
    lastUser_.assign(graph.nodes.size(), none);
    users_.clear();
    for (const Call &call : graph.calls)
      for (const auto [reg, value] : graph.outputsOf(call))
        if (reg == Reg::none || lanes.isDivergent(reg))
          graph.nodes[value].flags |= NodeFlags::divergent;

    for (std::uint32_t position = 0; position < graph.nodes.size(); ++position) {
      const auto id = idAt<NodeId>(position);
      if (graph[id].type != Type::none && isDivergent(id, lanes))
        spreadFrom(id);
    }
  }

private:
  static constexpr std::uint32_t none = UINT32_MAX;

  /// A node that is uniform for as long as an operand stays so.
  struct User {
    NodeId node;
    std::uint32_t previous;
  };

  bool isDivergent(NodeId id, const LaneTables &lanes) {
    const Node &node = (*graph_)[id];
    if (node.is(NodeFlags::divergent))
      return true;
    if (node.op == Op::liveIn || node.op == Op::copyFromRegister)
      return lanes.isDivergent(idAt<Reg>(node.payload));
    if (node.op == Op::forward)
      return follows(id, idAt<NodeId>(node.payload));
    if (node.op == Op::phi)
      return std::ranges::any_of(graph_->inputsOf(id),
                                 [&](PhiInput input) { return follows(id, input.value); });
    if (const Bank bank = lanes.banks[index(node.op)][index(asSeenByRules(node.type))];
        bank != Bank::either)
      return bank == Bank::divergent;
    for (unsigned i = 0; i < node.arity; ++i)
      if (follows(id, graph_->operand(id, i)))
        return true;
    return false;
  }

  /// Whether `operand` is known to be divergent. If it turns out so later, `user` does too.
  bool follows(NodeId user, NodeId operand) {
    const Node &node = (*graph_)[operand];
    if (node.is(NodeFlags::divergent))
      return true;
    if (!isLeaf(node.op))
      lastUser_[operand] = users_.push({user, lastUser_[operand]});
    return false;
  }

  void spreadFrom(NodeId source) {
    work_.push(source);
    while (!work_.empty()) {
      const NodeId id = work_.pop();
      graph_->nodes[id].flags |= NodeFlags::divergent;
      for (auto i = std::exchange(lastUser_[id], none); i != none; i = users_[i].previous)
        work_.push(users_[i].node);
    }
  }

  Graph *graph_ = nullptr;
  Buffer<std::uint32_t, NodeId> lastUser_;
  Buffer<User> users_;
  Buffer<NodeId> work_;
};

} // namespace tessel
