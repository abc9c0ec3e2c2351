// Scalar floating point. Without FP16 the core does halves in single precision, and it calls the
// runtime library for f128.

// An operation, and the name that its instructions start with.
class Named<SDPatternOperator op, string name> {
  SDPatternOperator Op = op;
  string Name = name;
}

defvar FloatBinary = [Named<fadd, "FADD">, Named<fsub, "FSUB">, Named<fmul, "FMUL">,
                      Named<fdiv, "FDIV">, Named<fminnum, "FMINNM">, Named<fmaxnum, "FMAXNM">,
                      Named<fminimum, "FMIN">, Named<fmaximum, "FMAX">];
defvar FloatUnary = [Named<fneg, "FNEG">, Named<fabs, "FABS">, Named<fsqrt, "FSQRT">,
                     Named<ffloor, "FRINTM">, Named<fceil, "FRINTP">, Named<ftrunc, "FRINTZ">,
                     Named<frint, "FRINTX">, Named<fnearbyint, "FRINTI">, Named<fround, "FRINTA">,
                     Named<froundeven, "FRINTN">];

class MayFuse<SDNode op> : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b),
                                   [{ return N.is(NodeFlags::contract); }]>;

foreach p = [Half, Single, Double] in let Predicates = p.Needs in {
  foreach n = FloatBinary in
    def : Pat<(n.Op p.T:$a, p.T:$b), (I<n.Name # p.R # "rr">.Op $a, $b)>;
  foreach n = FloatUnary in
    def : Pat<(n.Op p.T:$a), (I<n.Name # p.R # "r">.Op $a)>;

  foreach negated = [(fneg (Sole<fmul> p.T:$a, p.T:$b)), (fmul (fneg p.T:$a), p.T:$b)] in
    def : Pat<negated, (I<"FNMUL" # p.R # "rr">.Op $a, $b)>;
  let Predicates = !listconcat(p.Needs, [HasNEON]) in
  def : Pat<(fabs (Sole<fsub> p.T:$a, p.T:$b)), (I<"FABD" # p.T.Size>.Op $a, $b)>;

  defvar product = (Sole<MayFuse<fmul>> p.T:$a, p.T:$b);
  def : Pat<(MayFuse<fadd> p.T:$c, product), (I<"FMADD" # p.R # "rrr">.Op $a, $b, $c)>;
  def : Pat<(MayFuse<fsub> p.T:$c, product), (I<"FMSUB" # p.R # "rrr">.Op $a, $b, $c)>;
  def : Pat<(MayFuse<fsub> product, p.T:$c), (I<"FNMSUB" # p.R # "rrr">.Op $a, $b, $c)>;
  foreach fused = [fma, fmuladd] in {
    def : Pat<(fused p.T:$a, p.T:$b, p.T:$c), (I<"FMADD" # p.R # "rrr">.Op $a, $b, $c)>;
    def : Pat<(fused (fneg p.T:$a), p.T:$b, p.T:$c), (I<"FMSUB" # p.R # "rrr">.Op $a, $b, $c)>;
    def : Pat<(fused p.T:$a, p.T:$b, (fneg p.T:$c)), (I<"FNMSUB" # p.R # "rrr">.Op $a, $b, $c)>;
    def : Pat<(fused (fneg p.T:$a), p.T:$b, (fneg p.T:$c)),
              (I<"FNMADD" # p.R # "rrr">.Op $a, $b, $c)>;
  }

  foreach w = [W, X] in {
    defvar both = "U" # w.R # p.R;
    def : Pat<(p.T (sint_to_fp w.T:$a)), (I<"SCVTF" # both # "ri">.Op $a)>;
    def : Pat<(p.T (uint_to_fp w.T:$a)), (I<"UCVTF" # both # "ri">.Op $a)>;
    def : Pat<(w.T (fp_to_sint p.T:$a)), (I<"FCVTZS" # both # "r">.Op $a)>;
    def : Pat<(w.T (fp_to_uint p.T:$a)), (I<"FCVTZU" # both # "r">.Op $a)>;

    defvar exact = (I<"FRINTX" # p.R # "r">.Op $a);
    foreach op = !if(!eq(w.T, i64), [lround, llround], [lround]) in
      def : Pat<(w.T (op p.T:$a)), (I<"FCVTAS" # both # "r">.Op $a)>;
    foreach op = !if(!eq(w.T, i64), [lrint, llrint], [lrint]) in
      def : Pat<(w.T (op p.T:$a)), (I<"FCVTZS" # both # "r">.Op exact)>;
  }
}

multiclass Widen<Precision narrow, Precision wide> {
  def : Pat<(wide.T (fpextend narrow.T:$a)), (I<"FCVT" # wide.R # narrow.R # "r">.Op $a)>;
  def : Pat<(narrow.T (fpround wide.T:$a)), (I<"FCVT" # narrow.R # wide.R # "r">.Op $a)>;
}
defm : Widen<Half, Single>;
defm : Widen<Half, Double>;
defm : Widen<Single, Double>;

// Types of one size that live in one register or another. An i32 holds the bits of a half.
multiclass Bitcasts<list<ValueType> types> {
  foreach to = types in
    foreach from = !filter(t, types, !ne(t, to)) in
      def : Pat<(to (bitconvert from:$a)), (to $a)>;
}
defm : Bitcasts<[i32, f32]>;
defm : Bitcasts<!listconcat([i64, f64], Vectors64)>;
defm : Bitcasts<!listconcat([f128], Vectors128)>;
foreach t = [f16, bf16] in {
  def : Pat<(t (bitconvert i32:$a)), (EXTRACT_SUBREG (COPY_TO_REGCLASS $a, FPR32), hsub)>;
  def : Pat<(i32 (bitconvert t:$a)), (f32 (INSERT_SUBREG (IMPLICIT_DEF), $a, hsub))>;
}

// A vector bit-select under a mask of all but the sign.
multiclass CopySign<ValueType type, SubRegIndex part, dag magnitudeMask> {
  defvar whole = OutPatFrag<(ops node:$x), (f128 (INSERT_SUBREG (IMPLICIT_DEF), $x, part))>;
  let Predicates = [HasNEON] in
  def : Pat<(fcopysign type:$a, type:$b),
            (EXTRACT_SUBREG (BSPv16i8 magnitudeMask, (whole $a), (whole $b)), part)>;
}
defm : CopySign<f32, ssub, (MVNIv4i32 0x80, 24)>;
defm : CopySign<f64, dsub, (FNEGv2f64 (MOVIv2d_ns 0xff))>;
