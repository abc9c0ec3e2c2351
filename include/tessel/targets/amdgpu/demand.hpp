// Finds the 64-bit operations whose high word nothing reads, and turns them into operations on the
// low word alone. OpenCL's indices are full of them. Lowering leaves many dead nodes behind, so the
// same backward walk also counts each node's uses afresh, which lets more of them fold.
#pragma once

#include "amdgpu.selection.hpp"
#include "tessel/graph/graph.hpp"

namespace tessel::amdgpu {

class DemandAnalysis {
public:
  void run(Graph &graph) {
    graph_ = &graph;
    isHighRead_.assign(graph.nodes.size(), false);
    for (Node &node : graph.nodes)
      node.uses = 0;
    for (const PhiInput &input : graph.phiInputs)
      read(input.value, true);
    for (const NodeId forward : graph.forwards)
      read(idAt<NodeId>(graph[forward].payload), true);
    for (const Call &call : graph.calls)
      for (const Binding &input : graph.inputsOf(call))
        read(input.value, true);
    for (std::uint32_t position = graph.nodes.size(); position-- != 0;)
      visit(idAt<NodeId>(position));
  }

private:
  void read(NodeId id, bool whole) {
    graph_->countUse(id);
    isHighRead_[id] |= whole;
  }

  void visit(NodeId id) {
    Node &node = graph_->nodes[id];
    if (node.uses == 0 && !node.is(NodeFlags::ordered))
      return;
    const bool isNarrowed = node.type == Type::i64 && !isHighRead_[id] && narrow(node);
    for (unsigned i = 0; i < node.arity; ++i)
      read(graph_->operand(id, i), !isNarrowed && node.op != Op::trunc);
  }

  bool narrow(Node &node) const {
    switch (node.op) {
    case Op::add: node.op = op::low_add; return true;
    case Op::sub: node.op = op::low_sub; return true;
    case Op::bitAnd: node.op = op::low_and; return true;
    case Op::bitOr: node.op = op::low_or; return true;
    case Op::bitXor: node.op = op::low_xor; return true;
    case Op::shl:
      if ((*graph_)[node.operands[1]].op != Op::imm)
        return false;
      node.op = op::low_shl;
      return true;
    default: break;
    }
    if (node.op == op::unsigned_product || node.op == op::signed_product) {
      node.op = op::low_mul;
    } else if (node.op == op::words2) {
      node.op = Op::anyext;
      node.arity = 1;
    } else {
      return false;
    }
    return true;
  }

  Graph *graph_ = nullptr;
  Buffer<bool, NodeId> isHighRead_;
};

} // namespace tessel::amdgpu
