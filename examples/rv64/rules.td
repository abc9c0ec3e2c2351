// Instruction selection. Tessel promotes narrower integers to i64, splits wider ones, and expands
// what has no rule here, such as `select`, rotations and bit counts.
include "tessel/selection.td"

def : Machine<i64> {
  let StackPointer = SP;
  let StackAlignment = 16;
}
def : RegisterType<[i64], GPR> { let Zero = ZERO; }

//===-- Constants and addresses -------------------------------------------------------------------

def simm12 : ImmLeaf<i64, [{ return Imm >= -2048 && Imm < 2048; }]>;
def shift_amount : SDNodeXForm<imm, [{ return Imm & 63; }]>;
def nearby : PatLeaf<(globaladdr), [{ return N.symbol().reach == Reach::direct; }]>;

def : Pat<(i64 imm:$c), (LI $c)>;
def : Pat<(frameindex:$object), (ADDI $object, 0)>;
def : Pat<(nearby:$symbol), (LLA $symbol)>;
foreach symbol = [constpool, jumptable, blockaddress] in
  def : Pat<(symbol:$symbol), (LLA $symbol)>;
foreach symbol = [globaladdr, externalsym] in
  def : Pat<(symbol:$symbol), (LA $symbol)>;

//===-- Arithmetic --------------------------------------------------------------------------------

class Binary<SDPatternOperator node, Instruction inst>
    : Pat<(i64 (node i64:$a, i64:$b)), (inst $a, $b)>;

multiclass WithImmediate<SDPatternOperator node, Instruction inst, Instruction immediate> {
  def : Binary<node, inst>;
  def : Pat<(i64 (node i64:$a, simm12:$i)), (immediate $a, $i)>;
}
defm : WithImmediate<add, ADD, ADDI>;
defm : WithImmediate<and, AND, ANDI>;
defm : WithImmediate<or, OR, ORI>;
defm : WithImmediate<xor, XOR, XORI>;

multiclass Shift<SDNode node, Instruction inst, Instruction immediate> {
  def : Binary<node, inst>;
  def : Pat<(node i64:$a, (i64 imm:$i)), (immediate $a, (shift_amount $i))>;
}
defm : Shift<shl, SLL, SLLI>;
defm : Shift<srl, SRL, SRLI>;
defm : Shift<sra, SRA, SRAI>;

def : Binary<sub, SUB>;
def : Binary<mul, MUL>;
def : Binary<mulhs, MULH>;
def : Binary<mulhu, MULHU>;
def : Binary<sdiv, DIV>;
def : Binary<udiv, DIVU>;
def : Binary<srem, REM>;
def : Binary<urem, REMU>;

// The instructions on words extend their result.
class OnWords<SDNode node> : PatFrag<(ops node:$a, node:$b), (sext_inreg (node $a, $b), i32)>;
defm : WithImmediate<OnWords<add>, ADDW, ADDIW>;
def : Binary<OnWords<sub>, SUBW>;
def : Binary<OnWords<mul>, MULW>;
def : Pat<(sext_inreg i64:$a, i32), (ADDIW $a, 0)>;
def : Pat<(and i64:$a, 0xffffffff), (SRLI (SLLI $a, 32), 32)>;

//===-- Memory ------------------------------------------------------------------------------------

def base : AddressBase<i64>;

multiclass Load<PatFrag node, Instruction inst> {
  def : Pat<(i64 (node base:$a)), (inst $a, 0)>;
  def : Pat<(i64 (node (add base:$a, simm12:$i))), (inst $a, $i)>;
}
defm : Load<load, LD>;
defm : Load<zextloadi8, LBU>;
defm : Load<zextloadi16, LHU>;
defm : Load<zextloadi32, LWU>;
defm : Load<sextloadi8, LB>;
defm : Load<sextloadi16, LH>;
defm : Load<sextloadi32, LW>;

multiclass Store<PatFrag node, Instruction inst> {
  def : Pat<(node i64:$v, base:$a), (inst $v, $a, 0)>;
  def : Pat<(node i64:$v, (add base:$a, simm12:$i)), (inst $v, $a, $i)>;
}
defm : Store<store, SD>;
defm : Store<truncstorei8, SB>;
defm : Store<truncstorei16, SH>;
defm : Store<truncstorei32, SW>;

def : Pat<(atomic_fence (i64 imm), (i64 imm)), (FENCE)>;
def : Pat<(prefetch i64:$a, (i64 imm), (i64 imm), (i64 imm)), (NOP)>;

//===-- Comparisons and branches ------------------------------------------------------------------

class Compare<CondCode cc, dag result> : Pat<(i64 (setcc i64:$a, i64:$b, cc)), result>;

def : Compare<SETEQ, (SLTIU (XOR $a, $b), 1)>;
def : Compare<SETNE, (SLTU ZERO, (XOR $a, $b))>;
def : Pat<(i64 (setcc i64:$a, 0, SETEQ)), (SLTIU $a, 1)>;
def : Pat<(i64 (setcc i64:$a, 0, SETNE)), (SLTU ZERO, $a)>;

multiclass Order<Instruction less, Instruction immediate, list<CondCode> codes> {
  def : Compare<codes[0], (less $a, $b)>;
  def : Compare<codes[1], (less $b, $a)>;
  def : Compare<codes[2], (XORI (less $b, $a), 1)>;
  def : Compare<codes[3], (XORI (less $a, $b), 1)>;
  def : Pat<(i64 (setcc i64:$a, simm12:$i, codes[0])), (immediate $a, $i)>;
}
defm : Order<SLT, SLTI, [SETLT, SETGT, SETLE, SETGE]>;
defm : Order<SLTU, SLTIU, [SETULT, SETUGT, SETULE, SETUGE]>;

// The number of tessel::Cond::ne.
defvar NotEqual = 22;

def : Pat<(brcond (i64 (setcc i64:$a, i64:$b, cond:$cc)), bb:$to), (BCC $cc, $a, $b, $to)>;
def : Pat<(brcond i64:$a, bb:$to), (BCC NotEqual, $a, ZERO, $to)>;
def : Pat<(br bb:$to), (J $to)>;
def : Pat<(brind i64:$to), (JR $to)>;
def : Pat<(trap), (UNIMP)>;

// Each entry of a jump table is a distance from its start, in 32 bits.
def : Pat<(br_table jumptable:$table, i64:$n),
          (JR (ADD (LLA $table):$start, (LW (ADD $start, (SLLI $n, 2)), 0)))>;
