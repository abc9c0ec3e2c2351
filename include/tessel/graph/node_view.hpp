// A node as the C++ in a rule sees it, under the name `N`, and what a transform makes of it.
#pragma once

#include "tessel/graph/graph.hpp"
#include "tessel/support/bits.hpp"

namespace tessel {

class NodeView {
public:
  NodeView(const Graph &graph, NodeId id) : graph_(&graph), id_(id) {}

  NodeId id() const { return id_; }
  Op op() const { return node().op; }
  Type type() const { return node().type; }
  unsigned bits() const { return simpleInfo(type()).bits; }
  bool is(NodeFlags flags) const { return node().is(flags); }
  bool hasOneUse() const { return node().uses == 1; }
  bool isUnused() const { return node().uses == 0; }
  unsigned arity() const { return node().arity; }
  NodeView operand(unsigned position) const { return {*graph_, graph_->operand(id_, position)}; }

  /// A constant, sign-extended; a floating-point constant's bits; a symbol's offset.
  std::int64_t value() const { return node().payload; }
  std::uint64_t unsignedValue() const { return zeroExtend(value(), bits()); }
  Cond cond() const { return idAt<Cond>(value()); }
  Access access() const { return node().access(); }
  const Symbol &symbol() const { return graph_->symbols[node().symbol()]; }

private:
  const Node &node() const { return (*graph_)[id_]; }

  const Graph *graph_;
  NodeId id_;
};

/// An operand made by an SDNodeXForm or a ComplexPattern: a number, or a node.
struct Piece {
  Piece() = default;
  // NOLINTBEGIN(google-explicit-constructor): a transform's body returns either as it is.
  Piece(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  /// `targetFlags` chooses a symbol's relocation.
  Piece(NodeView view, std::uint16_t targetFlags = 0)
      : isNode(true), targetFlags(targetFlags), node(view.id()), value(view.value()) {}
  // NOLINTEND(google-explicit-constructor)

  /// The address of `bytes` in the constant pool that repeat `bits`.
  static Piece pooled(std::uint64_t bits, std::uint8_t bytes) {
    Piece piece(bits);
    piece.pooledBytes = bytes;
    return piece;
  }

  bool isNode = false;
  std::uint8_t pooledBytes = 0;
  std::uint16_t targetFlags = 0;
  NodeId node{};
  std::int64_t value = 0;
};

} // namespace tessel
