// The C++ behind Bee's ComplexPattern.
#pragma once

#include "tessel/graph/node_view.hpp"

namespace tessel::bee {

/// A base and an offset of up to 15.
inline bool splitAddress(NodeView address, std::span<Piece> pieces) {
  const bool hasOffset = address.op() == Op::add && address.operand(1).op() == Op::imm &&
                         address.operand(1).unsignedValue() < 16;
  pieces[0] = hasOffset ? address.operand(0) : address;
  pieces[1] = hasOffset ? address.operand(1).value() : 0;
  return true;
}

} // namespace tessel::bee
