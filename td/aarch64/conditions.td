// Everything that sets the flags produces a `Flags` operand, whose value is the condition code that
// tests them. Everything that reads the flags takes one.

def Flags : Producer;
// The part of them that take one instruction, and whose code follows from the node's alone.
def Comparison : Producer;
def : Produce<Flags, (i32 Comparison:$cc), (seq $cc)>;
def : Produce<Flags, (i32 (test_flags glued, (i32 imm:$cc))), (seq $cc)>;
// An operation that may overflow, and whose value is wanted too.
def Checked : Producer;

defvar NE = 1;
defvar HS = 2;
defvar LO = 3;
defvar MI = 4;
defvar VS = 6;
defvar VC = 7;
defvar GE = 10;
defvar LT = 11;

// The number 1 as a logical immediate.
defvar OnlyBit0 = 0;

def integer_code : XForm<[{ return integerCondition(N.cond()); }]>;
def float_code : XForm<[{ return floatCondition(N.cond()); }]>;
def inverted : XForm<[{ return Imm ^ 1; }]>;
def equality : PatLeaf<(cond), [{ return isEquality(N.cond()); }]>;

//===-- Setting the flags -------------------------------------------------------------------------

class Compare<dag left, dag right, dag instruction, SDPatternOperator codes = cond>
    : Produce<Comparison, (setcc left, right, codes:$cc), (seq instruction, (integer_code $cc))>;

def below_arith_imm : Imm<[{ return Imm > 4096 && Imm < 0xfff000 && (Imm & 0xfff) == 0xfff; }]>;
def next_arith_value : XForm<[{ return (Imm + 1) >> 12; }]>;
def bounds_above : PatLeaf<(cond), [{
  return toUnsigned(N.cond()) == Cond::ugt || toUnsigned(N.cond()) == Cond::ule;
}]>;
def next_code : XForm<[{ return integerCondition(idAt<Cond>(Imm ^ 1)); }]>;

