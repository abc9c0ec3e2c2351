// Constants, addresses, and the words that wider values are made of.

def low : OutPatFrag<(ops node:$x), (EXTRACT_SUBREG $x, sub0)>;
def high : OutPatFrag<(ops node:$x), (EXTRACT_SUBREG $x, sub1)>;
def s_pair : OutPatFrag<(ops node:$a, node:$b), (REG_SEQUENCE SGPR_64, $a, sub0, $b, sub1)>;
def v_pair : OutPatFrag<(ops node:$a, node:$b), (REG_SEQUENCE VReg_64, $a, sub0, $b, sub1)>;

def low_bits : XForm<[{ return signExtend(Imm, 32); }]>;
def high_bits : XForm<[{ return Imm >> 32; }]>;

foreach t = !listconcat(Words, Pairs) in {
  defvar constant = !if(t.isInteger, imm, fpimm);
  if !le(t.Size, 32) then {
    def : Pat<(t constant:$c), (S_MOV_B32 (low_bits $c))>;
    def : Pat<(t constant:$c), (V_MOV_B32_e32 (low_bits $c))>;
  } else {
    defvar inline = PatLeaf<(constant), [{ return isInlineConstant(Imm, 64); }]>;
    def : Pat<(t inline:$c), (S_MOV_B64 $c)>;
    def : Pat<(t constant:$c), (S_MOV_B64_IMM_PSEUDO $c)>;
    def : Pat<(t constant:$c),
              (v_pair (V_MOV_B32_e32 (low_bits $c)), (V_MOV_B32_e32 (high_bits $c)))>;
  }
}

foreach types = [[i32, f32], [i32, f16], [i64, f64]] in
  foreach to = [0, 1] in
    def : Pat<(types[to] (bitconvert (types[!sub(1, to)] node:$x))), (types[to] $x)>;

//===-- Tuples ------------------------------------------------------------------------------------

def word_of : SDNode<"AMDGPU::WORD_OF", SDTypeProfile<1, 2, [SDTCisVT<2, i32>]>>;
def words2 : Node<"AMDGPU::WORDS2", [i64], [i32, i32]>;
def words3 : Node<"AMDGPU::WORDS3", [v3i32], [i32, i32, i32]>;
def words4 : Node<"AMDGPU::WORDS4", [v4i32], [i32, i32, i32, i32]>;

foreach tuple = [i64, v3i32, v4i32] in
  foreach i = !range(!div(tuple.Size, 32)) in
    foreach word = [i32, f32] in
      def : Pat<(word (word_of tuple:$x, i)), (EXTRACT_SUBREG $x, !cast<SubRegIndex>("sub" # i))>;

def : Pat<(words2 $a, $b), (s_pair $a, $b)>;
def : Pat<(words2 $a, $b), (v_pair $a, $b)>;
def : Pat<(words3 $a, $b, $c), (REG_SEQUENCE VReg_96, $a, sub0, $b, sub1, $c, sub2)>;
def : Pat<(words4 $a, $b, $c, $d), (REG_SEQUENCE VReg_128, $a, sub0, $b, sub1, $c, sub2, $d, sub3)>;

//===-- Addresses ---------------------------------------------------------------------------------

def : Pat<(i32 frameindex:$object), (S_MOV_B32 $object)>;
def : Pat<(i32 frameindex:$object), (V_MOV_B32_e32 $object)>;

class Relocation<string kind> {
  SDNodeXForm Low = XForm<"return {N, relocation::" # kind # "};">;
  SDNodeXForm High = XForm<"return {N, relocation::" # kind # " + 1};">;
}
class Reached<string reach>
    : PatLeaf<(i64 globaladdr), "return N.symbol().reach == Reach::" # reach # ";">;

// For a symbol that is reached through the table, this is the address of its entry.
foreach reach = ["direct", "throughTable"] in
  def : Pat<(Reached<reach>:$s),
            (SI_PC_ADD_REL_OFFSET (Relocation<reach>.Low $s), (Relocation<reach>.High $s))>;
def : Pat<(Reached<"absolute">:$s), (s_pair (S_MOV_B32 (Relocation<"absolute">.Low $s)),
                                            (S_MOV_B32 (Relocation<"absolute">.High $s)))>;

def end_of_locals : Node<"llvm.amdgcn.groupstaticsize", [i32], []>;
def : Pat<(end_of_locals), (GET_GROUPSTATICSIZE)>;

// The high word of the flat addresses of local or private memory.
def local_aperture : Node<"AMDGPU::LOCAL_APERTURE", [i32], []>;
def private_aperture : Node<"AMDGPU::PRIVATE_APERTURE", [i32], []>;
def : Pat<(local_aperture), (high (COPY_TO_REGCLASS SRC_SHARED_BASE, SReg_64))>;
def : Pat<(private_aperture), (high (COPY_TO_REGCLASS SRC_PRIVATE_BASE, SReg_64))>;
