// 64-bit integers. targets/amdgpu/pairs.hpp takes an operation apart if its words are known, and
// leaves the rest to these rules.

foreach op = [mul, mulhs, and, or, xor, shl, srl, sra, ctpop, bswap, bitreverse] in
  def : Custom<op, [i64]>;

def : Pat<(i32 (trunc i64:$a)), (low $a)>;
def : Pat<(i64 (zext i32:$a)), (s_pair $a, (S_MOV_B32 0))>;
def : Pat<(i64 (zext i32:$a)), (v_pair $a, (V_MOV_B32_e32 0))>;
def : Pat<(i64 (sext i32:$a)), (s_pair $a, (S_ASHR_I32 $a, 31))>;
def : Pat<(i64 (sext i32:$a)), (v_pair $a, (V_ASHRREV_I32_e64 31, $a))>;
def : Pat<(i64 (anyext i32:$a)), (s_pair $a, $a)>;
def : Pat<(i64 (anyext i32:$a)), (v_pair $a, $a)>;

multiclass Carried<SDNode op, string first, string next> {
  defvar scalar = [I<"S_" # first # "_U32">.Op, I<"S_" # next # "_U32">.Op];
  defvar vector = [I<"V_" # first # "_CO_U32_e64">.Op, I<"V_" # next # "_U32_e64">.Op];
  def : Pat<(op i64:$a, i64:$b),
            (s_pair (scalar[0] (low $a), (low $b)), (scalar[1] (high $a), (high $b)))>;
  def : Pat<(op i64:$a, i64:$b), (v_pair (vector[0] (low $a), (low $b)):$sum,
                                         (vector[1] (high $a), (high $b), (second $sum)))>;
}
defm : Carried<add, "ADD", "ADDC">;
defm : Carried<sub, "SUB", "SUBB">;

def up_to_4 : Imm<[{ return Imm >= 0 && Imm <= 4; }]>;
let Predicates = [Feature<"lshl-add-u64-inst">] in {
  def : Pat<(add i64:$a, i64:$b), (V_LSHL_ADD_U64_e64 $a, 0, $b)>;
  def : Pat<(add (shl i64:$a, (i32 up_to_4:$n)), i64:$b), (V_LSHL_ADD_U64_e64 $a, $n, $b)>;
}

// The whole product of two words. On gfx11 the result must not overlap an operand.
def unsigned_product : Node<"AMDGPU::UNSIGNED_PRODUCT", [i64], [i32, i32]>;
def signed_product : Node<"AMDGPU::SIGNED_PRODUCT", [i64], [i32, i32]>;
multiclass Product<SDNode op, string s> {
  def : Pat<(op $a, $b), (s_pair (S_MUL_I32 $a, $b), (I<"S_MUL_HI_" # s # "32">.Op $a, $b))>;
  defvar bug = "mad-intra-fwd-bug";
  foreach hasBug = [false, true] in
    let Predicates = [!if(hasBug, Feature<bug>, NoFeature<bug>)] in {
      defvar mad = I<"V_MAD_" # s # "64_" # s # "32" # !if(hasBug, "_gfx11", "") # "_e64">.Op;
      def : Pat<(op $a, $b), (mad $a, $b, 0)>;
      def : Pat<(add (Sole<op> $a, $b), i64:$c), (mad $a, $b, $c)>;
    }
}
defm : Product<unsigned_product, "U">;
defm : Product<signed_product, "I">;

foreach op = [and, or, xor] in {
  defvar name = !toupper(!cast<string>(op));
  defvar vector = I<"V_" # name # "_B32_e64">.Op;
  def : Pat<(op i64:$a, i64:$b), (I<"S_" # name # "_B64">.Op $a, $b)>;
  def : Pat<(op i64:$a, i64:$b),
            (v_pair (vector (low $a), (low $b)), (vector (high $a), (high $b)))>;
}

multiclass WideShift<SDNode op, Instruction scalar, Instruction vector> {
  def : Pat<(op i64:$a, i32:$b), (scalar $a, $b)>;
  def : Pat<(op i64:$a, i32:$b), (vector $b, $a)>;
}
defm : WideShift<shl, S_LSHL_B64, V_LSHLREV_B64_e64>;
defm : WideShift<srl, S_LSHR_B64, V_LSHRREV_B64_e64>;
defm : WideShift<sra, S_ASHR_I64, V_ASHRREV_I64_e64>;

// The same operations where nothing reads the high word (targets/amdgpu/demand.hpp).
multiclass LowOnly<SDNode op, dag scalar, dag vector> {
  def : Pat<(op $a, $b), (s_pair scalar:$word, $word)>;
  def : Pat<(op $a, $b), (v_pair vector:$word, $word)>;
  foreach result = [scalar, vector] in
    def : Pat<(i32 (trunc (Sole<op> $a, $b))), result>;
}
foreach names = [["add", "ADD_I32", "ADD_U32"], ["sub", "SUB_I32", "SUB_U32"],
                 ["and", "AND_B32", "AND_B32"], ["or", "OR_B32", "OR_B32"],
                 ["xor", "XOR_B32", "XOR_B32"]] in {
  def low_ # names[0] : Node<"AMDGPU::LOW_" # !toupper(names[0]), [i64], [i64, i64]>;
  defm : LowOnly<!cast<SDNode>("low_" # names[0]), (I<"S_" # names[1]>.Op (low $a), (low $b)),
                 (I<"V_" # names[2] # "_e64">.Op (low $a), (low $b))>;
}
def low_shl : Node<"AMDGPU::LOW_SHL", [i64], [i64, i32]>;
def low_mul : Node<"AMDGPU::LOW_MUL", [i64], [i32, i32]>;
defm : LowOnly<low_shl, (S_LSHL_B32 (low $a), $b), (V_LSHLREV_B32_e64 $b, (low $a))>;
defm : LowOnly<low_mul, (S_MUL_I32 $a, $b), (V_MUL_LO_U32_e64 $a, $b)>;
def : Pat<(i32 (trunc (Sole<low_add> (Folded<low_add> $a, $b), $c))),
          (V_ADD3_U32_e64 (low $a), (low $b), (low $c))>;