multiclass Overflow<Width w, SDNode op, string name, string instruction, int result> {
  defvar made = (I<instruction # "rr">.Op $a, $b);
  def : Produce<Flags, (!cast<SDNode>(name # "_overflows") w.T:$a, w.T:$b), (seq made, result)>;
  // One instruction gives the value too.
  defvar test = !cast<SDNode>(name # "_overflows_in");
  def : Produce<Checked, (i32 (test w.T:$a, w.T:$b, (op:$value w.T:$a, w.T:$b))),
                (seq (also $value, made), result)>;
  if !eq(op, add) then
    def : Produce<Checked, (i32 (test w.T:$a, arith_imm:$c, (op:$value w.T:$a, arith_imm:$c))),
                  (seq (also $value, (I<instruction # "ri">.Op $a, (arith_value $c),
                                                               (arith_shift $c))), result)>;
}

foreach w = [W, X] in {
  defvar a = (w.T w.T:$a);
  defvar b = (w.T w.T:$b);
  defvar subs = "SUBS" # w.R;
  defvar adds = "ADDS" # w.R;
  defvar ands = "ANDS" # w.R;
  def : Compare<a, b, (I<subs # "rr">.Op $a, $b)>;
  def : Compare<a, (arith_imm:$c), (I<subs # "ri">.Op $a, (arith_value $c), (arith_shift $c))>;
  def : Compare<a, (neg_arith_imm:$c), (I<adds # "ri">.Op $a, (arith_value $c), (arith_shift $c))>;
  def : Compare<(and a, b), (w.T 0), (I<ands # "rr">.Op $a, $b), equality>;
  def : Compare<(and a, logical_imm:$c), (w.T 0), (I<ands # "ri">.Op $a, (logical_value $c)),
                equality>;
  def : Compare<a, (ineg b), (I<adds # "rr">.Op $a, $b), equality>;
  foreach s = [LSL, LSR, ASR] in
    def : Compare<a, (Sole<s.Node> b, imm:$n), (I<subs # "rs">.Op $a, $b, (s.Operand $n))>;

  // "Over 65535" is "at least 65536", which has an encoding.
  def : Produce<Flags, (setcc a, below_arith_imm:$c, bounds_above:$cc),
                (seq (I<subs # "ri">.Op $a, (next_arith_value $c), 12), (next_code $cc))>;

  defm : Overflow<w, add, "sadd", adds, VS>;
  defm : Overflow<w, add, "uadd", adds, HS>;
  defm : Overflow<w, sub, "ssub", subs, VS>;
  defm : Overflow<w, sub, "usub", subs, LO>;
}

foreach e = Extends in
  def : Compare<(e.To.T e.To.T:$a), e.Value, (I<"SUBS" # e.To.R # "rx">.Op $a, $b, e.Operand)>;

def single_code : PatLeaf<(cond), [{ return N.cond() != Cond::one && N.cond() != Cond::ueq; }]>;

foreach p = [Half, Single, Double] in let Predicates = p.Needs in {
  defvar compare = (I<"FCMP" # p.R # "rr">.Op $a, $b);
  def : Produce<Comparison, (setcc p.T:$a, p.T:$b, single_code:$cc),
                (seq compare, (float_code $cc))>;
  def : Produce<Comparison, (setcc p.T:$a, fp_zero, single_code:$cc),
                (seq (I<"FCMP" # p.R # "ri">.Op $a), (float_code $cc))>;

  // No one code means "equal or unordered", so a second compare makes equality look unordered.
  defvar equalSetsV = (I<"FCCMP" # p.R # "rr">.Op $a, $b, 1, NE);
  def : Produce<Flags, (setueq p.T:$a, p.T:$b), (seq compare, equalSetsV, VS)>;
  def : Produce<Flags, (setone p.T:$a, p.T:$b), (seq compare, equalSetsV, VC)>;
}

// A boolean that is in a register already. Only its lowest bit counts.
def : Produce<Flags, (i32 i32:$a), (seq (ANDSWri $a, OnlyBit0), NE)>;

//===-- Reading the flags -------------------------------------------------------------------------

multiclass Test<Producer flags> {
  def : Pat<(i32 flags:$cc), (CSINCWr WZR, WZR, (inverted $cc))>;
  def : Pat<(brcond flags:$cc, bb:$target), (Bcc $cc, $target)>;
}
defm : Test<Flags>;
defm : Test<Checked>;
// A boolean in a register is better left to the plain sign extension.
let AddedComplexity = -1 in
def : Pat<(i32 (sext_inreg Flags:$cc, i1)), (CSINVWr WZR, WZR, (inverted $cc))>;

// Adding a boolean.
def : Pat<(add i32:$x, Comparison:$cc), (CSINCWr $x, $x, (inverted $cc))>;
def : Pat<(add i64:$x, (zext (i32 Comparison:$cc))), (CSINCXr $x, $x, (inverted $cc))>;

// An instruction that modifies its second operand when the condition fails.
multiclass ModifiedChoice<Width w, string name, dag modified, dag operand> {
  defvar instruction = I<name # w.R # "r">.Op;
  def : Pat<(select Flags:$cc, w.T:$x, modified), (instruction $x, operand, $cc)>;
  def : Pat<(select Flags:$cc, modified, w.T:$x), (instruction $x, operand, (inverted $cc))>;
}

foreach w = [W, X] in {
  def : Pat<(select Flags:$cc, w.T:$t, w.T:$f), (I<"CSEL" # w.R # "r">.Op $t, $f, $cc)>;
  defm : ModifiedChoice<w, "CSINC", (w.T 1), (w.T w.Zero)>;
  defm : ModifiedChoice<w, "CSINV", (w.T -1), (w.T w.Zero)>;
  defm : ModifiedChoice<w, "CSINC", (add w.T:$y, 1), (w.T $y)>;
  defm : ModifiedChoice<w, "CSNEG", (ineg w.T:$y), (w.T $y)>;
  defm : ModifiedChoice<w, "CSINV", (not w.T:$y), (w.T $y)>;
  // A choice between a value and zero, by a sign, is the value under a mask of that sign.
  defvar sign = !or(!shl(ASR.Kind, 6), !sub(w.T.Size, 1));
  let AddedComplexity = 4 in {
    def : Pat<(select (setgt w.T:$a, 0), w.T:$a, 0), (I<"BIC" # w.R # "rs">.Op $a, $a, sign)>;
    def : Pat<(select (setlt w.T:$a, 0), w.T:$b, 0), (I<"AND" # w.R # "rs">.Op $b, $a, sign)>;
    def : Pat<(select (setgt w.T:$a, -1), w.T:$b, 0), (I<"BIC" # w.R # "rs">.Op $b, $a, sign)>;
  }
  defvar csneg = I<"CSNEG" # w.R # "r">.Op;
  def : Pat<(abs w.T:$a), (seq (I<"SUBS" # w.R # "ri">.Op $a, 0, 0), (csneg $a, $a, (inverted MI)))>;
  def : Pat<(abs (Sole<sub> w.T:$a, w.T:$b)),
            (csneg (I<"SUBS" # w.R # "rr">.Op $a, $b):$d, $d, (inverted MI))>;
}
foreach p = [Half, Single, Double] in let Predicates = p.Needs in
  def : Pat<(select Flags:$cc, p.T:$t, p.T:$f), (I<"FCSEL" # p.R # "rrr">.Op $t, $f, $cc)>;
def : Pat<(select Flags:$cc, f128:$t, f128:$f), (F128CSEL $t, $f, $cc)>;
