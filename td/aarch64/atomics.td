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
