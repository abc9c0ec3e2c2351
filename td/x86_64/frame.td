// Stack frames under the System V ABI.
include "x86_64.stock.td"
include "tessel/frame.td"

def X86Frame : FrameDescription {
  let StackPointer = RSP;
  let FramePointer = RBP;
  let BasePointer = RBX;
  let Flags = EFLAGS;
  let PushedByCall = 8;
  let StackAlignment = 16;
  let MaxFrameSize = !shl(1, 40);
  let MaxUnprobed = 2040;
  let RedZone = 128;

  let Saved = [SavedRegisters<(add RBP, R15, R14, R13, R12, RBX), 8>];
  let PushesEachSave = true;
  let Scratch = (add R11, R10, RAX, RCX, RDX, RSI, RDI, R8, R9);

  // Base, scale, index, offset and segment.
  let AddressClass = GR64;
  let UniformOffsetDistance = 3;
  let CallFrameSetup = ADJCALLSTACKDOWN64;
  let CallFrameDestroy = ADJCALLSTACKUP64;

  let RefusedAttributes = !foreach(name, ["stackrealign", "alignstack"],
      FrameObstacle<name, "the caller is trusted to have aligned the stack">);
  let ProbedStackMove = PROBED_ALLOCA_64;
}

defvar Offsets = SignedField<32>;
defvar NotEqual = 5;

// Arithmetic on addresses. LEA leaves the flags alone.

def : FrameForm<FrameAddImmediate, (MOV64rr $dst, $src), ScaledField<0, 0>>;
def : FrameForm<FrameAddImmediate, (LEA64r $dst, $src, 1, zero_reg, $imm, zero_reg), Offsets>;
def : FrameForm<FrameAddRegister, (LEA64r $dst, $src, 1, $index, 0, zero_reg)>;
def : FrameForm<FrameLoadImmediate, (MOV64ri $dst, $imm)>;
def : FrameForm<FrameAlignDown, (AND64ri32 $dst, $dst, $imm)>;

// A push takes one byte, and the stack pointer is a register that always has a value.
def : FrameForm<FrameMoveStack, (PUSH64r RSP), ScaledField<-8, -8>>;
def : FrameForm<FrameMoveStack, (SUB64ri32 RSP, RSP, $imm), UnsignedField<31, -1>>;
def : FrameForm<FrameMoveStack, (ADD64ri32 RSP, RSP, $imm), UnsignedField<31>>;

// Saving and restoring.

def : FrameForm<FramePush, (PUSH64r $first), ScaledField<-8, -8>>;
def : FrameForm<FramePop, (POP64r $first), ScaledField<8, 8>>;
def : FrameForm<FrameStore, (MOV64mr RSP, 1, zero_reg, $imm, zero_reg, $first), Offsets>;
def : FrameForm<FrameLoad, (MOV64rm $first, RSP, 1, zero_reg, $imm, zero_reg), Offsets>;

// Hardening.

def : FrameForm<FrameProbe, (TEST64mr RSP, 1, zero_reg, 0, zero_reg, RSP)>;
def : FrameForm<FrameCompareStack, (CMP64rr RSP, $src)>;
def : FrameForm<FrameRepeat, (JCC_1 $label, NotEqual)>;
