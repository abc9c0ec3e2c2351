// The same constant in every lane, in one instruction. Any other is moved in from an integer
// register.

// `body` sees one lane as `x`, inverted for MVNI, and the position of its lowest byte that is not
// zero as `shift`.
class OnLane<int width, bit inverts, string body> {
  code Code = "const std::uint64_t x = zeroExtend(" # !if(inverts, "~", "") # "Imm, " # width #
              "); [[maybe_unused]] const int shift = std::countr_zero(x) & 56; " # body;
}
class LaneIs<SDNode leaf, int width, bit inverts, string test>
    : PatLeaf<(leaf), OnLane<width, inverts, "return " # test # ";">.Code>;
class OfLane<int width, bit inverts, string value>
    : XForm<OnLane<width, inverts, "return " # value # ";">.Code>;

multiclass SplatConstants<Vector v, SDNode leaf> {
  // Each byte is all ones or all zeros. The immediate has a bit for each.
  defvar whole = LaneIs<leaf, v.Bits, false, "(x & 0x0101010101010101) * 255 == x">;
  defvar byteBits = OfLane<v.Bits, false,
      "(x * (~0ULL / lowBits(" # v.Bits # ")) & 0x0101010101010101) * 0x0102040810204080 >> 56">;
  let AddedComplexity = 2 in
  def : Pat<(v.T (splat_vector (v.Lane whole:$c))),
            (I<!if(v.IsFull, "MOVIv2d_ns", "MOVID")>.Op (byteBits $c))>;

  // One byte, with zeros round it or with ones below it.
  foreach inverts = [false, true] in {
    defvar name = !if(inverts, "MVNI", "MOVI");
    if !or(!eq(v.Bits, 16), !eq(v.Bits, 32)) then
      def : Pat<(v.T (splat_vector (v.Lane LaneIs<leaf, v.Bits, inverts, "x >> shift < 256">:$c))),
                (I<name # v.Name>.Op (OfLane<v.Bits, inverts, "x >> shift"> $c),
                                     (OfLane<v.Bits, inverts, "shift"> $c))>;
    if !eq(v.Bits, 32) then
      foreach ones = [8, 16] in {
        defvar fits = LaneIs<leaf, 32, inverts,
                             "std::countr_one(x) >= " # ones # " && x >> " # ones # " < 256">;
        def : Pat<(v.T (splat_vector (v.Lane fits:$c))),
                  (I<name # v.Arrangement # "_msl">.Op (OfLane<32, inverts, "x >> " # ones> $c),
                                                       !add(256, ones))>;
      }
  }
}

foreach v = IntegerVectors in
  defm : SplatConstants<v, imm>;
foreach v = ByteVectors in
  def : Pat<(v.T (splat_vector (i32 imm:$c))),
            (I<"MOVI" # v.Arrangement # "_ns">.Op (OfLane<8, false, "x"> $c))>;
// The bits of a simple float, as code that takes floats apart has them.
foreach v = WordVectors in
  def : Pat<(v.T (splat_vector (i32 LaneIs<imm, 32, false, "floatImmediate(x, 32).has_value()">:$c))),
            (I<"FMOV" # v.FloatName # "_ns">.Op (OfLane<32, false, "*floatImmediate(x, 32)"> $c))>;

foreach v = FloatVectors in {
  defm : SplatConstants<v, fpimm>;
  let Predicates = v.Needs, AddedComplexity = 1 in
  def : Pat<(v.T (splat_vector (v.Lane fp_imm8:$c))),
            (I<"FMOV" # v.FloatName # "_ns">.Op (fp_imm8_value $c))>;
  def : Pat<(v.T (splat_vector (v.Lane fpimm:$c))),
            (I<"DUP" # v.Name # "gpr">.Op !if(!eq(v.Bits, 64), (MOVi64imm $c), (MOVi32imm $c)))>;
}

// Setting or clearing bits of one byte.
foreach v = !listconcat(ShortVectors, WordVectors) in
  foreach n = [Named<or, "ORR">, Named<and, "BIC">] in {
    defvar inverts = !eq(n.Name, "BIC");
    defvar fits = LaneIs<imm, v.Bits, inverts, "x >> shift < 256">;
    def : Pat<(n.Op v.T:$a, (splat_vector (i32 fits:$c))),
              (I<n.Name # v.Name>.Op $a, (OfLane<v.Bits, inverts, "x >> shift"> $c),
                                     (OfLane<v.Bits, inverts, "shift"> $c))>;
  }
