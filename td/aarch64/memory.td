// Loads and stores: every kind of access, with every addressing mode.

// `Operands` follow the value in an instruction whose name ends in `Suffix`.
class Mode<dag address, string suffix, dag operands> {
  dag Address = address;
  string Suffix = suffix;
  dag Operands = operands;
  bit IsUnscaled = !eq(suffix, "i");
}

def simm9 : Imm<[{ return Imm >= -256 && Imm < 256; }]>;

// One that is in a register anyway is better used from there, where accesses can be paired.
def sum : PatFrag<(ops node:$a, node:$b), (add node:$a, node:$b),
                  [{ return !N.is(NodeFlags::isBase); }]>;

// The modes for an access of 2^scale bytes.
class Modes<int scale> {
  defvar size = !shl(1, scale);
  defvar scaled = Imm<"return Imm >= 0 && Imm % " # size # " == 0 && Imm / " # size # " < 4096;">;
  defvar descale = XForm<"return Imm / " # size # ";">;
  // The low bits of the address are scaled too, so the symbol must be aligned.
  defvar symbol = PatFrags<(ops), [(globaladdr), (constpool)],
      "return N.symbol().reach == Reach::direct && (1LL << N.symbol().alignLog2 | Imm) % " # size #
      " == 0;">;

  list<Mode> Scaled = [
    Mode<(sum i64:$p, (shl i64:$i, (i64 scale))), "roX", (ops $p, $i, 0, 1)>,
    Mode<(sum i64:$p, (shl (zext i32:$i), (i64 scale))), "roW", (ops $p, $i, 0, 1)>,
    Mode<(sum i64:$p, (shl (sext i32:$i), (i64 scale))), "roW", (ops $p, $i, 1, 1)>,
  ];
  list<Mode> All = !listconcat(!if(scale, Scaled, []<Mode>), [
    Mode<(i64 base:$p), "ui", (ops $p, 0)>,
    Mode<(add base:$p, scaled:$c), "ui", (ops $p, (descale $c))>,
    Mode<(add base:$p, simm9:$c), "i", (ops $p, $c)>,
    Mode<(symbol:$s), "ui", (ops (ADRP (page $s)), (low12 $s))>,
    Mode<(sum i64:$p, i64:$i), "roX", (ops $p, $i, 0, 0)>,
    Mode<(sum i64:$p, (zext i32:$i)), "roW", (ops $p, $i, 0, 0)>,
    Mode<(sum i64:$p, (sext i32:$i)), "roW", (ops $p, $i, 1, 0)>,
  ]);
}

// An address that is needed afterwards too, and that the access writes back. An addition after the
// access is left to LLVM's later pass, which makes it a post-index.
defvar Advanced = (add:$next i64:$p, simm9:$c);

def as_it_is : OutPatFrag<(ops node:$x), (seq $x)>;

