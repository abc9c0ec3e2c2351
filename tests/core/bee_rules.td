// Selection for Bee: 16 bits, big-endian, strictly aligned, with no multiply, no conditional move
// and no floating point. The frame tests describe its registers and first instructions.
include "../frame/bee.td"
include "tessel/selection.td"

def : Machine<i16> {
  let CInt = i16;
  let IsBigEndian = true;
  let StackPointer = SP;
  let StackAlignment = 4;
  let UnalignedAccess = [Feature<"unaligned">];
  let Headers = ["bee_operands.hpp"];
}
def : RegisterType<[i16], Word>;

//===-- Arithmetic --------------------------------------------------------------------------------

class Binary<SDNode node> : Op<(outs Word:$d), (ins Word:$a, Word:$b)> {
  let Pattern = [(set Word:$d, (node Word:$a, Word:$b))];
}
def SUB : Binary<sub>;
def AND : Binary<and>;
def OR : Binary<or>;
def XOR : Binary<xor>;
def SHL : Binary<shl>;
def SRL : Binary<srl>;
def SRA : Binary<sra>;
def ROL : Binary<rotl>;

def short_imm : ImmLeaf<i16, [{ return Imm >= -64 && Imm < 64; }]>;

def : Pat<(i16 imm:$c), (LI $c)>;
def : Pat<(externalsym:$s), (LI $s)>;
def : Pat<(frameindex:$object), (ADDI $object, 0)>;
def : Pat<(add i16:$a, i16:$b), (ADD $a, $b)>;
def : Pat<(add i16:$a, short_imm:$c), (ADDI $a, $c)>;
def : Pat<(shl i16:$a, (i16 1)), (ADD $a, $a)>;

def complement : SDNodeXForm<imm, [{ return ~Imm; }]>;
def ANDNI : Op<(outs Word:$d), (ins Word:$a, i16imm:$i)>;
def : Pat<(and i16:$a, imm:$c), (ANDNI $a, (complement $c))>;

//===-- Memory ------------------------------------------------------------------------------------

def LDB : Op<(outs Word:$d), (ins Word:$a, i16imm:$i)>;
def STB : Op<(outs), (ins Word:$v, Word:$a, i16imm:$i)>;
def ADDM : Op<(outs Word:$d), (ins Word:$v, Word:$a, i16imm:$i)>;

def address : ComplexPattern<i16, 2, "splitAddress">;

def : Pat<(i16 (load address:$p)), (LD $p)>;
def : Pat<(i16 (zextloadi8 address:$p)), (LDB $p)>;
def : Pat<(store i16:$v, address:$p), (ST $v, $p)>;
def : Pat<(truncstorei8 i16:$v, (address $base, $offset)), (STB $v, $base, $offset)>;
def : Pat<(add i16:$v, (load address:$p)), (ADDM $v, $p)>;

//===-- Conditions --------------------------------------------------------------------------------

def FLAGS : Register<"flags">;
let Defs = [FLAGS] in {
  def CMP : Op<(outs), (ins Word:$a, Word:$b)>;
  // Compares a boolean with false.
  def TEST : Op<(outs), (ins Word:$a)>;
}
let Uses = [FLAGS] in {
  def SET : Op<(outs Word:$d), (ins i16imm:$cc)>;
  def BCC : Op<(outs), (ins i16imm:$cc, i16imm:$target)>;
}

defvar NotEqual = 22;

def Flags : Producer;
def : Produce<Flags, (setcc i16:$a, i16:$b, cond:$cc), (seq (CMP $a, $b), $cc)>;
def : Produce<Flags, (i16 i16:$a), (seq (TEST $a), NotEqual)>;

def : Pat<(i16 Flags:$cc), (SET $cc)>;
def : Pat<(brcond Flags:$cc, bb:$target), (BCC $cc, $target)>;

//===-- Jumps and calls ---------------------------------------------------------------------------

def JMP : Op<(outs), (ins i16imm:$target)>;
def JTAB : Op<(outs), (ins i16imm:$table, Word:$position)>;
def CALL : Op<(outs), (ins i16imm:$callee)>;
def CALLR : Op<(outs), (ins Word:$callee)>;
def TAIL : Op<(outs), (ins Word:$callee)>;
def RET : Op<(outs), (ins)>;

