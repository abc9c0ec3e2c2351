// Atomic accesses and fences.

let IsAtomic = true in {
  class AtomicLoad<ValueType type, code test = ""> : PatFrag<(ops node:$p), (atomic_load $p), test> {
    let MemoryVT = type;
  }
  class AtomicStore<ValueType type, code test = "">
      : PatFrag<(ops node:$v, node:$p), (atomic_store $v, $p), test> {
    let MemoryVT = type;
  }
}

multiclass Atomic<ValueType held, ValueType type, string plain, string ordered> {
  defvar relaxed = [{ return N.access().ordering <= Ordering::monotonic; }];
  def : Pat<(held (AtomicLoad<type, relaxed> base:$p)), (I<"LDR" # plain # "ui">.Op $p, 0)>;
  def : Pat<(AtomicStore<type, relaxed> held:$v, base:$p), (I<"STR" # plain # "ui">.Op $v, $p, 0)>;
  def : Pat<(held (AtomicLoad<type> i64:$p)), (I<"LDAR" # ordered>.Op $p)>;
  def : Pat<(AtomicStore<type> held:$v, i64:$p), (I<"STLR" # ordered>.Op $v, $p)>;
}
defm : Atomic<i32, i8, "BB", "B">;
defm : Atomic<i32, i16, "HH", "H">;
defm : Atomic<i32, i32, "W", "W">;
defm : Atomic<i64, i64, "X", "X">;

// The operands are the ordering and the scope. An acquiring fence need only wait for loads.
defvar InnerShareable = 0xb;
defvar InnerShareableLoads = 0x9;
def : Pat<(atomic_fence imm, imm), (DMB InnerShareable)>;
def : Pat<(atomic_fence 4, imm), (DMB InnerShareableLoads)>;

//===-- Reading and writing at once ---------------------------------------------------------------

// LLVM has turned most of these into exclusive loops already, unless it expects LSE or, failing
// that, the routines of -moutline-atomics. Those are called wherever no rule applies.
def HasLSE : Feature<"lse">;
def HasLSE2 : Feature<"lse2">;
def InlinesAtomics : Predicate<[{ Subtarget.has("lse") || !Subtarget.has("outline-atomics") }]>;
def OnlyExclusives : Predicate<[{ !Subtarget.has("lse") && !Subtarget.has("outline-atomics") }]>;

class Strength<string suffix, string ordering> {
  string Suffix = suffix;
  code Test = !if(!empty(ordering), "", "return N.access().ordering == Ordering::" # ordering # ";");
}
defvar Strengths = [
  Strength<"", "monotonic">, Strength<"A", "acquire">, Strength<"L", "release">, Strength<"AL", "">,
];

// As with plain accesses, only one that is narrower than its register names its type in memory.
let IsAtomic = true in {
  class AtomicUpdate<SDNode op, ValueType type, code test>
      : PatFrag<(ops node:$p, node:$v), (op $p, $v), test> {
    let MemoryVT = !if(!lt(type.Size, 32), type, ?);
  }
  class AtomicCompareSwap<ValueType type, code test = "">
      : PatFrag<(ops node:$p, node:$old, node:$new), (atomic_cmp_swap $p, $old, $new), test> {
    let MemoryVT = !if(!lt(type.Size, 32), type, ?);
  }
}

class Update<SDNode op, string name> {
  SDNode Op = op;
  string Name = name;
}
defvar Updates = [
  Update<atomic_swap, "SWP">, Update<atomic_load_add, "LDADD">, Update<atomic_load_clr, "LDCLR">,
  Update<atomic_load_or, "LDSET">, Update<atomic_load_xor, "LDEOR">,
  Update<atomic_load_min, "LDSMIN">, Update<atomic_load_max, "LDSMAX">,
  Update<atomic_load_umin, "LDUMIN">, Update<atomic_load_umax, "LDUMAX">,
];

// The pseudo-instructions take any register as an address, and the zero register is not one.
def swap_address : OutPatFrag<(ops node:$p), (COPY_TO_REGCLASS $p, GPR64common)>;

multiclass ReadAndWrite<ValueType held, ValueType type, string size> {
  foreach s = Strengths in let Predicates = [HasLSE] in {
    foreach u = Updates in
      def : Pat<(held (AtomicUpdate<u.Op, type, s.Test> i64:$p, held:$v)),
                (I<u.Name # s.Suffix # size>.Op $v, $p)>;
    def : Pat<(held (AtomicCompareSwap<type, s.Test> i64:$p, held:$old, held:$new)),
              (I<"CAS" # s.Suffix # size>.Op $old, $new, $p)>;
  }
  // It becomes a loop after register allocation, so that no spill can come inside.
  let Predicates = [OnlyExclusives] in
    def : Pat<(held (AtomicCompareSwap<type> i64:$p, held:$old, held:$new)),
              (I<"CMP_SWAP_" # type.Size>.Op (swap_address $p), $old, $new)>;
}
let AddedComplexity = 1 in {
  defm : ReadAndWrite<i32, i8, "B">;
  defm : ReadAndWrite<i32, i16, "H">;
}
defm : ReadAndWrite<i32, i32, "W">;
defm : ReadAndWrite<i64, i64, "X">;

let Predicates = [InlinesAtomics] in
  def : Pat<(i64 (atomic_cmp_swap_pair i64:$p, i64:$old0, i64:$old1, i64:$new0, i64:$new1)),
            (CMP_SWAP_128 (swap_address $p), $old0, $old1, $new0, $new1)>;

let Predicates = [HasLSE2] in {
  def : Pat<(i64 (atomic_load_pair i64:$p)), (LDPXi $p, 0)>;
  def : Pat<(atomic_store_pair i64:$low, i64:$high, i64:$p), (STPXi $low, $high, $p, 0)>;
}

//===-- Exclusive accesses ------------------------------------------------------------------------

// `acquire` and `release` are the letters that those forms add to a name.
multiclass Exclusive<string acquire, string release> {
  defvar read = "LD" # acquire # "X";
  defvar write = "ST" # release # "X";
  def _load : IntrinsicNode<"aarch64." # !tolower(read) # "r", 1, 2>;
  def _store : IntrinsicNode<"aarch64." # !tolower(write) # "r", 1, 3>;
  def _load_pair : IntrinsicNode<"aarch64." # !tolower(read) # "p", 1, 1>;
  def _store_pair : IntrinsicNode<"aarch64." # !tolower(write) # "p", 1, 3>;
  defvar loads = !cast<SDNode>(NAME # "_load");
  defvar stores = !cast<SDNode>(NAME # "_store");

  foreach i = 0...2 in {
    defvar width = !shl(8, i);
    defvar size = ["RB", "RH", "RW"][i];
    def : Pat<(i64 (loads i64:$p, (i64 width))), (high_zero (I<read # size>.Op $p))>;
    def : Pat<(i32 (stores i64:$v, i64:$p, (i64 width))), (I<write # size>.Op (low_half $v), $p)>;
  }
  def : Pat<(i64 (loads i64:$p, (i64 64))), (I<read # "RX">.Op $p)>;
  def : Pat<(i32 (stores i64:$v, i64:$p, (i64 64))), (I<write # "RX">.Op $v, $p)>;
  def : Pat<(i64 (!cast<SDNode>(NAME # "_load_pair") i64:$p)), (I<read # "PX">.Op $p)>;
  def : Pat<(i32 (!cast<SDNode>(NAME # "_store_pair") i64:$low, i64:$high, i64:$p)),
            (I<write # "PX">.Op $low, $high, $p)>;
}
defm exclusive : Exclusive<"", "">;
defm ordered_exclusive : Exclusive<"A", "L">;

def : Pat<(int_aarch64_clrex), (CLREX 0xf)>;
