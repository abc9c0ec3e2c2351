// Stack frames, copies and spills.
include "tessel/frame.td"

def : FrameDescription {
  let StackPointer = SP;
  let FramePointer = S0;
  let BasePointer = S1;
  let LinkRegister = RA;
  let StackAlignment = 16;
  let MaxFrameSize = !shl(1, 40);
  let Saved = [SavedRegisters<(add S0, RA, (sequence "S%u", 1, 11)), 8>];
  let Scratch = (sequence "T%u", 0, 6);
  let AddressClass = GPR;
  let CallFrameSetup = CALL_START;
  let CallFrameDestroy = CALL_END;
}

defvar Offset = SignedField<12>;

def : FrameForm<FrameAddImmediate, (ADDI $dst, $src, $imm), Offset>;
def : FrameForm<FrameAddRegister, (ADD $dst, $src, $index)>;
def : FrameForm<FrameLoadImmediate, (LI $dst, $imm)>;
def : FrameForm<FrameAlignDown, (ALIGN $dst, $src, $imm)>;
def : FrameForm<FrameStore, (SD $first, SP, $imm), Offset>;
def : FrameForm<FrameLoad, (LD $first, SP, $imm), Offset>;
def : FrameForm<FrameCopy, (ADDI $dst, $src, 0)>;

def : FrameAccess<ADDI, Offset> { let YieldsAddress = true; }
foreach access = [LB, LBU, LH, LHU, LW, LWU, LD, SB, SH, SW, SD] in
  def : FrameAccess<access, Offset>;
