// Atomic updates and fences. LLVM's memory legaliser adds the waits and the cache controls, from
// the memory operands.

multiclass Update<SDPatternOperator op, ValueType t, string name, string local, string localType> {
  defvar unused = PatFrag<(ops node:$p, node:$v), (op $p, $v), [{ return N.isUnused(); }]>;
  foreach m = SharedModes in let AddedComplexity = m.Preference in {
    defvar isLocal = !eq(m.Prefix, "DS");
    defvar stem = m.Prefix # "_ATOMIC_" # name # !if(!eq(t, i64), "_X2", "") # m.Suffix;
    // What came after GFX8 has only the one form.
    defvar tail = "_" # localType # t.Size # !if(!eq(t, f64), "", m.Suffix);
    defvar returning = !if(isLocal, "DS_" # local # "_RTN" # tail, stem # "_RTN");
    defvar silent = !if(isLocal, "DS_" # local # tail, stem);
    // Outside local memory, the last operand asks for the old value.
    def : Pat<(t (op m.Address, t:$v)),
              !setdagop(!if(isLocal, m.Store, !con(m.Store, (ops 1))), I<returning>.Op)>;
    if !not(!and(isLocal, !eq(op, atomic_swap))) then
      def : Pat<(t (unused m.Address, t:$v)),
                (seq !setdagop(m.Store, I<silent>.Op), (IMPLICIT_DEF))>;
  }
}

foreach t = [i32, i64] in {
  defm : Update<atomic_swap, t, "SWAP", "WRXCHG", "B">;
  defm : Update<atomic_load_add, t, "ADD", "ADD", "U">;
  defm : Update<atomic_load_sub, t, "SUB", "SUB", "U">;
  defm : Update<atomic_load_and, t, "AND", "AND", "B">;
  defm : Update<atomic_load_or, t, "OR", "OR", "B">;
  defm : Update<atomic_load_xor, t, "XOR", "XOR", "B">;
  defm : Update<atomic_load_min, t, "SMIN", "MIN", "I">;
  defm : Update<atomic_load_max, t, "SMAX", "MAX", "I">;
  defm : Update<atomic_load_umin, t, "UMIN", "MIN", "U">;
  defm : Update<atomic_load_umax, t, "UMAX", "MAX", "U">;
  defm : Update<atomic_load_uinc_wrap, t, "INC", "INC", "U">;
  defm : Update<atomic_load_udec_wrap, t, "DEC", "DEC", "U">;
}
// LLVM's expansion leaves one of these only where the subtarget has the instruction.
foreach t = [f32, f64] in
  defm : Update<atomic_load_fadd, t, "ADD_F" # t.Size, "ADD", "F">;

// Outside local memory the two values are one tuple, the new one first.
foreach t = [i32, i64] in {
  defvar both = !if(!eq(t, i32), (v_pair $new, $old),
                                 (REG_SEQUENCE VReg_128, $new, sub0_sub1, $old, sub2_sub3));
  foreach m = !filter(m, SharedModes, !ne(m.Prefix, "DS")) in {
    defvar name = m.Prefix # "_ATOMIC_CMPSWAP" # !if(!eq(t, i64), "_X2", "") # m.Suffix # "_RTN";
    let AddedComplexity = m.Preference in
    def : Pat<(atomic_cmp_swap m.Address, t:$old, t:$new),
              (seq both:$v, !setdagop(!con(m.Store, (ops 1)), I<name>.Op))>;
  }
  defvar swap = (atomic_cmp_swap (local_address $p, imm:$o), t:$old, t:$new);
  let Predicates = [BeforeGFX11] in
  def : Pat<swap, (I<"DS_CMPST_RTN_B" # t.Size # "_gfx9">.Op $p, $old, $new, $o)>;
  let Predicates = [HasGFX11] in
  def : Pat<swap, (I<"DS_CMPSTORE_RTN_B" # t.Size # "_gfx9">.Op $p, $new, $old, $o)>;
}

def : Pat<(atomic_fence (i32 imm:$ordering), imm:$scope), (ATOMIC_FENCE $ordering, $scope)>;
