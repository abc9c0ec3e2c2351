// Counting, reordering and picking out bits.

foreach op = [ctlz, cttz, ctpop] in
  def : Promote<op, [i8, i16], i32>;

def : Pat<(bswap i16:$a), (ROL16ri $a, 8)>;

def wide_low_mask : Imm<[{ return Imm > UINT32_MAX && std::has_single_bit(Imm + 1ULL); }]>;
def mask_width : XForm<[{ return std::countr_one(N.unsignedValue()); }]>;
let Predicates = [HasBMI2] in
  def : Pat<(and i64:$a, wide_low_mask:$c), (BZHI64rr $a, (MOV32ri64 (mask_width $c)))>;

foreach w = [L, Q] in {
  defvar number = !if(!eq(w.N, 32), MOV32ri, MOV32ri64);
  def : Pat<(bswap w.T:$a), (I<"BSWAP" # w.N # "r">.Op $a)>;

  foreach n = [Named<ctlz, "LZCNT">, Named<cttz, "TZCNT">, Named<ctpop, "POPCNT">] in
    let Predicates = [!if(!eq(n.Op, cttz), HasBMI, Feature<!tolower(n.Name)>)] in
    def : Pat<(w.T (n.Op w.T:$a)), (I<n.Name # w.N # "rr">.Op $a)>;

  // A scan of zero leaves its destination as it was.
  def : Pat<(w.T (cttz w.T:$a)), (I<"BSF" # w.N # "rr">.Op (number w.N), $a)>;
  def : Pat<(w.T (ctlz w.T:$a)),
            (I<"XOR" # w.N # "r" # w.I>.Op
                (I<"BSR" # w.N # "rr">.Op (number !sub(!mul(2, w.N), 1)), $a), !sub(w.N, 1))>;

  let Predicates = [Feature<"movbe">] in {
    def : Pat<(w.T (bswap loaded:$m)), (I<"MOVBE" # w.N # "rm">.Op (mem $m))>;
    def : Pat<(store:$m (bswap w.T:$a), srcvalue), (I<"MOVBE" # w.N # "mr">.Op (mem $m), $a)>;
  }

  let Predicates = [HasBMI] in {
    def : Pat<(and (not w.T:$a), w.T:$b), (I<"ANDN" # w.N # "rr">.Op $a, $b)>;
    def : Pat<(and (add w.T:$a, -1), w.T:$a), (I<"BLSR" # w.N # "rr">.Op $a)>;
    def : Pat<(xor (add w.T:$a, -1), w.T:$a), (I<"BLSMSK" # w.N # "rr">.Op $a)>;
    def : Pat<(and (ineg w.T:$a), w.T:$a), (I<"BLSI" # w.N # "rr">.Op $a)>;
  }
  let Predicates = [HasBMI2] in
    foreach mask = [(add (shl 1, w.T:$n), -1), (not (shl -1, w.T:$n))] in
      def : Pat<(and w.T:$a, mask), (I<"BZHI" # w.N # "rr">.Op $a, $n)>;

  defvar single = (shl 1, w.T:$n);
  def : Pat<(or w.T:$a, single), (I<"BTS" # w.N # "rr">.Op $a, $n)>;
  def : Pat<(xor w.T:$a, single), (I<"BTC" # w.N # "rr">.Op $a, $n)>;
  def : Pat<(and w.T:$a, (not single)), (I<"BTR" # w.N # "rr">.Op $a, $n)>;

  foreach n = ["bmi_bextr", "bmi_bzhi", "bmi_pdep", "bmi_pext"] in
    let Predicates = [!if(!eq(n, "bmi_bextr"), HasBMI, HasBMI2)] in
    def : Pat<(!cast<Intrinsic>("int_x86_" # n # "_" # w.N) w.T:$a, w.T:$b),
              (I<!toupper(!substr(n, 4)) # w.N # "rr">.Op $a, $b)>;
}

let Predicates = [Feature<"crc32">] in {
  foreach w = [B, W, L] in
    def : Pat<(!cast<Intrinsic>("int_x86_sse42_crc32_32_" # w.N) i32:$a, w.T:$b),
              (I<"CRC32r32r" # w.N>.Op $a, $b)>;
  def : Pat<(int_x86_sse42_crc32_64_64 i64:$a, i64:$b), (CRC32r64r64 $a, $b)>;
}
