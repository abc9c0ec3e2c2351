// Blocks, branches and the values that cross between blocks.
#pragma once

#include "tessel/legalize/conditions.hpp"

namespace tessel {

inline void Builder::finish() {
  if (block_ != BlockId::none)
    graph.blocks[block_].end = graph.nodes.next();
}

inline void Builder::enter(BlockId block) {
  finish();
  block_ = block;
  blockStart_ = graph.blocks[block].first = graph.nodes.next();
  graph.layout.push(block);
}

inline void Builder::jump(BlockId target) {
  effect(Op::br, Type::none, 0, leaf(Op::bb, Type::none, index(target)));
  graph.addEdge(block_, target, Probability::certain);
}

namespace control {

/// How deep a condition is taken apart.
inline constexpr unsigned maxDepth = 5;

/// Goes to `taken` if `condition` is `wanted`.
inline void branchOnce(Builder &b, Value condition, bool wanted, Successor taken, Successor other) {
  if (!wanted) {
    // The flags of an overflow have no inverse in the graph.
    const Op op = b.graph[condition.node].op;
    if (op >= Op::saddOverflows && op <= Op::umulOverflows)
      std::swap(taken, other);
    else
      condition = b.compare(Cond::eq, condition, 0);
  }
  Value test = conditions::normalized(b, condition);
  if (b.legality().optimizes() && b.graph[test.node].op == Op::bitAnd)
    if (const Value traced = bit_tests::trace(b, Cond::ne, test, 0))
      test = traced;
  b.effect(Op::brcond, Type::none, 0, test, b.leaf(Op::bb, Type::none, index(taken.block)));
  b.effect(Op::br, Type::none, 0, b.leaf(Op::bb, Type::none, index(other.block)));
  b.graph.addEdge(b.currentBlock(), taken.block, taken.probability);
  b.graph.addEdge(b.currentBlock(), other.block, other.probability);
}

/// A copy in this block of a test from the ones above, so that a rule can look into it.
inline Value broughtHere(Builder &b, NodeId id, unsigned depth) {
  const Node node = b.graph[id];
  const auto operand = [&](unsigned i) { return Value{node.operands[i]}; };
  if (depth == 0 || (node.op != Op::setcc && node.op != Op::bitAnd && node.op != Op::bitOr))
    return {id, node.type};
  const auto isMask = [&](const Node &test) {
    return test.op == Op::bitAnd && b.graph[test.operands[1]].op == Op::imm;
  };
  if (isMask(node))
    return b.node(node.op, node.type, node.flags, operand(0), operand(1));
  if (node.op == Op::setcc) {
    const Value left = broughtHere(b, node.operands[0], isMask(b.graph[node.operands[0]]));
    return b.node(node.op, node.type, node.flags, left, operand(1), operand(2));
  }
  const Value first = broughtHere(b, node.operands[0], depth - 1);
  return b.node(node.op, node.type, node.flags, first, broughtHere(b, node.operands[1], depth - 1));
}

inline bool branchesApart(Builder &b, Value condition) {
  const NodeView junction = b.view(condition);
  return operations::isJunction(b, condition) && b.hooks.branchesApart &&
         b.hooks.branchesApart(junction.operand(0), junction.operand(1));
}

/// The first operand of the junction either settles the branch or leaves it to the second.
[[gnu::noinline]] inline void branchInSteps(Builder &b, Value condition, bool wanted,
                                            Successor taken, Successor other, unsigned depth) {
  if (depth == 0 || !branchesApart(b, condition))
    return branchOnce(b, condition, wanted, taken, other);
  const Node junction = b.graph[condition.node];
  const bool settles = junction.op == Op::bitOr;
  Successor &early = settles == wanted ? taken : other;
  early.probability = idAt<Probability>(index(early.probability) / 2);

  const Block first = b.graph.blocks[b.currentBlock()];
  const Successor rest{b.addBlock(first.handle), taken.probability + other.probability};
  b.graph.blocks[rest.block].hasMeasuredEdges = first.hasMeasuredEdges;
  branchInSteps(b, {junction.operands[0], Type::i1}, settles, early, rest, depth - 1);
  b.enter(rest.block);
  const Value second = broughtHere(b, junction.operands[1], depth);
  branchInSteps(b, second.as(Type::i1), wanted, taken, other, depth - 1);
}

inline void branch(Builder &b, Value condition, bool wanted, Successor taken, Successor other) {
  if (taken.block == other.block)
    b.jump(taken.block);
  else if (operations::isJunction(b, condition)) [[unlikely]]
    branchInSteps(b, condition, wanted, taken, other, maxDepth);
  else
    branchOnce(b, condition, wanted, taken, other);
}

} // namespace control

inline void Builder::branch(Value condition, Successor ifTrue, Successor ifFalse) {
  control::branch(*this, condition, true, ifTrue, ifFalse);
}

inline void Builder::branchUnless(Value condition, Successor ifFalse, Successor ifTrue) {
  control::branch(*this, condition, false, ifFalse, ifTrue);
}

inline void Builder::jumpTo(Value address, std::span<const Successor> targets) {
  effect(Op::brind, Type::none, 0, address);
  for (const Successor &target : targets)
    graph.addEdge(block_, target.block, target.probability);
}

inline Value Builder::phi(Type type) {
  return fromRegisters(type, [&](Type legal) {
    const Value made = effect(Op::phi, legal, 0);
    graph.phis.push(made.node);
    return made;
  });
}

inline void Builder::setIncoming(Value phi, std::span<const Incoming> incoming) {
  const Type type = held(held(phi)).type;
  if (form(type) == Form::legal) {
    for (const auto [value, from] : incoming)
      graph.addPhiInput(phi.node, {value.node, from});
    return;
  }
  std::vector<Incoming> parts(incoming.size());
  for (unsigned i = 0; i < partCount(type); ++i) {
    std::ranges::transform(incoming, parts.begin(), [&](const Incoming &whole) {
      return Incoming{part(whole.value, i), whole.from};
    });
    setIncoming(part(phi, i), parts);
  }
}

inline Value Builder::forward(Type type) {
  return fromRegisters(type, [&](Type legal) {
    const Value made = node(Op::forward, legal, {});
    graph.forwards.push(made.node);
    return made;
  });
}

inline void Builder::resolve(Value forward, Value definition) {
  const Type type = held(held(forward)).type;
  if (form(type) != Form::legal) {
    for (unsigned i = 0; i < partCount(type); ++i)
      resolve(part(forward, i), part(definition, i));
    return;
  }
  // The two will share a register, so the definition must have one of its own.
  const Node &defining = graph[definition.node];
  if (defining.is(NodeFlags::floating) || defining.op == Op::forward)
    definition = node(Op::copy, type, {}, definition);
  graph.nodes[forward.node].payload = index(definition.node);
  graph.countUse(definition.node);
}

} // namespace tessel
