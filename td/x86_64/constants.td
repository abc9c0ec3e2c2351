// Constants, and the addresses of frame objects.

def : Pat<(i8 imm:$c), (MOV8ri $c)>;
def : Pat<(i16 imm:$c), (MOV16ri $c)>;
def : Pat<(i32 imm:$c), (MOV32ri $c)>;
def : Pat<(i64 imm:$c), (MOV64ri $c)>;
def : Pat<(i64 unsigned32:$c), (MOV32ri64 $c)>;
def : Pat<(i64 imm32:$c), (MOV64ri32 $c)>;

// It changes the flags, which no constant comes between.
def : Pat<(i32 0), (MOV32r0)>;
let Predicates = [Optimizes] in {
  def : Pat<(i8 0), (low8 (MOV32r0))>;
  def : Pat<(i16 0), (low16 (MOV32r0))>;
  def : Pat<(i64 0), (high_zero (MOV32r0))>;
}

def fp_zero : PatLeaf<(fpimm), [{ return Imm == 0; }]>;
foreach t = Halves in
  def : Pat<(t fp_zero), (FsFLD0SH)>;

foreach p = Precisions in {
  def : Pat<(p.T fp_zero), (I<"FsFLD0" # p.S>.Op)>;
  foreach e = Encodings in
    foreach pool = Pools in let Predicates = !listconcat(e.Needs, pool.Needs) in
      def : Pat<(p.T fpimm:$c),
                With<I<e.V # "MOV" # p.S # "rm_alt">.Op,
                     Pooled<pool, !div(p.T.Size, 8), p.T.Size, (p.T $c)>.Address>.Code>;
}
foreach e = Encodings in
  foreach t = Halves in let Predicates = e.Needs in
    def : Pat<(t fpimm:$c), (COPY_TO_REGCLASS (I<e.V # "MOVDI2SSrr">.Op (MOV32ri $c)), FR16)>;

def : Pat<(frameindex:$object), (LEA64r $object, 1, zero_reg, 0, zero_reg)>;
let AddedComplexity = 16 in
def : Pat<(add frameindex:$object, imm32:$offset),
          (LEA64r $object, 1, zero_reg, $offset, zero_reg)>;
