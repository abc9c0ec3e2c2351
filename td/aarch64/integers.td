// Integer arithmetic, logic and changes of width.

multiclass Shifted<SDPatternOperator op, Width w, string name, list<Shift> shifts> {
  def : Pat<(op w.T:$a, w.T:$b), (I<name # w.R # "rr">.Op $a, $b)>;
  foreach s = shifts in
    def : Pat<(op w.T:$a, (s.Node w.T:$b, imm:$n)),
              (I<name # w.R # "rs">.Op $a, $b, (s.Operand $n))>;
}

multiclass Extended<SDNode op, string name> {
  foreach e = Extends in {
    defvar instruction = I<name # e.To.R # "rx">.Op;
    def : Pat<(op e.To.T:$a, e.Value), (instruction $a, $b, e.Operand)>;
    def : Pat<(op e.To.T:$a, (shl e.Value, extend_shift:$n)), (instruction $a, $b, (e.Shifted $n))>;
  }
}

multiclass Logical<SDNode op, Width w, string name, string inverted> {
  defm : Shifted<op, w, name, [LSL, LSR, ASR, ROR]>;
  defm : Shifted<PatFrag<(ops node:$a, node:$b), (op node:$a, (not node:$b))>, w, inverted,
                 [LSL, LSR, ASR, ROR]>;
  let AddedComplexity = 8 in
  def : Pat<(op w.T:$a, logical_imm:$c), (I<name # w.R # "ri">.Op $a, (logical_value $c))>;
}

def one_more_than_bit : Imm<[{ return Imm > 2 && std::has_single_bit(std::uint64_t(Imm) - 1); }]>;
def top_bit_position : XForm<[{ return std::bit_width(N.unsignedValue()) - 1; }]>;

defm : Extended<add, "ADD">;
defm : Extended<sub, "SUB">;

foreach w = [W, X] in {
  defm : Shifted<add, w, "ADD", [LSL, LSR, ASR]>;
  defm : Shifted<sub, w, "SUB", [LSL, LSR, ASR]>;
  // The builder turns the subtraction of a constant into an addition. An immediate beats folding
  // the other operand, which would leave the constant to be put in a register.
  let AddedComplexity = 16 in {
    def : Pat<(add w.T:$a, arith_imm:$c),
              (I<"ADD" # w.R # "ri">.Op $a, (arith_value $c), (arith_shift $c))>;
    def : Pat<(add w.T:$a, neg_arith_imm:$c),
              (I<"SUB" # w.R # "ri">.Op $a, (arith_value $c), (arith_shift $c))>;
  }

  defm : Logical<and, w, "AND", "BIC">;
  defm : Logical<or, w, "ORR", "ORN">;
  defm : Logical<xor, w, "EOR", "EON">;
  def : Pat<(not w.T:$a), (I<"ORN" # w.R # "rr">.Op w.Zero, $a)>;

  defvar madd = I<"MADD" # w.R # "rrr">.Op;
  def : Pat<(mul w.T:$a, w.T:$b), (madd $a, $b, w.Zero)>;
  def : Pat<(add w.T:$c, (Sole<mul> w.T:$a, w.T:$b)), (madd $a, $b, $c)>;
  def : Pat<(sub w.T:$c, (Sole<mul> w.T:$a, w.T:$b)), (I<"MSUB" # w.R # "rrr">.Op $a, $b, $c)>;
  def : Pat<(mul w.T:$a, one_more_than_bit:$c),
            (I<"ADD" # w.R # "rs">.Op $a, $a, (top_bit_position $c))>;
  def : Pat<(sdiv w.T:$a, w.T:$b), (I<"SDIV" # w.R # "r">.Op $a, $b)>;
  def : Pat<(udiv w.T:$a, w.T:$b), (I<"UDIV" # w.R # "r">.Op $a, $b)>;

  def : Pat<(w.T (ctlz w.T:$a)), (I<"CLZ" # w.R # "r">.Op $a)>;
  def : Pat<(bitreverse w.T:$a), (I<"RBIT" # w.R # "r">.Op $a)>;
  def : Pat<(bswap w.T:$a), (I<"REV" # w.R # "r">.Op $a)>;
}

// How the builder swaps the bytes of an i16 that it has loaded.
def zero_extended16 : PatLeaf<(i32 node), [{
  return N.op() == Op::zextload && N.access().type == Type::i16;
}]>;
def : Pat<(srl (bswap zero_extended16:$a), (i32 16)), (REV16Wr $a)>;

def : Pat<(mulhs i64:$a, i64:$b), (SMULHrr $a, $b)>;
def : Pat<(mulhu i64:$a, i64:$b), (UMULHrr $a, $b)>;

multiclass LongMultiply<SDNode extend, string sign, Imm fits> {
  defvar madd = I<sign # "MADDLrrr">.Op;
  defvar product = (Sole<mul> (extend i32:$a), (extend i32:$b));
  def : Pat<(i64 (mul (extend i32:$a), (extend i32:$b))), (madd $a, $b, XZR)>;
  def : Pat<(add i64:$c, product), (madd $a, $b, $c)>;
  def : Pat<(sub i64:$c, product), (I<sign # "MSUBLrrr">.Op $a, $b, $c)>;
  def : Pat<(i64 (mul (extend i32:$a), fits:$k)), (madd $a, (MOVi32imm $k), XZR)>;
  def : Pat<(add i64:$c, (Sole<mul> (extend i32:$a), fits:$k)), (madd $a, (MOVi32imm $k), $c)>;
}
defm : LongMultiply<sext, "S", Imm<[{ return Imm == signExtend(Imm, 32); }]>>;
defm : LongMultiply<zext, "U", Imm<[{ return Imm >> 32 == 0; }]>>;

// Only the vector unit counts bits.
def count_bytes : OutPatFrag<(ops node:$x),
    (COPY_TO_REGCLASS (f32 (SUBREG_TO_REG 0, (UADDLVv8i8v (CNTv8i8 $x)), hsub)), GPR32)>;
let Predicates = [HasNEON] in {
  def : Pat<(i32 (ctpop i32:$a)), (count_bytes (f64 (SUBREG_TO_REG 0, (FMOVWSr $a), ssub)))>;
  def : Pat<(i64 (ctpop i64:$a)), (high_zero (count_bytes $a))>;
}

// Writing a W register clears the upper half, so extending what an instruction made is free.
defvar LowWordMask = 0x101f;
def written32 : PatLeaf<(i32 node), [{ return clearsUpperHalf(N.op()); }]>;
def : Pat<(i64 (zext i32:$a)), (high_zero (ORRWrs WZR, $a, 0))>;
def : Pat<(i64 (zext written32:$a)), (high_zero $a)>;
def : Pat<(i64 (zext (i32 (trunc i64:$a)))), (ANDXri $a, LowWordMask)>;
def : Pat<(i64 (anyext i32:$a)), (high_undefined $a)>;
def : Pat<(i32 (trunc i64:$a)), (low_half $a)>;

def : Pat<(i64 (sext i32:$a)), (SBFMXri (high_undefined $a), 0, 31)>;
foreach t = [i1, i8, i16] in {
  defvar top = !sub(t.Size, 1);
  def : Pat<(sext_inreg i32:$a, t), (SBFMWri $a, 0, top)>;
  def : Pat<(i64 (sext (sext_inreg i32:$a, t))), (SBFMXri (high_undefined $a), 0, top)>;
}
foreach t = [i1, i8, i16, i32] in
  def : Pat<(sext_inreg i64:$a, t), (SBFMXri $a, 0, !sub(t.Size, 1))>;
