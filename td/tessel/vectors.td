// The nodes for vectors that LLVM lacks. docs/vectors.md says what the core does with each.
#ifndef TESSEL_VECTORS_TD
#define TESSEL_VECTORS_TD

include "tessel/base.td"

// The first and the second half of a vector's lanes.
def SDTHalf : SDTypeProfile<1, 1, [SDTCisSubVecOfVec<0, 1>]>;
def low_lanes : SDNode<"Tessel::LOW_LANES", SDTHalf>;
def high_lanes : SDNode<"Tessel::HIGH_LANES", SDTHalf>;

// An intrinsic that gives several vectors of one type. Its first operand is that type. It has the
// type `Any`, whose register class must hold them all, and `tuple_member` takes them out.
class TupleIntrinsic<string name> : SDNode<name, SDTypeProfile<1, -1, []>, [SDNPHasChain]>;
def tuple_member : SDNode<"Tessel::TUPLE_MEMBER", SDTypeProfile<1, 2, [SDTCisPtrTy<2>]>>;

#endif
