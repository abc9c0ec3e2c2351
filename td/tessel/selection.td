// What a target says about selection that LLVM's own classes cannot.
#ifndef TESSEL_SELECTION_TD
#define TESSEL_SELECTION_TD

include "tessel/base.td"

//===-- The machine -------------------------------------------------------------------------------

// What a comparison leaves in a register that is wider than one bit.
class BooleanContents<string name> {
  string Enumerator = name;
}
def ZeroOrOneBooleans : BooleanContents<"zeroOrOne">;
def ZeroOrAllOnesBooleans : BooleanContents<"zeroOrAllOnes">;
def LowBitOnlyBooleans : BooleanContents<"lowBitOnly">;

// Every target defines one.
class Machine<ValueType pointer> {
  ValueType Pointer = pointer;
  // The types of pointers to other address spaces than the stack's, if they differ.
  list<ValueType> OtherPointers = [];
  // C's `int` and `long double`, for calls to the runtime library.
  ValueType CInt = i32;
  ValueType LongDouble = f64;
  bit IsBigEndian = false;
  // Structs, arrays and element addresses reach the rules whole, with the type `Any`.
  bit KeepsAggregates = false;
  BooleanContents Booleans = ZeroOrOneBooleans;
  // When an access may be less aligned than its size. Never, if unset.
  list<Predicate> UnalignedAccess = ?;
  Register StackPointer = ?;
  int StackAlignment = 1;
  int VarArgsListBytes = 0;
  // Copies and fills that take more accesses than this are left to the library.
  int MaxInlineAccesses = 4;
  // The mode in which types and classes that depend on one are read.
  HwMode Mode = ?;
  // A result may leave out an instruction's last immediates, which are then zero.
  bit OmitsZeroOperands = false;
  // Headers that the C++ in rules needs.
  list<string> Headers = [];
}

// Makes `types` legal. Their values live in `regclass`, so it should be one that most instructions
// accept: any other operand costs a copy.
class RegisterType<list<ValueType> types, RegisterClass regclass> {
  list<ValueType> Types = types;
  RegisterClass RegClass = regclass;
  // A register that reads as zero, used for the constant wherever an instruction allows.
  Register Zero = ?;
  list<Predicate> Predicates = [];
}

// Mixed into a named `Predicate`, lets hooks ask `legality().holds(when::Name)`.
class SeenByHooks;

class Feature<string name> : Predicate<"Subtarget.has(\"" # name # "\")">;
class NoFeature<string name> : Predicate<"!Subtarget.has(\"" # name # "\")">;

//===-- Legalisation ------------------------------------------------------------------------------

// An operation is legal on the types for which a rule takes any operands. All else is expanded,
// or failing that called, unless one of these says otherwise.
class OperationAction<string action, SDNode op, list<ValueType> types> {
  string Action = action;
  SDNode Op = op;
  list<ValueType> Types = types;
  // For a conversion, the types that it converts from.
  list<ValueType> From = [];
  ValueType Promoted = ?;
  string Routine = "";
  list<Predicate> Predicates = [];
}

class Expand<SDNode op, list<ValueType> types> : OperationAction<"expand", op, types>;
// Goes to the target's `custom` hook.
class Custom<SDNode op, list<ValueType> types> : OperationAction<"custom", op, types>;

class Promote<SDNode op, list<ValueType> types, ValueType to>
    : OperationAction<"promote", op, types> {
  let Promoted = to;
}

class LibCall<SDNode op, list<ValueType> types, string routine = "">
    : OperationAction<"libCall", op, types> {
  let Routine = routine;
}

//===-- Rules -------------------------------------------------------------------------------------

// In a result: emits each operand in turn, and stands for the last.
def seq;

// In a result: `(also $node, instruction)` lets the instruction define a matched node that has
// other users too, as when it is there for the flags of that very operation.
def also;

// In a result: `(second $name)` is the second definition of the instruction that has that name.
def second;

// In a pattern: a node of the target's that has no value, and leaves something in the flags. It is
// selected afresh right above each rule that takes it.
def glued;

// In a pattern: a value that an instruction takes as a register, or as a frame object if it is one.
class AddressBase<ValueType type> {
  ValueType Type = type;
}

// An operand that rules of its own produce, such as a condition code with the compare that sets the
// flags. N productions and M users take N + M rules. In a user's result, the operand's name stands
// for the production's result, which is emitted after the instruction's other operands.
class Producer : SDPatternOperator;

class Produce<Producer producer, dag pattern, dag result> {
  Producer For = producer;
  dag PatternToMatch = pattern;
  dag Result = result;
  list<Predicate> Predicates = [];
  int AddedComplexity = 0;
}

//===-- Nodes -------------------------------------------------------------------------------------

