// As much of x86-64 as the JIT needs. encoder.hpp has each instruction's bytes.
include "tessel/frame.td"
include "tessel/selection.td"

defvar Names = ["RAX", "RCX", "RDX", "RBX", "RSP", "RBP", "RSI", "RDI",
                "R8", "R9", "R10", "R11", "R12", "R13", "R14", "R15"];
foreach n = 0...15 in {
  defvar name = Names[n];
  def name : Register<!tolower(name)> { let HWEncoding = n; }
}
def FLAGS : Register<"flags">;

def Word : RegisterClass<"Host", [i64], 64,
    (add RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, (sequence "R%u", 8, 15))>;
// What the allocator hands out, cheapest first. The rest are for arguments, shifts and the frame.
def Pool : RegisterClass<"Host", [i64], 64,
    (add RDX, (sequence "R%u", 8, 11), RBX, (sequence "R%u", 12, 15))>;

def HostInstructions : InstrInfo;
def Host : Target { let InstructionSet = HostInstructions; }

def : Machine<i64> { let StackPointer = RSP; }
def : RegisterType<[i64], Word>;

class Inst<dag outputs, dag inputs> : Instruction {
  let Namespace = "Host";
  let OutOperandList = outputs;
  let InOperandList = inputs;
}

//===-- Values ------------------------------------------------------------------------------------

class Binary<SDNode node> : Inst<(outs Word:$d), (ins Word:$a, Word:$b)> {
  let Pattern = [(set Word:$d, (node Word:$a, Word:$b))];
}
def ADD : Binary<add>;
def SUB : Binary<sub>;
def IMUL : Binary<mul>;
def AND : Binary<and>;
def OR : Binary<or>;
def XOR : Binary<xor>;
def SHL : Binary<shl>;
def SHR : Binary<srl>;

def MOVI : Inst<(outs Word:$d), (ins i64imm:$i)>;
def ANDI : Inst<(outs Word:$d), (ins Word:$a, i64imm:$i)>;
def LEA : Inst<(outs Word:$d), (ins Word:$a, i64imm:$i)>;
def LOAD : Inst<(outs Word:$d), (ins Word:$a, i64imm:$i)>;
def STORE : Inst<(outs), (ins Word:$v, Word:$a, i64imm:$i)>;

def imm32 : ImmLeaf<i64, [{ return Imm == std::int32_t(Imm); }]>;
def base : AddressBase<i64>;

def : Pat<(i64 imm:$c), (MOVI $c)>;
def : Pat<(add i64:$a, imm32:$c), (LEA $a, $c)>;
def : Pat<(and i64:$a, imm32:$c), (ANDI $a, $c)>;
def : Pat<(frameindex:$object), (LEA $object, 0)>;
def : Pat<(i64 (load base:$a)), (LOAD $a, 0)>;
def : Pat<(store i64:$v, base:$a), (STORE $v, $a, 0)>;

//===-- Control -----------------------------------------------------------------------------------

let Defs = [FLAGS] in
  def CMP : Inst<(outs), (ins Word:$a, Word:$b)>;
let Uses = [FLAGS] in {
  def SETCC : Inst<(outs Word:$d), (ins i64imm:$cc)>;
  def JCC : Inst<(outs), (ins i64imm:$cc, i64imm:$to)>;
}
def JMP : Inst<(outs), (ins i64imm:$to)>;
def RET : Inst<(outs), (ins)>;

// The processor's number for a tessel::Cond, whose low bits say equal, greater and less.
def condition_code : SDNodeXForm<imm, [{
  constexpr std::array onSigned{0, 4, 15, 13, 12, 14, 5};
  constexpr std::array onUnsigned{0, 4, 7, 3, 2, 6, 5};
  return (isSigned(N.cond()) ? onSigned : onUnsigned)[Imm % 8];
}]>;
defvar NotEqual = 5;

def Flags : Producer;
def : Produce<Flags, (setcc i64:$a, i64:$b, cond:$cc), (seq (CMP $a, $b), (condition_code $cc))>;
def : Produce<Flags, (i64 i64:$a), (seq (CMP $a, (MOVI 0)), NotEqual)>;

def : Pat<(i64 Flags:$cc), (SETCC $cc)>;
def : Pat<(brcond Flags:$cc, bb:$to), (JCC $cc, $to)>;
def : Pat<(br bb:$to), (JMP $to)>;
def : Pat<(ret), (RET)>;

def Arguments : CallingConv<[CCAssignToReg<[RDI, RSI]>]>;
def Results : CallingConv<[CCAssignToReg<[RAX]>]>;
def : Convention<[0], Arguments, Results>;

//===-- Frames ------------------------------------------------------------------------------------

// A description must name these two, although nothing here makes a call.
def CALL_START : Inst<(outs), (ins i64imm:$bytes)>;
def CALL_END : Inst<(outs), (ins i64imm:$bytes)>;

def : FrameDescription {
  let StackPointer = RSP;
  let FramePointer = RBP;
  let BasePointer = RBX;
  let PushedByCall = 8;
  let StackAlignment = 16;
  let MaxFrameSize = 4096;
  let Saved = [SavedRegisters<(add RBP, RBX, (sequence "R%u", 12, 15)), 8>];
  let Scratch = (add RCX);
  let AddressClass = Word;
  let CallFrameSetup = CALL_START;
  let CallFrameDestroy = CALL_END;
}

defvar Offset = SignedField<32>;

def : FrameForm<FrameAddImmediate, (LEA $dst, $src, $imm), Offset>;
def : FrameForm<FrameAddRegister, (ADD $dst, $src, $index)>;
def : FrameForm<FrameLoadImmediate, (MOVI $dst, $imm)>;
def : FrameForm<FrameAlignDown, (ANDI $dst, $src, $imm), Offset>;
def : FrameForm<FrameStore, (STORE $first, RSP, $imm), Offset>;
def : FrameForm<FrameLoad, (LOAD $first, RSP, $imm), Offset>;
