// One function as an array of SSA nodes on legal types. A node's operands come before it, and a
// block is a run of nodes in program order. All storage is reused from function to function.
#pragma once

#include "tessel/graph/node.hpp"
#include "tessel/registers/ids.hpp"
#include "tessel/support/buffer.hpp"

#include <string>
#include <vector>

namespace tessel {

enum class EdgeId : std::uint32_t { none = UINT32_MAX };

/// A share of `certain`.
enum class Probability : std::uint32_t { unknown = 0, even = 1U << 30, certain = 1U << 31 };

constexpr Probability operator+(Probability left, Probability right) {
  const std::uint64_t sum = std::uint64_t{index(left)} + index(right);
  return idAt<Probability>(std::min<std::uint64_t>(sum, index(Probability::certain)));
}

struct Edge {
  BlockId from;
  BlockId to;
  /// Weighed against the other edges out of `from`.
  Probability probability;
  /// The previous edge into `to`.
  EdgeId previousIn;
};

/// How seldom a block is expected to run.
enum class Rarity : std::uint8_t { usual, cold, never };

struct Block {
  /// The front end's block that this one is all or part of.
  const void *handle = nullptr;
  NodeId first{};
  NodeId end{};
  EdgeId lastIn = EdgeId::none;
  /// From this node on, control may leave before the terminators, as by unwinding. The first node
  /// of the graph stands for none.
  NodeId earlyExit{};
  /// Edges into it are taken by unwinding, not by a branch.
  bool isLandingPad = false;
  /// The probabilities of its edges come from a profile.
  bool hasMeasuredEdges = false;
  Rarity rarity = Rarity::usual;
};

/// How code gets at a symbol's address.
enum class Reach : std::uint8_t {
  direct,
  /// As `direct`, in a program so small that one instruction reaches all of it.
  nearby,
  /// By all the bits of its address, in a program of any size.
  absolute,
  throughTable,
  localExec,
  initialExec,
  localDynamic,
  generalDynamic,
};

struct Symbol {
  /// globaladdr, externalsym, jumptable and so on.
  Op kind;
  Reach reach = Reach::direct;
  std::uint8_t alignLog2 = 0;
  /// The size of a pooled constant's elements.
  std::uint8_t elementBits = 0;
  /// Offsets from 0 to this can be part of a relocation. For a table or constant, its length.
  std::uint32_t extent = 0;
  /// Where the graph keeps an external name, a jump table's blocks or a constant's elements.
  std::uint32_t first = 0;
  const void *handle = nullptr;
};

struct FrameObject {
  enum class Kind : std::uint8_t { local, incomingArgument, variableSized };

  Kind kind = Kind::local;
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  /// Of an incoming argument, from the stack pointer at entry.
  std::int64_t offset = 0;
  const void *handle = nullptr;
  bool isStackGuard = false;
  /// An incoming argument that the program may write, or that only a jump to a callee writes.
  bool isMutable = false;
  bool isOverwritten = false;
};

/// A value that passes in or out of a call, in `reg` if it must be in a certain register.
struct Binding {
  Reg reg;
  NodeId value;
};

/// The register operands of a call, a return or inline assembly: inputs first, then outputs.
struct Call {
  std::uint32_t first;
  std::uint16_t inputs;
  std::uint16_t outputs;
  RegMask preserved = RegMask::none;
};

struct PhiInput {
  NodeId value;
  BlockId from;
};

/// A source variable that takes `value` just before the node `position`. It is not counted as a
/// use, so it never changes the code.
struct DebugUse {
  NodeId position;
  NodeId value;
  const void *handle;
};

class Graph {
public:
  Graph() {
    for (std::int64_t cond = 0; cond < condCount; ++cond)
      nodes.push({.op = Op::cond, .flags = NodeFlags::floating, .payload = cond});
  }

  void clear() {
    nodes.truncate(condCount);
    clearAll(blocks, layout, edges, symbols, frameObjects, calls, bindings, phis, phiInputs);
    clearAll(forwards, debugUses, tableBlocks, constantElements, names, moreOperands_);
    origin = Origin::none;
  }

  const Node &operator[](NodeId id) const { return nodes[id]; }
  static constexpr NodeId condNode(Cond cond) { return idAt<NodeId>(index(cond)); }

