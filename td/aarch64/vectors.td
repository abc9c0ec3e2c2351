// NEON. The core does lane by lane whatever has no rule here.

class Vector<ValueType type, ValueType lane> {
  ValueType T = type;
  // The legal type that holds one lane.
  ValueType Lane = lane;
  int Bits = type.ElementType.Size;
  bit IsFull = !eq(type.Size, 128);
  // What instructions call it, and what the bitwise and the floating-point ones do.
  string Name = "v" # type.nElem # "i" # Bits;
  string Bytes = !if(IsFull, "v16i8", "v8i8");
  string FloatName = "v" # type.nElem # "f" # Bits;
  // The lane instructions work on Q registers.
  OutPatFrag ToFull = OutPatFrag<(ops node:$v),
      !if(IsFull, (f128 $v), (f128 (INSERT_SUBREG (IMPLICIT_DEF), $v, dsub)))>;
  OutPatFrag FromFull = OutPatFrag<(ops node:$v), !if(IsFull, (f128 $v), (EXTRACT_SUBREG $v, dsub))>;
}

defvar IntegerVectors = [Vector<v8i8, i32>, Vector<v16i8, i32>, Vector<v4i16, i32>,
                         Vector<v8i16, i32>, Vector<v2i32, i32>, Vector<v4i32, i32>,
                         Vector<v1i64, i64>, Vector<v2i64, i64>];
defvar FloatVectors = [Vector<v2f32, f32>, Vector<v4f32, f32>, Vector<v2f64, f64>];
defvar OtherVectors = [Vector<v4f16, f16>, Vector<v8f16, f16>, Vector<v4bf16, bf16>,
                       Vector<v8bf16, bf16>, Vector<v1f64, f64>];

//===-- Lanes -------------------------------------------------------------------------------------

foreach v = IntegerVectors in {
  def : Pat<(v.Lane (vector_extract v.T:$v, imm:$i)),
            (I<"UMOVvi" # v.Bits>.Op (v.ToFull $v), $i)>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, imm:$i),
            (v.FromFull (I<"INSvi" # v.Bits # "gpr">.Op (v.ToFull $v), $i, $x))>;
  def : Pat<(v.T (splat_vector v.Lane:$x)),
            !if(!eq(v.T.nElem, 1), (v.T $x), (I<"DUP" # v.Name # "gpr">.Op $x))>;
  def : Pat<(v.T (splat_vector (v.Lane 0))), !if(v.IsFull, (MOVIv2d_ns 0), (MOVID 0))>;
}

foreach v = !listconcat(FloatVectors, OtherVectors) in {
  defvar part = !cond(!eq(v.Bits, 16): hsub, !eq(v.Bits, 32): ssub, true: dsub);
  defvar lane = (f128 (INSERT_SUBREG (IMPLICIT_DEF), $x, part));
  def : Pat<(v.Lane (vector_extract v.T:$v, imm:$i)), (I<"DUPi" # v.Bits>.Op (v.ToFull $v), $i)>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, imm:$i),
            (v.FromFull (I<"INSvi" # v.Bits # "lane">.Op (v.ToFull $v), $i, lane, 0))>;
  def : Pat<(v.T (splat_vector v.Lane:$x)),
            !if(!eq(v.T.nElem, 1), (v.T $x), (I<"DUP" # v.Name # "lane">.Op lane, 0))>;
}

// The bytes of two vectors joined, from a given byte on.
def ext : SDNode<"AArch64::EXT", SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>>;
foreach t = Vectors64 in
  def : Pat<(ext t:$a, t:$b, imm:$n), (EXTv8i8 $a, $b, $n)>;
foreach t = Vectors128 in
  def : Pat<(ext t:$a, t:$b, imm:$n), (EXTv16i8 $a, $b, $n)>;

//===-- Arithmetic --------------------------------------------------------------------------------

foreach v = IntegerVectors in {
  foreach n = [Named<add, "ADD">, Named<sub, "SUB">] in
    def : Pat<(n.Op v.T:$a, v.T:$b), (I<n.Name # v.Name>.Op $a, $b)>;
  foreach n = [Named<and, "AND">, Named<or, "ORR">, Named<xor, "EOR">] in
    def : Pat<(n.Op v.T:$a, v.T:$b), (I<n.Name # v.Bytes>.Op $a, $b)>;
  if !lt(v.Bits, 64) then
    foreach n = [Named<mul, "MUL">, Named<smin, "SMIN">, Named<smax, "SMAX">, Named<umin, "UMIN">,
                 Named<umax, "UMAX">] in
      def : Pat<(n.Op v.T:$a, v.T:$b), (I<n.Name # v.Name>.Op $a, $b)>;

  // A shift right by a vector is a shift left by its negation.
  defvar negated = (I<"NEG" # v.Name>.Op $n);
  def : Pat<(shl v.T:$a, v.T:$n), (I<"USHL" # v.Name>.Op $a, $n)>;
  def : Pat<(srl v.T:$a, v.T:$n), (I<"USHL" # v.Name>.Op $a, negated)>;
  def : Pat<(sra v.T:$a, v.T:$n), (I<"SSHL" # v.Name>.Op $a, negated)>;

  defvar amount = Imm<"return Imm > 0 && Imm < " # v.Bits # ";">;
  defvar byImmediate = !if(!eq(v.T.nElem, 1), "d", v.Name # "_shift");
  foreach n = [Named<shl, "SHL">, Named<srl, "USHR">, Named<sra, "SSHR">] in
    def : Pat<(n.Op v.T:$a, (v.T (splat_vector amount:$n))), (I<n.Name # byImmediate>.Op $a, $n)>;
}

foreach v = FloatVectors in {
  foreach n = FloatBinary in
    def : Pat<(n.Op v.T:$a, v.T:$b), (I<n.Name # v.FloatName>.Op $a, $b)>;
  foreach n = FloatUnary in
    def : Pat<(n.Op v.T:$a), (I<n.Name # v.FloatName>.Op $a)>;
  foreach fused = [fma, fmuladd] in
    def : Pat<(fused v.T:$a, v.T:$b, v.T:$c), (I<"FMLA" # v.FloatName>.Op $c, $a, $b)>;
}

multiclass Lengthen<ValueType narrow, ValueType wide> {
  defvar amount = Imm<"return Imm > 0 && Imm <= " # narrow.ElementType.Size # ";">;
  def : Pat<(wide (zext narrow:$a)), (I<"USHLL" # narrow # "_shift">.Op $a, 0)>;
  def : Pat<(wide (sext narrow:$a)), (I<"SSHLL" # narrow # "_shift">.Op $a, 0)>;
  def : Pat<(narrow (trunc wide:$a)), (I<"XTN" # narrow>.Op $a)>;
  def : Pat<(narrow (trunc (srl wide:$a, (wide (splat_vector amount:$n))))),
            (I<"SHRN" # narrow # "_shift">.Op $a, $n)>;
  def : Pat<(wide (int_aarch64_neon_umull narrow:$a, narrow:$b)),
            (I<"UMULL" # narrow # "_" # wide>.Op $a, $b)>;
  def : Pat<(wide (int_aarch64_neon_smull narrow:$a, narrow:$b)),
            (I<"SMULL" # narrow # "_" # wide>.Op $a, $b)>;
  def : Pat<(add wide:$c, (int_aarch64_neon_umull narrow:$a, narrow:$b)),
            (I<"UMLAL" # narrow # "_" # wide>.Op $c, $a, $b)>;
}
defm : Lengthen<v8i8, v8i16>;
defm : Lengthen<v4i16, v4i32>;
defm : Lengthen<v2i32, v2i64>;
