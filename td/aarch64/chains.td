// Flags that pass from one instruction to the next: conditional compares, and carries.

// ChainHooks makes these nodes. `compare_if` takes a comparison, the flags to set instead of making
// it, the code under which it is made, and the link before.
def compare : SDNode<"AArch64::COMPARE", SDTypeProfile<0, 1, []>>;
def compare_if : SDNode<"AArch64::COMPARE_IF", SDTypeProfile<0, 4, []>>;

def : Pat<(compare Comparison:$cc), (seq $cc)>;

class Link<dag left, dag right, dag instruction>
    : Pat<(compare_if (i32 (setcc left, right, cond)), (i32 imm:$flags), (i32 imm:$code), glued),
          !con(instruction, !setdagop((ops $flags, $code), !getdagop(instruction)))>;

def uimm5 : Imm<[{ return Imm >= 0 && Imm < 32; }]>;
def neg_uimm5 : Imm<[{ return Imm < 0 && Imm > -32; }]>;
foreach w = [W, X] in {
  defvar a = (w.T w.T:$a);
  def : Link<a, (w.T w.T:$b), (I<"CCMP" # w.R # "r">.Op $a, $b)>;
  def : Link<a, (uimm5:$c), (I<"CCMP" # w.R # "i">.Op $a, $c)>;
  def : Link<a, (neg_uimm5:$c), (I<"CCMN" # w.R # "i">.Op $a, (arith_value $c))>;
}
foreach p = [Half, Single, Double] in let Predicates = p.Needs in
  def : Link<(p.T p.T:$a), (p.T p.T:$b), (I<"FCCMP" # p.R # "rr">.Op $a, $b)>;

// The builder inverts a branch to fall through.
def : Pat<(brcond (seteq (i32 (test_flags glued, (i32 imm:$code))), 0), bb:$target),
          (Bcc (inverted $code), $target)>;

//===-- Integers of two words ---------------------------------------------------------------------

multiclass WithCarry<SDNode op, SDNode test, SDNode testIn, string low, Instruction high> {
  defvar words = (Sole<op> i64:$a, i64:$b);
  defvar first = (I<low # "Xrr">.Op $x, $y);
  def : Pat<(op words, (zext (i32 (test i64:$x, i64:$y)))), (seq first, (high $a, $b))>;
  def : Pat<(op words, (zext (i32 (testIn i64:$x, i64:$y, (op:$low i64:$x, i64:$y))))),
            (seq (also $low, first), (high $a, $b))>;
  // One high word is zero.
  def : Pat<(op i64:$a, (zext (i32 (testIn i64:$x, i64:$y, (op:$low i64:$x, i64:$y))))),
            (seq (also $low, first), (high $a, XZR))>;
}
defm : WithCarry<add, uadd_overflows, uadd_overflows_in, "ADDS", ADCXr>;
defm : WithCarry<sub, usub_overflows, usub_overflows_in, "SUBS", SBCXr>;

// The builder lets the low words decide if the high ones are equal. A subtraction of the whole
// tells less from not less, and the other orders follow by exchanging the operands.
def WideFlags : Producer;
class WideCompare<CondCode low, CondCode high, bit exchanges, int result>
    : Produce<WideFlags,
              (i32 (select (i32 (seteq i64:$a, i64:$b)), (setcc i64:$x, i64:$y, low),
                           (setcc i64:$a, i64:$b, high))),
              !if(exchanges, (seq (SUBSXrr $y, $x), (SBCSXr $b, $a), result),
                             (seq (SUBSXrr $x, $y), (SBCSXr $a, $b), result))>;
def : WideCompare<SETULT, SETULT, false, LO>;
def : WideCompare<SETUGE, SETUGE, false, HS>;
def : WideCompare<SETUGT, SETUGT, true, LO>;
def : WideCompare<SETULE, SETULE, true, HS>;
def : WideCompare<SETULT, SETLT, false, LT>;
def : WideCompare<SETUGE, SETGE, false, GE>;
def : WideCompare<SETUGT, SETGT, true, LT>;
def : WideCompare<SETULE, SETLE, true, GE>;
defm : Test<WideFlags>;
