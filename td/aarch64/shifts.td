// Shifts and rotations. Those by a constant are bitfield moves, which can also mask and extend.

def left_rotation : XForm<[{ return -std::uint64_t(Imm) & (N.bits() - 1); }]>;
def left_top_bit : XForm<[{ return ~Imm & (N.bits() - 1); }]>;

// (and (srl x, n), mask): the top bit of the field.
def field_top_bit : XForm<[{
  const unsigned low = N.operand(0).operand(1).value() & (N.bits() - 1);
  return std::min(low + std::countr_one(N.operand(1).unsignedValue()), N.bits()) - 1;
}]>;

// (shl (and x, mask), n): the top bit of the field that is not shifted out.
def moved_top_bit : XForm<[{
  const unsigned room = N.bits() - (N.operand(1).value() & (N.bits() - 1));
  return std::min<unsigned>(std::countr_one(N.operand(0).operand(1).unsignedValue()), room) - 1;
}]>;

// (srl (shl x, up), down)
def net_rotation : XForm<[{
  return (N.operand(1).unsignedValue() - N.operand(0).operand(1).unsignedValue()) & (N.bits() - 1);
}]>;

// A W register, extended and then shifted left.
def extended_top_bit : XForm<[{ return std::min<std::int64_t>(31, ~Imm & 63); }]>;
def masked_top_bit : XForm<[{
  return std::countr_one(N.operand(0).operand(0).operand(1).unsignedValue()) - 1;
}]>;

multiclass VariableShift<SDNode op, Width w, string name> {
  defvar instruction = I<name # w.R # "r">.Op;
  def : Pat<(op w.T:$a, w.T:$n), (instruction $a, $n)>;
  // The instruction masks the amount itself.
  def : Pat<(op w.T:$a, (and w.T:$n, !sub(w.T.Size, 1))), (instruction $a, $n)>;
}

foreach w = [W, X] in {
  defvar top = !sub(w.T.Size, 1);
  defvar ubfm = I<"UBFM" # w.R # "ri">.Op;
  defm : VariableShift<shl, w, "LSLV">;
  defm : VariableShift<srl, w, "LSRV">;
  defm : VariableShift<sra, w, "ASRV">;
  defm : VariableShift<rotr, w, "RORV">;

  def : Pat<(shl w.T:$a, imm:$n), (ubfm $a, (left_rotation $n), (left_top_bit $n))>;
  def : Pat<(srl w.T:$a, imm:$n), (ubfm $a, (shift_amount $n), top)>;
  def : Pat<(sra w.T:$a, imm:$n), (I<"SBFM" # w.R # "ri">.Op $a, (shift_amount $n), top)>;
  def : Pat<(rotr w.T:$a, imm:$n), (I<"EXTR" # w.R # "rri">.Op $a, $a, (shift_amount $n))>;

  let AddedComplexity = 8 in
  def : Pat<(and:$field (srl w.T:$a, imm:$n), low_mask),
            (ubfm $a, (shift_amount $n), (field_top_bit $field))>;
  def : Pat<(shl:$field (and w.T:$a, low_mask), imm:$n),
            (ubfm $a, (left_rotation $n), (moved_top_bit $field))>;

  // Up and back down again: the field is what the first shift keeps.
  defvar kept = (shl w.T:$a, imm:$up);
  def : Pat<(srl:$both kept, imm), (ubfm $a, (net_rotation $both), (left_top_bit $up))>;
  def : Pat<(sra:$both kept, imm),
            (I<"SBFM" # w.R # "ri">.Op $a, (net_rotation $both), (left_top_bit $up))>;
}

def : Pat<(i64 (shl:$field (zext (and i32:$a, low_mask)), extend_shift:$n)),
          (UBFMXri (high_undefined $a), (left_rotation $n), (masked_top_bit $field))>;
foreach t = [i8, i16] in {
  defvar top = !sub(t.Size, 1);
  defvar fits = Imm<"return Imm > 0 && Imm + " # top # " < N.bits();">;
  def : Pat<(shl (sext_inreg i32:$a, t), fits:$n), (SBFMWri $a, (left_rotation $n), top)>;
  def : Pat<(i64 (shl (sext (sext_inreg i32:$a, t)), fits:$n)),
            (SBFMXri (high_undefined $a), (left_rotation $n), top)>;
}
def : Pat<(i64 (shl (sext i32:$a), imm:$n)),
          (SBFMXri (high_undefined $a), (left_rotation $n), (extended_top_bit $n))>;
def : Pat<(i64 (shl (zext i32:$a), imm:$n)),
          (UBFMXri (high_undefined $a), (left_rotation $n), (extended_top_bit $n))>;
