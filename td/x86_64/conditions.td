// Whatever sets the flags produces an operand, whose value is the condition code that tests them.
// LLVM's peephole pass drops a comparison whose flags an earlier instruction has left already.

// A comparison of registers, and one that may read memory too.
def Test : Producer;
def AnyTest : Producer;
// The same, or a boolean that is in a register already.
def Choice : Producer;
def Branch : Producer;
// An overflow, from the instruction that makes the result.
def Checked : Producer;

def integer_code : XForm<[{ return integerCondition(N.cond()); }]>;
def zero_code : XForm<[{ return conditionAgainstZero(N.cond()); }]>;
def bit_code : XForm<[{ return N.cond() == Cond::ne ? condition::below : condition::notBelow; }]>;
def equality : PatLeaf<(cond), [{ return isEquality(N.cond()); }]>;

//===-- Integers ----------------------------------------------------------------------------------

class Compare<Producer producer, dag left, dag right, dag instruction,
              SDPatternOperator codes = cond, SDNodeXForm encode = integer_code>
    : Produce<producer, (i8 (setcc left, right, codes:$cc)), (seq instruction, (encode $cc))>;

def lone_and : PatFrag<(ops node:$a, node:$b), (and $a, $b)> { let HasOneUse = true; }
def lone_negative : PatFrag<(ops node:$a), (setlt $a, 0)> { let HasOneUse = true; }
def unsigned8 : Imm<[{ return Imm >= 0 && Imm < 256; }]>;
def high_bit : Imm<[{ return Imm >> 31 != 0 && std::has_single_bit(N.unsignedValue()); }]>;
def bit_position : XForm<[{ return std::countr_zero(N.unsignedValue()); }]>;

