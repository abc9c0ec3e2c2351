// Immediates and operand forms that several kinds of instruction share.

// A node that is folded only if nothing else needs it.
class Sole<SDPatternOperator op> : PatFrag<(ops node:$a, node:$b), (op node:$a, node:$b)> {
  let HasOneUse = true;
}
class SoleUnary<SDPatternOperator op> : PatFrag<(ops node:$a), (op node:$a)> {
  let HasOneUse = true;
}

// Twelve bits, perhaps shifted left by twelve.
def arith_imm : Imm<[{ return isArithmeticImmediate(Imm); }]>;
def neg_arith_imm : Imm<[{ return Imm < 0 && isArithmeticImmediate(magnitude(Imm)); }]>;
def arith_value : XForm<[{ return magnitude(Imm) >> arithmeticShift(Imm); }]>;
def arith_shift : XForm<[{ return arithmeticShift(Imm); }]>;

// A repeated, rotated run of ones.
def logical_imm : Imm<[{ return logicalImmediate(Imm, N.bits()).has_value(); }]>;
def logical_value : XForm<[{ return *logicalImmediate(Imm, N.bits()); }]>;

def one_bit : Imm<[{ return std::has_single_bit(N.unsignedValue()); }]>;
def low_mask : Imm<[{ return Imm > 0 && std::has_single_bit(std::uint64_t(Imm) + 1); }]>;
def bit_position : XForm<[{ return std::countr_zero(N.unsignedValue()); }]>;

// A shift by the width or more gives poison, so any amount will do for it.
def shift_amount : XForm<[{ return Imm & (N.bits() - 1); }]>;

// The second operand of most arithmetic can be shifted for free.
class Shift<SDNode node, int kind> {
  SDNode Node = node;
  int Kind = kind;
  SDNodeXForm Operand = XForm<"return " # kind # " << 6 | (Imm & (N.bits() - 1));">;
}
def LSL : Shift<shl, 0>;
def LSR : Shift<srl, 1>;
def ASR : Shift<sra, 2>;
def ROR : Shift<rotr, 3>;

// Or it can be extended from the W register `$b`, and then shifted left by up to four.
class Extend<Width width, dag value, int kind> {
  Width To = width;
  dag Value = (PatFrag<(ops node:$b), value, [{ return N.hasOneUse(); }]> i32:$b);
  int Operand = !shl(kind, 3);
  SDNodeXForm Shifted = XForm<"return " # Operand # " | Imm;">;
}
defset list<Extend> Extends = {
  def : Extend<W, (and $b, 0xff), 0>;
  def : Extend<W, (and $b, 0xffff), 1>;
  def : Extend<W, (sext_inreg $b, i8), 4>;
  def : Extend<W, (sext_inreg $b, i16), 5>;
  def : Extend<X, (zext (and $b, 0xff)), 0>;
  def : Extend<X, (zext (and $b, 0xffff)), 1>;
  def : Extend<X, (zext $b), 2>;
  def : Extend<X, (sext (sext_inreg $b, i8)), 4>;
  def : Extend<X, (sext (sext_inreg $b, i16)), 5>;
  def : Extend<X, (sext $b), 6>;
}
def extend_shift : Imm<[{ return Imm >= 0 && Imm <= 4; }]>;

def base : AddressBase<i64>;

// The same register under another width. `high_undefined` leaves anything above the low half.
def low_half : OutPatFrag<(ops node:$x), (EXTRACT_SUBREG $x, sub_32)>;
def high_undefined : OutPatFrag<(ops node:$w), (i64 (INSERT_SUBREG (IMPLICIT_DEF), $w, sub_32))>;
def high_zero : OutPatFrag<(ops node:$w), (i64 (SUBREG_TO_REG 0, $w, sub_32))>;
