// What an instruction can ask of a pointer operand. Operands count from 0, after any TYPE.
// `PointerRepair` casts an operand to what is asked, and passes over one that is not a pointer.

// Storage classes, as bits by LLVM's address space.
defvar InFunction = 1;
defvar InGlobal = 2;
defvar InConstant = 4;
defvar InLocal = 8;
defvar InGeneric = 16;
defvar Named = !or(InFunction, InGlobal, InLocal);
defvar Writable = !or(Named, InGeneric);
defvar Anywhere = 255;

// A requirement's source is an operand, or one of these.
defvar Result = -1;
defvar GivenType = -2;

class Requirement<string kind, int operand, int source, int spaces>
    : Row<["Kind", "Operand", "Source", "Spaces"]> {
  Spelt Kind = Spelt<"Requirement::Kind::" # kind>;
  int Operand = operand;
  int Source = source;
  int Spaces = spaces;
}

// The pointee is the source's type, or that of its lanes, or as many `int`s as it has lanes.
class PointsTo<int operand, int source, int spaces = Anywhere>
    : Requirement<"value", operand, source, spaces>;
class PointsToLane<int operand, int source, int spaces = Anywhere>
    : Requirement<"lane", operand, source, spaces>;
class PointsToIntegers<int operand, int source>
    : Requirement<"integers", operand, source, Writable>;

// The pointee is the given type, out of any structs of one field. It must be a scalar or a vector.
class PointsToNumbers<int operand, int spaces> : Requirement<"numbers", operand, GivenType, spaces>;

// The pointee is that of the source, another pointer.
class PointsLike<int operand, int source, int spaces = Anywhere>
    : Requirement<"like", operand, source, spaces>;

// The pointee is fixed.
class PointsToBytes<int operand, int spaces = Anywhere> : Requirement<"bytes", operand, 0, spaces>;
class PointsToHalves<int operand, int spaces = Anywhere>
    : Requirement<"halves", operand, 0, spaces>;
class PointsToWords<int operand, int spaces> : Requirement<"words", operand, 0, spaces>;
class PointsToEvents<int operand> : Requirement<"events", operand, 0, Writable>;

// This operand and those after it have the types of the given function type's parameters.
class AreArguments<int operand> : Requirement<"arguments", operand, GivenType, Anywhere>;
