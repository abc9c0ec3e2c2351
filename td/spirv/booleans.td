// SPIR-V's booleans are not numbers, so arithmetic on `i1` and its vectors becomes logic.

foreach n = laneCounts in {
  defvar t = Shape<n, i1>.Type;

  foreach op = [add, sub, xor] in
    def : TwoOperands<op, t, OpLogicalNotEqual>;
  foreach op = [and, mul] in
    def : TwoOperands<op, t, OpLogicalAnd>;
  def : TwoOperands<or, t, OpLogicalOr>;

  // Only a shift by 0 and a division by 1 are defined.
  foreach op = [shl, srl, sra, udiv, sdiv] in
    def : Pat<(t (op t:$a, t:$b)), (COPY_TO_REGCLASS $a, ID)>;
  foreach op = [urem, srem] in
    def : Pat<(t (op t:$a, t:$b)), (Constant 0)>;

  // As a signed number, true is -1.
  def : Compare<SETEQ, t, t, (OpLogicalEqual $a, $b)>;
  def : Compare<SETNE, t, t, (OpLogicalNotEqual $a, $b)>;
  foreach cond = [SETULT, SETGT] in
    def : Compare<cond, t, t, (OpLogicalAnd (OpLogicalNot $a), $b)>;
  foreach cond = [SETULE, SETGE] in
    def : Compare<cond, t, t, (OpLogicalOr (OpLogicalNot $a), $b)>;
  foreach cond = [SETUGT, SETLT] in
    def : Compare<cond, t, t, (OpLogicalAnd $a, (OpLogicalNot $b))>;
  foreach cond = [SETUGE, SETLE] in
    def : Compare<cond, t, t, (OpLogicalOr $a, (OpLogicalNot $b))>;

  foreach integer = Shapes<[n], integerLanes>.Types in {
    def : Convert<zext, t, integer, (OpSelect $a, (Constant 1), (Constant 0))>;
    def : Convert<anyext, t, integer, (OpSelect $a, (Constant 1), (Constant 0))>;
    def : Convert<sext, t, integer, (OpSelect $a, (Constant -1), (Constant 0))>;
    def : Convert<trunc, integer, t,
                  (OpINotEqual (OpBitwiseAnd $a, (ConstantLike $a, 1)), (ConstantLike $a, 0))>;
  }
}

def : Pat<(xor i1:$a, -1), (OpLogicalNot $a)>;
