// Integer arithmetic that keeps the width of its lanes.

defm : Binary<[Named<add, "ADD">, Named<sub, "SUB">, Named<shl, "USHL">], IntegerVectors>;
defm : Binary<[Named<mul, "MUL">, Named<smin, "SMIN">, Named<smax, "SMAX">, Named<umin, "UMIN">,
               Named<umax, "UMAX">], NarrowVectors>;
defm : Binary<[Named<saddsat, "SQADD">, Named<uaddsat, "UQADD">, Named<ssubsat, "SQSUB">,
               Named<usubsat, "UQSUB">], IntegerVectors>;
defm : Unary<[Named<abs, "ABS">], IntegerVectors>;
defm : Unary<[Named<ctlz, "CLZ">], NarrowVectors>;
defm : Unary<[Named<ctpop, "CNT">, Named<bitreverse, "RBIT">], ByteVectors>;

foreach v = IntegerVectors in {
  foreach n = [Named<and, "AND">, Named<or, "ORR">, Named<xor, "EOR">] in
    def : Pat<(n.Op v.T:$a, v.T:$b), (I<n.Name # v.Bytes>.Op $a, $b)>;
  def : Pat<(xor v.T:$a, Ones<v>), (I<"NOT" # v.Bytes>.Op $a)>;
  def : Pat<(and v.T:$a, (xor v.T:$b, Ones<v>)), (I<"BIC" # v.Bytes>.Op $a, $b)>;
  def : Pat<(or v.T:$a, (xor v.T:$b, Ones<v>)), (I<"ORN" # v.Bytes>.Op $a, $b)>;
  def : Pat<(sub Zeros<v>, v.T:$a), (I<"NEG" # v.Name>.Op $a)>;
}

foreach v = NarrowVectors in {
  def : Pat<(add v.T:$c, (Sole<mul> v.T:$a, v.T:$b)), (I<"MLA" # v.Name>.Op $c, $a, $b)>;
  def : Pat<(sub v.T:$c, (Sole<mul> v.T:$a, v.T:$b)), (I<"MLS" # v.Name>.Op $c, $a, $b)>;
}

// No instruction multiplies 64-bit lanes. With a rule for it the node stays in the graph, where
// the long multiplies can match it.
def lane_product : OutPatFrag<(ops node:$a, node:$b, node:$i),
                              (MADDXrrr (UMOVvi64 $a, $i), (UMOVvi64 $b, $i), XZR)>;
def : Pat<(mul v2i64:$a, v2i64:$b),
          (INSvi64gpr (as_low_half (FMOVXDr (lane_product $a, $b, 0))), 1,
                      (lane_product $a, $b, 1))>;

// Count in bytes, then add neighbours until the lanes are wide enough.
defvar counted64 = (UADDLPv8i8_v4i16 (CNTv8i8 $a));
defvar counted128 = (UADDLPv16i8_v8i16 (CNTv16i8 $a));
def : Pat<(ctpop v4i16:$a), counted64>;
def : Pat<(ctpop v2i32:$a), (UADDLPv4i16_v2i32 counted64)>;
def : Pat<(ctpop v8i16:$a), counted128>;
def : Pat<(ctpop v4i32:$a), (UADDLPv8i16_v4i32 counted128)>;
def : Pat<(ctpop v2i64:$a), (UADDLPv4i32_v2i64 (UADDLPv8i16_v4i32 counted128))>;

foreach v = !filter(v, PluralVectors, !gt(v.Bits, 8)) in
  def : Pat<(bitreverse v.T:$a), (I<"RBIT" # v.Bytes>.Op (I<"REV" # v.Bits # v.Bytes>.Op $a))>;

//===-- Shifts ------------------------------------------------------------------------------------

foreach v = IntegerVectors in {
  // A shift right by a vector is a shift left by its negation.
  defvar negated = (I<"NEG" # v.Name>.Op $n);
  def : Pat<(srl v.T:$a, v.T:$n), (I<"USHL" # v.Name>.Op $a, negated)>;
  def : Pat<(sra v.T:$a, v.T:$n), (I<"SSHL" # v.Name>.Op $a, negated)>;

  defvar leftBy = Between<0, !sub(v.Bits, 1)>;
  defvar left = (v.T (splat_vector (v.Lane leftBy:$n)));
  defvar right = (v.T (splat_vector (v.Lane Between<1, !sub(v.Bits, 1)>:$n)));
  foreach n = [Named<shl, "SHL">, Neon<"sqshlu">] in
    def : Pat<(v.T (n.Op v.T:$a, left)), (I<n.Name # v.ByImmediate>.Op $a, $n)>;
  foreach n = [Named<srl, "U">, Named<sra, "S">] in {
    def : Pat<(n.Op v.T:$a, right), (I<n.Name # "SHR" # v.ByImmediate>.Op $a, $n)>;
    def : Pat<(add v.T:$c, (Sole<n.Op> v.T:$a, right)),
              (I<n.Name # "SRA" # v.ByImmediate>.Op $c, $a, $n)>;
  }

  defvar back = Imm<"const auto n = signExtend(Imm, " # v.Bits # "); return n < 0 && n >= -" #
                    v.Bits # ";">;
  defvar distance = XForm<"return -signExtend(Imm, " # v.Bits # ");">;
  foreach n = [Neon<"srshl", "SRSHR">, Neon<"urshl", "URSHR">] in
    def : Pat<(v.T (n.Op v.T:$a, (v.T (splat_vector (v.Lane back:$n))))),
              (I<n.Name # v.ByImmediate>.Op $a, (distance $n))>;
  def : Pat<(v.T (int_aarch64_neon_vsli v.T:$a, v.T:$b, (i32 leftBy:$n))),
            (I<"SLI" # v.ByImmediate>.Op $a, $b, $n)>;
  def : Pat<(v.T (int_aarch64_neon_vsri v.T:$a, v.T:$b, (i32 Between<1, v.Bits>:$n))),
            (I<"SRI" # v.ByImmediate>.Op $a, $b, $n)>;
}

//===-- Intrinsics --------------------------------------------------------------------------------

defvar Saturating = Neons<["sqadd", "uqadd", "sqsub", "uqsub", "suqadd", "usqadd", "sqshl", "uqshl",
                           "sqrshl", "uqrshl"]>.All;
defvar Shifting = Neons<["sshl", "ushl", "srshl", "urshl"]>.All;
defvar Doubling = Neons<["sqdmulh", "sqrdmulh"]>.All;
defvar Signs = Neons<["sqabs", "sqneg"]>.All;

// The D forms also take scalars, as do the S forms that saturate.
defm : Binary<!listconcat(Saturating, Shifting), IntegerVectors>;
defm : Unary<!listconcat(Signs, [Neon<"abs">]), IntegerVectors>;
foreach n = !listconcat(Saturating, Shifting) in
  def : Pat<(i64 (n.Op i64:$a, i64:$b)), (I<n.Name # "v1i64">.Op $a, $b)>;
foreach n = !listconcat(Saturating, Doubling) in
  def : Pat<(i32 (n.Op i32:$a, i32:$b)), (I<n.Name # "v1i32">.Op $a, $b)>;
foreach n = !listconcat(Signs, [Neon<"abs">]) in
  def : Pat<(i64 (n.Op i64:$a)), (I<n.Name # "v1i64">.Op $a)>;
foreach n = Signs in
  def : Pat<(i32 (n.Op i32:$a)), (I<n.Name # "v1i32">.Op $a)>;
def : Pat<(i32 (int_aarch64_neon_sqshlu i32:$a, (i32 Between<0, 31>:$n))), (SQSHLUs $a, $n)>;
def : Pat<(i64 (int_aarch64_neon_sqshlu i64:$a, (i64 Between<0, 63>:$n))), (SQSHLUd $a, $n)>;

defm : Binary<Neons<["shadd", "uhadd", "srhadd", "urhadd", "shsub", "uhsub", "sabd", "uabd", "smin",
                     "smax", "umin", "umax", "sminp", "smaxp", "uminp", "umaxp"]>.All,
              NarrowVectors>;
defm : Binary<Doubling, !listconcat(ShortVectors, WordVectors)>;
defm : Binary<[Neon<"addp">], PluralVectors>;
defm : Binary<[Neon<"pmul">], ByteVectors>;
defm : Unary<[Neon<"cls">], NarrowVectors>;
defm : Unary<Neons<["urecpe", "ursqrte"]>.All, WordVectors>;

foreach v = !listconcat(ShortVectors, WordVectors) in
  foreach n = Doubling in
    foreach from = !filter(w, NarrowVectors, !eq(w.Bits, v.Bits)) in {
      defvar op = Neon<!tolower(n.Name) # !if(from.IsFull, "_laneq", "_lane")>.Op;
      def : Pat<(v.T (op v.T:$a, from.T:$b, (i32 imm:$i))),
                (I<n.Name # v.Name>.Op $a, (I<"DUP" # v.Name # "lane">.Op (from.ToFull $b), $i))>;
    }

let Predicates = [Feature<"dotprod">] in
foreach n = Neons<["sdot", "udot"]>.All in {
  def : Pat<(v2i32 (n.Op v2i32:$c, v8i8:$a, v8i8:$b)), (I<n.Name # "v8i8">.Op $c, $a, $b)>;
  def : Pat<(v4i32 (n.Op v4i32:$c, v16i8:$a, v16i8:$b)), (I<n.Name # "v16i8">.Op $c, $a, $b)>;
}
