// Moving lanes to and from scalars, and between halves. The core reaches a lane of a 256-bit vector
// through its half.

def odd_lane : Imm<[{ return Imm % 2 == 1; }]>;
def halved : XForm<[{ return Imm / 2; }]>;
def as_destination : XForm<[{ return Imm << 4; }]>;

// A scalar in lane 0 of a register, and the scalar that is there.
class ToVector<Vector v> : OutPatFrag<(ops node:$x),
    !cond(v.Lane.isFP: (as_xmm $x),
          !eq(v.Bits, 64): (I<v.V # "MOV64toPQIrr">.Op $x),
          true: (I<v.V # "MOVDI2PDIrr">.Op (Within<i32, v.Lane> $x)))>;
class FromVector<Vector v> : OutPatFrag<(ops node:$x),
    !cond(v.Lane.isFP: (COPY_TO_REGCLASS $x, !if(!eq(v.Bits, 64), FR64, FR32)),
          !eq(v.Bits, 64): (I<v.V # "MOVPQIto64rr">.Op $x),
          true: (LowPart<v.Lane, i32> (I<v.V # "MOVPDI2DIrr">.Op $x)))>;

//===-- Taking out and putting in -----------------------------------------------------------------

def lone_insert : PatFrag<(ops node:$v, node:$x, node:$i), (vector_insert $v, $x, $i)> {
  let HasOneUse = true;
}

multiclass Bytes<Vector v> {
  defvar word = (On<v, "PEXTRW", "rri">.Op $v, (halved $i));
  defvar put = On<v, "PINSRW", "rri">.Op;
  defvar byte = (MOVZX32rr8 $x);
  def : Pat<(i8 (vector_extract v.T:$v, imm:$i)), (low8 word)>;
  def : Pat<(i8 (vector_extract v.T:$v, odd_lane:$i)), (low8 (SHR32ri word, 8))>;
  def : Pat<(vector_insert v.T:$v, i8:$x, imm:$i),
            (put $v, (OR32rr (AND32ri word, -256), byte), (halved $i))>;
  def : Pat<(vector_insert v.T:$v, i8:$x, odd_lane:$i),
            (put $v, (OR32rr (AND32ri word, 255), (SHL32ri byte, 8)), (halved $i))>;
  foreach i = !range(0, v.T.nElem, 2) in
    def : Pat<(vector_insert (lone_insert v.T:$v, i8:$x, i), i8:$y, !add(i, 1)),
              (put $v, (ADD32rr byte, (SHL32ri (Within<i32, i8> $y), 8)), !div(i, 2))>;
}

multiclass Words<Vector v> {
  defvar x = (ToVector<v> $x);
  defvar pick = On<v, "SHUFPS", "rri">.Op;
  def : Pat<(v.Lane (vector_extract v.T:$v, imm:$i)),
            (FromVector<v> (On<v, "PSHUFD", "ri">.Op $v, $i))>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, 0), (On<v, "MOVSS">.Op $v, x)>;
  if !eq(v.T.nElem, 2) then {
    def : Pat<(vector_insert v.T:$v, v.Lane:$x, 1), (On<v, "UNPCKLPS">.Op $v, x)>;
  } else {
    defvar pair = OutPatFrag<(ops node:$l, node:$h),
                             (On<v, "UNPCKLPS">.Op (ToVector<v> $l), (ToVector<v> $h))>;
    defvar low = (lone_insert (lone_insert (v.T undef), v.Lane:$a, 0), v.Lane:$b, 1);
    def : Pat<(vector_insert (lone_insert low, v.Lane:$c, 2), v.Lane:$d, 3),
              (On<v, "UNPCKLPD">.Op (pair $a, $b), (pair $c, $d))>;
    def : Pat<(vector_insert v.T:$v, v.Lane:$x, 1),
              (pick (On<v, "UNPCKLPS">.Op x, $v), $v, Order<1, 0, 2, 3>.Imm)>;
    def : Pat<(vector_insert v.T:$v, v.Lane:$x, 2),
              (pick $v, (pick x, $v, Order<0, 0, 3, 3>.Imm), Order<0, 1, 0, 2>.Imm)>;
    def : Pat<(vector_insert v.T:$v, v.Lane:$x, 3),
              (pick $v, (pick x, $v, Order<0, 0, 2, 2>.Imm), Order<0, 1, 2, 0>.Imm)>;
  }
}

multiclass Quads<Vector v> {
  defvar x = (ToVector<v> $x);
  def : Pat<(v.Lane (vector_extract v.T:$v, 1)),
            (FromVector<v> (On<v, "PSHUFD", "ri">.Op $v, Order<2, 3, 2, 3>.Imm))>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, 0), (On<v, "MOVSD">.Op $v, x)>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, 1), (On<v, "UNPCKLPD">.Op $v, x)>;
}

multiclass InOneInstruction<Vector v> {
  defvar held = !if(!eq(v.Bits, 64), i64, i32);
  def : Pat<(v.Lane (vector_extract v.T:$v, imm:$i)),
            (LowPart<v.Lane, held> (On<v, "PEXTR" # v.L, "rri">.Op $v, $i))>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, imm:$i),
            (On<v, "PINSR" # v.L, "rri">.Op $v, (Within<held, v.Lane> $x), $i)>;
}

foreach v = ShortVectors in {
  let Predicates = v.Needs in {
    let AddedComplexity = 4 in {
      def : Pat<(v.Lane (vector_extract v.T:$v, 0)), (FromVector<v> $v)>;
      def : Pat<(vector_insert (v.T undef), v.Lane:$x, 0), (ToVector<v> $x)>;
    }
    if !eq(v.Bits, 16) then
      defm : InOneInstruction<v>;
    if !and(!eq(v.Bits, 8), !eq(v.E, Legacy)) then
      defm : Bytes<v>;
    if !and(!eq(v.Bits, 32), !or(v.Lane.isFP, !eq(v.E, Legacy))) then
      defm : Words<v>;
    if !and(!eq(v.Bits, 64), !or(v.Lane.isFP, !eq(v.E, Legacy))) then
      defm : Quads<v>;
  }
  let Predicates = !listconcat(v.Needs, [HasSSE41]), AddedComplexity = 3 in {
    if !and(!ne(v.Bits, 16), !not(v.Lane.isFP)) then
      defm : InOneInstruction<v>;
    if !eq(v.Lane, f32) then
      def : Pat<(vector_insert v.T:$v, f32:$x, imm:$i),
                (On<v, "INSERTPS", "rri">.Op $v, (as_xmm $x), (as_destination $i))>;
  }
}

//===-- One scalar in every lane ------------------------------------------------------------------

class Spread<Vector v> {
  defvar x = (ToVector<v> $x);
  defvar words = !if(!eq(v.Bits, 8), (seq x:$one, (I<v.V # "PUNPCKLBWrr">.Op $one, $one)), x);
  defvar pairs = !if(!le(v.Bits, 16), (I<v.V # "PSHUFLWri">.Op words, 0), x);
  dag Code = (I<v.V # "PSHUFDri">.Op pairs, !if(!eq(v.Bits, 64), Order<0, 1, 0, 1>.Imm, 0));
}

foreach v = AllVectors in {
  defvar pattern = (v.T (splat_vector v.Lane:$x));
  defvar half = Spread<v>.Code;
  let Predicates = v.E.Needs in
  def : Pat<pattern, !if(v.IsWide, (seq half:$half, (VINSERTF128rri (as_low_xmm $half), $half, 1)),
                         half)>;
  if !eq(v.E, VEX) then let Predicates = [HasAVX2], AddedComplexity = 1 in {
    defvar broadcast = "PBROADCAST" # v.L;
    def : Pat<pattern, (On<v, broadcast>.Op (ToVector<v> $x))>;
    def : Pat<(v.T (splat_vector (v.Lane loaded:$m))), (On<v, broadcast, "rm">.Op (mem $m))>;
  }
}

foreach v = !filter(v, ShortVectors, !ge(v.Bits, 32)) in
  foreach i = !range(v.T.nElem) in let Predicates = v.Needs, AddedComplexity = 1 in {
    defvar low = !if(!eq(v.Bits, 64), !mul(i, 2), i);
    defvar high = !if(!eq(v.Bits, 64), !add(low, 1), i);
    foreach to = !filter(t, ShortTypes, !eq(t.ElementType, v.Lane)) in
      def : Pat<(to (splat_vector (v.Lane (vector_extract v.T:$v, i)))),
                (On<v, "PSHUFD", "ri">.Op $v, Order<low, high, low, high>.Imm)>;
  }

//===-- Halves ------------------------------------------------------------------------------------

foreach v = !filter(v, AllVectors, !and(!gt(v.T.Size, 64), !or(v.IsWide, !lt(v.Bits, 64)))) in {
  defvar half = !cast<ValueType>("v" # !div(v.T.nElem, 2) # v.Lane);
  let Predicates = v.E.Needs in {
    def : Pat<(half (high_lanes v.T:$v)),
              !if(v.IsWide, (VEXTRACTF128rri $v, 1),
                  (I<v.V # "PSHUFDri">.Op $v, Order<2, 3, 2, 3>.Imm))>;
    def : Pat<(v.T (concat_vectors half:$a, half:$b)),
              !if(v.IsWide, (VINSERTF128rri (as_low_xmm $a), $b, 1),
                  (I<v.V # "UNPCKLPDrr">.Op $a, $b))>;
  }
  if !eq(v.E, VEX) then {
    def : Pat<(half (low_lanes v.T:$v)), !if(v.IsWide, (low_xmm $v), (half $v))>;
    def : Pat<(v.T (concat_vectors half:$a, (half undef))),
              !if(v.IsWide, (as_low_xmm $a), (v.T $a))>;
  }
}
