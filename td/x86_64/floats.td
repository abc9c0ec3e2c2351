// Scalar floating point in SSE registers. The core does halves in single precision, and it calls
// the runtime library for f128.

defvar FloatBinary = [Named<fadd, "ADD">, Named<fsub, "SUB">, Named<fmul, "MUL">,
                      Named<fdiv, "DIV">];

class Rounding<SDNode op, int mode> {
  SDNode Op = op;
  int Mode = mode;
}
defvar Roundings = [Rounding<froundeven, 8>, Rounding<ffloor, 9>, Rounding<fceil, 10>,
                    Rounding<ftrunc, 11>, Rounding<frint, 4>, Rounding<fnearbyint, 12>];

// The predicate of CMPSS and its kin that asks for a NaN.
defvar Unordered = 3;

// The VEX form of a scalar instruction with one input has another, for the rest of its register.
class Scalar<Encoding e, string name, ValueType type, dag operands> {
  dag Code = With<I<e.V # name>.Op, operands,
                  !if(!eq(e, VEX), (ops (type (IMPLICIT_DEF))), (ops))>.Code;
}

// The bits of `a` under `mask`, and elsewhere those of `b`.
class Merge<Encoding e, string y = ""> : OutPatFrag<(ops node:$mask, node:$a, node:$b),
    (I<e.V # "ORPS" # y # "rr">.Op (I<e.V # "ANDPS" # y # "rr">.Op $a, $mask),
                                   (I<e.V # "ANDNPS" # y # "rr">.Op $mask, $b))>;

multiclass Signs<Encoding e, Precision p, Pool pool> {
  defvar magnitude = (p.T !srl(-1, !sub(65, p.T.Size)));
  defvar sign = (XForm<"return ~Imm;"> magnitude);
  defvar load = I<e.V # "MOVAPSrm">.Op;
  defvar signs = With<load, Pooled<pool, 16, p.T.Size, sign>.Address>.Code;
  defvar magnitudes = With<load, Pooled<pool, 16, p.T.Size, magnitude>.Address>.Code;
  defvar keep = I<e.V # "ANDPSrr">.Op;
  let Predicates = !listconcat(e.Needs, pool.Needs) in {
    def : Pat<(fneg p.T:$a),
              (COPY_TO_REGCLASS (I<e.V # "XORPSrr">.Op (as_xmm $a), signs), p.Class)>;
    def : Pat<(fabs p.T:$a), (COPY_TO_REGCLASS (keep (as_xmm $a), magnitudes), p.Class)>;
    def : Pat<(fcopysign p.T:$a, p.T:$b),
              (COPY_TO_REGCLASS (I<e.V # "ORPSrr">.Op (keep (as_xmm $a), magnitudes),
                                                      (keep (as_xmm $b), signs)), p.Class)>;
  }
}

// MIN and MAX give their second operand unless the first beats it.
multiclass Extremes<Encoding e, Precision p, string name, CondCode beats, CondCode loses,
                    SDNode ignoringNaN> {
  defvar pick = I<e.V # name # p.S # "rr">.Op;
  let AddedComplexity = 4 in {
    def : Pat<(select (i8 (setcc p.T:$a, p.T:$b, beats)), p.T:$a, p.T:$b), (pick $a, $b)>;
    def : Pat<(select (i8 (setcc p.T:$a, p.T:$b, loses)), p.T:$b, p.T:$a), (pick $b, $a)>;
  }
  def : Pat<(ignoringNaN p.T:$a, p.T:$b),
            (COPY_TO_REGCLASS (Merge<e> (as_xmm (I<e.V # "CMP" # p.S # "rri">.Op $a, $a,
                                                 Unordered)),
                                        (as_xmm $b), (as_xmm (pick $b, $a))), p.Class)>;
}

multiclass Conversions<Encoding e, Precision p> {
  foreach w = [L, Q] in {
    defvar size = !if(!eq(w.N, 64), "64", "");
    defvar from = "CVTSI" # size # "2" # p.S;
    defvar to = p.S # "2SI" # size;
    def : Pat<(p.T (sint_to_fp w.T:$a)), Scalar<e, from # "rr", p.T, (ops $a)>.Code>;
    def : Pat<(p.T (sint_to_fp (w.T loaded:$m))), Scalar<e, from # "rm", p.T, (ops (mem $m))>.Code>;
    def : Pat<(w.T (fp_to_sint p.T:$a)), (I<e.V # "CVTT" # to # "rr">.Op $a)>;
    def : Pat<(w.T (fp_to_sint (p.T loaded:$m))), (I<e.V # "CVTT" # to # "rm">.Op (mem $m))>;
    foreach op = !if(!eq(w.T, i64), [lrint, llrint], [lrint]) in
      def : Pat<(w.T (op p.T:$a)), (I<e.V # "CVT" # to # "rr">.Op $a)>;
  }
  def : Pat<(p.T (uint_to_fp i32:$a)),
            Scalar<e, "CVTSI642" # p.S # "rr", p.T, (ops (high_zero (MOV32rr $a)))>.Code>;
  def : Pat<(i32 (fp_to_uint p.T:$a)), (low32 (I<e.V # "CVTT" # p.S # "2SI64rr">.Op $a))>;
}

foreach e = Encodings in {
  foreach p = Precisions in {
    let Predicates = e.Needs in {
      foreach n = FloatBinary in {
        defvar stem = e.V # n.Name # p.S;
        def : Pat<(n.Op p.T:$a, p.T:$b), (I<stem # "rr">.Op $a, $b)>;
        def : Pat<(n.Op p.T:$a, loaded:$m), (I<stem # "rm">.Op $a, (mem $m))>;
      }
      def : Pat<(fsqrt p.T:$a), Scalar<e, "SQRT" # p.S # "r", p.T, (ops $a)>.Code>;
      defm : Extremes<e, p, "MIN", SETOLT, SETOGT, fminnum>;
      defm : Extremes<e, p, "MAX", SETOGT, SETOLT, fmaxnum>;
      defm : Conversions<e, p>;
    }
    foreach r = Roundings in let Predicates = !listconcat(e.Needs, [HasSSE41]) in
      def : Pat<(r.Op p.T:$a), Scalar<e, "ROUND" # p.S # "ri", p.T, (ops $a, r.Mode)>.Code>;
    foreach pool = Pools in
      defm : Signs<e, p, pool>;
  }

  let Predicates = e.Needs in {
    def : Pat<(f64 (fpextend f32:$a)), Scalar<e, "CVTSS2SDrr", f64, (ops $a)>.Code>;
    def : Pat<(f32 (fpround f64:$a)), Scalar<e, "CVTSD2SSrr", f32, (ops $a)>.Code>;

    defvar fromWord = I<e.V # "MOVDI2SSrr">.Op;
    defvar toWord = I<e.V # "MOVSS2DIrr">.Op;
    def : Pat<(f32 (bitconvert i32:$a)), (fromWord $a)>;
    def : Pat<(i32 (bitconvert f32:$a)), (toWord $a)>;
    def : Pat<(f64 (bitconvert i64:$a)), (I<e.V # "MOV64toSDrr">.Op $a)>;
    def : Pat<(i64 (bitconvert f64:$a)), (I<e.V # "MOVSDto64rr">.Op $a)>;
    foreach t = Halves in {
      def : Pat<(t (bitconvert i16:$a)), (COPY_TO_REGCLASS (fromWord (Within<i32, i16> $a)), FR16)>;
      def : Pat<(i16 (bitconvert t:$a)), (low16 (toWord (COPY_TO_REGCLASS $a, FR32)))>;
    }
  }
}

def : Custom<uint_to_fp, [f32, f64]> { let From = [i64]; }
def : Custom<fp_to_uint, [i64]> { let From = [f32, f64]; }

defvar CurrentRounding = 4;
let Predicates = [Feature<"f16c">] in {
  def : Pat<(f32 (fpextend f16:$a)), (COPY_TO_REGCLASS (VCVTPH2PSrr (as_xmm $a)), FR32)>;
  def : Pat<(f16 (fpround f32:$a)),
            (COPY_TO_REGCLASS (VCVTPS2PHrr (as_xmm $a), CurrentRounding), FR16)>;
}

def fused : PatFrags<(ops node:$a, node:$b, node:$c), [(fma $a, $b, $c), (fmuladd $a, $b, $c)]>;

// LLVM picks among the 132, 213 and 231 forms once it knows which operand may be overwritten.
multiclass Fused<ValueType type, string suffix, SDPatternOperator minus = fneg> {
  defvar product = [(ops type:$a, type:$b), (ops (minus type:$a), type:$b)];
  defvar addend = [(ops type:$c), (ops (minus type:$c))];
  foreach negated = [0, 1] in
    foreach subtracts = [0, 1] in let Predicates = [Feature<"fma">] in
      def : Pat<!setdagop(!con(product[negated], addend[subtracts]), fused),
                (I<!if(negated, "VFNM", "VFM") # !if(subtracts, "SUB", "ADD") # "213" # suffix>.Op
                    $a, $b, $c)>;
}
foreach p = Precisions in
  defm : Fused<p.T, p.S # "r">;
