// 32-bit integers. Narrower ones are promoted.

multiclass Unary<SDPatternOperator op, Instruction scalar, Instruction vector> {
  foreach instruction = [scalar, vector] in
    def : Pat<(i32 (op i32:$a)), (instruction $a)>;
}
multiclass Binary<SDPatternOperator op, Instruction scalar, Instruction vector> {
  foreach instruction = [scalar, vector] in
    def : Pat<(op i32:$a, i32:$b), (instruction $a, $b)>;
}
multiclass Shift<SDPatternOperator op, Instruction scalar, Instruction vector> {
  // The hardware masks the amount.
  foreach amount = [(i32 i32:$b), (and i32:$b, 31)] in {
    def : Pat<(op i32:$a, amount), (scalar $a, $b)>;
    def : Pat<(op i32:$a, amount), (vector $b, $a)>;
  }
}

// An operation that is worth folding into a vector instruction. A uniform one is cheaper apart.
class Folded<SDPatternOperator op> : PatFrag<(ops node:$a, node:$b), (op $a, $b), [{
  return N.hasOneUse() && N.is(NodeFlags::divergent);
}]>;
class Sole<SDPatternOperator op> : PatFrag<(ops node:$a, node:$b), (op $a, $b)> {
  let HasOneUse = true;
}
class Fused<SDPatternOperator outer, SDPatternOperator inner, Instruction instruction>
    : Pat<(outer (i32 (Folded<inner> i32:$a, i32:$b)), i32:$c), (instruction $a, $b, $c)>;

//===-- Arithmetic --------------------------------------------------------------------------------

defm : Binary<add, S_ADD_I32, V_ADD_U32_e64>;
defm : Binary<sub, S_SUB_I32, V_SUB_U32_e64>;
defm : Binary<mul, S_MUL_I32, V_MUL_LO_U32_e64>;
defm : Binary<mulhu, S_MUL_HI_U32, V_MUL_HI_U32_e64>;
defm : Binary<mulhs, S_MUL_HI_I32, V_MUL_HI_I32_e64>;
def : Fused<add, add, V_ADD3_U32_e64>;
let AddedComplexity = 1 in
foreach sum = [(Folded<add> i32:$a, i32:$b), (Folded<add> i32:$b, i32:$a)] in
  def : Pat<(add sum, i32:$c), (V_ADD_U32_e64 (S_ADD_I32 $b, $c), $a)>;
