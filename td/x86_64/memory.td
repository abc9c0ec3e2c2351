// Plain loads and stores. Other files fold them into arithmetic.

multiclass Access<ValueType type, Instruction read, Instruction write> {
  def : Pat<(type loaded:$m), (read (mem $m))>;
  def : Pat<(store:$m type:$v, srcvalue), (write (mem $m), $v)>;
}

foreach w = Widths in {
  defvar mov = "MOV" # w.N;
  defm : Access<w.T, I<mov # "rm">.Op, I<mov # "mr">.Op>;
  def : Pat<(store:$m (w.T w.Imm:$c), srcvalue), (I<mov # "m" # w.I>.Op (mem $m), $c)>;
}
def : Pat<(store:$m (i8 Test:$cc), srcvalue), (SETCCm (mem $m), $cc)>;

def : Pat<(store:$m (f32 fpimm:$c), srcvalue), (MOV32mi (mem $m), (low_word $c))>;
def : Pat<(store:$m (f64 fp_zero), srcvalue), (MOV64mi32 (mem $m), 0)>;
defm : Access<f80, LD_Fp80m, ST_FpP80m>;

foreach e = Encodings in let Predicates = e.Needs in {
  foreach p = Precisions in
    defm : Access<p.T, I<e.V # "MOV" # p.S # "rm_alt">.Op, I<e.V # "MOV" # p.S # "mr">.Op>;
  foreach t = Vectors64 in
    defm : Access<t, I<e.V # "MOVQI2PQIrm">.Op, I<e.V # "MOVPQI2QImr">.Op>;
  foreach t = !listconcat([f128], Vectors128) in
    defm : Access<t, I<e.V # "MOVUPSrm">.Op, I<e.V # "MOVUPSmr">.Op>;

  foreach t = Halves in {
    def : Pat<(t loaded:$m),
              (COPY_TO_REGCLASS (I<e.V # "MOVDI2SSrr">.Op (MOVZX32rm16 (mem $m))), FR16)>;
    def : Pat<(store:$m t:$v, srcvalue),
              (MOV16mr (mem $m), (low16 (I<e.V # "MOVSS2DIrr">.Op (COPY_TO_REGCLASS $v, FR32))))>;
  }
}

foreach t = Vectors256 in
  defm : Access<t, VMOVUPSYrm, VMOVUPSYmr>;

// The operands are whether it is for writing, how long to keep the line, and which cache.
foreach locality = 0...3 in {
  defvar hint = [PREFETCHNTA, PREFETCHT2, PREFETCHT1, PREFETCHT0][locality];
  def : Pat<(prefetch i64:$p, imm, (i32 locality), imm), (hint (at $p))>;
}
let Predicates = [Feature<"prfchw">] in
  def : Pat<(prefetch i64:$p, (i32 1), imm, (i32 1)), (PREFETCHW (at $p))>;
