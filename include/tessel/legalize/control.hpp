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

inline void Builder::branch(Value condition, Successor ifTrue, Successor ifFalse) {
  if (ifTrue.block == ifFalse.block)
    return jump(ifTrue.block);
  const Value test = conditions::normalized(*this, condition);
  effect(Op::brcond, Type::none, 0, test, leaf(Op::bb, Type::none, index(ifTrue.block)));
  effect(Op::br, Type::none, 0, leaf(Op::bb, Type::none, index(ifFalse.block)));
  graph.addEdge(block_, ifTrue.block, ifTrue.probability);
  graph.addEdge(block_, ifFalse.block, ifFalse.probability);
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
