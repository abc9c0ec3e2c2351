// Stack frames under AAPCS64.
include "aarch64.stock.td"
include "tessel/frame.td"

def AArch64Frame : FrameDescription {
  let StackPointer = SP;
  let FramePointer = FP;
  let BasePointer = X19;
  let LinkRegister = LR;
  let StackAlignment = 16;
  let MaxFrameSize = !shl(1, 40);
  let MaxUnprobed = 1024;

  let Saved = [SavedRegisters<(add FP, LR, (sequence "X%u", 19, 28)), 8>,
               SavedRegisters<(sequence "D%u", 8, 15), 8>];
  let Scratch = (add X16, X17, (sequence "X%u", 15, 0));

  let AddressClass = GPR64sp;
  let CallFrameSetup = ADJCALLSTACKDOWN;
  let CallFrameDestroy = ADJCALLSTACKUP;

  let RefusedAttributes = [
    FrameObstacle<"branch-protection-pauth-lr", "return addresses are not signed with the PC">,
    FrameObstacle<"ptrauth-returns", "the pointer-authentication ABI is not supported">];
  let RefusedFeatures = !listconcat(
    !foreach(n, !listconcat(!range(19, 29), [30]),
             FrameObstacle<"+reserve-x" # n, "a callee-saved register cannot be reserved">),
    [FrameObstacle<"+call-saved-", "the callee-saved registers cannot be changed">]);
  let ProbedStackMove = PROBED_STACKALLOC_DYN;
  let MaxCallFrameWithoutFramePointer = 255;
  let NoRedZoneState = "hasRedZone: false";
  let FramePointerState = "hasStackFrame: true";
}

// Arithmetic on addresses.

defvar UXTX = 24;
defvar NotEqual = 1;

def : FrameForm<FrameAddImmediate, (ADDXri $dst, $src, $imm, 0), UnsignedField<12>>;
def : FrameForm<FrameAddImmediate, (SUBXri $dst, $src, $imm, 0), UnsignedField<12, -1>>;
def : FrameForm<FrameAddImmediate, (ADDXri $dst, $src, $imm, 12), UnsignedField<12, 4096>>;
def : FrameForm<FrameAddImmediate, (SUBXri $dst, $src, $imm, 12), UnsignedField<12, -4096>>;
def : FrameForm<FrameAddRegister, (ADDXrx64 $dst, $src, $index, UXTX)>;
def : FrameForm<FrameLoadImmediate, (MOVi64imm $dst, $imm)>;
def : FrameForm<FrameAlignDown, (ANDXri $dst, $src, $imm)>;

// Saving and restoring.

multiclass Transfers<FrameStep step, string operation> {
  foreach kind = ["X", "D"] in {
    defvar pair = !cast<Instruction>(operation # "P" # kind # "i");
    defvar single = !cast<Instruction>(operation # "R" # kind # "ui");
    def : FrameForm<step, (pair $first, $second, SP, $imm), SignedField<7, 8>>;
    def : FrameForm<step, (single $first, SP, $imm), UnsignedField<12, 8>>;
  }
}

multiclass IndexedTransfers<FrameStep step, string operation, string when> {
  foreach kind = ["X", "D"] in {
    defvar pair = !cast<Instruction>(operation # "P" # kind # when);
    defvar single = !cast<Instruction>(operation # "R" # kind # when);
    def : FrameForm<step, (pair SP, $first, $second, SP, $imm), SignedField<7, 8>>;
    def : FrameForm<step, (single SP, $first, SP, $imm), SignedField<9>>;
  }
}

defm : Transfers<FrameStore, "ST">;
defm : Transfers<FrameLoad, "LD">;
defm : IndexedTransfers<FramePush, "ST", "pre">;
defm : IndexedTransfers<FramePop, "LD", "post">;

// Hardening. A later stock pass picks the key and the instruction for the two pseudos.

def : FrameForm<FrameProbe, (LDRXui XZR, SP, 0)>;
def : FrameForm<FrameCompareStack, (SUBSXrx64 XZR, SP, $src, UXTX)>;
def : FrameForm<FrameRepeat, (Bcc NotEqual, $label)>;
def : FrameForm<FrameSignReturn, (PAUTH_PROLOGUE)>;
def : FrameForm<FrameAuthenticateReturn, (PAUTH_EPILOGUE)>;

// Instructions that reach a stack object.

let YieldsAddress = true in {
  def : FrameAccess<ADDXri, UnsignedField<12>, SUBXri>;
  def : FrameAccess<SUBXri, UnsignedField<12, -1>, ADDXri>;
}
def : FrameAccess<ADDSXri, UnsignedField<12>>;

multiclass ScaledOrUnscaled<Instruction scaled, Instruction unscaled, int size> {
  def : FrameAccess<scaled, UnsignedField<12, size>, unscaled>;
  def : FrameAccess<unscaled, SignedField<9>, scaled>;
}

multiclass Single<string operation, list<string> kinds, int size> {
  foreach kind = kinds in
    defm : ScaledOrUnscaled<!cast<Instruction>(operation # "R" # kind # "ui"),
                            !cast<Instruction>(operation # "UR" # kind # "i"), size>;
}

multiclass Pair<string operation, list<string> kinds, int size> {
  foreach kind = kinds in
    def : FrameAccess<!cast<Instruction>(operation # "P" # kind # "i"), SignedField<7, size>>;
}

foreach operation = ["LD", "ST"] in {
  defm : Single<operation, ["BB", "B"], 1>;
  defm : Single<operation, ["HH", "H"], 2>;
  defm : Single<operation, ["W", "S"], 4>;
  defm : Single<operation, ["X", "D"], 8>;
  defm : Single<operation, ["Q"], 16>;
  defm : Pair<operation, ["W", "S"], 4>;
  defm : Pair<operation, ["X", "D"], 8>;
  defm : Pair<operation, ["Q"], 16>;
}
defm : Single<"LD", ["SBW", "SBX"], 1>;
defm : Single<"LD", ["SHW", "SHX"], 2>;
defm : Single<"LD", ["SW"], 4>;
defm : Pair<"LD", ["SW"], 4>;
defm : ScaledOrUnscaled<PRFMui, PRFUMi, 8>;
