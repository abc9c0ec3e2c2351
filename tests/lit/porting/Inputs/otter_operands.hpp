// The C++ behind Otter's ComplexPattern.
#pragma once

#include "tessel/graph/node_view.hpp"

namespace tessel::otter {

inline bool splitAddress(NodeView address, std::span<Piece> pieces) {
  const bool hasOffset = address.op() == Op::add && address.operand(1).op() == Op::imm;
  pieces[0] = hasOffset ? address.operand(0) : address;
  pieces[1] = hasOffset ? address.operand(1).value() : 0;
  return true;
}

} // namespace tessel::otter
