// For a machine that runs each instruction on many lanes. A uniform value, which is the same in all
// of them, and a divergent one live in different registers. docs/divergence.md has the whole story.
#ifndef TESSEL_LANES_TD
#define TESSEL_LANES_TD

include "tessel/selection.td"

// Such a target defines one. Its vectors are held lane by lane, and its vector types name tuples.
class Lanes {
  // C++ over `Subtarget`: how many uniform registers a divergent instruction can read.
  code UniformOperands = [{ return 255; }];
  // An operand of one of these classes can be a number instead.
  list<RegisterClass> ConstantClasses = [];
  // C++ over `Imm` and `Bits`: whether it can be this one.
  code IsInlineConstant = [{ return false; }];
  // Registers that a later pass replaces, and that any operand takes.
  list<Register> Placeholders = [];
}

// With other `Predicates`, a type may be declared again.
class LaneType<list<ValueType> types, RegisterClass uniform, RegisterClass divergent>
    : RegisterType<types, uniform> {
  RegisterClass DivergentClass = divergent;
}

// The value that the first active lane has.
def first_lane : SDNode<"Tessel::FIRST_LANE", SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>]>>;

#endif
