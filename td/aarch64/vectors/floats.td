// Floating-point vectors, and the intrinsics that also take scalars.

defvar Extremes = Neons<["fmin", "fmax", "fminnm", "fmaxnm"]>.All;
defvar Steps = Neons<["fabd", "fmulx", "frecps", "frsqrts"]>.All;
defvar Estimates = Neons<["frecpe", "frsqrte"]>.All;
defvar Roundings = Neons<["fcvtas", "fcvtau", "fcvtms", "fcvtmu", "fcvtns", "fcvtnu", "fcvtps",
                          "fcvtpu", "fcvtzs", "fcvtzu"]>.All;

foreach v = FloatVectors in let Predicates = v.Needs in {
  defvar pairwise = Neons<["faddp", "fminp", "fmaxp", "fminnmp", "fmaxnmp"]>.All;
  foreach n = !listconcat(FloatBinary, Extremes, Steps, pairwise) in
    def : Pat<(v.T (n.Op v.T:$a, v.T:$b)), (I<n.Name # v.FloatName>.Op $a, $b)>;
  foreach n = !listconcat(FloatUnary, Estimates) in
    def : Pat<(v.T (n.Op v.T:$a)), (I<n.Name # v.FloatName>.Op $a)>;
  def : Pat<(fabs (Sole<fsub> v.T:$a, v.T:$b)), (I<"FABD" # v.FloatName>.Op $a, $b)>;

  foreach fused = [fma, fmuladd] in {
    def : Pat<(fused v.T:$a, v.T:$b, v.T:$c), (I<"FMLA" # v.FloatName>.Op $c, $a, $b)>;
    def : Pat<(fused (fneg v.T:$a), v.T:$b, v.T:$c), (I<"FMLS" # v.FloatName>.Op $c, $a, $b)>;
  }

  defvar product = (Sole<MayFuse<fmul>> v.T:$a, v.T:$b);
  def : Pat<(MayFuse<fadd> v.T:$c, product), (I<"FMLA" # v.FloatName>.Op $c, $a, $b)>;
  def : Pat<(MayFuse<fsub> v.T:$c, product), (I<"FMLS" # v.FloatName>.Op $c, $a, $b)>;

  foreach n = [Named<sint_to_fp, "SCVTF">, Named<uint_to_fp, "UCVTF">] in
    def : Pat<(v.T (n.Op v.Mask:$a)), (I<n.Name # v.FloatName>.Op $a)>;
  foreach n = !listconcat([Named<fp_to_sint, "FCVTZS">, Named<fp_to_uint, "FCVTZU">], Roundings) in
    def : Pat<(v.Mask (n.Op v.T:$a)), (I<n.Name # v.FloatName>.Op $a)>;

  // To and from fixed point.
  defvar fraction = (i32 Between<1, v.Bits>:$n);
  foreach n = [Neon<"vcvtfxs2fp", "SCVTF">, Neon<"vcvtfxu2fp", "UCVTF">] in
    def : Pat<(v.T (n.Op v.Mask:$a, fraction)), (I<n.Name # v.ByImmediate>.Op $a, $n)>;
  foreach n = [Neon<"vcvtfp2fxs", "FCVTZS">, Neon<"vcvtfp2fxu", "FCVTZU">] in
    def : Pat<(v.Mask (n.Op v.T:$a, fraction)), (I<n.Name # v.ByImmediate>.Op $a, $n)>;
  foreach n = Neons<["facge", "facgt"]>.All in
    def : Pat<(v.Mask (n.Op v.T:$a, v.T:$b)), (I<n.Name # v.FloatName>.Op $a, $b)>;
}

def variable_splat
    : PatFrag<(ops node:$x), (splat_vector node:$x), [{ return !N.is(NodeFlags::floating); }]>;

multiclass ByLane<Vector v, dag lane, dag operands> {
  defvar factor = (v.T (variable_splat lane));
  defvar times = I<"FMUL" # v.Name # "_indexed">.Op;
  defvar fmla = I<"FMLA" # v.Name # "_indexed">.Op;
  def : Pat<(fmul v.T:$a, factor), !con((times $a), !setdagop(operands, times))>;
  foreach fused = [fma, fmuladd] in
    def : Pat<(fused v.T:$a, factor, v.T:$c), !con((fmla $c, $a), !setdagop(operands, fmla))>;
}

// A factor that is one lane of a register needs no DUP. Nothing reads the lanes above a scalar, and
// calling them zeros saves the fast allocator a copy.
foreach v = !filter(v, FloatVectors, !ge(v.Bits, 32)) in {
  defvar full = !cast<ValueType>("v" # !div(128, v.Bits) # "f" # v.Bits);
  defm : ByLane<v, (v.Lane v.Lane:$x), (ops (f128 (SUBREG_TO_REG 0, $x, v.First)), 0)>;
  defm : ByLane<v, (v.Lane (vector_extract full:$x, imm:$i)), (ops $x, $i)>;
}

multiclass FloatWidths<ValueType narrow, ValueType full, ValueType wide> {
  defvar low = Vector<narrow, f32>.Name;
  defvar high = Vector<full, f32>.Name;
  def : Pat<(wide (fpextend narrow:$a)), (I<"FCVTL" # low>.Op $a)>;
  def : Pat<(wide (fpextend (narrow (high_lanes full:$a)))), (I<"FCVTL" # high>.Op $a)>;
  def : Pat<(narrow (fpround wide:$a)), (I<"FCVTN" # low>.Op $a)>;
  def : Pat<(full (concat_vectors narrow:$a, (narrow (fpround wide:$b)))),
            (I<"FCVTN" # high>.Op (as_low_half $a), $b)>;
}
defm : FloatWidths<v4f16, v8f16, v4f32>;
defm : FloatWidths<v2f32, v4f32, v2f64>;
def : Pat<(v4f32 (int_aarch64_neon_vcvthf2fp v4i16:$a)), (FCVTLv4i16 $a)>;
def : Pat<(v4i16 (int_aarch64_neon_vcvtfp2hf v4f32:$a)), (FCVTNv4i16 $a)>;
def : Pat<(v2f32 (int_aarch64_neon_fcvtxn v2f64:$a)), (FCVTXNv2f32 $a)>;
def : Pat<(f32 (int_aarch64_sisd_fcvtxn f64:$a)), (FCVTXNv1i64 $a)>;

// One lane, as a scalar or as a vector.
multiclass OneLane<ValueType type, ValueType integer, Precision p> {
  defvar width = p.T.Size;
  foreach n = Extremes in
    def : Pat<(type (n.Op type:$a, type:$b)), (I<n.Name # p.R # "rr">.Op $a, $b)>;
  foreach n = !listconcat([Named<int_aarch64_sisd_fabd, "FABD">], Steps) in
    def : Pat<(type (n.Op type:$a, type:$b)), (I<n.Name # width>.Op $a, $b)>;
  foreach n = Neons<["facge", "facgt"]>.All in
    def : Pat<(integer (n.Op type:$a, type:$b)), (I<n.Name # width>.Op $a, $b)>;
  foreach n = !listconcat(Estimates, [Neon<"frecpx">]) in
    def : Pat<(type (n.Op type:$a)), (I<n.Name # "v1i" # width>.Op $a)>;
  foreach n = Roundings in
    def : Pat<(integer (n.Op type:$a)), (I<n.Name # "v1i" # width>.Op $a)>;

  defvar fraction = (i32 Between<1, width>:$n);
  foreach n = [Neon<"vcvtfxs2fp", "SCVTF">, Neon<"vcvtfxu2fp", "UCVTF">] in
    def : Pat<(type (n.Op integer:$a, fraction)), (I<n.Name # !tolower(p.R)>.Op $a, $n)>;
  foreach n = [Neon<"vcvtfp2fxs", "FCVTZS">, Neon<"vcvtfp2fxu", "FCVTZU">] in
    def : Pat<(integer (n.Op type:$a, fraction)), (I<n.Name # !tolower(p.R)>.Op $a, $n)>;
}
defm : OneLane<f32, i32, Single>;
defm : OneLane<f64, i64, Double>;
defm : OneLane<v1f64, v1i64, Double>;
foreach n = Roundings in {
  def : Pat<(i64 (n.Op f32:$a)), (I<n.Name # "UXSr">.Op $a)>;
  def : Pat<(i32 (n.Op f64:$a)), (I<n.Name # "UWDr">.Op $a)>;
}
