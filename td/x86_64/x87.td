// `long double`. These pseudos name flat registers, and a later pass of LLVM's maps them onto the
// x87 stack.

foreach n = FloatBinary in
  def : Pat<(n.Op f80:$a, f80:$b), (I<n.Name # "_Fp80">.Op $a, $b)>;
foreach n = [Named<fneg, "CHS">, Named<fabs, "ABS">, Named<fsqrt, "SQRT">] in
  def : Pat<(n.Op f80:$a), (I<n.Name # "_Fp80">.Op $a)>;

// Every conversion goes through memory. The hook makes these nodes, which name the type there.
def x87_load : Effect<"X86::X87_LOAD", 1, 2>;
def x87_store : Effect<"X86::X87_STORE", 0, 3>;

def : Custom<fpextend, [f80]> { let From = [f32, f64]; }
def : Custom<fpround, [f32, f64]> { let From = [f80]; }
foreach op = [sint_to_fp, uint_to_fp] in
  def : Custom<op, [f80]> { let From = [i32, i64]; }
foreach op = [fp_to_sint, fp_to_uint] in
  def : Custom<op, [i32, i64]> { let From = [f80]; }

foreach p = Precisions in {
  def : Pat<(f80 (x87_load i64:$p, p.T)), (I<"LD_Fp" # p.T.Size # "m80">.Op (at $p))>;
  def : Pat<(x87_store f80:$a, i64:$p, p.T), (I<"ST_Fp80m" # p.T.Size>.Op (at $p), $a)>;
}
foreach w = [L, Q] in {
  def : Pat<(f80 (x87_load i64:$p, w.T)), (I<"ILD_Fp" # w.N # "m80">.Op (at $p))>;
  // Before SSE3, truncating means changing the rounding mode and back.
  let Predicates = [Feature<"sse3">] in
  def : Pat<(x87_store f80:$a, i64:$p, w.T), (I<"ISTT_Fp" # w.N # "m80">.Op (at $p), $a)>;
  def : Pat<(x87_store f80:$a, i64:$p, w.T), (I<"FP80_TO_INT" # w.N # "_IN_MEM">.Op (at $p), $a)>;
}
