// Constants, and the addresses of frame objects.

def : Pat<(i32 imm:$c), (MOVi32imm $c)>;
def : Pat<(i64 imm:$c), (MOVi64imm $c)>;

// A positive number under 2^32 often takes fewer instructions as a W register.
def upper_zero : Imm<[{ return Imm >= 0x10000 && Imm <= 0xffffffff; }]>;
def : Pat<(i64 upper_zero:$c), (high_zero (MOVi32imm $c))>;

def fp_zero : PatLeaf<(fpimm), [{ return Imm == 0; }]>;
def fp_imm8 : PatLeaf<(fpimm), [{ return floatImmediate(Imm, N.bits()).has_value(); }]>;
def fp_imm8_value : XForm<[{ return *floatImmediate(Imm, N.bits()); }]>;

foreach p = [Half, Single, Double] in let Predicates = p.Needs in {
  def : Pat<(p.T fp_zero), (I<"FMOV" # p.R # "0">.Op)>;
  def : Pat<(p.T fp_imm8:$c), (I<"FMOV" # p.R # "i">.Op (fp_imm8_value $c))>;
}
def : Pat<(f64 fpimm:$c), (COPY_TO_REGCLASS (MOVi64imm $c), FPR64)>;
def : Pat<(f32 fpimm:$c), (COPY_TO_REGCLASS (MOVi32imm $c), FPR32)>;
foreach t = [f16, bf16] in
  def : Pat<(t fpimm:$c), (EXTRACT_SUBREG (COPY_TO_REGCLASS (MOVi32imm $c), FPR32), hsub)>;

def uimm12 : Imm<[{ return Imm >= 0 && Imm < 4096; }]>;
def : Pat<(frameindex:$object), (ADDXri $object, 0, 0)>;
let AddedComplexity = 16 in
def : Pat<(add frameindex:$object, uimm12:$offset), (ADDXri $object, $offset, 0)>;
