// Changes of an integer's width. A narrow result is written as 32 bits, so that it does not wait
// for the rest of its register.

foreach wide = Widths in
  foreach narrow = !filter(w, Widths, !lt(w.N, wide.N)) in {
    def : Pat<(narrow.T (trunc wide.T:$a)), (LowPart<narrow.T, wide.T> $a)>;
    def : Pat<(wide.T (anyext narrow.T:$a)), (Within<wide.T, narrow.T> $a)>;
  }

// `finish` makes the wanted type of what the instruction defines.
multiclass Extend<SDNode op, ValueType to, Width from, string name, OutPatFrag finish> {
  def : Pat<(to (op from.T:$a)), (finish (I<name # "rr" # from.N>.Op $a))>;
  def : Pat<(to (op (from.T loaded:$m))), (finish (I<name # "rm" # from.N>.Op (mem $m)))>;
}

def itself : OutPatFrag<(ops node:$x), (seq $x)>;

foreach n = [Named<zext, "MOVZX32">, Named<sext, "MOVSX32">] in {
  defvar op = !cast<SDNode>(n.Op);
  defm : Extend<op, i16, B, n.Name, low16>;
  defm : Extend<op, i32, B, n.Name, itself>;
  defm : Extend<op, i32, W, n.Name, itself>;
}
foreach w = [B, W] in
  defm : Extend<zext, i64, w, "MOVZX32", high_zero>;
foreach w = [B, W, L] in
  defm : Extend<sext, i64, w, "MOVSX64", itself>;

def written32 : PatLeaf<(i32 node), [{ return clearsUpperHalf(N.op()); }]>;
def : Pat<(i64 (zext i32:$a)), (high_zero (MOV32rr $a))>;
def : Pat<(i64 (zext written32:$a)), (high_zero $a)>;

// Two extensions are one.
foreach w = [B, W] in
  def : Pat<(i64 (sext (i32 (sext w.T:$a)))), (I<"MOVSX64rr" # w.N>.Op $a)>;
def zero_extended : PatLeaf<(i32 node), [{ return N.op() == Op::zext; }]>;
def : Pat<(i64 (sext zero_extended:$a)), (high_zero $a)>;

foreach wide = [L, Q] in
  foreach narrow = !filter(w, Widths, !lt(w.N, wide.N)) in
    def : Pat<(sext_inreg wide.T:$a, narrow.T),
              (I<"MOVSX" # wide.N # "rr" # narrow.N>.Op (LowPart<narrow.T, wide.T> $a))>;
def : Pat<(sext_inreg i8:$a, i1), (NEG8r (AND8ri $a, 1))>;

// A mask of whole bytes is an extension, which needs no copy of its operand.
let AddedComplexity = 4 in {
  foreach w = [B, W] in {
    defvar mask = !sub(!shl(1, w.N), 1);
    defvar extend = I<"MOVZX32rr" # w.N>.Op;
    def : Pat<(and i32:$a, mask), (extend (LowPart<w.T, i32> $a))>;
    def : Pat<(and i64:$a, mask), (high_zero (extend (LowPart<w.T, i64> $a)))>;
  }
  def : Pat<(and i64:$a, 0xffffffff), (high_zero (MOV32rr (low32 $a)))>;
}
let AddedComplexity = 5 in
def : Pat<(and i64:$a, unsigned32:$c), (high_zero (AND32ri (low32 $a), (low_word $c)))>;
