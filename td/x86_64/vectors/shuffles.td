// The nodes that the shuffle hook makes, on full registers of integers. All but the last three do
// the same in each half of a 256-bit vector.

class ShuffleNode<string name, int vectors, bit takesImmediate>
    : SDNode<"X86::" # name,
             SDTypeProfile<1, !add(vectors, takesImmediate),
                           !foreach(i, !range(vectors), SDTCisSameAs<0, !add(i, 1)>)>> {
  string Name = name;
  int Vectors = vectors;
  bit TakesImmediate = takesImmediate;
}

def unpack_low : ShuffleNode<"PUNPCKL", 2, false>;
def unpack_high : ShuffleNode<"PUNPCKH", 2, false>;
def permute_bytes : ShuffleNode<"PSHUFB", 2, false>;
def permute_low_words : ShuffleNode<"PSHUFLW", 1, true>;
def permute_high_words : ShuffleNode<"PSHUFHW", 1, true>;
def permute_dwords : ShuffleNode<"PSHUFD", 1, true>;
// Two lanes of the first operand, and then two of the second.
def pick_dwords : ShuffleNode<"SHUFPS", 2, true>;
def blend_words : ShuffleNode<"PBLENDW", 2, true>;
def blend_dwords : ShuffleNode<"BLENDPS", 2, true>;
// Shifts the first operand, above the second, down by some bytes.
def align_bytes : ShuffleNode<"PALIGNR", 2, true>;
def bytes_up : ShuffleNode<"PSLLDQ", 1, true>;
def bytes_down : ShuffleNode<"PSRLDQ", 1, true>;
def permute_qwords : ShuffleNode<"PERMQ", 1, true>;
// The positions come first.
def permute_across : ShuffleNode<"PERMD", 2, false>;
def pick_halves : ShuffleNode<"PERM2F128", 2, true>;

multiclass Shuffle<ShuffleNode node, Vector v, string stem = node.Name,
                   list<Predicate> needs = []> {
  let Predicates = !listconcat(v.Needs, needs) in
  if !not(node.TakesImmediate) then
    def : Pat<(node v.T:$a, v.T:$b), (On<v, stem>.Op $a, $b)>;
  else if !eq(node.Vectors, 1) then
    def : Pat<(node v.T:$a, (i32 imm:$n)), (On<v, stem, "ri">.Op $a, $n)>;
  else
    def : Pat<(node v.T:$a, v.T:$b, (i32 imm:$n)), (On<v, stem, "rri">.Op $a, $b, $n)>;
}

class Pairs<Vector v> {
  string Name = v.L # !cond(!eq(v.Bits, 8): "W", !eq(v.Bits, 16): "D", !eq(v.Bits, 32): "Q",
                            true: "DQ");
}

foreach v = !filter(v, IntegerVectors, !ge(v.T.Size, 128)) in {
  foreach node = [unpack_low, unpack_high] in
    defm : Shuffle<node, v, node.Name # Pairs<v>.Name>;
  if !eq(v.Bits, 8) then {
    foreach node = [permute_bytes, align_bytes] in
      defm : Shuffle<node, v, node.Name, [HasSSSE3]>;
    foreach node = [bytes_up, bytes_down] in
      defm : Shuffle<node, v>;
  }
  if !eq(v.Bits, 16) then {
    foreach node = [permute_low_words, permute_high_words] in
      defm : Shuffle<node, v>;
    defm : Shuffle<blend_words, v, blend_words.Name, [HasSSE41]>;
  }
  if !eq(v.Bits, 32) then {
    foreach node = [permute_dwords, pick_dwords] in
      defm : Shuffle<node, v>;
    defm : Shuffle<blend_dwords, v, blend_dwords.Name, [HasSSE41]>;
  }
}
defm : Shuffle<permute_qwords, Vector<v4i64, VEX>>;
defm : Shuffle<permute_across, Vector<v8i32, VEX>>;
def : Pat<(pick_halves v4i64:$a, v4i64:$b, (i32 imm:$n)), (VPERM2F128rri $a, $b, $n)>;
