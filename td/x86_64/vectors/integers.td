// Arithmetic, logic and shifts on lanes of integers.

defm : Binary<[Named<add, "PADD%">, Named<sub, "PSUB%">], [8, 16, 32, 64]>;
defm : Binary<[Named<saddsat, "PADDS%">, Named<uaddsat, "PADDUS%">, Named<ssubsat, "PSUBS%">,
               Named<usubsat, "PSUBUS%">], [8, 16]>;

defvar SignedExtremes = [Named<smin, "PMINS%">, Named<smax, "PMAXS%">];
defvar UnsignedExtremes = [Named<umin, "PMINU%">, Named<umax, "PMAXU%">];
defm : Binary<SignedExtremes, [16]>;
defm : Binary<UnsignedExtremes, [8]>;
defm : Binary<SignedExtremes, [8, 32], [HasSSE41]>;
defm : Binary<UnsignedExtremes, [16, 32], [HasSSE41]>;

foreach v = WithLanes<[8, 16, 32]>.All in let Predicates = !listconcat(v.Needs, [HasSSSE3]) in
  def : Pat<(abs v.T:$a), (On<v, "PABS" # v.L>.Op $a)>;

// These are the shortest, and above -O0 a later pass picks the forms that suit their neighbours.
foreach v = IntegerVectors in let Predicates = v.E.Needs in {
  foreach n = [Named<and, "ANDPS">, Named<or, "ORPS">, Named<xor, "XORPS">] in
    def : Pat<(n.Op v.T:$a, v.T:$b), (On<v, n.Name>.Op $a, $b)>;
  def : Pat<(and (xor v.T:$a, Splat<v.T, -1>), v.T:$b), (On<v, "ANDNPS">.Op $a, $b)>;
}

//===-- Shifts ------------------------------------------------------------------------------------

// The hook makes these: by one number for all lanes, and by a number for each.
def SDTShiftAll : SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisVT<2, i32>]>;
foreach name = ["shl", "srl", "sra"] in {
  def name # _all : SDNode<"X86::" # !toupper(name) # "_ALL", SDTShiftAll>;
  def name # _each : SDNode<"X86::" # !toupper(name) # "_EACH", SDTIntBinOp>;
}
defvar IntegerTypes = !filter(t, !listconcat(ShortTypes, Vectors256), !not(t.ElementType.isFP));
foreach op = [shl, srl, sra] in
  def : Custom<op, IntegerTypes>;

// An amount past the width shifts everything out.
def lane_shift : XForm<[{ return std::min<std::uint64_t>(N.unsignedValue(), 64); }]>;

multiclass ShiftAll<SDPatternOperator op, Vector v, string name> {
  def : Pat<(v.T (op v.T:$a, (i32 imm:$n))), (On<v, name # v.L, "ri">.Op $a, (lane_shift $n))>;
  def : Pat<(v.T (op v.T:$a, i32:$n)), (On<v, name # v.L>.Op $a, (I<v.V # "MOVDI2PDIrr">.Op $n))>;
}

foreach v = WithLanes<[16, 32, 64]>.All in
  foreach n = [Named<shl, "PSLL">, Named<srl, "PSRL">, Named<sra, "PSRA">] in
    if !not(!and(!eq(n.Name, "PSRA"), !eq(v.Bits, 64))) then {
      let Predicates = v.Needs in
      defm : ShiftAll<!cast<SDNode>(!cast<string>(n.Op) # "_all"), v, n.Name>;
      if !and(!eq(v.E, VEX), !ge(v.Bits, 32)) then let Predicates = [HasAVX2] in
        def : Pat<(!cast<SDNode>(!cast<string>(n.Op) # "_each") v.T:$a, v.T:$n),
                  (On<v, n.Name # "V" # v.L>.Op $a, $n)>;
    }

//===-- Multiplying -------------------------------------------------------------------------------

def : Promote<mul, [v8i8], v8i16>;
def : Promote<mul, [v16i8], v16i16>;
def : Promote<mul, [v32i8], v32i16>;
defm : Binary<[Named<mul, "PMULLW">], [16]>;
let AddedComplexity = 1 in
defm : Binary<[Named<mul, "PMULLD">], [32], [HasSSE41]>;

// SSE2 multiplies only the even lanes, into 64 bits.
foreach t = [v2i32, v4i32] in let Predicates = Legacy.Needs in {
  defvar odd = Order<1, 1, 3, 3>.Imm;
  defvar even = Order<0, 2, 2, 3>.Imm;
  def : Pat<(mul t:$a, t:$b),
            (PUNPCKLDQrr (PSHUFDri (PMULUDQrr $a, $b), even),
                         (PSHUFDri (PMULUDQrr (PSHUFDri $a, odd), (PSHUFDri $b, odd)), even))>;
}

// A register whose 64-bit lanes have the value in their low halves, when it has nothing above.
def LowWords : Producer;

def at_least_32 : Imm<[{ return Imm >= 32; }]>;
def low_words : PatFrags<(ops), [(srl_all srcvalue, at_least_32), (splat_vector unsigned32),
                                 (zext srcvalue)]>;
def high_word : Imm<[{ return std::uint32_t(Imm) == 0; }]>;
def high_words : PatFrag<(ops), (splat_vector high_word)>;
foreach t = [v2i64, v4i64] in {
  def : Produce<LowWords, (and t:$a, Splat<t, 0xffffffff>), (t $a)>;
  def : Produce<LowWords, (t low_words:$a), (t $a)>;
}
// Without VEX a shift overwrites its operand, and a shuffle does not.
let Predicates = Legacy.Needs in
def : Produce<LowWords, (srl_all v2i64:$a, 32), (v2i64 (PSHUFDri $a, Order<1, 1, 3, 3>.Imm))>;

foreach v = WithLanes<[64]>.All in {
  defvar times = On<v, "PMULUDQ">.Op;
  defvar high = OutPatFrag<(ops node:$x), (On<v, "PSRLQ", "ri">.Op $x, 32)>;
  defvar plus = On<v, "PADDQ">.Op;
  defvar raised = OutPatFrag<(ops node:$x), (On<v, "PSLLQ", "ri">.Op $x, 32)>;
  let Predicates = v.Needs in {
    def : Pat<(mul v.T:$a, v.T:$b),
              (plus (times $a, $b), (raised (plus (times (high $a), $b), (times $a, (high $b)))))>;
    def : Pat<(mul v.T:$a, (v.T LowWords:$b)),
              (plus (times $a, $b), (raised (times (high $a), $b)))>;
    def : Pat<(mul (v.T LowWords:$a), (v.T LowWords:$b)), (times $a, $b)>;
    let AddedComplexity = 16 in
    foreach a = [(v.T v.T:$a), (and v.T:$a, Splat<v.T, 0xffffffff>)] in
      def : Pat<(mul a, (v.T high_words:$b)), (raised (times $a, (high $b)))>;
  }
}
