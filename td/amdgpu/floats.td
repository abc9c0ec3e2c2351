// Floating point, which only the vector unit has. targets/amdgpu/floats.hpp builds the functions
// that take more than a few instructions.

// `Source` is two operands: the modifiers that negate a value or take its magnitude, and the value.
class Precision<ValueType type, string suffix = "", list<Predicate> needs = []> {
  ValueType T = type;
  string F = "_F" # type.Size # suffix # "_e64";
  string Suffix = suffix;
  list<Predicate> Needs = needs;
  ComplexPattern Source = ComplexPattern<type, 2, "splitModifiers", [], [], -3>;
}
def Half : Precision<f16, "", [BeforeGFX11]>;
def HalfGFX11 : Precision<f16, "_fake16", [HasGFX11]>;
def Single : Precision<f32>;
def Double : Precision<f64>;
defvar source32 = Single.Source;
defvar source64 = Double.Source;

// The instructions as they are, which are not exact and may flush denormals.
foreach name = ["rcp", "rsq", "sqrt", "exp2", "log", "fract", "sin", "cos"] in
  def raw_ # name : SDNode<"llvm.amdgcn." # name, SDTFPUnaryOp>;
def mantissa : SDNode<"llvm.amdgcn.frexp.mant", SDTFPUnaryOp>;
def exponent : SDNode<"llvm.amdgcn.frexp.exp", SDTypeProfile<1, 1, [SDTCisFP<1>]>>;
def is_in_class : SDNode<"llvm.amdgcn.class", SDTypeProfile<1, 2, [SDTCisVT<0, i1>, SDTCisFP<1>]>>;

class Flagged<SDNode op, string flag>
    : PatFrag<(ops node:$a, node:$b), (op $a, $b), "return N.is(NodeFlags::" # flag # ");">;
def loose_product : Sole<Flagged<fmul, "contract">>;
def negated : XForm<[{ return Imm ^ modifier::negate; }]>;

