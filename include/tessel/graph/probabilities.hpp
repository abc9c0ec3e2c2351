// Weighs the edges of a graph from its shape: loops go round, and paths that must end in something
// rare are rare. It takes one depth-first walk and no dominators.
#pragma once

#include "tessel/graph/graph.hpp"

namespace tessel {

class ProbabilityEstimator {
public:
  /// Replaces the front end's guesses wherever the shape says more, but not what it measured.
  void run(Graph &graph) {
    graph_ = &graph;
    states_.assign(graph.blocks.size(), {});
    for (std::uint32_t edge = graph.edges.size(); edge-- != 0;) {
      State &from = states_[graph.edges[idAt<EdgeId>(edge)].from];
      from.firstEdge = edge;
      ++from.edgeCount;
    }
    walk();
    for (const BlockId block : graph.layout)
      if (states_[block].edgeCount > 1 && !graph.blocks[block].hasMeasuredEdges)
        weigh(block);
  }

  /// Whether the last run found a path to the block.
  bool isReached(BlockId block) const { return states_[block].isVisited; }

private:
  /// How often a loop is taken to run, and how deep a nest is followed.
  static constexpr std::uint32_t tripCount = 31;
  static constexpr unsigned maxDepth = 32;

  struct State {
    std::uint32_t firstEdge = 0;
    std::uint32_t edgeCount = 0;
    /// Its position on the walk's path from the entry, plus one. Zero when it is off the path.
    std::uint32_t depth = 0;
    /// The header of the innermost loop round it. For a header, that of the next loop out.
    BlockId header = BlockId::none;
    bool isVisited = false;
    bool isHeader = false;
    Rarity rarity = Rarity::usual;
  };

  struct Visit {
    BlockId block;
    std::uint32_t edgesDone;
  };

  std::span<Edge> edgesOf(BlockId block) const {
    return {graph_->edges.begin() + states_[block].firstEdge, states_[block].edgeCount};
  }

  void enter(BlockId block) {
    states_[block].isVisited = true;
    states_[block].depth = path_.push({block, 0}) + 1;
  }

  void walk() {
    enter(graph_->layout[0]);
    while (!path_.empty()) {
      const auto [block, edgesDone] = path_.back();
      if (edgesDone == states_[block].edgeCount) {
        leave(path_.pop().block);
        continue;
      }
      const BlockId next = edgesOf(block)[edgesDone].to;
      if (!states_[next].isVisited) {
        enter(next);
        continue;
      }
      ++path_.back().edgesDone;
      states_[next].isHeader |= states_[next].depth != 0;
      joinLoop(block, openLoopOf(next));
    }
  }

  /// A block is as rare as its least rare successor.
  void leave(BlockId block) {
    Rarity ahead = states_[block].edgeCount == 0 ? Rarity::usual : Rarity::never;
    for (const Edge &edge : edgesOf(block))
      ahead = std::min(ahead, states_[edge.to].rarity);
    states_[block].rarity = std::max(ahead, graph_->blocks[block].rarity);
    states_[block].depth = 0;
  }

  /// The innermost block on the path that `block` is, or leads back to.
  BlockId openLoopOf(BlockId block) const {
    for (unsigned steps = 0; block != BlockId::none && states_[block].depth == 0; ++steps)
      block = steps < maxDepth ? states_[block].header : BlockId::none;
    return block;
  }

  /// Threads `header` into the chain of headers round `block`, which is sorted by depth.
  void joinLoop(BlockId block, BlockId header) {
    for (unsigned steps = 0; header != BlockId::none && header != block && steps < maxDepth;
         ++steps) {
      BlockId &outer = states_[block].header;
      if (outer == BlockId::none || states_[outer].depth < states_[header].depth)
        std::swap(outer, header);
      block = outer;
    }
  }

  bool leavesLoop(const Edge &edge) const {
    const BlockId loop = states_[edge.from].isHeader ? edge.from : states_[edge.from].header;
    BlockId around = edge.to;
    for (unsigned steps = 0; around != loop && around != BlockId::none && steps < maxDepth; ++steps)
      around = states_[around].header;
    return around != loop;
  }

  /// How many times less likely than a usual edge it is.
  std::uint32_t penaltyOf(const Edge &edge) const {
    constexpr std::array<std::uint32_t, 3> forRarity{1, 16, 1 << 20};
    return forRarity[index(states_[edge.to].rarity)] * (leavesLoop(edge) ? tripCount : 1);
  }

  void weigh(BlockId block) {
    const std::span<Edge> edges = edgesOf(block);
    const auto differs = [&, first = penaltyOf(edges[0])](const Edge &edge) {
      return penaltyOf(edge) != first;
    };
    if (std::ranges::none_of(edges.subspan(1), differs))
      return;
    const auto share = static_cast<std::uint32_t>(index(Probability::certain) / edges.size());
    for (Edge &edge : edges)
      edge.probability = idAt<Probability>(std::max(share / penaltyOf(edge), 1U));
  }

  Graph *graph_ = nullptr;
  Buffer<State, BlockId> states_;
  Buffer<Visit> path_;
};

} // namespace tessel
