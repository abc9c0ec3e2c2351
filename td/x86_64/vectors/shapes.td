// Each vector type in each encoding, and the forms of rule that most instructions take.

class Vector<ValueType type, Encoding e> {
  ValueType T = type;
  ValueType Lane = type.ElementType;
  int Bits = Lane.Size;
  bit IsWide = !eq(type.Size, 256);
  Encoding E = e;
  // What an instruction's name starts with, and what follows its stem.
  string V = e.V;
  string Y = !if(IsWide, "Y", "");
  // What instructions on integers and on floats call a lane.
  string L = !cond(!eq(Bits, 8): "B", !eq(Bits, 16): "W", !eq(Bits, 32): "D", true: "Q");
  string P = !if(!eq(Bits, 64), "PD", "PS");
  // What comparing two of them gives.
  ValueType Mask = !cast<ValueType>("v" # type.nElem # "i" # Bits);
  // What arithmetic on it takes. Moves and logic take only the encoding.
  list<Predicate> Needs = !if(!and(IsWide, !not(Lane.isFP)), [HasAVX2], e.Needs);
}

class Vectors<list<ValueType> types, Encoding e> {
  list<Vector> All = !foreach(t, types, Vector<t, e>);
}
defvar ShortTypes = !listconcat(Vectors64, Vectors128);
defvar ShortVectors = !listconcat(Vectors<ShortTypes, Legacy>.All, Vectors<ShortTypes, VEX>.All);
defvar WideVectors = Vectors<Vectors256, VEX>.All;
defvar AllVectors = !listconcat(ShortVectors, WideVectors);
defvar IntegerVectors = !filter(v, AllVectors, !not(v.Lane.isFP));
defvar FloatVectors = !filter(v, AllVectors, v.Lane.isFP);

class WithLanes<list<int> widths> {
  list<Vector> All = !filter(v, IntegerVectors, !not(!empty(!filter(n, widths, !eq(n, v.Bits)))));
}

// The instruction of that stem for a vector: `On<v, "PADDD">.Op`.
class On<Vector v, string stem, string form = "rr"> : I<v.V # stem # v.Y # form>;

// `%` in a name stands for the lane's letter.
multiclass Binary<list<Named> operations, list<int> widths, list<Predicate> needs = []> {
  foreach v = WithLanes<widths>.All in
    foreach n = operations in let Predicates = !listconcat(v.Needs, needs) in
      def : Pat<(v.T (n.Op v.T:$a, v.T:$b)), (On<v, !subst("%", v.L, n.Name)>.Op $a, $b)>;
}

class Splat<ValueType type, int value> : PatLeaf<(type (splat_vector (type.ElementType value)))>;
class Zeros<Vector v>
    : PatLeaf<(v.T (splat_vector !if(v.Lane.isFP, (v.Lane fp_zero), (v.Lane 0))))>;

// The immediate that takes these four lanes.
class Order<int a, int b, int c, int d> {
  int Imm = !or(a, !shl(b, 2), !shl(c, 4), !shl(d, 6));
}

def low_xmm : OutPatFrag<(ops node:$v), (EXTRACT_SUBREG $v, sub_xmm)>;
def as_low_xmm : OutPatFrag<(ops node:$v), (v8f32 (INSERT_SUBREG (IMPLICIT_DEF), $v, sub_xmm))>;

// Types of one size that live in the same registers.
multiclass Bitcasts<list<ValueType> types> {
  foreach to = types in
    foreach from = !filter(t, types, !ne(t, to)) in
      def : Pat<(to (bitconvert from:$a)), (to $a)>;
}
defm : Bitcasts<!listconcat([f64], Vectors64)>;
defm : Bitcasts<!listconcat([f128], Vectors128)>;
defm : Bitcasts<Vectors256>;
foreach v = !filter(v, ShortVectors, !eq(v.T.Size, 64)) in let Predicates = v.Needs in {
  def : Pat<(v.T (bitconvert i64:$a)), (On<v, "MOV64toPQI">.Op $a)>;
  def : Pat<(i64 (bitconvert v.T:$a)), (On<v, "MOVPQIto64">.Op $a)>;
}
