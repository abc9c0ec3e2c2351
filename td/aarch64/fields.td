// A field of one register inserted into another.

// The two sides of the "or" have no bit in common, and leave none out.
def complements : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{
  return (possibleBits(N.operand(0)) ^ possibleBits(N.operand(1))) == lowBits(N.bits());
}]>;

def funnel : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b), [{
  const std::uint64_t first = N.operand(0).operand(1).unsignedValue();
  return first != 0 && first < N.bits() && first + N.operand(1).operand(1).value() == N.bits();
}]>;

// The bits of `value` that may be set are one run, from `start` up.
class Run<dag value, string start> : PatFrag<(ops node:$b, node:$n), value,
    "return isRun(possibleBits(N), " # start # ");">;
class RunEnd<string start>
    : XForm<"return " # start # " + std::popcount(possibleBits(N)) - 1;">;

defvar Outer = "N.operand(1).unsignedValue() % N.bits()";
defvar Inner = "N.operand(0).operand(1).unsignedValue() % N.bits()";

foreach w = [W, X] in let AddedComplexity = 4 in {
  defvar bfm = I<"BFM" # w.R # "ri">.Op;
  defvar kept = (and w.T:$a, imm);
  defvar end = (RunEnd<"0"> $field);
  def : Pat<(complements kept, (Run<(and $b, $n), "0">:$field w.T:$b, imm)), (bfm $a, $b, 0, end)>;

  // From higher up in its source to the bottom.
  def : Pat<(complements kept, (Run<(srl $b, $n), "0">:$field w.T:$b, imm:$n)),
            (bfm $a, $b, (shift_amount $n), (RunEnd<Outer> $field))>;
  def : Pat<(complements kept, (Run<(and (srl $b, $n), imm), "0">:$field w.T:$b, imm:$n)),
            (bfm $a, $b, (shift_amount $n), (RunEnd<Inner> $field))>;

  // From the bottom of its source to higher up.
  foreach raised = [Run<(shl $b, $n), Outer>, Run<(shl (and $b, imm), $n), Outer>,
                    Run<(and (shl $b, $n), imm), Inner>] in
    def : Pat<(complements kept, (raised:$field w.T:$b, imm:$n)),
              (bfm $a, $b, (left_rotation $n), end)>;

  // The same, into zeros.
  def : Pat<(Run<(and (shl $b, $n), imm), Inner>:$field w.T:$b, imm:$n),
            (I<"UBFM" # w.R # "ri">.Op $b, (left_rotation $n), end)> { let AddedComplexity = 8; }

  // The end of one register and the start of another.
  def : Pat<(funnel (shl w.T:$a, imm), (srl w.T:$b, imm:$n)),
            (I<"EXTR" # w.R # "rri">.Op $a, $b, (shift_amount $n))>;
}