  NodeId operand(NodeId id, unsigned position) const {
    const Node &node = nodes[id];
    if (position < Node::inlineOperands)
      return node.operands[position];
    return moreOperands_[node.payload + position - Node::inlineOperands];
  }

  /// Whether any node from `first` up to `end` may change memory.
  bool hasEffectBetween(NodeId first, NodeId end) const {
    const auto isOrdered = [](const Node &node) { return node.is(NodeFlags::ordered); };
    return std::ranges::any_of(nodes.slice(first, index(end) - index(first)), isOrdered);
  }

  std::span<const PhiInput> inputsOf(NodeId phi) const {
    return phiInputs.slice(nodes[phi].payload, index(nodes[phi].operands[0]));
  }
  std::span<const Binding> inputsOf(const Call &call) const {
    return bindings.slice(call.first, call.inputs);
  }
  std::span<const Binding> outputsOf(const Call &call) const {
    return bindings.slice(call.first + call.inputs, call.outputs);
  }

  NodeId add(Op op, Type type, NodeFlags flags, std::int64_t payload,
             std::same_as<NodeId> auto... operands) {
    const NodeId id = nodes.next();
    *nodes.extend(1) = {op, type, flags, sizeof...(operands), 0, {operands...}, origin, payload};
    (countUse(operands), ...);
    return id;
  }

  /// For any number of operands up to 255.
  NodeId add(Op op, Type type, NodeFlags flags, std::span<const NodeId> operands) {
    const NodeId id = add(op, type, flags, moreOperands_.size());
    Node &node = nodes[id];
    for (const NodeId operand : operands) {
      if (node.arity < Node::inlineOperands)
        node.operands[node.arity] = operand;
      else
        moreOperands_.push(operand);
      ++node.arity;
      countUse(operand);
    }
    return id;
  }

  NodeId addSymbol(SymbolId symbol, Type type, NodeFlags flags, std::int64_t offset) {
    const NodeId id = add(symbols[symbol].kind, type, flags, offset);
    nodes[id].operands[0] = idAt<NodeId>(index(symbol));
    return id;
  }

  /// A phi's inputs must be added one after another.
  void addPhiInput(NodeId phi, PhiInput input) {
    Node &node = nodes[phi];
    const std::uint32_t count = index(node.operands[0]);
    node.operands[0] = idAt<NodeId>(count + 1);
    node.payload = phiInputs.push(input) - count;
    countUse(input.value);
  }

  /// The edges out of a block must be added one after another. Repeats are merged.
  void addEdge(BlockId from, BlockId to, Probability probability) {
    EdgeId &lastIn = blocks[to].lastIn;
    if (lastIn != EdgeId::none && edges[lastIn].from == from)
      edges[lastIn].probability = edges[lastIn].probability + probability;
    else
      lastIn = edges.push({from, to, probability, lastIn});
  }

  void countUse(NodeId id) {
    std::uint8_t &uses = nodes[id].uses;
    uses += uses != UINT8_MAX;
  }

  Buffer<Node, NodeId> nodes;
  Buffer<Block, BlockId> blocks;
  /// The blocks in the order of their nodes, which is the order of the code.
  Buffer<BlockId> layout;
  Buffer<Edge, EdgeId> edges;
  Buffer<Symbol, SymbolId> symbols;
  Buffer<FrameObject, FrameObjectId> frameObjects;
  Buffer<Call, CallId> calls;
  Buffer<Binding> bindings;
  Buffer<NodeId> phis;
  Buffer<PhiInput> phiInputs;
  /// Stand-ins for values that are used above their definition. The payload is the definition.
  Buffer<NodeId> forwards;
  Buffer<DebugUse> debugUses;
  Buffer<BlockId> tableBlocks;
  Buffer<std::uint64_t> constantElements;
  std::vector<std::string> names;
  /// Given to new nodes.
  Origin origin = Origin::none;

private:
  static constexpr unsigned condCount = index(Cond::ne) + 1;

  static void clearAll(auto &...buffers) { (buffers.clear(), ...); }

  Buffer<NodeId> moreOperands_;
};

} // namespace tessel