multiclass Load<ValueType type, SDPatternOperator op, string name, int scale,
                SDPatternOperator after = as_it_is> {
  foreach m = Modes<scale>.All in {
    defvar instruction = I<!if(m.IsUnscaled, "LDUR", "LDR") # name # m.Suffix>.Op;
    def : Pat<(type (op m.Address)), (after !setdagop(m.Operands, instruction))>;
  }
  let AddedComplexity = 1 in
  def : Pat<(type (op Advanced)), (after (also $next, (I<"LDR" # name # "pre">.Op $p, $c)))>;
}

multiclass Store<ValueType type, SDPatternOperator op, string name, int scale> {
  foreach m = Modes<scale>.All in {
    defvar instruction = I<!if(m.IsUnscaled, "STUR", "STR") # name # m.Suffix>.Op;
    def : Pat<(op type:$value, m.Address),
              !con((instruction $value), !setdagop(m.Operands, instruction))>;
  }
  let AddedComplexity = 1 in
  def : Pat<(op type:$value, Advanced), (also $next, (I<"STR" # name # "pre">.Op $value, $p, $c))>;
}

multiclass Access<list<ValueType> types, string name> {
  foreach t = types in {
    defm : Load<t, load, name, !logtwo(!div(t.Size, 8))>;
    defm : Store<t, store, name, !logtwo(!div(t.Size, 8))>;
  }
}

defm : Access<[i32], "W">;
defm : Access<[i64], "X">;
defm : Access<[f16, bf16], "H">;
defm : Access<[f32], "S">;
defm : Access<!listconcat([f64], Vectors64), "D">;
defm : Access<!listconcat([f128], Vectors128), "Q">;

// The builder loads every narrow integer with zeros above it, and extends the sign afterwards.
multiclass Narrow<ValueType type, PatFrag read, PatFrag write, string letter, int scale> {
  defvar signed = PatFrag<(ops node:$p), (sext_inreg (i32 (read node:$p)), type)>;
  defm : Load<i32, read, letter # letter, scale>;
  defm : Load<i32, signed, "S" # letter # "W", scale>;
  defm : Load<i64, PatFrag<(ops node:$p), (sext (signed node:$p))>, "S" # letter # "X", scale>;
  defm : Store<i32, write, letter # letter, scale>;
}
defm : Narrow<i8, zextloadi8, truncstorei8, "B", 0>;
defm : Narrow<i16, zextloadi16, truncstorei16, "H", 1>;
defm : Load<i64, PatFrag<(ops node:$p), (sext (i32 (load node:$p)))>, "SW", 2>;

// An integer that only passes between memory and the vector registers never leaves them.
multiclass OtherBank<Width w, Precision p, ValueType vector, SubRegIndex first> {
  defvar scale = !logtwo(!div(w.T.Size, 8));
  defvar lane = "v1i" # w.T.Size;
  defm : Load<p.T, PatFrag<(ops node:$p), (bitconvert (w.T (load node:$p)))>, p.R, scale>;
  defm : Load<w.T, PatFrag<(ops node:$p), (bitconvert (p.T (load node:$p)))>, w.R, scale>;
  foreach n = [Named<sint_to_fp, "SCVTF">, Named<uint_to_fp, "UCVTF">] in {
    defvar convert = I<n.Name # lane>.Op;
    defm : Load<p.T, PatFrag<(ops node:$p), (n.Op (w.T (load node:$p)))>, p.R, scale,
                OutPatFrag<(ops node:$x), (convert $x)>>;
    def : Pat<(p.T (n.Op (w.T (vector_extract vector:$v, imm:$i)))),
              (convert (I<"DUPi" # w.T.Size>.Op $v, $i))>;
    def : Pat<(p.T (n.Op (w.T (vector_extract vector:$v, 0)))), (convert (EXTRACT_SUBREG $v, first))>;
  }
  foreach m = Modes<scale>.All in {
    defvar write = I<!if(m.IsUnscaled, "STUR", "STR") # p.R # m.Suffix>.Op;
    defvar address = !setdagop(m.Operands, write);
    def : Pat<(store (w.T (vector_extract vector:$v, 0)), m.Address),
              !con((write (EXTRACT_SUBREG $v, first)), address)>;
    foreach n = [Named<fp_to_sint, "FCVTZS">, Named<fp_to_uint, "FCVTZU">] in
      def : Pat<(store (w.T (SoleUnary<n.Op> p.T:$x)), m.Address),
                !con((write (I<n.Name # lane>.Op $x)), address)>;
  }
}
let Predicates = [HasNEON] in {
  defm : OtherBank<W, Single, v4i32, ssub>;
  defm : OtherBank<X, Double, v2i64, dsub>;
}

// The fields of a prefetch operation: read or write, the cache, its level, and whether to keep it.
def prefetch_operation : XForm<[{
  const auto [writes, locality, isData] =
      std::array{N.operand(1).value(), N.operand(2).value(), N.operand(3).value()};
  return writes << 4 | (1 - isData) << 3 | (locality == 0 ? 1 : (3 - locality) << 1);
}]>;
def : Pat<(prefetch:$hint base:$p, imm, imm, imm), (PRFMui (prefetch_operation $hint), $p, 0)>;
