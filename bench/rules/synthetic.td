// A made-up CISC vector machine with 5,000 rules, each with an instruction of its own: memory
// operands in nine addressing modes, fused pairs, updates in memory, and compare-and-branch.
include "tessel/selection.td"

defvar Scalars = [i32, i64];
defvar Integers = Scalars # [v16i8, v8i16, v4i32, v2i64, v32i8, v16i16, v8i32, v4i64];
defvar Floats = [f32, f64, v4f32, v2f64, v8f32];
defvar Types = Integers # Floats;

foreach n = 0...15 in
  def R#n : Register<"r"#n>;
def Regs : RegisterClass<"Synthetic", Types, 256, (sequence "R%u", 0, 15)>;
def SyntheticInstructions : InstrInfo;
def Synthetic : Target { let InstructionSet = SyntheticInstructions; }

def : Machine<i64>;
def : RegisterType<Types, Regs>;
def InRegisters : CallingConv<[CCAssignToReg<[R0, R1, R2, R3]>]>;
def : Convention<[0], InRegisters, InRegisters>;
def HasFusion : Feature<"fusion">;

class Signed<int width>
    : PatLeaf<(imm), "return Imm == signExtend(Imm, " # width # ");">;

// A piece of a pattern, and the operands that it gives the instruction.
class Form<dag match, dag operands> {
  dag Match = match;
  dag Operands = operands;
}

defvar Modes = [
  Form<(i64 i64:$p), (ins Regs:$p)>,
  Form<(add i64:$p, Signed<8>:$d), (ins Regs:$p, i64imm:$d)>,
  Form<(add i64:$p, Signed<32>:$d), (ins Regs:$p, i64imm:$d)>,
  Form<(add i64:$p, i64:$i), (ins Regs:$p, Regs:$i)>,
  Form<(add i64:$p, (sext i32:$i)), (ins Regs:$p, Regs:$i)>,
  Form<(add i64:$p, (shl i64:$i, (i64 2))), (ins Regs:$p, Regs:$i)>,
  Form<(add i64:$p, (shl i64:$i, (i64 3))), (ins Regs:$p, Regs:$i)>,
  Form<(add (add i64:$p, i64:$i), Signed<32>:$d), (ins Regs:$p, Regs:$i, i64imm:$d)>,
  Form<(globaladdr:$s), (ins i64imm:$s)>,
];

class Effect<dag match, dag operands> : Instruction {
  let Namespace = "Synthetic";
  let OutOperandList = (outs);
  let InOperandList = operands;
  let Pattern = [match];
}

class Compute<ValueType t, dag match, dag operands>
    : Effect<(set Regs:$result, (t match)), operands> {
  let OutOperandList = (outs Regs:$result);
}

multiclass Arithmetic<list<SDNode> ops, list<ValueType> types> {
  foreach op = ops in foreach t = types in {
    def : Compute<t, (op t:$a, t:$b), (ins Regs:$a, Regs:$b)>;
    foreach m = Modes in
      def : Compute<t, (op t:$a, (t (load m.Match))), !con((ins Regs:$a), m.Operands)>;
    foreach inner = ops in let Predicates = [HasFusion] in {
      def : Compute<t, (op t:$a, (t (inner t:$b, t:$c))), (ins Regs:$a, Regs:$b, Regs:$c)>;
      def : Compute<t, (op t:$a, (t (inner t:$b, (t (load i64:$p))))),
                    (ins Regs:$a, Regs:$b, Regs:$p)>;
    }
  }
}

defvar IntegerOps = [add, sub, mul, and, or, xor, smin, umax, shl, sra];

defset list<Instruction> Rules = {
  defm : Arithmetic<IntegerOps, Integers>;
  defm : Arithmetic<[fadd, fsub, fmul, fdiv, fminnum], Floats>;

  foreach m = Modes in {
    foreach t = Types in {
      def : Compute<t, (load m.Match), m.Operands>;
      def : Effect<(store t:$a, m.Match), !con((ins Regs:$a), m.Operands)>;
    }
    foreach op = IntegerOps in foreach t = Integers in
      def : Effect<(store (t (op (t (load m.Match)), t:$a)), m.Match),
                   !con((ins Regs:$a), m.Operands)>;
  }

  foreach t = Scalars in {
    foreach op = IntegerOps in foreach width = [4, 8, 12, 16, 24] in
      def : Compute<t, (op t:$a, (t Signed<width>:$c)), (ins Regs:$a, i64imm:$c)>;
    foreach test = [seteq, setne, setlt, setle, setgt, setge, setult, setule, setugt, setuge] in {
      def : Effect<(brcond (i32 (test t:$a, t:$b)), bb:$to), (ins Regs:$a, Regs:$b, i64imm:$to)>;
      foreach m = Modes in
        def : Effect<(brcond (i32 (test t:$a, (load m.Match))), bb:$to),
                     !con((ins Regs:$a, i64imm:$to), m.Operands)>;
    }
  }

  foreach t = Types in
    def : Compute<t, (select i32:$c, t:$a, t:$b), (ins Regs:$c, Regs:$a, Regs:$b)>;
  foreach t = Integers in
    def : Compute<t, (ctpop t:$a), (ins Regs:$a)>;
  foreach t = Floats in
    def : Compute<t, (fneg t:$a), (ins Regs:$a)>;
}

assert !eq(!size(Rules), 5000), "there are " # !size(Rules) # " rules";
