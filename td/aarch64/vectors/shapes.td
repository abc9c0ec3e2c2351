// The vector types, and the forms of rule that most instructions take.

class Vector<ValueType type, ValueType lane> {
  ValueType T = type;
  // The legal type that holds one lane.
  ValueType Lane = lane;
  int Bits = type.ElementType.Size;
  bit IsFull = !eq(type.Size, 128);
  // What instructions call it: most, the bitwise, the floating-point, and those on structures.
  string Name = "v" # type.nElem # "i" # Bits;
  string Bytes = !if(IsFull, "v16i8", "v8i8");
  string FloatName = "v" # type.nElem # "f" # Bits;
  string Arrangement = "v" # type.nElem #
      !cond(!eq(Bits, 8): "b", !eq(Bits, 16): "h", !eq(Bits, 32): "s", true: "d");
  string ByImmediate = !if(!eq(type.nElem, 1), "d", Name # "_shift");
  // What comparing two of them gives.
  ValueType Mask = !cast<ValueType>(Name);
  // The sub-register that is lane 0.
  SubRegIndex First =
      !cond(!eq(Bits, 8): bsub, !eq(Bits, 16): hsub, !eq(Bits, 32): ssub, true: dsub);
  // What arithmetic on it takes.
  list<Predicate> Needs = !if(!eq(lane, f16), [HasFP16], []<Predicate>);
  // The lane instructions work on Q registers.
  OutPatFrag ToFull = OutPatFrag<(ops node:$v),
      !if(IsFull, (f128 $v), (f128 (INSERT_SUBREG (IMPLICIT_DEF), $v, dsub)))>;
  OutPatFrag FromFull = OutPatFrag<(ops node:$v),
      !if(IsFull, (f128 $v), (EXTRACT_SUBREG $v, dsub))>;
}

defvar ByteVectors = [Vector<v8i8, i32>, Vector<v16i8, i32>];
defvar ShortVectors = [Vector<v4i16, i32>, Vector<v8i16, i32>];
defvar WordVectors = [Vector<v2i32, i32>, Vector<v4i32, i32>];
defvar NarrowVectors = !listconcat(ByteVectors, ShortVectors, WordVectors);
// Those with several lanes.
defvar PluralVectors = !listconcat(NarrowVectors, [Vector<v2i64, i64>]);
defvar IntegerVectors = !listconcat(PluralVectors, [Vector<v1i64, i64>]);
defvar FloatVectors = [Vector<v4f16, f16>, Vector<v8f16, f16>, Vector<v2f32, f32>,
                       Vector<v4f32, f32>, Vector<v2f64, f64>];
defvar OtherVectors = [Vector<v4bf16, bf16>, Vector<v8bf16, bf16>, Vector<v1f64, f64>];
defvar AllVectors = !listconcat(IntegerVectors, FloatVectors, OtherVectors);

// An intrinsic of arm_neon.h, by default with the instruction of the same name.
class Neon<string name, string instruction = !toupper(name)>
    : Named<!cast<Intrinsic>("int_aarch64_neon_" # name), instruction>;
class Neons<list<string> names> {
  list<Named> All = !foreach(name, names, Neon<name>);
}

multiclass Unary<list<Named> operations, list<Vector> vectors> {
  foreach v = vectors in
    foreach n = operations in
      def : Pat<(v.T (n.Op v.T:$a)), (I<n.Name # v.Name>.Op $a)>;
}

multiclass Binary<list<Named> operations, list<Vector> vectors> {
  foreach v = vectors in
    foreach n = operations in
      def : Pat<(v.T (n.Op v.T:$a, v.T:$b)), (I<n.Name # v.Name>.Op $a, $b)>;
}

// An integer constant in every lane. Above a narrow lane the constant may hold anything.
class Splat<Vector v, int value> : PatLeaf<(v.T (splat_vector
    (v.Lane Imm<"return signExtend(Imm, " # v.Bits # ") == " # value # ";">)))>;
class Zeros<Vector v> : PatFrag<(ops), !if(v.Lane.isFP, (v.T (splat_vector (v.Lane fp_zero))),
                                           (v.T Splat<v, 0>))>;
class Ones<Vector v> : Splat<v, -1>;

class Between<int least, int most> : Imm<"return Imm >= " # least # " && Imm <= " # most # ";">;
