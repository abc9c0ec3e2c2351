// The same constant in every lane. Above -O0, a later pass of LLVM's shortens a pooled one.

class Constants<Vector v> {
  dag Zeros = !if(v.IsWide, (AVX_SET0), (V_SET0));
  dag Ones = !if(v.IsWide, (AVX2_SETALLONES), (V_SETALLONES));
}

foreach v = AllVectors in {
  defvar lane = !if(v.Lane.isFP, (v.Lane fpimm:$c), (v.Lane imm:$c));
  foreach pool = Pools in let Predicates = !listconcat(v.E.Needs, pool.Needs) in
    def : Pat<(v.T (splat_vector lane)),
              With<On<v, "MOVAPS", "rm">.Op,
                   Pooled<pool, !if(v.IsWide, 32, 16), v.Bits, (v.Lane $c)>.Address>.Code>;

  if !eq(v.E, VEX) then let AddedComplexity = 1 in {
    def : Pat<(v.T Zeros<v>), Constants<v>.Zeros>;
    if !not(v.Lane.isFP) then let Predicates = !if(v.IsWide, [HasAVX2], []<Predicate>) in
      def : Pat<(v.T Splat<v.T, -1>), Constants<v>.Ones>;
  }
}
