// The nodes for vectors that LLVM lacks. docs/vectors.md says what the core does with each.
#ifndef TESSEL_VECTORS_TD
#define TESSEL_VECTORS_TD

include "tessel/base.td"

// The first and the second half of a vector's lanes.
def SDTHalf : SDTypeProfile<1, 1, [SDTCisSubVecOfVec<0, 1>]>;
def low_lanes : SDNode<"Tessel::LOW_LANES", SDTHalf>;
def high_lanes : SDNode<"Tessel::HIGH_LANES", SDTHalf>;

// The sign of each lane, as that bit of an integer. The bits past the last lane may hold anything.
def lane_signs : SDNode<"Tessel::LANE_SIGNS", SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisVec<1>]>>;

// Accesses to the lanes under a mask, which is the last operand. A load gives zeros in the others.
def load_under_mask : SDNode<"Tessel::MASKED_LOAD", SDTypeProfile<1, 2, []>, [SDNPHasChain]>;
def store_under_mask : SDNode<"Tessel::MASKED_STORE", SDTypeProfile<0, 3, []>, [SDNPHasChain]>;

// An intrinsic that gives several vectors of one type. Its first operand is that type. It has the
// type `Any`, whose register class must hold them all, and `tuple_member` takes them out.
class TupleIntrinsic<string name> : SDNode<name, SDTypeProfile<1, -1, []>, [SDNPHasChain]>;
def tuple_member : SDNode<"Tessel::TUPLE_MEMBER", SDTypeProfile<1, 2, [SDTCisPtrTy<2>]>>;

#endif
