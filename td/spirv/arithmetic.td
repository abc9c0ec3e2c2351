// Integers and floating point, as scalars and as vectors. The builder expands what is not here.

foreach t = integerTypes in {
  def : TwoOperands<add, t, OpIAdd>;
  def : TwoOperands<sub, t, OpISub>;
  def : TwoOperands<mul, t, OpIMul>;
  def : TwoOperands<sdiv, t, OpSDiv>;
  def : TwoOperands<udiv, t, OpUDiv>;
  def : TwoOperands<srem, t, OpSRem>;
  def : TwoOperands<urem, t, OpUMod>;
  def : TwoOperands<and, t, OpBitwiseAnd>;
  def : TwoOperands<or, t, OpBitwiseOr>;
  def : TwoOperands<xor, t, OpBitwiseXor>;
  def : TwoOperands<shl, t, OpShiftLeftLogical>;
  def : TwoOperands<srl, t, OpShiftRightLogical>;
  def : TwoOperands<sra, t, OpShiftRightArithmetic>;

  def : TwoOperands<mulhs, t, ClSMul_hi>;
  def : TwoOperands<mulhu, t, ClUMul_hi>;
  def : TwoOperands<smin, t, ClSMin>;
  def : TwoOperands<smax, t, ClSMax>;
  def : TwoOperands<umin, t, ClUMin>;
  def : TwoOperands<umax, t, ClUMax>;
  def : TwoOperands<saddsat, t, ClSAdd_sat>;
  def : TwoOperands<uaddsat, t, ClUAdd_sat>;
  def : TwoOperands<ssubsat, t, ClSSub_sat>;
  def : TwoOperands<usubsat, t, ClUSub_sat>;
  def : TwoOperands<rotl, t, ClRotate>;
  def : OneOperand<abs, t, ClSAbs>;
  def : OneOperand<ctlz, t, ClClz>;
  def : OneOperand<cttz, t, ClCtz>;
  def : OneOperand<ctpop, t, ClPopcount>;
}

foreach t = floatTypes in {
  def : TwoOperands<fadd, t, OpFAdd>;
  def : TwoOperands<fsub, t, OpFSub>;
  def : TwoOperands<fmul, t, OpFMul>;
  def : TwoOperands<fdiv, t, OpFDiv>;
  def : TwoOperands<frem, t, OpFRem>;
  def : OneOperand<fneg, t, OpFNegate>;
  def : OneOperand<fabs, t, ClFabs>;
}

foreach n = laneCounts in {
  defvar boolean = Shape<n, i1>.Type;
  defvar integers = Shapes<[n], integerLanes>.Types;
  defvar floats = Shapes<[n], floatLanes>.Types;

  foreach t = integers in {
    def : Compare<SETEQ, t, boolean, (OpIEqual $a, $b)>;
    def : Compare<SETNE, t, boolean, (OpINotEqual $a, $b)>;
  }
  foreach t = floats in {
    def : Compare<SETO, t, boolean, (OpOrdered $a, $b)>;
    def : Compare<SETUO, t, boolean, (OpUnordered $a, $b)>;
  }

  // The prefix of LLVM's code, and of SPIR-V's instruction.
  foreach order = [["", "S"], ["U", "U"], ["O", "FOrd"], ["U", "FUnord"]] in {
    defvar isFloat = !eq(!find(order[1], "F"), 0);
    defvar relations = [["LT", "LessThan"], ["LE", "LessThanEqual"], ["GT", "GreaterThan"],
                        ["GE", "GreaterThanEqual"], ["EQ", "Equal"], ["NE", "NotEqual"]];
    foreach relation = !if(isFloat, relations, relations[0...3]) in
      foreach t = !if(isFloat, floats, integers) in
        def : Compare<!cast<CondCode>("SET" # order[0] # relation[0]), t, boolean,
                      (!cast<Instruction>("Op" # order[1] # relation[1]) $a, $b)>;
  }

  foreach wide = integers in
    foreach narrow = !filter(t, integers, !lt(t.Size, wide.Size)) in {
      def : Convert<sext, narrow, wide, (OpSConvert $a)>;
      def : Convert<zext, narrow, wide, (OpUConvert $a)>;
      def : Convert<anyext, narrow, wide, (OpUConvert $a)>;
      def : Convert<trunc, wide, narrow, (OpUConvert $a)>;
    }

  foreach float = floats in {
    foreach narrow = !filter(t, floats, !lt(t.Size, float.Size)) in {
      def : Convert<fpextend, narrow, float, (OpFConvert $a)>;
      def : Convert<fpround, float, narrow, (OpFConvert $a)>;
    }
    foreach integer = integers in {
      def : Convert<fp_to_sint, float, integer, (OpConvertFToS $a)>;
      def : Convert<fp_to_uint, float, integer, (OpConvertFToU $a)>;
      def : Convert<sint_to_fp, integer, float, (OpConvertSToF $a)>;
      def : Convert<uint_to_fp, integer, float, (OpConvertUToF $a)>;
    }
  }
}

defvar numberTypes = integerTypes # floatTypes;
foreach from = numberTypes in
  foreach to = !filter(t, numberTypes, !and(!eq(t.Size, from.Size), !ne(t, from))) in
    def : Convert<bitconvert, from, to, (OpBitcast $a)>;
