// Integer arithmetic and logic. The register allocator turns an add into LEA to spare a copy.

def QuickIncrement : NoFeature<"slow-incdec">;

// The load and the store of a read-modify-write. One pointer is two places if it has two segments.
defvar HasNoSegment = [{ return N.access().addressSpace < 256; }];
def flat_load : PatFrag<(ops node:$p), (load $p), HasNoSegment>;
def flat_store : PatFrag<(ops node:$v, node:$p), (store $v, $p), HasNoSegment>;
class Modify<dag value> {
  dag Store = (flat_store:$m value, i64:$p);
}
defvar Old = (flat_load i64:$p);

multiclass Arithmetic<SDNode op, Width w, string name, bit takesImmediate = true> {
  defvar stem = name # w.N;
  def : Pat<(op w.T:$a, w.T:$b), (I<stem # "rr">.Op $a, $b)>;
  def : Pat<(op w.T:$a, loaded:$m), (I<stem # "rm">.Op $a, (mem $m))>;
  let AddedComplexity = 4 in
  def : Pat<Modify<(op Old, w.T:$b)>.Store, (I<stem # "mr">.Op (mem $m), $b)>;
  // An immediate beats folding the other operand, which would leave it to be put in a register.
  if takesImmediate then let AddedComplexity = 4 in {
    def : Pat<(op w.T:$a, w.Imm:$c), (I<stem # "r" # w.I>.Op $a, $c)>;
    def : Pat<Modify<(w.T (op Old, w.Imm:$c))>.Store, (I<stem # "m" # w.I>.Op (mem $m), $c)>;
  }
}

multiclass InPlace<SDPatternOperator op, Width w, string name> {
  def : Pat<(op w.T:$a), (I<name # w.N # "r">.Op $a)>;
  def : Pat<Modify<(w.T (op Old))>.Store, (I<name # w.N # "m">.Op (mem $m))>;
}

class Plus<int n> : PatFrag<(ops node:$a), (add node:$a, n)>;

foreach w = Widths in {
  foreach n = [Named<add, "ADD">, Named<and, "AND">, Named<or, "OR">, Named<xor, "XOR">] in
    defm : Arithmetic<!cast<SDNode>(n.Op), w, n.Name>;
  // The builder turns the subtraction of a constant into an addition.
  defm : Arithmetic<sub, w, "SUB", false>;
  let AddedComplexity = 4 in {
    defm : InPlace<ineg, w, "NEG">;
    defm : InPlace<not, w, "NOT">;
    let Predicates = [QuickIncrement] in {
      defm : InPlace<Plus<1>, w, "INC">;
      defm : InPlace<Plus<-1>, w, "DEC">;
    }
  }
}

foreach w = [L, Q] in {
  // 128 needs four bytes, and its negative one.
  let AddedComplexity = 4 in
  def : Pat<(add w.T:$a, 128), (I<"SUB" # w.N # "r" # w.I>.Op $a, -128)>;
  def : Pat<(abs w.T:$a), (I<"CMOV" # w.N # "rr">.Op (I<"NEG" # w.N # "r">.Op $a), $a, Sign)>;
}

//===-- LEA ---------------------------------------------------------------------------------------

def scale_shift : Imm<[{ return Imm >= 1 && Imm <= 3; }]>;
def scale : XForm<[{ return 1 << Imm; }]>;
def scale_plus_one : Imm<[{ return Imm == 3 || Imm == 5 || Imm == 9; }]>;
def less_one : XForm<[{ return Imm - 1; }]>;
def base : AddressBase<i64>;

// With no bit in common, "or" is a sum.
def disjoint_or : PatFrag<(ops node:$a, node:$b), (or $a, $b),
                          [{ return N.is(NodeFlags::disjoint); }]>;
def sum : PatFrags<(ops node:$a, node:$b), [(add $a, $b), (disjoint_or $a, $b)]>;
def lone_sum : PatFrag<(ops node:$a, node:$b), (add $a, $b)> { let HasOneUse = true; }

multiclass Sums<Width w, Instruction lea> {
  defvar wide = Within<i64, w.T>;
  defvar a = !if(!eq(w.N, 64), (i64 base:$a), (i32 i32:$a));
  defvar scaled = (shl w.T:$b, scale_shift:$n);
  let AddedComplexity = 6 in {
    def : Pat<(sum a, scaled), (lea (wide $a), (scale $n), (wide $b), 0, zero_reg)>;
    def : Pat<(sum scaled, w.Imm:$c), (lea zero_reg, (scale $n), (wide $b), $c, zero_reg)>;
    def : Pat<(add (lone_sum a, w.T:$b), w.Imm:$c), (lea (wide $a), 1, (wide $b), $c, zero_reg)>;
    def : Pat<(add (lone_sum a, w.Imm:$c), w.T:$b), (lea (wide $a), 1, (wide $b), $c, zero_reg)>;
    foreach whole = [(add (lone_sum a, scaled), w.Imm:$c), (add (lone_sum a, w.Imm:$c), scaled)] in
      def : Pat<whole, (lea (wide $a), (scale $n), (wide $b), $c, zero_reg)>;

    defvar twice = (ops (wide $b):$x, (less_one $k), $x);
    defvar product = (mul w.T:$b, scale_plus_one:$k);
    def : Pat<product, With<lea, twice, (ops), (ops 0, zero_reg)>.Code>;
    def : Pat<(add product, w.Imm:$c), With<lea, twice, (ops), (ops $c, zero_reg)>.Code>;
  }
}
defm : Sums<L, LEA64_32r>;
defm : Sums<Q, LEA64r>;

def : Pat<(add frameindex:$a, i64:$b), (LEA64r $a, 1, $b, 0, zero_reg)>;

// These are "or" or LEA, whichever suits the registers.
foreach w = [L, Q] in {
  def : Pat<(disjoint_or w.T:$a, w.T:$b), (I<"ADD" # w.N # "rr_DB">.Op $a, $b)>;
  let AddedComplexity = 4 in
  def : Pat<(disjoint_or w.T:$a, w.Imm:$c), (I<"ADD" # w.N # "r" # w.I # "_DB">.Op $a, $c)>;
}

//===-- Multiplying and dividing ------------------------------------------------------------------

def : Promote<mul, [i8], i32>;
foreach op = [sdiv, udiv, srem, urem] in
  def : Promote<op, [i8, i16], i32>;

foreach w = [W, L, Q] in {
  defvar imul = "IMUL" # w.N;
  def : Pat<(mul w.T:$a, w.T:$b), (I<imul # "rr">.Op $a, $b)>;
  def : Pat<(mul w.T:$a, loaded:$m), (I<imul # "rm">.Op $a, (mem $m))>;
  let AddedComplexity = 2 in {
    def : Pat<(mul w.T:$a, w.Imm:$c), (I<imul # "rr" # w.I>.Op $a, $c)>;
    def : Pat<(w.T (mul loaded:$m, w.Imm:$c)), (I<imul # "rm" # w.I>.Op (mem $m), $c)>;
  }
}

def : Pat<(mulhu i64:$a, i64:$b), (seq (assign RAX, $a), (MUL64r $b), RDX)>;
def : Pat<(mulhs i64:$a, i64:$b), (seq (assign RAX, $a), (IMUL64r $b), RDX)>;

// The dividend takes two registers. The first receives the quotient, and the second the remainder.
multiclass Divide<Width w, string name, dag extend, SDNode quotient, SDNode remainder> {
  defvar start = (seq (assign w.A, $a), extend);
  foreach op = [quotient, remainder] in {
    defvar result = !if(!eq(op, quotient), w.A, w.D);
    def : Pat<(op w.T:$a, w.T:$b), (seq start, (I<name # w.N # "r">.Op $b), result)>;
    def : Pat<(op w.T:$a, loaded:$m), (seq start, (I<name # w.N # "m">.Op (mem $m)), result)>;
  }
}
defm : Divide<L, "IDIV", (CDQ), sdiv, srem>;
defm : Divide<Q, "IDIV", (CQO), sdiv, srem>;
defm : Divide<L, "DIV", (assign EDX, (MOV32r0)), udiv, urem>;
defm : Divide<Q, "DIV", (assign RDX, (high_zero (MOV32r0))), udiv, urem>;
