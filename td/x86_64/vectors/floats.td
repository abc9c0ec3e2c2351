// Arithmetic on lanes of floats, and their conversions.

// A legacy instruction faults on a vector that is not aligned.
def aligned_vector : PatFrag<(ops), (load srcvalue), [{ return N.access().alignment() >= 16; }]>;

foreach v = FloatVectors in {
  let Predicates = v.Needs in {
    foreach n = FloatBinary in
      def : Pat<(n.Op v.T:$a, v.T:$b), (On<v, n.Name # v.P>.Op $a, $b)>;
    // LLVM folds other loads, but only when it optimises.
    if !eq(v.T.Size, 128) then
      foreach n = FloatBinary in
        def : Pat<(n.Op v.T:$a, aligned_vector:$m), (On<v, n.Name # v.P, "rm">.Op $a, (mem $m))>;
    def : Pat<(fsqrt v.T:$a), (On<v, "SQRT" # v.P, "r">.Op $a)>;

    defvar isNaN = (On<v, "CMP" # v.P, "rri">.Op $a, $a, Unordered);
    foreach n = [Named<fminnum, "MIN">, Named<fmaxnum, "MAX">] in
      def : Pat<(n.Op v.T:$a, v.T:$b),
                (Merge<v.E, v.Y> isNaN, $b, (On<v, n.Name # v.P>.Op $b, $a))>;
  }
  foreach r = Roundings in let Predicates = !listconcat(v.Needs, [HasSSE41]) in
    def : Pat<(r.Op v.T:$a), (On<v, "ROUND" # v.P, "ri">.Op $a, r.Mode)>;
  // The builder negates a vector by flipping its sign bits.
  defvar signs = Splat<v.Mask, !shl(-1, !sub(v.Bits, 1))>;
  defvar flipped = PatFrag<(ops node:$x), (v.T (bitconvert (xor (v.Mask (bitconvert $x)), signs)))>;
  if !eq(v.E, VEX) then
    defm : Fused<v.T, v.P # v.Y # "r", flipped>;

  defvar words = !cast<ValueType>("v" # v.T.nElem # "i32");
  let Predicates = v.Needs in {
    def : Pat<(v.T (sint_to_fp words:$a)), (On<v, "CVTDQ2" # v.P>.Op $a)>;
    def : Pat<(words (fp_to_sint v.T:$a)), (On<v, "CVTT" # v.P # "2DQ">.Op $a)>;
    if !eq(v.Bits, 64) then {
      defvar singles = !cast<ValueType>("v" # v.T.nElem # "f32");
      def : Pat<(v.T (fpextend singles:$a)), (On<v, "CVTPS2PD">.Op $a)>;
      def : Pat<(singles (fpround v.T:$a)), (On<v, "CVTPD2PS">.Op $a)>;
    }
  }
}

foreach lanes = [2, 4, 8] in {
  defvar words = !cast<ValueType>("v" # lanes # "i32");
  defvar singles = !cast<ValueType>("v" # lanes # "f32");
  let Predicates = !if(!eq(lanes, 8), [HasAVX], []<Predicate>) in {
    def : Custom<uint_to_fp, [singles]> { let From = [words]; }
    def : Custom<fp_to_uint, [words]> { let From = [singles]; }
  }
}
