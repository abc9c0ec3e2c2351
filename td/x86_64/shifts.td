// Shifts and rotations. A variable amount is in CL, unless BMI2 has an instruction.

// A shift by the width or more gives poison, so any amount will do for it.
def shift_amount : XForm<[{ return Imm & (N.bits() - 1); }]>;
def left_rotation : XForm<[{ return -std::uint64_t(Imm) & (N.bits() - 1); }]>;

// An amount, with the register that an instruction reads it from: as a byte, or at full width.
def Count : Producer;
def WideCount32 : Producer;
def WideCount64 : Producer;

foreach w = Widths in {
  def : Produce<Count, (w.T w.T:$n), (assign CL, (LowPart<i8, w.T> $n))>;
  foreach narrow = !filter(n, [B, L], !lt(n.N, w.N)) in
    def : Produce<Count, (w.T (zext narrow.T:$n)), (assign CL, (LowPart<i8, narrow.T> $n))>;
}

// The instruction masks the amount itself.
foreach w = [L, Q] in {
  defvar wideCount = !cast<Producer>("WideCount" # w.N);
  defvar masked = (and w.T:$n, !sub(w.N, 1));
  def : Produce<Count, masked, (assign CL, (low8 $n))>;
  def : Produce<wideCount, (w.T w.T:$n), (w.T $n)>;
  def : Produce<wideCount, masked, (w.T $n)>;
  foreach narrow = !filter(n, [B, L], !lt(n.N, w.N)) in
    def : Produce<wideCount, (w.T (zext narrow.T:$n)), (Within<w.T, narrow.T> $n)>;
}
def : Produce<Count, (i64 (zext (and i32:$n, 63))), (assign CL, (low8 $n))>;
def : Produce<WideCount64, (i64 (zext (and i32:$n, 63))), (Within<i64, i32> $n)>;

defvar Shifts = [Named<shl, "SHL">, Named<srl, "SHR">, Named<sra, "SAR">];

// A funnel shift of a value with itself is a rotation.
def rotate_left : PatFrags<(ops node:$a, node:$n), [(rotl $a, $n), (fshl $a, $a, $n)]>;
def rotate_right : PatFrags<(ops node:$a, node:$n), [(rotr $a, $n), (fshr $a, $a, $n)]>;

foreach w = Widths in {
  defvar rotations = !if(!ge(w.N, 32), [Named<rotate_left, "ROL">, Named<rotate_right, "ROR">],
                         [Named<rotl, "ROL">, Named<rotr, "ROR">]);
  foreach n = !listconcat(Shifts, rotations) in {
    defvar stem = n.Name # w.N;
    def : Pat<(n.Op w.T:$a, (w.T Count:$n)), (seq $n, (I<stem # "rCL">.Op $a))>;
    let AddedComplexity = 2 in
    def : Pat<(n.Op w.T:$a, (w.T imm:$n)), (I<stem # "ri">.Op $a, (shift_amount $n))>;
  }
  foreach n = Shifts in
    def : Pat<Modify<(w.T (n.Op Old, (w.T imm:$n)))>.Store,
              (I<n.Name # w.N # "mi">.Op (mem $m), (shift_amount $n))>;
  let AddedComplexity = 2 in
  def : Pat<(shl w.T:$a, (w.T 1)), (I<"ADD" # w.N # "rr">.Op $a, $a)>;
}

foreach w = [L, Q] in {
  let Predicates = [HasBMI2] in {
    foreach n = Shifts in let AddedComplexity = 1 in
      def : Pat<(n.Op w.T:$a, (w.T !cast<Producer>("WideCount" # w.N):$n)),
                (I<n.Name # "X" # w.N # "rr">.Op $a, $n)>;
    defvar rotate = I<"RORX" # w.N # "ri">.Op;
    let AddedComplexity = 3 in {
      def : Pat<(rotate_right w.T:$a, (w.T imm:$n)), (rotate $a, (shift_amount $n))>;
      def : Pat<(rotate_left w.T:$a, (w.T imm:$n)), (rotate $a, (left_rotation $n))>;
    }
  }

  defvar left = "SHLD" # w.N;
  defvar right = "SHRD" # w.N;
  let AddedComplexity = -1 in {
    def : Pat<(fshl w.T:$a, w.T:$b, (w.T Count:$n)), (seq $n, (I<left # "rrCL">.Op $a, $b))>;
    def : Pat<(fshr w.T:$a, w.T:$b, (w.T Count:$n)), (seq $n, (I<right # "rrCL">.Op $b, $a))>;
  }
  // LLVM exchanges the operands by taking the amount from the width, so it must not be zero.
  defvar some = Imm<[{ return (Imm & (N.bits() - 1)) != 0; }]>;
  def : Pat<(fshl w.T:$a, w.T:$b, (w.T some:$n)), (I<left # "rri8">.Op $a, $b, (shift_amount $n))>;
  def : Pat<(fshr w.T:$a, w.T:$b, (w.T some:$n)), (I<right # "rri8">.Op $b, $a, (shift_amount $n))>;
}
