// Edge probabilities on small graphs whose loops and rare paths are plain to see.
#include "tessel/graph/probabilities.hpp"

#include <doctest/doctest.h>

#include <initializer_list>
#include <utility>

namespace {

using namespace tessel;

class Shape {
public:
  /// The edges out of a block come together.
  Shape(unsigned blocks, std::initializer_list<std::pair<int, int>> edges) {
    for (unsigned i = 0; i < blocks; ++i)
      graph.layout.push(graph.blocks.push({}));
    for (const auto &[from, to] : edges)
      graph.addEdge(idAt<BlockId>(from), idAt<BlockId>(to), Probability::even);
  }

  Block &block(int id) { return graph.blocks[idAt<BlockId>(id)]; }

  /// How much likelier `from` is to go to `first` than to `second`.
  double odds(int from, int first, int second) {
    ProbabilityEstimator().run(graph);
    return weight(from, first) / weight(from, second);
  }

  Graph graph;

private:
  double weight(int from, int to) const {
    const Edge *found = std::ranges::find_if(graph.edges, [&](const Edge &edge) {
      return edge.from == idAt<BlockId>(from) && edge.to == idAt<BlockId>(to);
    });
    return index(found->probability);
  }
};

TEST_CASE("each loop of a nest goes round, and a branch inside it stays even") {
  // 1 heads the outer loop and 2 the inner one, which holds the diamond 2, 3, 4.
  Shape nest(7, {{0, 1}, {1, 2}, {2, 3}, {2, 4}, {3, 4}, {4, 2}, {4, 5}, {5, 1}, {5, 6}});
  CHECK(nest.odds(2, 3, 4) == 1);
  CHECK(nest.odds(4, 2, 5) == doctest::Approx(31));
  CHECK(nest.odds(5, 1, 6) == doctest::Approx(31));
}

TEST_CASE("entering a loop is as likely as skipping it") {
  Shape guarded(3, {{0, 1}, {0, 2}, {1, 1}, {1, 2}});
  CHECK(guarded.odds(0, 1, 2) == 1);
  CHECK(guarded.odds(1, 1, 2) == doctest::Approx(31));
}

TEST_CASE("a loop with two entries is still a loop") {
  Shape tangle(4, {{0, 1}, {0, 2}, {1, 2}, {2, 1}, {2, 3}});
  CHECK(tangle.odds(2, 1, 3) == doctest::Approx(31));
}

TEST_CASE("a path is rare only if all that it leads to is") {
  Shape paths(6, {{0, 1}, {0, 2}, {1, 3}, {1, 4}, {2, 4}, {2, 5}});
  paths.block(3).rarity = Rarity::cold;
  paths.block(4).rarity = Rarity::never;
  CHECK(paths.odds(0, 2, 1) == 16);
  CHECK(paths.odds(2, 5, 4) > 1e5);
}

TEST_CASE("a profile outweighs the shape") {
  Shape loop(3, {{0, 1}, {1, 1}, {1, 2}});
  loop.block(1).hasMeasuredEdges = true;
  CHECK(loop.odds(1, 1, 2) == 1);
}

} // namespace
