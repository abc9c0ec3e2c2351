// All the lanes of a vector into one scalar. Two lanes take the pairwise instruction.

// The result in an integer register, extended from `width` bits.
class ToInteger<int width, string move = "UMOVvi" # width> : OutPatFrag<(ops node:$x),
    !if(!eq(width, 32), (f32 $x),
        (I<move>.Op (f128 (INSERT_SUBREG (IMPLICIT_DEF), $x, !if(!eq(width, 8), bsub, hsub))), 0))>;

foreach v = NarrowVectors in {
  foreach n = [Named<vecreduce_add, "ADD">, Named<vecreduce_smin, "SMIN">,
               Named<vecreduce_smax, "SMAX">, Named<vecreduce_umin, "UMIN">,
               Named<vecreduce_umax, "UMAX">] in
    def : Pat<(i32 (n.Op v.T:$a)),
              !if(!eq(v.T.nElem, 2), (EXTRACT_SUBREG (I<n.Name # "Pv2i32">.Op $a, $a), ssub),
                  (ToInteger<v.Bits> (I<n.Name # "V" # v.Name # "v">.Op $a)))>;

  foreach n = Neons<["saddlv", "uaddlv"]>.All in {
    defvar sum = (I<!if(!eq(v.T.nElem, 2), !subst("LV", "LP", n.Name) # "v2i32_v1i64",
                        n.Name # v.Name # "v")>.Op $a);
    defvar move = !if(!eq(n.Name, "SADDLV"), "SMOVvi16to32", "UMOVvi16");
    defvar result = !if(!eq(v.Bits, 32), i64, i32);
    def : Pat<(result (n.Op v.T:$a)),
              !if(!eq(v.Bits, 8), (ToInteger<16, move> sum), sum)>;
  }
}
def : Pat<(i64 (vecreduce_add v2i64:$a)), (ADDPv2i64p $a)>;

foreach n = [Named<vecreduce_fmin, "FMINNM">, Neon<"fminnmv", "FMINNM">,
             Named<vecreduce_fmax, "FMAXNM">, Neon<"fmaxnmv", "FMAXNM">,
             Named<vecreduce_fminimum, "FMIN">, Neon<"fminv", "FMIN">,
             Named<vecreduce_fmaximum, "FMAX">, Neon<"fmaxv", "FMAX">,
             Named<vecreduce_fadd, "FADD">, Neon<"faddv", "FADD">] in {
  def : Pat<(f32 (n.Op v2f32:$a)), (I<n.Name # "Pv2i32p">.Op $a)>;
  def : Pat<(f64 (n.Op v2f64:$a)), (I<n.Name # "Pv2i64p">.Op $a)>;
  if !eq(n.Name, "FADD") then
    def : Pat<(f32 (n.Op v4f32:$a)), (FADDPv2i32p (EXTRACT_SUBREG (FADDPv4f32 $a, $a), dsub))>;
  else
    def : Pat<(f32 (n.Op v4f32:$a)), (I<n.Name # "Vv4i32v">.Op $a)>;
}
