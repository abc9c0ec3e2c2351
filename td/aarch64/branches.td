// Conditional branches that need no flags.

def low_bit : Imm<[{ return std::has_single_bit(N.unsignedValue()) && Imm >> 32 == 0; }]>;
def high_bit : Imm<[{ return std::has_single_bit(N.unsignedValue()) && Imm >> 32 != 0; }]>;

multiclass BranchOnZero<PatFrag test, string name> {
  foreach w = [W, X] in
    def : Pat<(brcond (test w.T:$a, 0), bb:$target), (I<"CB" # name # w.R>.Op $a, $target)>;
  // The number of the bit decides the register's width.
  def : Pat<(brcond (test (and i32:$a, one_bit:$c), 0), bb:$target),
            (I<"TB" # name # "W">.Op $a, (bit_position $c), $target)>;
  def : Pat<(brcond (test (and i64:$a, low_bit:$c), 0), bb:$target),
            (I<"TB" # name # "W">.Op (low_half $a), (bit_position $c), $target)>;
  def : Pat<(brcond (test (and i64:$a, high_bit:$c), 0), bb:$target),
            (I<"TB" # name # "X">.Op $a, (bit_position $c), $target)>;
}

let AddedComplexity = 2 in {
  defm : BranchOnZero<seteq, "Z">;
  defm : BranchOnZero<setne, "NZ">;
  def : Pat<(brcond i32:$a, bb:$target), (CBNZW $a, $target)>;
  def : Pat<(brcond (and i32:$a, 1), bb:$target), (TBNZW $a, 0, $target)>;

  foreach w = [W, X] in {
    defvar sign = !sub(w.T.Size, 1);
    foreach negative = [(setlt w.T:$a, 0), (setle w.T:$a, -1)] in
      def : Pat<(brcond negative, bb:$target), (I<"TBNZ" # w.R>.Op $a, sign, $target)>;
    foreach positive = [(setge w.T:$a, 0), (setgt w.T:$a, -1)] in
      def : Pat<(brcond positive, bb:$target), (I<"TBZ" # w.R>.Op $a, sign, $target)>;
  }
}
