// Integer instructions that double or halve the width of their lanes.

def low_word : XForm<[{ return std::int32_t(Imm); }]>;

// An instruction that reads `source` as the low or the high half of a register.
multiclass Lengthen<ValueType narrow, ValueType wide, ValueType source, PatFrag half> {
  defvar both = source # "_" # wide;
  defvar a = (half source:$a);
  defvar b = (half source:$b);
  defvar shift = (wide (splat_vector Between<1, !sub(source.ElementType.Size, 1)>:$n));

  foreach n = [Named<sext, "S">, Named<zext, "U">] in {
    defvar longA = (wide (n.Op a));
    defvar longB = (wide (n.Op b));
    def : Pat<longA, (I<n.Name # "SHLL" # source # "_shift">.Op $a, 0)>;
    def : Pat<(shl longA, shift), (I<n.Name # "SHLL" # source # "_shift">.Op $a, $n)>;
    foreach sum = [Named<add, "ADD">, Named<sub, "SUB">] in {
      def : Pat<(sum.Op longA, longB), (I<n.Name # sum.Name # "L" # both>.Op $a, $b)>;
      def : Pat<(sum.Op wide:$c, longB), (I<n.Name # sum.Name # "W" # both>.Op $c, $b)>;
    }
    def : Pat<(abs (sub longA, longB)), (I<n.Name # "ABDL" # both>.Op $a, $b)>;
    foreach distance = [(abs (sub longA, longB)),
                        (zext (narrow (Sole<Neon<!tolower(n.Name) # "abd">.Op> a, b)))] in
      def : Pat<(add wide:$c, distance), (I<n.Name # "ABAL" # both>.Op $c, $a, $b)>;

    defvar intrinsic = Neon<!tolower(n.Name) # "mull">.Op;
    def : Pat<(mul longA, longB), (I<n.Name # "MULL" # both>.Op $a, $b)>;
    def : Pat<(wide (intrinsic a, b)), (I<n.Name # "MULL" # both>.Op $a, $b)>;
    foreach product = [(Sole<mul> longA, longB), (wide (Sole<intrinsic> a, b))] in {
      def : Pat<(add wide:$c, product), (I<n.Name # "MLAL" # both>.Op $c, $a, $b)>;
      def : Pat<(sub wide:$c, product), (I<n.Name # "MLSL" # both>.Op $c, $a, $b)>;
    }
  }

  // A constant factor that fits the narrow lanes.
  defvar width = source.ElementType.Size;
  defvar limit = !shl(1, width);
  defvar fitsSigned = Imm<"return signExtend(Imm, " # !mul(2, width) # ") == signExtend(Imm, " #
                          width # ");">;
  defvar factor = (I<"DUP" # source # "gpr">.Op (MOVi32imm (low_word $k)));
  foreach n = [Named<sext, "S">, Named<zext, "U">] in {
    defvar fits = !if(!eq(n.Name, "S"), !cast<PatFrag>(fitsSigned), Between<0, !sub(limit, 1)>);
    defvar product = (wide (Sole<mul> (n.Op a), (splat_vector fits:$k)));
    def : Pat<(mul (wide (n.Op a)), (splat_vector fits:$k)),
              (I<n.Name # "MULL" # both>.Op $a, factor)>;
    def : Pat<(add wide:$c, product), (I<n.Name # "MLAL" # both>.Op $c, $a, factor)>;
  }

  if !gt(source.ElementType.Size, 8) then
    def : Pat<(wide (int_aarch64_neon_sqdmull a, b)), (I<"SQDMULL" # both>.Op $a, $b)>;
}

// `full` has the lanes of `narrow`, twice over.
multiclass Widths<ValueType narrow, ValueType full, ValueType wide> {
  defvar width = narrow.ElementType.Size;
  defm : Lengthen<narrow, wide, narrow, PatFrag<(ops node:$v), (narrow node:$v)>>;
  defm : Lengthen<narrow, wide, full, PatFrag<(ops node:$v), (narrow (high_lanes node:$v))>>;

  // A high half times one factor in every lane.
  foreach sign = ["S", "U"] in {
    defvar times = Neon<!tolower(sign) # "mull">.Op;
    defvar high = (narrow (high_lanes full:$a));
    defvar factor = (narrow (splat_vector i32:$x));
    defvar spread = (I<"DUP" # full # "gpr">.Op $x);
    defvar both = full # "_" # wide;
    def : Pat<(wide (times high, factor)), (I<sign # "MULL" # both>.Op $a, spread)>;
    foreach n = [Named<add, "MLAL">, Named<sub, "MLSL">] in
      def : Pat<(n.Op wide:$c, (wide (Sole<times> high, factor))),
                (I<sign # n.Name # both>.Op $c, $a, spread)>;
  }

  defvar amount = Between<1, width>;
  defvar by = (wide (splat_vector amount:$n));
  def : Pat<(narrow (trunc wide:$a)), (I<"XTN" # narrow>.Op $a)>;
  foreach shift = [srl, sra] in
    def : Pat<(narrow (trunc (shift wide:$a, by))), (I<"SHRN" # narrow # "_shift">.Op $a, $n)>;
  def : Pat<(full (concat_vectors (narrow (trunc wide:$a)), (narrow (trunc wide:$b)))),
            (I<"UZP1" # full>.Op $a, $b)>;
  defvar top = (wide (splat_vector Between<width, width>));
  def : Pat<(full (concat_vectors (narrow (trunc (srl wide:$a, top))),
                                  (narrow (trunc (srl wide:$b, top))))),
            (I<"UZP2" # full>.Op $a, $b)>;
  foreach n = [Named<add, "ADDHN">, Named<sub, "SUBHN">] in
    def : Pat<(narrow (trunc (srl (Sole<n.Op> wide:$a, wide:$b), top))),
              (I<n.Name # wide # "_" # narrow>.Op $a, $b)>;

  // The mean of two lanes.
  defvar one = (wide (splat_vector Between<1, 1>));
  foreach n = [Named<sext, "S">, Named<zext, "U">] in {
    defvar x = (wide (n.Op narrow:$a));
    defvar y = (wide (n.Op narrow:$b));
    def : Pat<(narrow (trunc (srl (add x, y), one))), (I<n.Name # "HADD" # narrow>.Op $a, $b)>;
    def : Pat<(narrow (trunc (srl (add (add x, one), y), one))),
              (I<n.Name # "RHADD" # narrow>.Op $a, $b)>;
  }

  foreach n = Neons<["sqxtn", "uqxtn", "sqxtun"]>.All in
    def : Pat<(narrow (n.Op wide:$a)), (I<n.Name # narrow>.Op $a)>;
  foreach n = Neons<["addhn", "subhn", "raddhn", "rsubhn"]>.All in
    def : Pat<(narrow (n.Op wide:$a, wide:$b)), (I<n.Name # wide # "_" # narrow>.Op $a, $b)>;
  foreach n = Neons<["rshrn", "sqshrn", "uqshrn", "sqrshrn", "uqrshrn", "sqshrun",
                     "sqrshrun"]>.All in
    def : Pat<(narrow (n.Op wide:$a, (i32 amount:$n))), (I<n.Name # narrow # "_shift">.Op $a, $n)>;
}
defm : Widths<v8i8, v16i8, v8i16>;
defm : Widths<v4i16, v8i16, v4i32>;
defm : Widths<v2i32, v4i32, v2i64>;

// Sums of neighbouring lanes.
foreach v = NarrowVectors in {
  defvar wide = !cast<ValueType>("v" # !div(v.T.nElem, 2) # "i" # !mul(v.Bits, 2));
  foreach n = Neons<["saddlp", "uaddlp"]>.All in {
    defvar both = v.Name # "_" # wide;
    def : Pat<(wide (n.Op v.T:$a)), (I<n.Name # both>.Op $a)>;
    def : Pat<(add wide:$c, (wide (n.Op v.T:$a))),
              (I<!subst("ADD", "ADA", n.Name) # both>.Op $c, $a)>;
  }
}

def : Pat<(v8i16 (int_aarch64_neon_pmull v8i8:$a, v8i8:$b)), (PMULLv8i8 $a, $b)>;
def : Pat<(i64 (int_aarch64_neon_sqdmulls_scalar i32:$a, i32:$b)), (SQDMULLi32 $a, $b)>;
foreach name = ["sqxtn", "uqxtn", "sqxtun"] in
  def : Pat<(i32 (Neon<"scalar_" # name>.Op i64:$a)), (I<!toupper(name) # "v1i32">.Op $a)>;
foreach n = Neons<["sqshrn", "uqshrn", "sqrshrn", "uqrshrn", "sqshrun", "sqrshrun"]>.All in
  def : Pat<(i32 (n.Op i64:$a, (i32 Between<1, 32>:$n))), (I<n.Name # "s">.Op $a, $n)>;
