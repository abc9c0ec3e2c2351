// Integer instructions that double or halve the width of their lanes.

def compared : PatFrag<(ops), (setcc srcvalue, srcvalue, cond)>;

// `v` is the vector of wide lanes.
multiclass Halving<Vector v> {
  defvar width = !div(v.Bits, 2);
  defvar narrow = !cast<ValueType>("v" # v.T.nElem # "i" # width);
  defvar n = Vector<!cast<ValueType>("v" # !div(128, width) # "i" # width), v.E>;
  defvar both = n.L # v.L;

  foreach e = [Named<sext, "PMOVSX">, Named<zext, "PMOVZX">] in
    let Predicates = !listconcat(v.Needs, [HasSSE41]), AddedComplexity = 1 in
    def : Pat<(v.T (e.Op narrow:$a)), (On<v, e.Name # both>.Op $a)>;

  // Packing saturates, so each lane is first made the extension of its low half.
  defvar fitted = OutPatFrag<(ops node:$x), !if(!eq(width, 32), (v.T $x),
      (On<v, "PSRA" # v.L, "ri">.Op (On<v, "PSLL" # v.L, "ri">.Op $x, width), width))>;
  defvar pack = OutPatFrag<(ops node:$x, node:$y),
      !if(!eq(width, 32), (On<n, "SHUFPS", "rri">.Op $x, $y, Order<0, 2, 0, 2>.Imm),
          (I<v.V # "PACKSS" # !if(!eq(width, 8), "WB", "DW") # "rr">.Op $x, $y))>;
  defvar packWhole = OutPatFrag<(ops node:$x),
      !if(v.IsWide, (pack (low_xmm $x), (VEXTRACTF128rri $x, 1)), (pack $x, $x))>;

  let Predicates = v.Needs in {
    def : Pat<(narrow (trunc v.T:$a)), (packWhole (fitted $a))>;
    def : Pat<(narrow (trunc (v.T compared:$a))), (packWhole $a)>;
    if !not(v.IsWide) then {
      def : Pat<(n.T (concat_vectors (narrow (trunc v.T:$a)), (narrow (trunc v.T:$b)))),
                (pack (fitted $a), (fitted $b))>;
      def : Pat<(n.T (concat_vectors (narrow (trunc (v.T compared:$a))),
                                     (narrow (trunc (v.T compared:$b))))),
                (pack $a, $b)>;

      defvar signs = (On<n, "PCMPGT" # n.L>.Op (V_SET0), $a);
      foreach from = [Named<PatFrag<(ops node:$a), (narrow $a)>, "L">,
                      Named<PatFrag<(ops node:$a), (narrow (high_lanes (n.T $a)))>, "H">] in
        if !or(!eq(from.Name, "H"), !eq(v.E, Legacy)) then {
          defvar unpack = On<n, "PUNPCK" # from.Name # both>.Op;
          def : Pat<(v.T (zext (from.Op node:$a))), (unpack $a, (V_SET0))>;
          def : Pat<(v.T (sext (from.Op node:$a))), (unpack $a, signs)>;
        }
    }
  }
}

foreach v = !filter(v, WithLanes<[16, 32, 64]>.All, !ge(v.T.Size, 128)) in
  defm : Halving<v>;