class FloatUnary<SDPatternOperator op, string name, Precision p>
    : Pat<(p.T (op p.Source:$a)), (I<"V_" # name # p.F>.Op $a)>;
class FloatBinary<SDPatternOperator op, string name, Precision p>
    : Pat<(p.T (op p.Source:$a, p.Source:$b)), (I<"V_" # name # p.F>.Op $a, $b)>;
class FloatCompare<CondCode cond, string name, Precision p>
    : Pat<(i1 (setcc p.Source:$a, p.Source:$b, cond)), (I<"V_CMP_" # name # p.F>.Op $a, $b)>;

foreach p = [Half, HalfGFX11, Single, Double] in let Predicates = p.Needs in {
  defvar source = p.Source;
  def : FloatBinary<fadd, "ADD", p>;
  def : FloatBinary<fmul, "MUL", p>;
  def : FloatBinary<fminnum, "MIN", p>;
  def : FloatBinary<fmaxnum, "MAX", p>;
  if !eq(p, Double) then
    def : Pat<(fsub source:$a, (source $m, $b)), (V_ADD_F64_e64 $a, (negated $m), $b)>;
  else
    def : FloatBinary<fsub, "SUB", p>;

  defvar FMA = I<!if(!eq(p.T, f16), "V_FMA_F16_gfx9" # p.Suffix # "_e64", "V_FMA" # p.F)>.Op;
  foreach op = [fma, fmuladd] in
    def : Pat<(op source:$a, source:$b, source:$c), (FMA $a, $b, $c)>;
  def : Pat<(Flagged<fadd, "contract"> (loose_product source:$a, source:$b), source:$c),
            (FMA $a, $b, $c)>;
  def : Pat<(Flagged<fsub, "contract"> (loose_product source:$a, source:$b), (source $m, $c)),
            (FMA $a, $b, (negated $m), $c)>;
  def : Pat<(Flagged<fsub, "contract"> source:$c, (loose_product (source $m, $a), source:$b)),
            (FMA (negated $m), $a, $b, $c)>;

  def : FloatUnary<ffloor, "FLOOR", p>;
  def : FloatUnary<fceil, "CEIL", p>;
  def : FloatUnary<ftrunc, "TRUNC", p>;
  foreach op = [frint, fnearbyint, froundeven] in
    def : FloatUnary<op, "RNDNE", p>;
  def : FloatUnary<raw_rcp, "RCP", p>;
  def : FloatUnary<raw_rsq, "RSQ", p>;
  def : FloatUnary<raw_sqrt, "SQRT", p>;
  def : FloatUnary<raw_fract, "FRACT", p>;

  foreach name = ["EQ", "LT", "LE", "GT", "GE"] in
    def : FloatCompare<!cast<CondCode>("SETO" # name), name, p>;
  def : FloatCompare<SETONE, "LG", p>;
  def : FloatCompare<SETO, "O", p>;
  def : FloatCompare<SETUO, "U", p>;
  def : FloatCompare<SETUEQ, "NLG", p>;
  def : FloatCompare<SETUNE, "NEQ", p>;
  def : FloatCompare<SETULT, "NGE", p>;
  def : FloatCompare<SETULE, "NGT", p>;
  def : FloatCompare<SETUGT, "NLE", p>;
  def : FloatCompare<SETUGE, "NLT", p>;
}

foreach p = [Single, Double] in {
  def : FloatUnary<mantissa, "FREXP_MANT", p>;
  def : Pat<(i32 (exponent p.Source:$a)), (I<"V_FREXP_EXP_I32" # p.F>.Op $a)>;
  def : Pat<(fldexp p.Source:$a, i32:$n), (I<"V_LDEXP" # p.F>.Op $a, 0, $n)>;
  def : Pat<(is_in_class p.Source:$a, i32:$classes), (I<"V_CMP_CLASS" # p.F>.Op $a, $classes)>;
}

def : FloatUnary<raw_exp2, "EXP", Single>;
def : FloatUnary<raw_log, "LOG", Single>;
def : FloatUnary<raw_sin, "SIN", Single>;
def : FloatUnary<raw_cos, "COS", Single>;
def : Pat<(fminnum (Sole<fminnum> source32:$a, source32:$b), source32:$c),
          (V_MIN3_F32_e64 $a, $b, $c)>;
def : Pat<(fmaxnum (Sole<fmaxnum> source32:$a, source32:$b), source32:$c),
          (V_MAX3_F32_e64 $a, $b, $c)>;
let Predicates = [HasGFX11] in {
  def : Pat<(fminnum (Sole<fmaxnum> source32:$a, source32:$b), source32:$c),
            (V_MAXMIN_F32_e64 $a, $b, $c)>;
  def : Pat<(fmaxnum (Sole<fminnum> source32:$a, source32:$b), source32:$c),
            (V_MINMAX_F32_e64 $a, $b, $c)>;
}
def : Pat<(f32 (int_amdgcn_fmed3 source32:$a, source32:$b, source32:$c)),
          (V_MED3_F32_e64 $a, $b, $c)>;
let Predicates = [Feature<"mad-mac-f32-insts">] in
def : Pat<(f32 (int_amdgcn_fmad_ftz source32:$a, source32:$b, source32:$c)),
          (V_MAD_F32_e64 $a, $b, $c)>;
def : Pat<(select i1:$c, source32:$a, source32:$b), (V_CNDMASK_B32_e64 $b, $a, $c)> {
  let AddedComplexity = 1;
}

// The form that overwrites its addend is shorter, and gfx11 can issue two at once.
def unmodified : PatLeaf<(f32 srcvalue), [{ return N.op() != Op::fneg && N.op() != Op::fabs; }]>;
def accumulator : PatLeaf<(unmodified), [{ return N.is(NodeFlags::divergent); }]>;
let Predicates = [Feature<"dl-insts">] in
foreach op = [fma, fmuladd] in
  def : Pat<(op unmodified:$a, unmodified:$b, accumulator:$c),
            (V_FMAC_F32_e64 0, $a, 0, $b, 0, $c)>;

foreach op = [fsqrt, fround, fminnum, fmaxnum, fminimumnum, fmaximumnum, fminimum, fmaximum] in
  def : Custom<op, [f16, f32, f64]>;
def fexp : SDNode<"ISD::FEXP", SDTFPUnaryOp>;
def flog : SDNode<"ISD::FLOG", SDTFPUnaryOp>;
def flog10 : SDNode<"ISD::FLOG10", SDTFPUnaryOp>;
foreach op = [fexp, fexp2, fexp10, flog, flog2, flog10, fsin, fcos] in
  def : Custom<op, [f32]>;

//===-- Signs -------------------------------------------------------------------------------------

multiclass Sign<ValueType t, int position> {
  defvar sign = !sub(0, !shl(1, position));
  defvar rest = !sub(!shl(1, position), 1);
  foreach change = [["XOR", "fneg"], ["AND", "fabs"]] in {
    defvar op = !cast<SDNode>(change[1]);
    defvar mask = !if(!eq(op, fneg), sign, rest);
    defvar scalar = I<"S_" # change[0] # "_B32">.Op;
    defvar vector = I<"V_" # change[0] # "_B32_e32">.Op;
    if !eq(t, f64) then {
      def : Pat<(op t:$a), (s_pair (low $a), (scalar (high $a), mask))>;
      def : Pat<(op t:$a), (v_pair (low $a), (vector mask, (high $a)))>;
    } else {
      def : Pat<(op t:$a), (scalar $a, mask)>;
      def : Pat<(op t:$a), (vector mask, $a)>;
    }
  }
  if !eq(t, f64) then
    def : Pat<(fcopysign t:$a, t:$b),
              (v_pair (low $a), (V_BFI_B32_e64 (S_MOV_B32 rest), (high $a), (high $b)))>;
  else
    def : Pat<(fcopysign t:$a, t:$b), (V_BFI_B32_e64 (S_MOV_B32 rest), $a, $b)>;
}
defm : Sign<f16, 15>;
defm : Sign<f32, 31>;
defm : Sign<f64, 31>;

//===-- Division ----------------------------------------------------------------------------------

// The hardware's recipe: scale both operands out of the way of overflow, refine the reciprocal and
// the quotient by Newton's method, and let the last two instructions undo the scaling and deal with
// special values. It needs denormals, so a function that flushes them turns them on for a while.
multiclass Divide<Precision p, WaveSize w, dag before = (seq 0), dag after = (seq 0)> {
  defvar SCALE = I<"V_DIV_SCALE" # p.F>.Op;
  defvar FMA = I<"V_FMA" # p.F>.Op;
  defvar one = !if(!eq(p, Single), 0x3f800000, 0x3ff0000000000000);
  defvar residue = OutPatFrag<(ops node:$n, node:$d, node:$q), (FMA 1, $d, 0, $q, 0, $n)>;
  defvar correct = OutPatFrag<(ops node:$q, node:$error, node:$r), (FMA 0, $error, 0, $r, 0, $q)>;
  defvar refined = OutPatFrag<(ops node:$d, node:$r), (correct $r, (residue one, $d, $r), $r)>;
  def : Pat<(fdiv p.T:$a, p.T:$b), (seq
      (SCALE 0, $b, 0, $b, 0, $a):$d,
      (SCALE 0, $a, 0, $b, 0, $a):$n,
      (I<"V_RCP" # p.F>.Op 0, $d):$rough,
      before,
      !if(!eq(p, Single), (refined $d, $rough), (refined $d, (refined $d, $rough))):$r,
      (I<"V_MUL" # p.F>.Op 0, $n, 0, $r):$first,
      !if(!eq(p, Single), (correct $first, (residue $n, $d, $first), $r), (seq $first)):$q,
      (residue $n, $d, $q):$error,
      after,
      (assign w.Vcc, (second $n)),
      (I<"V_DIV_FMAS" # p.F>.Op 0, $error, 0, $r, 0, $q):$unscaled,
      (I<"V_DIV_FIXUP" # p.F>.Op 0, $unscaled, 0, $b, 0, $a))>;
}

// Bits 4 and 5 of the MODE register.
defvar DenormalField = 0x901;
foreach w = WaveSizes in {
  let Predicates = w.When in
  defm : Divide<Double, w>;
  let Predicates = !listconcat(w.When, [KeepsDenormals]) in
  defm : Divide<Single, w>;
  let Predicates = !listconcat(w.When, [FlushesDenormals]) in
  defm : Divide<Single, w, (S_SETREG_IMM32_B32_mode 3, DenormalField),
                (S_SETREG_IMM32_B32_mode 0, DenormalField)>;
}

def : Pat<(Flagged<fdiv, "approximate"> source32:$a, source32:$b),
          (V_MUL_F32_e64 $a, 0, (V_RCP_F32_e64 $b))>;

//===-- Conversions -------------------------------------------------------------------------------

foreach p = [Single, Double] in {
  def : Pat<(p.T (sint_to_fp i32:$a)), (I<"V_CVT_F" # p.T.Size # "_I32_e64">.Op $a)>;
  def : Pat<(p.T (uint_to_fp i32:$a)), (I<"V_CVT_F" # p.T.Size # "_U32_e64">.Op $a)>;
  def : Pat<(i32 (fp_to_sint p.Source:$a)), (I<"V_CVT_I32" # p.F>.Op $a)>;
  def : Pat<(i32 (fp_to_uint p.Source:$a)), (I<"V_CVT_U32" # p.F>.Op $a)>;
}
def : Pat<(f32 (uint_to_fp (and i32:$a, 0xff))), (V_CVT_F32_UBYTE0_e64 $a)>;
foreach byte = 1...2 in
  def : Pat<(f32 (uint_to_fp (and (srl i32:$a, (i32 !mul(8, byte))), 0xff))),
            (I<"V_CVT_F32_UBYTE" # byte # "_e64">.Op $a)>;
def : Pat<(f32 (uint_to_fp (srl i32:$a, (i32 24)))), (V_CVT_F32_UBYTE3_e64 $a)>;

def : Pat<(f64 (fpextend source32:$a)), (V_CVT_F64_F32_e64 $a)>;
def : Pat<(f32 (fpround source64:$a)), (V_CVT_F32_F64_e64 $a)>;
foreach p = [Half, HalfGFX11] in let Predicates = p.Needs in {
  def : Pat<(f32 (fpextend p.Source:$a)), (I<"V_CVT_F32" # p.F>.Op $a)>;
  def : Pat<(f16 (fpround source32:$a)), (I<"V_CVT_F16_F32" # p.Suffix # "_e64">.Op $a)>;
}

let From = [f32] in def : Custom<fp_to_uint, [i32]>;
let From = [f64] in def : Custom<fpround, [f16]>;
let From = [i64] in foreach op = [sint_to_fp, uint_to_fp] in def : Custom<op, [f32, f64]>;
let From = [f32, f64] in foreach op = [fp_to_sint, fp_to_uint] in def : Custom<op, [i64]>;