def : Pat<(br bb:$target), (JMP $target)>;
def : Pat<(br_table jumptable:$table, i16:$position), (JTAB $table, $position)>;
def : Pat<(call externalsym:$callee), (CALL $callee)>;
def : Pat<(call i16:$callee), (CALLR $callee)>;
def : Pat<(tail_call i16:$callee), (TAIL $callee)>;
def : Pat<(ret), (RET)>;
def : Pat<(call_start imm:$bytes, imm), (ARGUMENTS $bytes)>;
def : Pat<(call_end imm:$bytes, imm), (RESULTS $bytes)>;

def Arguments : CallingConv<[CCAssignToReg<[R0, R1, R2]>, CCAssignToStack<2, 2>]>;
def Results : CallingConv<[CCAssignToReg<[R0, R1]>]>;
def : Convention<[0], Arguments, Results>;

// Every other kind of action.
def Fussy : CallingConv<[
  CCIfSRet<CCAssignToReg<[R5]>>,
  CCIfConsecutiveRegs<CCAssignToBlock<[R0, R1, R2, R3], 2, 4>>,
  CCIfSplit<CCAssignToRegWithShadow<[R0, R2], [R0, R1]>>,
  CCIfSplit<CCAssignToStackWithShadow<2, 4, [R3]>>,
  CCIfType<[i8], CCPromoteToType<i16>>,
  CCIfType<[i16], CCIfNotVarArg<CCAssignToReg<[R0, R1, R2, R3]>>>,
  CCAssignToStack<0, 0>,
]>;
def : Convention<[8], Fussy, Results>;

// Wide integers go by address, as `byval` does where no action takes it.
def Distant : CallingConv<[
  CCIfSplit<CCIfMorePartsThan<2, CCPassIndirect<i16>>>,
  CCDelegateTo<Arguments>,
]>;
def : Convention<[9], Distant, Results>;

//===-- Declared actions --------------------------------------------------------------------------

def swap_bytes : SDNode<"Bee::SWAP_BYTES", SDTIntUnaryOp>;
def SWAB : Op<(outs Word:$d), (ins Word:$a)>;
def : Pat<(swap_bytes i16:$a), (SWAB $a)>;

let Predicates = [Feature<"declared">] in {
  def : Expand<rotl, [i16]>;
  def : Promote<sdiv, [i16], i32>;
  def : Promote<fadd, [f32], f64>;
  def : LibCall<ctpop, [i16], "count_ones">;
  def : LibCall<shl, [i32]>;
  def : Custom<bswap, [i16]>;
  def : Custom<abs, [i16]>;
}

//===-- Ties --------------------------------------------------------------------------------------

// Each rule's result is a number of its own, which shows the one that was chosen.
def which : SDNode<"Bee::WHICH", SDTIntUnaryOp>;
class MultipleOf<int n> : ImmLeaf<i16, "return Imm % " # n # " == 0;">;
def LONGLI : Op<(outs Word:$d), (ins i16imm:$i)> { let CodeSize = 4; }

def : Pat<(which i16:$a), (LI 1)>;
def : Pat<(which (i16 imm)), (LI 2)>;
def : Pat<(which MultipleOf<2>), (ADDI (LI 3), 0)>;
def : Pat<(which MultipleOf<3>), (LONGLI 4)>;
def : Pat<(which MultipleOf<5>), (LI 5)>;
def : Pat<(which MultipleOf<7>), (LI 6)>;
def : Pat<(which (i16 70)), (LI 7)>;
def : Pat<(which (sub i16:$a, i16:$a)), (LI 8)>;
def : Pat<(which (sub (add i16:$a, i16:$b), i16:$a)), (LI 9)>;
let AddedComplexity = 10, Predicates = [Feature<"declared">] in
def : Pat<(which i16:$a), (LI 10)>;

// More than one decision tree takes, so that the rules above are in a second.
foreach n = 1000...1549 in
  def : Pat<(which (i16 n)), (LI n)>;
