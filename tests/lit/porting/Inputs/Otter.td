// A back end as it would be written for SelectionDAG, with one of each thing that such files do.
// It knows nothing of Tessel.
include "llvm/Target/Target.td"

def FeatureMul : SubtargetFeature<"mul", "HasMul", "true", "Multiplies">;
def FeatureWide : SubtargetFeature<"wide", "IsWide", "true", "Has 32-bit registers">;
def HasMul : Predicate<"Subtarget->hasMul()">;
def IsWide : Predicate<"Subtarget->isWide()">;
def IsRecent : Predicate<"Subtarget->getGeneration() > 2">;
def ForSize : Predicate<"MF->getFunction().hasOptSize()">;

def Wide : HwMode<[IsWide]>;
def Word : ValueTypeByHwMode<[DefaultMode, Wide], [i16, i32]>;

let Namespace = "Otter" in {
  foreach n = 0...7 in
    def R#n : Register<"r"#n>;
  def SR : Register<"sr">;
}
def GPR : RegisterClass<"Otter", [Word], 32, (sequence "R%u", 0, 7)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<16, 16, 16>, RegInfo<32, 32, 32>]>;
}

class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "Otter";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}

def word : Operand<Word>;
def label : Operand<OtherVT>;
def memory : Operand<Word> { let MIOperandInfo = (ops GPR, word); }
def always : OperandWithDefaultOps<Word, (ops (Word 15))>;

def small : ImmLeaf<Word, [{ return isInt<8>(Imm); }]>;
def upper_half : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getZExtValue() >> 16, SDLoc(N), MVT::i32);
}]>;
def upper : PatLeaf<(imm), [{ return (N->getZExtValue() & 0xffff) == 0; }], upper_half>;
def one_bit : IntImmLeaf<Word, [{ return Imm.isPowerOf2(); }]>;
def bit_number : SDNodeXForm<imm, [{ return bitNumber(CurDAG, N); }]>;
def disjoint_or : PatFrag<(ops node:$a, node:$b), (or $a, $b), [{
  return N->getFlags().hasDisjoint();
}]>;
def add_like : PatFrags<(ops node:$a, node:$b), [(add $a, $b), (disjoint_or $a, $b)]>;
def address : ComplexPattern<Word, 2, "selectAddress", [frameindex]>;

def Wrapper : SDNode<"OtterISD::WRAPPER", SDTIntUnaryOp>;
def Compare : SDNode<"OtterISD::CMP", SDTypeProfile<0, 2, [SDTCisSameAs<0, 1>]>, [SDNPOutGlue]>;
def Branch : SDNode<"OtterISD::BRANCH",
                    SDTypeProfile<0, 2, [SDTCisVT<0, OtherVT>, SDTCisVT<1, i8>]>,
                    [SDNPHasChain, SDNPInGlue]>;
def call : SDNode<"OtterISD::CALL", SDTypeProfile<0, -1, [SDTCisVT<0, Word>]>,
                  [SDNPHasChain, SDNPVariadic]>;
def Return : SDNode<"OtterISD::RETURN", SDTNone, [SDNPHasChain, SDNPVariadic]>;

multiclass Binary<SDPatternOperator node> {
  def r : Inst<(outs GPR:$d), (ins GPR:$a, always:$when, GPR:$b),
               [(set GPR:$d, (node GPR:$a, GPR:$b))]>;
  def i : Inst<(outs GPR:$d), (ins GPR:$a, word:$i), [(set GPR:$d, (node GPR:$a, small:$i))]>;
}
defm ADD : Binary<add_like>;
defm AND : Binary<and>;
defm OR : Binary<or>;
defm SUB : Binary<sub>;
defm NEVER : Binary<null_frag>;
let Uses = [SR] in
  defm ADDC : Binary<adde>;

def LI : Inst<(outs GPR:$d), (ins word:$i), [(set GPR:$d, imm:$i)]>;
def LUI : Inst<(outs GPR:$d), (ins word:$i), [(set GPR:$d, upper:$i)]>;
def BSET : Inst<(outs GPR:$d), (ins GPR:$a, word:$i)>;
def : Pat<(or GPR:$a, one_bit:$i), (BSET $a, (bit_number $i))>;
def : Pat<(Word (Wrapper tglobaladdr:$g)), (LI $g)>;
def SHLi : Inst<(outs GPR:$d), (ins GPR:$a, i8imm:$n), [(set GPR:$d, (shl GPR:$a, (i8 imm:$n)))]>;
def OR_AGAIN : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (or GPR:$a, GPR:$b))]>;

let Defs = [R0], Uses = [R0], Predicates = [HasMul] in
  def MUL : Inst<(outs), (ins GPR:$b), [(set R0, (mul R0, GPR:$b))]>;
def MULW : Inst<(outs GPR:$l, GPR:$h), (ins GPR:$a, GPR:$b),
                [(set GPR:$l, GPR:$h, (umullohi GPR:$a, GPR:$b))]>;
let Predicates = [IsRecent] in
  def CLZ : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (ctlz GPR:$a))]>;
let Predicates = [ForSize] in
  def CTZ : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (cttz GPR:$a))]>;

def LEA : Inst<(outs GPR:$d), (ins memory:$p), [(set GPR:$d, address:$p)]>;
def LD : Inst<(outs GPR:$d), (ins memory:$p), [(set GPR:$d, (load address:$p))]>;
def ST : Inst<(outs), (ins GPR:$v, memory:$p), [(store GPR:$v, address:$p)]>;
def SWAP : Inst<(outs GPR:$d), (ins GPR:$p, GPR:$v),
                [(set GPR:$d, (atomic_swap_i32_acquire GPR:$p, GPR:$v))]>;
let mayLoad = true, mayStore = true, hasSideEffects = true in
  def MODE : Inst<(outs GPR:$d), (ins)>;
def : Pat<(int_get_rounding), (COPY (MODE))>;

let Defs = [SR] in {
  def CMPr : Inst<(outs), (ins GPR:$a, GPR:$b), [(Compare GPR:$a, GPR:$b)]>;
  def CMPi : Inst<(outs), (ins GPR:$a, word:$b), [(Compare GPR:$a, small:$b)]>;
  def CMPm : Inst<(outs), (ins GPR:$a, memory:$b), [(Compare GPR:$a, (load address:$b))]>;
}
// Both are marked as barriers, although only one is.
let isBranch = true, isTerminator = true, isBarrier = true in {
  def JMP : Inst<(outs), (ins label:$to), [(br bb:$to)]>;
  let Uses = [SR] in
    def BCC : Inst<(outs), (ins label:$to, i8imm:$cc), [(Branch bb:$to, i8:$cc)]>;
}
let isCall = true in {
  def CALLr : Inst<(outs), (ins GPR:$f), [(call GPR:$f)]>;
  def CALLi : Inst<(outs), (ins word:$f), [(call texternalsym:$f)]>;
}
let isReturn = true, isTerminator = true in
  def RET : Inst<(outs), (ins), [(Return)]>;

def CC_Otter : CallingConv<[
  CCIfType<[i32, nxv4i32], CCIfCC<"CallingConv::Fast", CCAssignToReg<[R4, R5]>>>,
  CCCustom<"assignRegister">,
  CCAssignToStack<4, 4>,
]>;
def RetCC_Otter : CallingConv<[CCAssignToReg<[R1]>]>;

defm : RemapAllTargetPseudoPointerOperands<GPR>;
def OtterInstrInfo : InstrInfo;
def Otter : Target { let InstructionSet = OtterInstrInfo; }