foreach w = Widths in {
  defvar a = (w.T w.T:$a);
  defvar b = (w.T w.T:$b);
  defvar c = (w.T w.Imm:$c);
  defvar m = (w.T loaded:$m);
  defvar zero = (w.T 0);
  defvar cmp = "CMP" # w.N;
  defvar test = "TEST" # w.N;
  def : Compare<Test, a, b, (I<cmp # "rr">.Op $a, $b)>;
  def : Compare<Test, a, c, (I<cmp # "r" # w.I>.Op $a, $c)>;
  def : Compare<Test, a, zero, (I<test # "rr">.Op $a, $a), cond, zero_code>;
  def : Produce<Test, (i8 (setgt a, -1)), (seq (I<test # "rr">.Op $a, $a), NoSign)>;
  def : Produce<Test, (i8 (setle a, -1)), (seq (I<test # "rr">.Op $a, $a), Sign)>;
  def : Compare<Test, (lone_and a, b), zero, (I<test # "rr">.Op $a, $b), equality>;
  def : Compare<Test, (lone_and a, c), zero, (I<test # "r" # w.I>.Op $a, $c), equality>;

  def : Compare<AnyTest, a, m, (I<cmp # "rm">.Op $a, (mem $m))>;
  def : Compare<AnyTest, m, b, (I<cmp # "mr">.Op (mem $m), $b)>;
  let AddedComplexity = 1 in
  def : Compare<AnyTest, m, c, (I<cmp # "m" # w.I>.Op (mem $m), $c)>;
  def : Compare<AnyTest, (and m, c), zero, (I<test # "m" # w.I>.Op (mem $m), $c), equality>;

  foreach op = ["add", "sub"] in {
    defvar compute = (I<!if(!eq(op, "add"), "ADD" # w.N, cmp) # "rr">.Op $a, $b);
    def : Produce<Test, (i8 (!cast<SDNode>("s" # op # "_overflows") a, b)),
                  (seq compute, Overflow)>;
    def : Produce<Test, (i8 (!cast<SDNode>("u" # op # "_overflows") a, b)), (seq compute, Below)>;
  }
}

// One instruction gives the value too.
foreach w = [L, Q] in
  foreach op = ["add", "sub"] in
    foreach sign = ["s", "u"] in {
      defvar test = !cast<SDNode>(sign # op # "_overflows_in");
      defvar compute = !cast<SDNode>(op);
      def : Produce<Checked, (i8 (test w.T:$a, w.T:$b, (compute:$value w.T:$a, w.T:$b))),
                    (seq (also $value, (I<!toupper(op) # w.N # "rr">.Op $a, $b)),
                         !if(!eq(sign, "s"), Overflow, Below))>;
    }

// The high words of a sum or a difference take the carry of the low ones.
multiclass WithCarry<SDNode op, SDNode test, SDNode testIn, Instruction first, string high> {
  defvar sole = PatFrag<(ops node:$a, node:$b), (op $a, $b), [{ return N.hasOneUse(); }]>;
  defvar words = (sole i64:$a, i64:$b);
  defvar carry = (zext (i8 (testIn i64:$x, i64:$y, (op:$low i64:$x, i64:$y))));
  defvar last = (I<high # "64rr">.Op $a, $b);
  def : Pat<(op words, (zext (i8 (test i64:$x, i64:$y)))), (seq (first $x, $y), last)>;
  def : Pat<(op words, carry), (seq (also $low, (first $x, $y)), last)>;
  def : Pat<(op i64:$a, carry), (seq (also $low, (first $x, $y)), (I<high # "64ri32">.Op $a, 0))>;
}
defm : WithCarry<add, uadd_overflows, uadd_overflows_in, ADD64rr, "ADC">;
defm : WithCarry<sub, usub_overflows, usub_overflows_in, SUB64rr, "SBB">;

// A mask of the low byte has a shorter instruction.
let AddedComplexity = 2 in
foreach w = [W, L, Q] in {
  def : Compare<Test, (lone_and w.T:$a, unsigned8:$c), (w.T 0), (TEST8ri (low8 $a), (low_byte $c)),
                equality>;
  def : Compare<AnyTest, (and (w.T loaded:$m), unsigned8:$c), (w.T 0),
                (TEST8mi (mem $m), (low_byte $c)), equality>;
}
def : Compare<Test, (lone_and i64:$a, high_bit:$c), (i64 0), (BT64ri8 $a, (bit_position $c)),
              equality, bit_code>;

foreach w = [L, Q] in {
  foreach picked = [(and (srl w.T:$a, w.T:$n), 1), (and w.T:$a, (shl 1, w.T:$n))] in
    def : Compare<Test, picked, (w.T 0), (I<"BT" # w.N # "rr">.Op $a, $n), equality, bit_code>;
  def : Produce<Test, (i8 (smul_overflows w.T:$a, w.T:$b)),
                (seq (I<"IMUL" # w.N # "rr">.Op $a, $b), Overflow)>;
  def : Produce<Test, (i8 (umul_overflows w.T:$a, w.T:$b)),
                (seq (assign w.A, $a), (I<"MUL" # w.N # "r">.Op $b), Overflow)>;
}

//===-- Floating point ----------------------------------------------------------------------------

// An unordered result sets the carry, zero and parity flags, so "less" is asked as "greater".
def direct_code : PatLeaf<(cond), [{ return floatCondition(N.cond()).has_value(); }]>;
def swapped_code : PatLeaf<(cond), [{ return floatCondition(swapped(N.cond())).has_value(); }]>;
def float_code : XForm<[{ return *floatCondition(N.cond()); }]>;
def swapped_float_code : XForm<[{ return *floatCondition(swapped(N.cond())); }]>;

multiclass FloatCompare<ValueType type, Instruction compare> {
  defvar a = (type type:$a);
  defvar b = (type type:$b);
  def : Compare<Test, a, b, (compare $a, $b), direct_code, float_code>;
  def : Compare<Test, a, b, (compare $b, $a), swapped_code, swapped_float_code>;

  // No one code means "equal and ordered".
  defvar equal = (seq (compare $a, $b), (AND8rr (SETCCr NoParity), (SETCCr Equal)));
  def : Produce<Test, (i8 (setoeq a, b)), (seq equal, NotEqual)>;
  def : Produce<Test, (i8 (setune a, b)), (seq equal, Equal)>;
  let AddedComplexity = 1 in {
    def : Pat<(i8 (setoeq a, b)), equal>;
    def : Pat<(i8 (setune a, b)),
              (seq (compare $a, $b), (OR8rr (SETCCr Parity), (SETCCr NotEqual)))>;
    def : Pat<(brcond (i8 (setune a, b)), bb:$target),
              (seq (compare $a, $b), (JCC_1 $target, NotEqual), (JCC_1 $target, Parity))>;
  }
}

foreach e = Encodings in
  foreach p = Precisions in let Predicates = e.Needs in
    defm : FloatCompare<p.T, I<e.V # "UCOMI" # p.S # "rr">.Op>;
defm : FloatCompare<f80, UCOM_FpIr80>;

//===-- Reading the flags -------------------------------------------------------------------------

def : Produce<AnyTest, (i8 Test:$cc), (seq $cc)>;
def : Produce<Choice, (i8 Test:$cc), (seq $cc)>;
def : Produce<Branch, (i8 AnyTest:$cc), (seq $cc)>;
foreach producer = [Choice, Branch] in {
  def : Produce<producer, (i8 i8:$a), (seq (TEST8rr $a, $a), NotEqual)>;
  def : Produce<producer, (and i8:$a, 1), (seq (TEST8ri $a, 1), NotEqual)>;
}
def : Produce<Branch, (i8 (and loaded:$m, 1)), (seq (TEST8mi (mem $m), 1), NotEqual)>;

foreach producer = [AnyTest, Checked] in
  def : Pat<(i8 producer:$cc), (SETCCr $cc)>;
foreach producer = [Branch, Checked] in
  def : Pat<(brcond producer:$cc, bb:$target), (JCC_1 $target, $cc)>;

defvar byte_as_word = Within<i32, i8>;
def : Pat<(select Choice:$cc, i8:$t, i8:$f),
          (low8 (CMOV32rr (byte_as_word $f), (byte_as_word $t), $cc))>;
foreach w = [W, L, Q] in
  def : Pat<(select Choice:$cc, w.T:$t, w.T:$f), (I<"CMOV" # w.N # "rr">.Op $f, $t, $cc)>;

// A sign, spread over its register, is a mask.
foreach w = [L, Q] in
  def : Pat<(select (i8 (lone_negative w.T:$a)), w.T:$t, 0),
            (I<"AND" # w.N # "rr">.Op (I<"SAR" # w.N # "ri">.Op $a, !sub(w.N, 1)), $t)>;

// These become branches.
multiclass BranchingSelect<ValueType type, Instruction choose> {
  def : Pat<(select Choice:$cc, type:$t, type:$f), (choose $f, $t, $cc)>;
}
defm : BranchingSelect<f16, CMOV_FR16>;
defm : BranchingSelect<bf16, CMOV_FR16>;
defm : BranchingSelect<f32, CMOV_FR32>;
defm : BranchingSelect<f64, CMOV_FR64>;
defm : BranchingSelect<f80, CMOV_RFP80>;
defm : BranchingSelect<f128, CMOV_VR128>;
