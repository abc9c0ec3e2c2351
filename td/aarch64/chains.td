// Two comparisons joined by "and" or "or", as a compare and a conditional compare. The second runs
// only if the first has not settled the answer, and otherwise sets the flags to that answer.

def once : PatFrag<(ops node:$a, node:$b, node:$cc), (setcc $a, $b, $cc)> { let HasOneUse = true; }
def uimm5 : Imm<[{ return Imm >= 0 && Imm < 32; }]>;
def flags_that_fail : XForm<[{ return flagsFor(Imm ^ 1); }]>;
def flags_that_pass : XForm<[{ return flagsFor(Imm); }]>;

// The optimiser writes these as selects where the second operand could be poison.
def both : PatFrags<(ops node:$a, node:$b), [(and $a, $b), (select $a, $b, 0)]>;
def either : PatFrags<(ops node:$a, node:$b), [(or $a, $b), (select $a, 1, $b)]>;

def First : Producer;
def Chain : Producer;

foreach w = [W, X] in {
  def : Produce<First, (i32 (once w.T:$a, w.T:$b, cond:$cc)),
                (seq (I<"SUBS" # w.R # "rr">.Op $a, $b), (integer_code $cc))>;
  def : Produce<First, (i32 (once w.T:$a, arith_imm:$c, cond:$cc)),
                (seq (I<"SUBS" # w.R # "ri">.Op $a, (arith_value $c), (arith_shift $c)),
                     (integer_code $cc))>;
}

foreach p = [Single, Double] in
  def : Produce<First, (i32 (once p.T:$a, p.T:$b, single_code:$cc)),
                (seq (I<"FCMP" # p.R # "rr">.Op $a, $b), (float_code $cc))>;

multiclass Second<dag test, Instruction compare, SDNodeXForm encode> {
  def : Produce<Chain, (i32 (both First:$first, test)),
                (seq (compare $a, $b, (flags_that_fail (encode $cc)), $first), (encode $cc))>;
  def : Produce<Chain, (i32 (either First:$first, test)),
                (seq (compare $a, $b, (flags_that_pass (encode $cc)), (inverted $first)),
                     (encode $cc))>;
}

foreach w = [W, X] in {
  defm : Second<(once w.T:$a, w.T:$b, cond:$cc), I<"CCMP" # w.R # "r">.Op, integer_code>;
  defm : Second<(once w.T:$a, uimm5:$b, cond:$cc), I<"CCMP" # w.R # "i">.Op, integer_code>;
}
foreach p = [Single, Double] in
  defm : Second<(once p.T:$a, p.T:$b, single_code:$cc), I<"FCCMP" # p.R # "rr">.Op, float_code>;

def : Pat<(i32 Chain:$cc), (CSINCWr WZR, WZR, (inverted $cc))>;
def : Pat<(brcond Chain:$cc, bb:$target), (Bcc $cc, $target)>;
// The builder inverts a branch to fall through.
def : Pat<(brcond (seteq Chain:$cc, 0), bb:$target), (Bcc (inverted $cc), $target)>;
foreach w = [W, X] in
  def : Pat<(select Chain:$cc, w.T:$t, w.T:$f), (I<"CSEL" # w.R # "r">.Op $t, $f, $cc)>;
