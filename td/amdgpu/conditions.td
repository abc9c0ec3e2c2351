// Comparisons, logic on masks, and selects. A uniform condition that a scalar instruction reads is
// put in SCC. Any other is a mask.

def Scc : Producer;

multiclass Compare<CondCode cond, string name, string s> {
  defvar scalar = "S_CMP_" # !if(!eq(name, "NE"), "LG", name) # "_" # s;
  def : Produce<Scc, (i1 (setcc i32:$a, i32:$b, cond)), (I<scalar # "32">.Op $a, $b)>;
  if !or(!eq(name, "EQ"), !eq(name, "NE")) then
    def : Produce<Scc, (i1 (setcc i64:$a, i64:$b, cond)), (I<scalar # "64">.Op $a, $b)>;
  foreach t = [i32, i64] in
    def : Pat<(i1 (setcc t:$a, t:$b, cond)),
              (I<"V_CMP_" # name # "_" # s # t.Size # "_e64">.Op $a, $b)>;
}
defm : Compare<SETEQ, "EQ", "U">;
defm : Compare<SETNE, "NE", "U">;
foreach name = ["LT", "LE", "GT", "GE"] in {
  defm : Compare<!cast<CondCode>("SET" # name), name, "I">;
  defm : Compare<!cast<CondCode>("SETU" # name), name, "U">;
}

def : Produce<Scc, (i1 (trunc i32:$a)), (S_BITCMP1_B32 $a, 0)>;
def : Pat<(i1 (trunc i32:$a)), (V_CMP_NE_U32_e64 0, (V_AND_B32_e64 1, $a))>;
def : Pat<(i1 (trunc i64:$a)), (V_CMP_NE_U32_e64 0, (V_AND_B32_e64 1, (low $a)))>;

def mask_not : PatFrags<(ops node:$a), [(not $a), (i1 (setcc $a, 0, SETEQ))]>;

foreach w = WaveSizes in let Predicates = w.When in {
  defvar AND = I<"S_AND" # w.B>.Op;
  defvar ANDN2 = I<"S_ANDN2" # w.B>.Op;
  defvar OR = I<"S_OR" # w.B>.Op;
  defvar ORN2 = I<"S_ORN2" # w.B>.Op;
  defvar XOR = I<"S_XOR" # w.B>.Op;

  // A uniform mask is true if any active lane is.
  def : Produce<Scc, (i1 i1:$a), (AND $a, w.Exec)>;
  def : Produce<Scc, (mask_not i1:$a), (ANDN2 w.Exec, $a)>;

  def : Pat<(i1 imm:$c), (I<"S_MOV" # w.B>.Op $c)>;
  def : Pat<(and i1:$a, i1:$b), (AND $a, $b)>;
  def : Pat<(or i1:$a, i1:$b), (OR $a, $b)>;
  def : Pat<(xor i1:$a, i1:$b), (XOR $a, $b)>;
  def : Pat<(and i1:$a, (not i1:$b)), (ANDN2 $a, $b)>;
  def : Pat<(or i1:$a, (not i1:$b)), (ORN2 $a, $b)>;
  def : Pat<(i1 (setcc i1:$a, i1:$b, SETNE)), (XOR $a, $b)>;
  def : Pat<(i1 (setcc i1:$a, i1:$b, SETEQ)), (I<"S_XNOR" # w.B>.Op $a, $b)>;
  // As a signed number, true is -1.
  foreach cond = [SETUGT, SETLT] in def : Pat<(i1 (setcc i1:$a, i1:$b, cond)), (ANDN2 $a, $b)>;
  foreach cond = [SETULT, SETGT] in def : Pat<(i1 (setcc i1:$a, i1:$b, cond)), (ANDN2 $b, $a)>;
  foreach cond = [SETUGE, SETLE] in def : Pat<(i1 (setcc i1:$a, i1:$b, cond)), (ORN2 $a, $b)>;
  foreach cond = [SETULE, SETGE] in def : Pat<(i1 (setcc i1:$a, i1:$b, cond)), (ORN2 $b, $a)>;

  def : Pat<(select i1:$c, i1:$a, i1:$b), (OR (AND $c, $a), (ANDN2 $b, $c))>;
  def : Pat<(select i1:$c, i1:$a, (i1 0)), (AND $c, $a)>;
  def : Pat<(select i1:$c, i1:$a, (i1 -1)), (ORN2 $a, $c)>;
  def : Pat<(select i1:$c, (i1 0), i1:$b), (ANDN2 $b, $c)>;
  def : Pat<(select i1:$c, (i1 -1), i1:$b), (OR $c, $b)>;
}
foreach op = [add, sub, mul, smin, smax, umin, umax] in
  def : Promote<op, [i1], i32>;

def choose : OutPatFrag<(ops node:$c, node:$a, node:$b), (V_CNDMASK_B32_e64 0, $b, 0, $a, $c)>;

foreach t = Words in {
  def : Pat<(select Scc:$c, t:$a, t:$b), (seq $c, (S_CSELECT_B32 $a, $b))>;
  def : Pat<(select i1:$c, t:$a, t:$b), (choose $c, $a, $b)>;
  def : Pat<(select (not i1:$c), t:$a, t:$b), (choose $c, $b, $a)>;
}
foreach t = Pairs in {
  def : Pat<(select Scc:$c, t:$a, t:$b), (seq $c, (S_CSELECT_B64 $a, $b))>;
  def : Pat<(select i1:$c, t:$a, t:$b),
            (v_pair (choose $c, (low $a), (low $b)), (choose $c, (high $a), (high $b)))>;
}

foreach op = [zext, anyext, sext] in {
  defvar truth = !if(!eq(op, sext), -1, 1);
  def : Pat<(i32 (op Scc:$c)), (seq $c, (S_CSELECT_B32 truth, 0))>;
  def : Pat<(i64 (op Scc:$c)), (seq $c, (S_CSELECT_B64 truth, 0))>;
  def : Pat<(i32 (op i1:$c)), (choose $c, truth, 0)>;
}
foreach op = [zext, anyext] in
  def : Pat<(i64 (op i1:$c)), (v_pair (choose $c, 1, 0), (V_MOV_B32_e32 0))>;
def : Pat<(i64 (sext i1:$c)), (v_pair (choose $c, -1, 0):$word, $word)>;

// A mask is a carry.
def : Pat<(add i32:$a, (zext i1:$c)), (V_ADDC_U32_e64 0, $a, $c)>;
def : Pat<(sub i32:$a, (zext i1:$c)), (V_SUBBREV_U32_e64 0, $a, $c)>;
def : Pat<(add i32:$a, (sext i1:$c)), (V_SUBBREV_U32_e64 0, $a, $c)>;
