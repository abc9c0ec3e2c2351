// Moving lanes: to and from scalars and memory, between halves, and by a shuffle.

//===-- Scalars -----------------------------------------------------------------------------------

foreach v = IntegerVectors in {
  defvar read = (I<"UMOVvi" # v.Bits>.Op (v.ToFull $v), $i);
  def : Pat<(v.Lane (vector_extract v.T:$v, imm:$i)), read>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, imm:$i),
            (v.FromFull (I<"INSvi" # v.Bits # "gpr">.Op (v.ToFull $v), $i, $x))>;
  def : Pat<(v.T (splat_vector v.Lane:$x)),
            !if(!eq(v.T.nElem, 1), (v.T $x), (I<"DUP" # v.Name # "gpr">.Op $x))>;

  defvar lane = (i32 (vector_extract v.T:$v, imm:$i));
  defvar signed = !if(!lt(v.Bits, 32), (sext_inreg lane, v.T.ElementType), lane);
  if !lt(v.Bits, 32) then {
    let AddedComplexity = 8 in
    def : Pat<(and lane, !sub(!shl(1, v.Bits), 1)), read>;
    def : Pat<signed, (I<"SMOVvi" # v.Bits # "to32">.Op (v.ToFull $v), $i)>;
  }
  if !lt(v.Bits, 64) then
    def : Pat<(i64 (sext signed)), (I<"SMOVvi" # v.Bits # "to64">.Op (v.ToFull $v), $i)>;
}

foreach v = !listconcat(FloatVectors, OtherVectors) in {
  defvar lane = (f128 (INSERT_SUBREG (IMPLICIT_DEF), $x, v.First));
  def : Pat<(v.Lane (vector_extract v.T:$v, imm:$i)), (I<"DUPi" # v.Bits>.Op (v.ToFull $v), $i)>;
  def : Pat<(vector_insert v.T:$v, v.Lane:$x, imm:$i),
            (v.FromFull (I<"INSvi" # v.Bits # "lane">.Op (v.ToFull $v), $i, lane, 0))>;
  def : Pat<(v.T (splat_vector v.Lane:$x)),
            !if(!eq(v.T.nElem, 1), (v.T $x), (I<"DUP" # v.Name # "lane">.Op lane, 0))>;
}

// Lane 0 is a sub-register.
foreach v = !filter(v, AllVectors, !or(!ge(v.Bits, 32), v.Lane.isFP)) in {
  defvar isAlone = !eq(v.T.nElem, 1);
  def : Pat<(v.Lane (vector_extract v.T:$v, 0)),
            !if(isAlone, (v.Lane $v), (EXTRACT_SUBREG $v, v.First))>;
  defvar moved = (COPY_TO_REGCLASS $x, !cast<RegisterClass>("FPR" # v.Bits));
  let AddedComplexity = 4 in
  def : Pat<(vector_insert (v.T undef), v.Lane:$x, 0),
            !if(isAlone, (v.T $x), (INSERT_SUBREG (IMPLICIT_DEF), moved, v.First))>;
}

//===-- Other vectors, and memory -----------------------------------------------------------------

foreach v = !listconcat(PluralVectors, FloatVectors) in {
  foreach from = !filter(w, !listconcat(PluralVectors, FloatVectors),
                         !eq(w.T.ElementType, v.T.ElementType)) in {
    defvar lane = (v.Lane (vector_extract from.T:$w, imm:$j));
    def : Pat<(v.T (splat_vector lane)), (I<"DUP" # v.Name # "lane">.Op (from.ToFull $w), $j)>;
    let AddedComplexity = 8 in
    def : Pat<(vector_insert v.T:$v, lane, imm:$i),
              (v.FromFull (I<"INSvi" # v.Bits # "lane">.Op (v.ToFull $v), $i,
                                                           (from.ToFull $w), $j))>;
  }

  defvar isPart = !lt(v.Bits, v.Lane.Size);
  defvar read = !if(isPart, !cast<PatFrag>("zextloadi" # v.Bits), load);
  defvar write = !if(isPart, !cast<PatFrag>("truncstorei" # v.Bits), store);
  def : Pat<(v.T (splat_vector (v.Lane (read i64:$p)))), (I<"LD1R" # v.Arrangement>.Op $p)>;
  def : Pat<(vector_insert v.T:$v, (v.Lane (read i64:$p)), imm:$i),
            (v.FromFull (I<"LD1i" # v.Bits>.Op (v.ToFull $v), $i, $p))>;
  defvar scalar = I<"LDR" # !toupper(!substr(!cast<string>(v.First), 0, 1)) # "ui">.Op;
  if !not(v.Lane.isFP) then
    let AddedComplexity = 8 in
    def : Pat<(vector_insert (v.T undef), (v.Lane (read base:$p)), 0),
              (INSERT_SUBREG (IMPLICIT_DEF), (scalar $p, 0), v.First)>;
  // Lane 0 of a float is in place already, and its store has every addressing mode.
  defvar position = Between<v.Lane.isFP, 15>;
  def : Pat<(write (v.Lane (vector_extract v.T:$v, position:$i)), i64:$p),
            (I<"ST1i" # v.Bits>.Op (v.ToFull $v), $i, $p)>;
}

//===-- Halves ------------------------------------------------------------------------------------

def as_low_half : OutPatFrag<(ops node:$v), (f128 (INSERT_SUBREG (IMPLICIT_DEF), $v, dsub))>;

foreach i = !range(Vectors64) in {
  defvar half = Vectors64[i];
  defvar whole = Vectors128[i];
  def : Pat<(half (low_lanes whole:$v)), (EXTRACT_SUBREG $v, dsub)>;
  def : Pat<(half (high_lanes whole:$v)), (DUPi64 $v, 1)>;
  def : Pat<(whole (concat_vectors half:$a, half:$b)),
            (INSvi64lane (as_low_half $a), 1, (as_low_half $b), 0)>;
  def : Pat<(whole (concat_vectors half:$a, (half undef))), (as_low_half $a)>;
}

//===-- Shuffles ----------------------------------------------------------------------------------

// VectorHooks makes these nodes. `ext` takes the byte to start at, and `rev` the number of bits
// within which lanes are reversed.
def ext : SDNode<"AArch64::EXT", SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>>;
def rev : SDNode<"AArch64::REV", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>]>>;
def tbl1 : SDNode<"AArch64::TBL1", SDTypeProfile<1, 2, []>>;
def tbl2 : SDNode<"AArch64::TBL2", SDTypeProfile<1, 3, []>>;

foreach name = ["ZIP1", "ZIP2", "UZP1", "UZP2", "TRN1", "TRN2"] in {
  def !tolower(name) : SDNode<"AArch64::" # name, SDTIntBinOp>;
  defm : Binary<[Named<!cast<SDNode>(!tolower(name)), name>], PluralVectors>;
}

foreach v = PluralVectors in {
  def : Pat<(ext v.T:$a, v.T:$b, (i32 imm:$n)), (I<"EXT" # v.Bytes>.Op $a, $b, $n)>;
  foreach span = !filter(n, [16, 32, 64], !gt(n, v.Bits)) in
    def : Pat<(rev v.T:$a, (i32 span)), (I<"REV" # span # v.Name>.Op $a)>;
}
