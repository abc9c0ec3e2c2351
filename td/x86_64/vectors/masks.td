// Comparisons, which give lanes of all ones or all zeros, and selects by such lanes. The core
// makes every other condition out of these.

// Each condition from the two that there are instructions for.
multiclass Compares<Vector v, OutPatFrag equal, OutPatFrag greater> {
  defvar differ = On<v, "XORPS">.Op;
  defvar ones = Constants<v>.Ones;
  // The unsigned order is the other one if the signs differ.
  defvar above = OutPatFrag<(ops node:$x, node:$y),
      (differ (greater $x, $y), (greater Constants<v>.Zeros, (differ $x, $y)))>;
  def : Pat<(v.T (setcc v.T:$a, v.T:$b, SETEQ)), (equal $a, $b)>;
  def : Pat<(v.T (setcc v.T:$a, v.T:$b, SETGT)), (greater $a, $b)>;
  def : Pat<(v.T (setcc v.T:$a, v.T:$b, SETGE)), (differ (greater $b, $a), ones)>;
  // Narrower lanes have an unsigned maximum instead, wherever VEX encodes them.
  if !gt(v.Bits, !if(!eq(v.E, VEX), 32, 8)) then {
    def : Pat<(v.T (setcc v.T:$a, v.T:$b, SETUGT)), (above $a, $b)>;
    def : Pat<(v.T (setcc v.T:$a, v.T:$b, SETUGE)), (differ (above $b, $a), ones)>;
  }
}

class Plain<Vector v, string name>
    : OutPatFrag<(ops node:$x, node:$y), (On<v, name # v.L>.Op $x, $y)>;

foreach v = IntegerVectors in {
  let Predicates = !listconcat(v.Needs, !if(!eq(v.Bits, 64), [Feature<"sse4.2">], []<Predicate>)) in
  defm : Compares<v, Plain<v, "PCMPEQ">, Plain<v, "PCMPGT">>;

  if !le(v.Bits, 32) then
    let Predicates = !listconcat(v.Needs, !if(!eq(v.Bits, 8), []<Predicate>, [HasSSE41])),
        AddedComplexity = 1 in {
      defvar atLeast = OutPatFrag<(ops node:$x, node:$y),
                                  (Plain<v, "PCMPEQ"> (Plain<v, "PMAXU"> $x, $y), $x)>;
      def : Pat<(v.T (setcc v.T:$a, v.T:$b, SETUGE)), (atLeast $a, $b)>;
      def : Pat<(v.T (setcc v.T:$a, v.T:$b, SETUGT)),
                (On<v, "XORPS">.Op (atLeast $b, $a), Constants<v>.Ones)>;
    }
}

// Before SSE4.2, 64-bit lanes are compared by halves. Where the high ones are equal, the borrow of
// a subtraction tells which of the low ones is greater.
def equal_by_halves : OutPatFrag<(ops node:$x, node:$y),
    (seq (PCMPEQDrr $x, $y):$halves, (ANDPSrr (PSHUFDri $halves, Order<1, 0, 3, 2>.Imm), $halves))>;
def greater_by_halves : OutPatFrag<(ops node:$x, node:$y),
    (PSHUFDri (ORPSrr (ANDPSrr (PCMPEQDrr $x, $y), (PSUBQrr $y, $x)), (PCMPGTDrr $x, $y)),
              Order<1, 1, 3, 3>.Imm)>;
let Predicates = [NoFeature<"sse4.2">] in
defm : Compares<Vector<v2i64, Legacy>, equal_by_halves, greater_by_halves>;

foreach v = FloatVectors in let Predicates = v.Needs in {
  defvar compare = On<v, "CMP" # v.P, "rri">.Op;
  // The predicates are "equal", "less" and "less or equal", and then from 4 on their opposites.
  foreach predicate = 0...2 in {
    defvar test = (v.Mask (setcc v.T:$a, v.T:$b, [SETOEQ, SETOGT, SETOGE][predicate]));
    def : Pat<test, (compare $b, $a, predicate)>;
    def : Pat<(xor test, Splat<v.Mask, -1>), (compare $b, $a, !add(predicate, 4))>;
  }
  defvar greater = (v.Mask (setcc v.T:$a, v.T:$b, SETOGT));
  let AddedComplexity = 8 in {
    def : Pat<(vselect greater, v.T:$a, v.T:$b), (On<v, "MAX" # v.P>.Op $a, $b)>;
    def : Pat<(vselect greater, v.T:$b, v.T:$a), (On<v, "MIN" # v.P>.Op $b, $a)>;
  }
}

foreach v = AllVectors in {
  // Only AVX2 blends the bytes of 256 bits.
  defvar blends = !and(!eq(v.E, VEX), !or(!ge(v.Bits, 32), !not(v.IsWide)));
  defvar blend = !if(!ge(v.Bits, 32), "VBLENDVPS", "VPBLENDVB");
  defvar choose = OutPatFrag<(ops node:$m, node:$t, node:$f),
      !if(blends, (I<blend # v.Y # "rrr">.Op $f, $t, $m), (Merge<v.E, v.Y> $m, $t, $f))>;
  let Predicates = v.E.Needs in {
    def : Pat<(vselect v.Mask:$m, v.T:$t, v.T:$f), (choose $m, $t, $f)>;
    def : Pat<(vselect (xor v.Mask:$m, Splat<v.Mask, -1>), v.T:$t, v.T:$f), (choose $m, $f, $t)>;
    def : Pat<(vselect v.Mask:$m, v.T:$t, Zeros<v>), (On<v, "ANDPS">.Op $m, $t)>;
    def : Pat<(vselect v.Mask:$m, Zeros<v>, v.T:$f), (On<v, "ANDNPS">.Op $m, $f)>;
  }
  if !and(v.IsWide, !not(blends)) then let Predicates = v.Needs, AddedComplexity = 1 in
    def : Pat<(vselect v.T:$m, v.T:$t, v.T:$f), (On<v, "PBLENDVB", "rrr">.Op $f, $t, $m)>;
}

// Bits past the last lane may hold anything.
foreach v = IntegerVectors in let Predicates = v.Needs in {
  defvar bytes = !cond(!ne(v.Bits, 16): (v.T $a),
                       v.IsWide: (VPACKSSWBrr (low_xmm $a), (VEXTRACTF128rri $a, 1)),
                       true: (I<v.V # "PACKSSWBrr">.Op $a, $a));
  defvar gather = !cond(!eq(v.Bits, 8): "PMOVMSKB" # v.Y, !eq(v.Bits, 16): "PMOVMSKB",
                        true: "MOVMSK" # v.P # v.Y);
  foreach signs = [(v.T v.T:$a), (v.T (setcc Splat<v.T, 0>, v.T:$a, SETGT))] in
    def : Pat<(i32 (lane_signs signs)), (I<v.V # gather # "rr">.Op bytes)>;
}

// A 64-bit vector's mask is cut off, so that it names no lane past the end.
foreach v = !filter(v, AllVectors, !and(!eq(v.E, VEX), !ge(v.Bits, 32))) in
    let Predicates = [HasAVX] in {
  defvar mask = !if(!eq(v.T.Size, 64), (VMOVZPQILo2PQIrr $m), (v.Mask $m));
  def : Pat<(v.T (load_under_mask i64:$p, v.Mask:$m)),
            (On<v, "MASKMOV" # v.P, "rm">.Op mask, (at $p))>;
  def : Pat<(store_under_mask v.T:$a, i64:$p, v.Mask:$m),
            (On<v, "MASKMOV" # v.P, "mr">.Op (at $p), mask, $a)>;
}
