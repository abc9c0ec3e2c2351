// A 16-bit machine that is as unlike AArch64 as frames allow: calls push the return address and
// leave the stack unaligned, there are no pairs, a push is always two bytes, and offsets are short.
include "tessel/frame.td"

foreach n = 0...5 in
  def R#n : Register<"r"#n>;
def FP : Register<"fp">;
def SP : Register<"sp">;
def Word : RegisterClass<"Bee", [i16], 16, (add (sequence "R%u", 0, 5), FP, SP)>;

class Op<dag outputs, dag inputs> : Instruction {
  let Namespace = "Bee";
  let OutOperandList = outputs;
  let InOperandList = inputs;
}

def ADDI : Op<(outs Word:$d), (ins Word:$a, i16imm:$i)>;
def ANDI : Op<(outs Word:$d), (ins Word:$a, i16imm:$i)>;
def ADD : Op<(outs Word:$d), (ins Word:$a, Word:$b)>;
def LI : Op<(outs Word:$d), (ins i16imm:$i)>;
def LD : Op<(outs Word:$d), (ins Word:$a, i16imm:$i)>;
def ST : Op<(outs), (ins Word:$v, Word:$a, i16imm:$i)>;
def PUSH : Op<(outs), (ins Word:$v)>;
def POP : Op<(outs Word:$d), (ins)>;
def TOUCH : Op<(outs), (ins)>;
def BNE : Op<(outs), (ins Word:$a, Word:$b, i16imm:$target)>;
def ARGUMENTS : Op<(outs), (ins i16imm:$size)>;
def RESULTS : Op<(outs), (ins i16imm:$size)>;

def BeeInstructions : InstrInfo;
def Bee : Target { let InstructionSet = BeeInstructions; }

def BeeFrame : FrameDescription {
  let StackPointer = SP;
  let FramePointer = FP;
  let BasePointer = R5;
  let PushedByCall = 2;
  let StackAlignment = 4;
  let MaxFrameSize = 32767;
  let MaxUnprobed = 16;
  let Saved = [SavedRegisters<(add FP, R3, R4, R5), 2>];
  let Scratch = (add R2, R1);
  let AddressClass = Word;
  let CallFrameSetup = ARGUMENTS;
  let CallFrameDestroy = RESULTS;
}

def : FrameForm<FrameAddImmediate, (ADDI $dst, $src, $imm), SignedField<7>>;
def : FrameForm<FrameAddRegister, (ADD $dst, $src, $index)>;
def : FrameForm<FrameLoadImmediate, (LI $dst, $imm), SignedField<16>>;
def : FrameForm<FrameAlignDown, (ANDI $dst, $src, $imm)>;
def : FrameForm<FrameStore, (ST $first, SP, $imm), UnsignedField<3, 2>>;
def : FrameForm<FrameLoad, (LD $first, SP, $imm), UnsignedField<3, 2>>;
def : FrameForm<FramePush, (PUSH $first), ScaledField<-2, -2>>;
def : FrameForm<FramePop, (POP $first), ScaledField<2, 2>>;
def : FrameForm<FrameProbe, (TOUCH)>;
def : FrameForm<FrameRepeat, (BNE SP, $src, $label)>;

def : FrameAccess<LD, UnsignedField<3, 2>>;