// The selector adds the argument registers and the mask to the last instruction of these rules.
def SDTCall : SDTypeProfile<0, 1, [SDTCisPtrTy<0>]>;
// An existing back end may have taken the names `call` and `ret`.
def !if(!exists<SDPatternOperator>("call"), "tessel_call", "call")
    : SDNode<"Tessel::CALL", SDTCall, [SDNPHasChain]>;
def tail_call : SDNode<"Tessel::TAIL_CALL", SDTCall, [SDNPHasChain]>;
def !if(!exists<SDPatternOperator>("ret"), "tessel_ret", "ret")
    : SDNode<"Tessel::RETURN", SDTNone, [SDNPHasChain]>;

// Round a call that has arguments on the stack: their size, and zero.
def SDTCallSequence : SDTypeProfile<0, 2, [SDTCisPtrTy<0>, SDTCisPtrTy<1>]>;
def call_start : SDNode<"ISD::CALLSEQ_START", SDTCallSequence, [SDNPHasChain]>;
def call_end : SDNode<"ISD::CALLSEQ_END", SDTCallSequence, [SDNPHasChain]>;

// A jump table and a position in it that is in range.
def br_table : SDNode<"Tessel::BR_TABLE", SDTCallSequence, [SDNPHasChain]>;

// A boolean from the flags that a `glued` operand leaves, under a code of the target's.
def test_flags : SDNode<"Tessel::TEST_FLAGS", SDTypeProfile<1, 2, [SDTCisInt<0>]>>;

// Whether the operation would overflow. Its value is a node of its own.
def SDTOverflows : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisInt<1>, SDTCisSameAs<1, 2>]>;
foreach op = ["sadd", "uadd", "ssub", "usub", "smul", "umul"] in
  def op # _overflows : SDNode<"Tessel::" # !toupper(op) # "_OVERFLOWS", SDTOverflows>;
// The same nodes. Above -O0, a third operand is the value, for a rule that computes both at once.
def SDTOverflowsIn : SDTypeProfile<1, 3, [SDTCisInt<0>, SDTCisInt<1>, SDTCisSameAs<1, 2>]>;
foreach op = ["sadd", "uadd", "ssub", "usub"] in
  def op # _overflows_in : SDNode<"Tessel::" # !toupper(op) # "_OVERFLOWS", SDTOverflowsIn>;

// For a target that keeps aggregates. `element_address` takes the base, the type that it points
// to, and any number of indices.
def extract_value : SDNode<"Tessel::EXTRACT_VALUE", SDTypeProfile<1, 2, [SDTCisPtrTy<2>]>>;
def insert_value : SDNode<"Tessel::INSERT_VALUE",
                          SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisPtrTy<3>]>>;
def element_address : SDNode<"Tessel::ELEMENT_ADDRESS",
                             SDTypeProfile<1, -1, [SDTCisSameAs<0, 1>, SDTCisVT<2, OtherVT>]>>;

//===-- Calls -------------------------------------------------------------------------------------

// Places all the remaining parts of an argument in registers that follow one another. If they do
// not fit, the rest of `registers` is given up and the parts are packed on the stack, at the
// argument's alignment brought within the two bounds.
class CCAssignToBlock<list<Register> registers, int leastAlign, int mostAlign> : CCAction {
  list<Register> RegList = registers;
  int LeastAlign = leastAlign;
  int MostAlign = mostAlign;
  // Leaves the rest of `registers` to later arguments instead.
  bit KeepsRegisters = false;
}

// Tests the type of the whole argument, before it is promoted or cut.
class CCIfDeclaredType<list<ValueType> types, CCAction action> : CCPredicateAction<action> {
  list<ValueType> VTs = types;
}

// Tests how many parts are left, this one included: those of a wide integer or else of the argument.
class CCIfMorePartsThan<int count, CCAction action> : CCPredicateAction<action> {
  int Count = count;
}

// The convention of the routine behind a thread-local variable's descriptor, on Darwin.
defvar ThreadLocalConvention = 1024;
// If the target has this one, it is used instead of C's to call the runtime library.
defvar RuntimeConvention = 1025;

// `ids` are the numbers of LLVM IR's calling conventions: C is 0, fast 8 and cold 9.
class Convention<list<int> ids, CallingConv arguments, CallingConv results> {
  list<int> IDs = ids;
  CallingConv Arguments = arguments;
  CallingConv Results = results;
  CalleeSavedRegs Preserved = ?;
  list<Predicate> Predicates = [];
  // A function that returns through memory also returns the address.
  bit ReturnsAddress = false;
  // Tells a variadic callee how many arguments are in registers other than the integer ones.
  Register FloatCount = ?;
  // Every unnamed argument is on the stack, and a `va_list` is a pointer to the next.
  bit StacksVariadics = false;
  // Above -O0, a call with no stack arguments has `call_start` and `call_end` too. Shrink-wrapping
  // needs that to see a call which destroys no saved register.
  bit BracketsCalls = false;
}

#endif
