// For the side file of an existing back end. Include this after the back end's own files, and
// before anything else of Tessel's. Their patterns are imported, or reported if they cannot be.
#ifndef TESSEL_PORTING_TD
#define TESSEL_PORTING_TD

#define TESSEL_HAS_TARGET_TD
include "tessel/selection.td"

// Existing patterns read `new` wherever they say `old`. It takes the same operands.
class ReplaceNode<SDPatternOperator old, SDPatternOperator new> {
  SDPatternOperator Old = old;
  SDPatternOperator New = new;
}

// C++ over Tessel's `N` and `Imm`, in the place of C++ over SelectionDAG.
class ReplaceTest<PatFrags old, code new> {
  PatFrags Old = old;
  code New = new;
}

class ReplaceTransform<SDNodeXForm old, code new> {
  SDNodeXForm Old = old;
  code New = new;
}

// Names a function like that of a `ComplexPattern` of Tessel's.
class ReplaceComplex<ComplexPattern old, string new> {
  ComplexPattern Old = old;
  string New = new;
}

// C++ over Tessel's `Subtarget`.
class ReplacePredicate<Predicate old, string new> {
  Predicate Old = old;
  string New = new;
}

// An action of a calling convention that calls C++, such as `CCCustom<"f">`, written out again.
class ReplaceAction<CCAction old, CCAction new> {
  CCAction Old = old;
  CCAction New = new;
}

// The back end's subtarget, on which existing predicates then run as they are.
class SubtargetClass<string name, string header> {
  string Name = name;
  string Header = header;
}

// Drops, with no warning, the existing patterns that mention any of `(ops ...)`: instructions,
// nodes, fragments, complex patterns or predicates.
class LeaveOut<dag names> {
  dag Names = names;
}

#endif