def : Fused<add, shl, V_LSHL_ADD_U32_e64>;
def : Fused<add, xor, V_XAD_U32_e64>;
def : Fused<shl, add, V_ADD_LSHL_U32_e64>;
foreach n = 1...4 in
  def : Pat<(add (Sole<shl> i32:$a, (i32 n)), i32:$b), (I<"S_LSHL" # n # "_ADD_U32">.Op $a, $b)>;

def fits_24_bits : PatLeaf<(i32 srcvalue), [{ return unsignedWidth(N) <= 24; }]>;
def : Pat<(mul fits_24_bits:$a, fits_24_bits:$b), (V_MUL_U32_U24_e64 $a, $b)>;
def : Pat<(add (Folded<mul> fits_24_bits:$a, fits_24_bits:$b), i32:$c),
          (V_MAD_U32_U24_e64 $a, $b, $c)>;

// The factor without an extension from 24 bits, which these instructions do themselves.
def factor24 : ComplexPattern<i32, 1, "stripTo24Bits", [], [], -3>;

foreach s = ["U", "I"] in {
  defvar product = !cast<Intrinsic>("int_amdgcn_mul_" # !tolower(s) # "24");
  defvar top = !cast<Intrinsic>("int_amdgcn_mulhi_" # !tolower(s) # "24");
  defvar multiply = I<"V_MUL_" # s # "32_" # s # "24_e64">.Op;
  defvar multiplyHigh = I<"V_MUL_HI_" # s # "32_" # s # "24_e64">.Op;
  def : Pat<(i32 (product factor24:$a, factor24:$b)), (multiply $a, $b)>;
  def : Pat<(i32 (top factor24:$a, factor24:$b)), (multiplyHigh $a, $b)>;
  def : Pat<(i64 (product factor24:$a, factor24:$b)),
            (v_pair (multiply $a, $b), (multiplyHigh $a, $b))>;
  def : Pat<(add (i32 (Sole<product> factor24:$a, factor24:$b)), i32:$c),
            (I<"V_MAD_" # s # "32_" # s # "24_e64">.Op $a, $b, $c)>;

  defvar least = !if(!eq(s, "U"), umin, smin);
  defvar most = !if(!eq(s, "U"), umax, smax);
  defm : Binary<least, I<"S_MIN_" # s # "32">.Op, I<"V_MIN_" # s # "32_e64">.Op>;
  defm : Binary<most, I<"S_MAX_" # s # "32">.Op, I<"V_MAX_" # s # "32_e64">.Op>;
  def : Fused<least, least, I<"V_MIN3_" # s # "32_e64">.Op>;
  def : Fused<most, most, I<"V_MAX3_" # s # "32_e64">.Op>;
  let Predicates = [HasGFX11] in {
    def : Fused<least, most, I<"V_MAXMIN_" # s # "32_e64">.Op>;
    def : Fused<most, least, I<"V_MINMAX_" # s # "32_e64">.Op>;
  }

  defvar bound = !if(!eq(s, "U"), "unsignedValue()", "value()");
  defvar clamp = PatFrag<(ops node:$a, node:$b, node:$c), (least (Folded<most> $a, $b), $c),
      "return N.operand(0).operand(1)." # bound # " <= N.operand(1)." # bound # ";">;
  def : Pat<(clamp i32:$a, imm:$b, imm:$c), (I<"V_MED3_" # s # "32_e64">.Op $a, $b, $c)>;
}

def fits_signed_24 : PatLeaf<(i32 srcvalue), [{ return signedWidth(N) <= 24; }]>;
def : Pat<(mul fits_signed_24:$a, fits_signed_24:$b), (V_MUL_I32_I24_e64 $a, $b)>;

def : Pat<(abs i32:$a), (S_ABS_I32 $a)>;
def : Pat<(abs i32:$a), (V_MAX_I32_e64 (V_SUB_U32_e64 0, $a), $a)>;

// The last operand asks for clamping.
def : Pat<(uaddsat i32:$a, i32:$b), (V_ADD_U32_e64 $a, $b, 1)>;
def : Pat<(usubsat i32:$a, i32:$b), (V_SUB_U32_e64 $a, $b, 1)>;
def : Pat<(saddsat i32:$a, i32:$b), (V_ADD_I32_e64 $a, $b, 1)>;
def : Pat<(ssubsat i32:$a, i32:$b), (V_SUB_I32_e64 $a, $b, 1)>;
foreach op = [uaddsat, usubsat, saddsat, ssubsat] in
  def : Custom<op, [i8, i16]>;
foreach op = [saddsat, ssubsat] in
  def : Custom<op, [i64]>;

foreach op = [udiv, urem, sdiv, srem] in
  def : Custom<op, [i32, i64]>;

//===-- Bits --------------------------------------------------------------------------------------

defm : Binary<and, S_AND_B32, V_AND_B32_e64>;
defm : Binary<or, S_OR_B32, V_OR_B32_e64>;
defm : Binary<xor, S_XOR_B32, V_XOR_B32_e64>;
defm : Unary<not, S_NOT_B32, V_NOT_B32_e64>;
def : Pat<(and i32:$a, (not i32:$b)), (S_ANDN2_B32 $a, $b)>;
def : Pat<(or i32:$a, (not i32:$b)), (S_ORN2_B32 $a, $b)>;
def : Fused<or, or, V_OR3_B32_e64>;
def : Fused<or, and, V_AND_OR_B32_e64>;
def : Fused<or, shl, V_LSHL_OR_B32_e64>;
let Predicates = [HasGFX10] in
def : Fused<xor, xor, V_XOR3_B32_e64>;

def : Pat<(and i32:$b, (Folded<xor> i32:$a, -1)), (V_BFI_B32_e64 $a, 0, $b)>;
def : Pat<(or (and i32:$m, i32:$a), (and (not i32:$m), i32:$b)), (V_BFI_B32_e64 $m, $a, $b)>;
def : Pat<(xor (Folded<and> (xor i32:$a, i32:$b), i32:$m), i32:$b), (V_BFI_B32_e64 $m, $a, $b)>;

defm : Shift<shl, S_LSHL_B32, V_LSHLREV_B32_e64>;
defm : Shift<srl, S_LSHR_B32, V_LSHRREV_B32_e64>;
defm : Shift<sra, S_ASHR_I32, V_ASHRREV_I32_e64>;

let Predicates = [BeforeGFX11] in
def : Pat<(fshr i32:$a, i32:$b, i32:$c), (V_ALIGNBIT_B32_opsel_e64 0, $a, 0, $b, 0, $c)>;
let Predicates = [HasGFX11] in
def : Pat<(fshr i32:$a, i32:$b, i32:$c), (V_ALIGNBIT_B32_fake16_e64 0, $a, 0, $b, 0, $c)>;
def : Custom<fshl, [i32]>;

// A field has a position and a width, which the scalar instruction takes in one operand.
def field_position : XForm<[{ return fieldOf(N).position; }]>;
def field_width : XForm<[{ return fieldOf(N).width; }]>;
def field_both : XForm<[{ return fieldOf(N).width << 16 | fieldOf(N).position; }]>;
def is_low_mask : Imm<[{ return Imm > 0 && std::has_single_bit(std::uint64_t(Imm) + 1); }]>;
class Field<list<dag> forms> : PatFrags<(ops node:$x), forms, [{ return fieldOf(N).fits(); }]>;
def unsigned_field : Field<[(and (srl $x, (i32 imm)), is_low_mask),
                            (srl (Sole<and> $x, is_low_mask), (i32 imm)),
                            (srl (Sole<shl> $x, (i32 imm)), (i32 imm))]>;
def signed_field : Field<[(sext_inreg (srl $x, (i32 imm)), i8),
                          (sext_inreg (srl $x, (i32 imm)), i16),
                          (sra (Sole<shl> $x, (i32 imm)), (i32 imm))]>;
multiclass Extract<PatFrags kind, Instruction scalar, Instruction vector> {
  def : Pat<(kind:$f i32:$x), (scalar $x, (field_both $f))>;
  def : Pat<(kind:$f i32:$x), (vector $x, (field_position $f), (field_width $f))>;
}
defm : Extract<unsigned_field, S_BFE_U32, V_BFE_U32_e64>;
defm : Extract<signed_field, S_BFE_I32, V_BFE_I32_e64>;
foreach t = [i8, i16] in {
  def : Pat<(sext_inreg i32:$a, t), (I<"S_SEXT_I32_I" # t.Size>.Op $a)>;
  def : Pat<(sext_inreg i32:$a, t), (V_BFE_I32_e64 $a, 0, t.Size)>;
}

// Each byte of the last operand picks one of the others' eight.
class Permute<dag pattern, int selector>
    : Pat<pattern, (V_PERM_B32_e64 $a, $b, (S_MOV_B32 selector))>;
def : Permute<(or (Sole<shl> i32:$a, (i32 8)), (Sole<and> i32:$b, 0xff)), 0x06050400>;
def : Permute<(or (Sole<shl> i32:$a, (i32 16)), (Sole<and> i32:$b, 0xffff)), 0x05040100>;
def : Pat<(or (shl i32:$a, (i32 16)), (and i32:$b, 0xffff)), (S_PACK_LL_B32_B16 $b, $a)>;
def : Pat<(i32 (int_amdgcn_perm i32:$a, i32:$b, i32:$c)), (V_PERM_B32_e64 $a, $b, $c)>;
def : Pat<(bswap i32:$a), (V_PERM_B32_e64 0, $a, (S_MOV_B32 0x00010203))>;
defm : Unary<bitreverse, S_BREV_B32, V_BFREV_B32_e64>;

def : Pat<(i32 (ctpop i32:$a)), (S_BCNT1_I32_B32 $a)>;
def : Pat<(i32 (ctpop i32:$a)), (V_BCNT_U32_B32_e64 $a, 0)>;
def : Pat<(add (i32 (ctpop i32:$a)), i32:$b), (V_BCNT_U32_B32_e64 $a, $b)>;

// These give -1 for zero.
def leading_zeros : Node<"AMDGPU::LEADING_ZEROS", [i32], [i32]>;
def trailing_zeros : Node<"AMDGPU::TRAILING_ZEROS", [i32], [i32]>;
defm : Unary<leading_zeros, S_FLBIT_I32_B32, V_FFBH_U32_e64>;
defm : Unary<trailing_zeros, S_FF1_I32_B32, V_FFBL_B32_e64>;
foreach op = [ctlz, cttz] in
  def : Custom<op, [i32, i64]>;
