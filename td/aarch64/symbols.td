// The addresses of symbols.

def IsDarwin : Feature<"darwin">;
def NotDarwin : NoFeature<"darwin">;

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
def : Pat<(externalsym:$s), (LOADgot (got $s))>;

// The tiny and the large code model. A symbol's quarters are numbered from the top.
class Quarter<int n> : Relocation<"relocation::unchecked * (" # n # " != 0) | (3 + " # n # ")">;
def nearby_address : OutPatFrag<(ops node:$s), (ADR $s)>;
def absolute_address : OutPatFrag<(ops node:$s),
    (MOVKXi (MOVKXi (MOVKXi (MOVZXi (Quarter<3> $s), 0), (Quarter<2> $s), 16), (Quarter<1> $s), 32),
            (Quarter<0> $s), 48)>;
foreach symbol = [globaladdr, constpool, blockaddress] in {
  def : Pat<(Reached<symbol, "nearby">:$s), (nearby_address $s)>;
  def : Pat<(Reached<symbol, "absolute">:$s), (absolute_address $s)>;
}

// A thread's variable is at some offset from the thread pointer. The dynamic models get it from a
// descriptor call, which leaves it in X0.
let Predicates = [NotDarwin] in {
  def : Pat<(Reached<globaltlsaddr, "localExec">:$s),
            (ADDXri (ADDXri (MOVbaseTLS), (tls_high12 $s), 0), (tls_low12 $s), 0)>;
  def : Pat<(Reached<globaltlsaddr, "initialExec">:$s), (ADDXrr (MOVbaseTLS), (LOADgot (tls $s)))>;
  def : Pat<(globaltlsaddr:$s),
            (ADDXrr (seq (TLSDESC_CALLSEQ (tls $s)), (COPY_TO_REGCLASS X0, GPR64)), (MOVbaseTLS))>;
}
// On Darwin the symbol is a descriptor, through which the importer calls.
let Predicates = [IsDarwin] in
  def : Pat<(globaltlsaddr:$s), (LOADgot (tls $s))>;
