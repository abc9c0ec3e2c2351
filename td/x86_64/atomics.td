// Atomic accesses and fences. Loads and stores are ordered already, bar a store before a load.

let IsAtomic = true in {
  class AtomicLoad<ValueType type> : PatFrag<(ops), (atomic_load srcvalue)> {
    let MemoryVT = type;
  }
  class AtomicStore<ValueType type, code test = "">
      : PatFrag<(ops node:$v), (atomic_store $v, srcvalue), test> {
    let MemoryVT = type;
  }
}

// LLVM has made a loop of any that needs its result and has no instruction.
class Unused<SDNode op> : PatFrag<(ops node:$v), (op srcvalue, $v), [{ return N.isUnused(); }]>;
defvar Updates = [Named<atomic_load_add, "ADD">, Named<atomic_load_sub, "SUB">,
                  Named<atomic_load_and, "AND">, Named<atomic_load_or, "OR">,
                  Named<atomic_load_xor, "XOR">];

foreach w = Widths in {
  defvar unsequenced = [{ return N.access().ordering != Ordering::sequential; }];
  def : Pat<(w.T AtomicLoad<w.T>:$m), (I<"MOV" # w.N # "rm">.Op (mem $m))>;
  def : Pat<(AtomicStore<w.T, unsequenced>:$m w.T:$v), (I<"MOV" # w.N # "mr">.Op (mem $m), $v)>;

  defvar exchange = (I<"XCHG" # w.N # "rm">.Op $v, (mem $m));
  defvar add = I<"LXADD" # w.N>.Op;
  def : Pat<(AtomicStore<w.T>:$m w.T:$v), exchange>;
  def : Pat<(atomic_swap:$m srcvalue, w.T:$v), exchange>;
  def : Pat<(atomic_load_add:$m srcvalue, w.T:$v), (add $v, (mem $m))>;
  def : Pat<(atomic_load_sub:$m srcvalue, w.T:$v), (add (I<"NEG" # w.N # "r">.Op $v), (mem $m))>;
  def : Pat<(atomic_cmp_swap:$m srcvalue, w.T:$old, w.T:$new),
            (seq (assign w.A, $old), (I<"LCMPXCHG" # w.N>.Op (mem $m), $new), w.A)>;

  foreach n = Updates in {
    defvar update = Unused<!cast<SDNode>(n.Op)>;
    defvar locked = "LOCK_" # n.Name # w.N # "m";
    def : Pat<(update:$m w.T:$v), (seq (I<locked # "r">.Op (mem $m), $v), (IMPLICIT_DEF))>;
    def : Pat<(w.T (update:$m w.Imm:$c)), (seq (I<locked # w.I>.Op (mem $m), $c), (IMPLICIT_DEF))>;

    // LLVM makes this of an update whose result is only compared.
    defvar compared = !cast<Intrinsic>("int_x86_atomic_" # !tolower(n.Name) # "_cc");
    def : Pat<(i8 (compared i64:$p, w.T:$v, (i32 imm:$cc))),
              (seq (I<locked # "r">.Op (at $p), $v), (SETCCr $cc))>;
  }
}

// And these of an update of one bit, whose result is only that bit.
foreach w = [W, L, Q] in
  foreach name = ["BTS", "BTR", "BTC"] in {
    defvar intrinsic = "int_x86_atomic_" # !tolower(name);
    defvar old = (MOVZX32rr8 (SETCCr Below));
    defvar resized = !cond(!eq(w, W): (low16 old), !eq(w, L): old, true: (high_zero old));
    def : Pat<(w.T (!cast<Intrinsic>(intrinsic) i64:$p, (i8 imm:$n))),
              (seq (I<"LOCK_" # name # w.N # "m">.Op (at $p), $n),
                   (I<"SHL" # w.N # "ri">.Op resized, $n))>;
    def : Pat<(i8 (!cast<Intrinsic>(intrinsic # "_rm") i64:$p, w.T:$n)),
              (seq (I<"LOCK_" # name # "_RM" # w.N # "rm">.Op (at $p), $n), (SETCCr Below))>;
  }

// The pseudo puts its operand in RBX, and restores a base pointer, so its address must not be on
// one.
let Predicates = [Feature<"cx16">] in
  def : Pat<(i64 (atomic_cmp_swap_pair i64:$p, i64:$old0, i64:$old1, i64:$new0, i64:$new1)),
            (seq (assign RAX, $old0), (assign RDX, $old1), (assign RCX, $new1),
                 (LCMPXCHG16B_NO_RBX $p, 1, zero_reg, 0, zero_reg, $new0),
                 (COPY_TO_REGCLASS RDX, GR64), RAX)>;

// A processor with AVX makes an aligned access of 16 bytes at once.
let Predicates = [HasAVX] in {
  def : Pat<(i64 (atomic_load_pair i64:$p)),
            (seq (VMOVDQArm (at $p)):$both, (VPEXTRQrri $both, 1), (VMOVPQIto64rr $both))>;
  def : Pat<(atomic_store_pair i64:$low, i64:$high, i64:$p),
            (VMOVDQAmr (at $p), (VPINSRQrri (VMOV64toPQIrr $low), $high, 1))>;
}

// The operands are the ordering and the scope. Only a sequentially consistent fence is any code.
def : Pat<(atomic_fence imm, imm), (MEMBARRIER)>;
def : Pat<(atomic_fence 7, imm), (MFENCE)>;
