// A decision tree as a type, whose `match` is the tree as straight C++. The types name no rule:
// `match` returns the position of the `accept` that it reached, counted from `base`, or 0. Equal
// subtrees are therefore one instantiation.
//
// Every type takes the group `G`, which is local to its file and so gives them internal linkage.
#pragma once

#include "tessel/select/decision_tree.hpp"
#include "tessel/select/emitter.hpp"

#include <boost/mp11/algorithm.hpp>

namespace tessel::matchers {

template <Path P>
[[gnu::always_inline]] inline NodeId nodeAt(const Graph &graph, NodeId id) {
  if constexpr (P == Path::root)
    return id;
  else
    return nodeAt<otherSteps(P)>(graph, graph.operand(id, firstStep(P)));
}

/// A rule may look into a node that floats, or that is in this block and has no effect.
inline Op visibleOp(const Emitter &state, NodeId id) {
  const Node &node = state[id];
  const bool isHere = id >= state.blockStart && !node.is(NodeFlags::ordered);
  return isHere || node.is(NodeFlags::floating) ? node.op : Op::opaque;
}

/// How many nodes a load or a definition can move down by.
inline constexpr std::uint32_t farthestMove = 48;

/// Whether a load gives the same value at `root`, and is needed nowhere else.
inline bool isMovable(const Emitter &state, NodeId load, NodeId root) {
  if (state[load].is(NodeFlags::floating))
    return true;
  if (state[load].uses != 1 || index(root) - index(load) > farthestMove)
    return false;
  return !state.graph->hasEffectBetween(load, root);
}

[[gnu::noinline]] inline bool isDefinable(const Emitter &state, NodeId value, NodeId root,
                                          std::int64_t usersAllowed) {
  if (state.registers[value] == Register::none || index(root) - index(value) > farthestMove)
    return false;
  for (const Node &node : state.graph->nodes.slice(value, index(root) - index(value))) {
    // Calls and long nodes keep their operands elsewhere.
    const bool isCall = node.is(NodeFlags::ordered) && is(node.op, OpTraits::builtIn);
    if (isCall || node.arity > Node::inlineOperands)
      return false;
    usersAllowed -= std::ranges::count(std::span(node.operands).first(node.arity), value);
  }
  return usersAllowed >= 0;
}

template <Check C>
[[gnu::always_inline]] inline std::int64_t property(const Emitter &state, NodeId id) {
  if constexpr (C == Check::op)
    return index(visibleOp(state, id));
  else if constexpr (C == Check::type)
    return index(asSeenByRules(state[id].type));
  else if constexpr (C == Check::memoryType)
    return index(state[id].access().type);
  else
    return state[id].payload;
}

/// One test, of the node `id` under `root`.
template <Check C>
[[gnu::always_inline]] inline bool passes(const Emitter &state, [[maybe_unused]] NodeId root,
                                          NodeId id, [[maybe_unused]] std::int64_t value,
                                          [[maybe_unused]] const NodePredicate *predicates) {
  const Graph &graph = *state.graph;
  if constexpr (isSwitchable(C))
    return property<C>(state, id) == value;
  else if constexpr (C == Check::condition)
    return state.legality->holds(idAt<Condition>(value));
  else if constexpr (C == Check::predicate)
    return predicates[value]({graph, id}, graph[id].payload);
  else if constexpr (C == Check::sameAs)
    return id == state.follow(root, idAt<Path>(value));
  else if constexpr (C == Check::divergent)
    return (graph[id].is(NodeFlags::divergent) || state.isBroadcasting) == (value != 0);
  else if constexpr (C == Check::oneUse)
    return graph[id].uses == 1 || graph[id].is(NodeFlags::floating);
  else if constexpr (C == Check::definable)
    return isDefinable(state, id, root, value);
  else
    return isMovable(state, id, root);
}

template <class G, Check C, Path P, std::int64_t Value>
[[gnu::always_inline]] inline bool holds(const Emitter &state, NodeId root) {
  const Graph &graph = *state.graph;
  const NodeId id = nodeAt<P>(graph, root);
  // Spelt out, so that the call is direct before any optimisation.
  if constexpr (C == Check::predicate)
    return G::predicates[Value]({graph, id}, graph[id].payload);
  else
    return passes<C>(state, root, id, Value, nullptr);
}

template <class G>
struct Accept {
  static constexpr unsigned accepts = 1;

  static unsigned match(const Emitter &, NodeId, unsigned base) { return base; }
};

template <class G, Check C, Path P, std::int64_t Value, class Then>
struct When {
  using Next = Then;
  static constexpr std::int64_t value = Value;
  static constexpr unsigned accepts = Next::accepts;

  static unsigned match(const Emitter &state, NodeId root, unsigned base) {
    return holds<G, C, P, Value>(state, root) ? Next::match(state, root, base) : 0;
  }
};

template <class G, class... Alternatives>
struct FirstOf {
  static constexpr unsigned accepts = (Alternatives::accepts + ...);

  static unsigned match(const Emitter &state, NodeId root, unsigned base) {
    unsigned found = 0;
    (void)(((found = Alternatives::match(state, root, base)) != 0 ||
            (base += Alternatives::accepts, false)) ||
           ...);
    return found;
  }
};

/// Each case is a `When` on this check and path. Compilers turn the fold into a switch.
template <class G, Check C, Path P, class... Cases>
struct Choose {
  static constexpr unsigned accepts = (Cases::accepts + ...);

  static unsigned match(const Emitter &state, NodeId root, unsigned base) {
    const std::int64_t actual = property<C>(state, nodeAt<P>(*state.graph, root));
    unsigned found = 0;
    (void)((actual == Cases::value ? (found = Cases::Next::match(state, root, base), true)
                                   : (base += Cases::accepts, false)) ||
           ...);
    return found;
  }
};

template <class G, class Slice, std::uint32_t At, Branch::Kind = Slice::tree.branches[At].kind,
          class = boost::mp11::mp_iota_c<Slice::tree.branches[At].childCount>>
struct Compile {
  using type = Accept<G>;
};

template <class G, class Slice, std::uint32_t At, class Position>
using Child = typename Compile<G, Slice, Slice::tree.child(At, Position::value)>::type;

template <class G, class Slice, std::uint32_t At, class... Positions>
struct Compile<G, Slice, At, Branch::Kind::firstOf, boost::mp11::mp_list<Positions...>> {
  using type = FirstOf<G, Child<G, Slice, At, Positions>...>;
};

template <class G, class Slice, std::uint32_t At, class... Positions>
struct Compile<G, Slice, At, Branch::Kind::choose, boost::mp11::mp_list<Positions...>> {
  static constexpr Test test = Slice::tree.branches[At].test;
  using type = Choose<G, test.check, test.path, Child<G, Slice, At, Positions>...>;
};

template <class G, class Slice, std::uint32_t At, class Only>
struct Compile<G, Slice, At, Branch::Kind::when, boost::mp11::mp_list<Only>> {
  static constexpr Test test = Slice::tree.branches[At].test;
  using type = When<G, test.check, test.path, test.value, Child<G, Slice, At, Only>>;
};

template <class G, class Slice>
using MatcherFor = typename Compile<G, Slice, Slice::tree.root>::type;

} // namespace tessel::matchers
