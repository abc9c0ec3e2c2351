// The classes that describe a target's stack frames to `tessel-tblgen -gen-frame`: one
// FrameDescription, the FrameForms that prologues are made of, and the FrameAccesses that may name
// a stack object. docs/frames.md is the manual.
#ifndef TESSEL_FRAME_TD
#define TESSEL_FRAME_TD

include "tessel/base.td"

// Callee-saved registers that each take `size` bytes of the frame.
class SavedRegisters<dag members, int size> {
  dag Members = members;
  int Size = size;
}

// A function attribute, or a feature with its sign, that changes frames in a way that the
// description does not cover. Functions that have it are left to LLVM.
class FrameObstacle<string name, string reason> {
  string Name = name;
  string Reason = reason;
}

class FrameDescription {
  Register StackPointer;
  // Points at its own saved value, with the link register's just above.
  Register FramePointer;
  // Holds the stack pointer as the prologue left it, when the function goes on to move it.
  Register BasePointer;
  // Unset where a call pushes the return address.
  Register LinkRegister = ?;
  int PushedByCall = 0;

  int StackAlignment;
  int MaxFrameSize;

  // From the lowest address up, so the frame pointer and the link register come first. Neighbours
  // are saved in pairs where a form allows it.
  list<SavedRegisters> Saved;
  // Each is saved by a push of its own instead, from the highest address down. That leaves the
  // frame pointer just below a return address that the call has pushed.
  bit PushesEachSave = false;
  // How many bytes below the stack pointer a leaf function may use.
  int RedZone = 0;
  // Set if FrameMoveStack, FrameAlignDown or FrameProbe changes the flags.
  Register Flags = ?;
  // Caller-saved registers that can hold an address, in order of preference.
  dag Scratch;

  // An operand of this class may hold a frame index.
  RegisterClass AddressClass;
  // For a machine whose instructions all write an address alike, in place of FrameAccess records:
  // the base, an immediate, and this many operands after the base an offset of 32 bits.
  int UniformOffsetDistance = 0;
  // The pseudos round a call that has stack arguments.
  Instruction CallFrameSetup;
  Instruction CallFrameDestroy;

  // With stack probes on, how many bytes above the stack pointer may be untouched at a call.
  int MaxUnprobed = 0;

  // The rest is for a target that LLVM also implements.
  list<FrameObstacle> RefusedAttributes = [];
  list<FrameObstacle> RefusedFeatures = [];
  // A pseudo that moves the stack pointer to its operand, probing on the way.
  Instruction ProbedStackMove = ?;
  // LLVM reserves the frame pointer when outgoing arguments take more than this.
  int MaxCallFrameWithoutFramePointer = MaxFrameSize;
  // YAML for the target's private function info, saying that nothing lives below the stack
  // pointer, and that the frame pointer has been set up.
  string NoRedZoneState = "";
  string FramePointerState = "";
}

// The values that an immediate operand can stand for: its field times `scale`, which is a power of
// two or the negation of one.
class ScaledField<int min, int max, int scale = 1> {
  int Min = min;
  int Max = max;
  int Scale = scale;
}

class UnsignedField<int width, int scale = 1> : ScaledField<0, !sub(!shl(1, width), 1), scale>;
class SignedField<int width, int scale = 1>
    : ScaledField<!sub(0, !shl(1, !sub(width, 1))), !sub(!shl(1, !sub(width, 1)), 1), scale>;
def AnyField : ScaledField<0x8000000000000000, 0x7fffffffffffffff>;

// One thing that frame code does, with the names of the values that it is given. The number is
// that of the C++ enumerator.
class FrameStep<int number, list<string> roles> {
  int Number = number;
  list<string> Roles = roles;
}

// None of these may change the flags, bar FrameCompareStack and those that `Flags` is for.
def FrameAddImmediate : FrameStep<0, ["dst", "src", "imm"]>;
def FrameAddRegister : FrameStep<1, ["dst", "src", "index"]>;
def FrameLoadImmediate : FrameStep<2, ["dst", "imm"]>;
// $imm is what the target's `encodeAlignment` returns. A form without $src works in place.
def FrameAlignDown : FrameStep<3, ["dst", "src", "imm"]>;

// One register, or two if the form names $second, at $imm bytes above the stack pointer.
def FrameStore : FrameStep<4, ["first", "second", "imm"]>;
def FrameLoad : FrameStep<5, ["first", "second", "imm"]>;

// The remaining steps are optional.

// Add $imm to the stack pointer before storing at it, or after loading from it.
def FramePush : FrameStep<6, ["first", "second", "imm"]>;
def FramePop : FrameStep<7, ["first", "second", "imm"]>;

// Touches the memory at the stack pointer and changes nothing.
def FrameProbe : FrameStep<8, []>;
// Together these branch to $label unless the stack pointer equals $src.
def FrameCompareStack : FrameStep<9, ["src"]>;
def FrameRepeat : FrameStep<10, ["src", "label"]>;

def FrameSignReturn : FrameStep<11, []>;
def FrameAuthenticateReturn : FrameStep<12, []>;

// Adds $imm to the stack pointer, in less code than FrameAddImmediate. The memory that it
// allocates may be overwritten.
def FrameMoveStack : FrameStep<13, ["imm"]>;

// Only for InstrInfoAdapter, which takes the first form whose operands' classes hold the two
// registers. It spills any class that has a FrameStore and a FrameLoad form.
def FrameCopy : FrameStep<14, ["dst", "src"]>;

// An instruction that does `step`. Its operands, definitions first, are registers, `zero_reg`,
// integers and the step's roles. The first form of a step that takes the values is used.
class FrameForm<FrameStep step, dag pattern, ScaledField range = AnyField> {
  FrameStep Step = step;
  dag Code = pattern;
  ScaledField Field = range;
}

// An instruction whose address is its operand of the AddressClass plus the immediate that follows.
// `alternative` does the same with the same operands but another field. An instruction with no
// FrameAccess gets the whole address in a register.
class FrameAccess<Instruction instruction, ScaledField range,
                  Instruction alternative = instruction> {
  Instruction Instr = instruction;
  ScaledField Field = range;
  Instruction Alternative = alternative;
  // The result is the address itself.
  bit YieldsAddress = false;
}

#endif
