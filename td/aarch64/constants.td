// Constants, and the addresses of frame objects and symbols.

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

// A symbol's address is its 4 KiB page plus twelve low bits, or an entry of the GOT.
class Relocation<string flags> : XForm<"return {N, " # flags # "};">;
def page : Relocation<"relocation::page">;
def low12 : Relocation<"relocation::low12">;
def got : Relocation<"relocation::got">;
def tls : Relocation<"relocation::tls">;
def tls_high12 : Relocation<"relocation::tls | relocation::high12">;
def tls_low12 : Relocation<"relocation::tls | relocation::low12">;

class Reached<SDNode symbol, string reach>
    : PatLeaf<(symbol), "return N.symbol().reach == Reach::" # reach # ";">;

def : Pat<(Reached<globaladdr, "direct">:$s), (MOVaddr (page $s), (low12 $s))>;
def : Pat<(globaladdr:$s), (LOADgot (got $s))>;
def : Pat<(constpool:$s), (MOVaddrCP (page $s), (low12 $s))>;
def : Pat<(blockaddress:$s), (MOVaddrBA (page $s), (low12 $s))>;

// A thread's variable is at some offset from the thread pointer. The dynamic models get it from a
// descriptor call, which leaves it in X0.
def : Pat<(Reached<globaltlsaddr, "localExec">:$s),
          (ADDXri (ADDXri (MOVbaseTLS), (tls_high12 $s), 0), (tls_low12 $s), 0)>;
def : Pat<(Reached<globaltlsaddr, "initialExec">:$s), (ADDXrr (MOVbaseTLS), (LOADgot (tls $s)))>;
def : Pat<(globaltlsaddr:$s),
          (ADDXrr (seq (TLSDESC_CALLSEQ (tls $s)), (COPY_TO_REGCLASS X0, GPR64)), (MOVbaseTLS))>;
