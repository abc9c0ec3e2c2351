// The atomic functions of OpenCL C 1.2 and 2.0, LLVM's atomic instructions, and fences.

defvar operations = [["add", "IAdd", "IAdd", "FAddEXT"], ["sub", "ISub", "ISub"],
                     ["min", "SMin", "UMin", "FMinEXT"], ["max", "SMax", "UMax", "FMaxEXT"],
                     ["and", "And", "And"], ["or", "Or", "Or"], ["xor", "Xor", "Xor"]];

// The signed, the unsigned and any floating-point instruction of one of those.
class AtomicsOf<list<string> operation> {
  list<Instruction> All = !foreach(name, !tail(operation), !cast<Instruction>("OpAtomic" # name));
}

foreach prefix = ["atomic_", "atom_"] in {
  foreach operation = operations in
    defm : ByKind<prefix # operation[0], 2, AtomicsOf<operation>.All,
                  (ops arg0, Device, Relaxed, arg1)>;
  def : Builtin<prefix # "xchg", 2, (OpAtomicExchange arg0, Device, Relaxed, arg1)>;
  def : Builtin<prefix # "inc", 1, (OpAtomicIIncrement arg0, Device, Relaxed)>;
  def : Builtin<prefix # "dec", 1, (OpAtomicIDecrement arg0, Device, Relaxed)>;
  def : Builtin<prefix # "cmpxchg", 3,
                (OpAtomicCompareExchange arg0, Device, Relaxed, Relaxed, arg2, arg1)>;
}

// A function with no order, with an order, and with a scope too. These follow any value.
multiclass Ordered<string name, Instruction instruction, bit takesValue,
                   int overloads = Overloaded> {
  defvar arity = !if(takesValue, 2, 1);
  defvar value = !if(takesValue, (instruction arg1), (instruction));
  defvar order = !if(takesValue, order2, order1);
  defvar scope = !if(takesValue, scope3, scope2);
  def : Builtin<name, arity, !con((instruction arg0, Device, Sequential), value), overloads>;
  def : Builtin<name # "_explicit", !add(arity, 1),
                !con((instruction arg0, Device, order), value), overloads>;
  def : Builtin<name # "_explicit", !add(arity, 2),
                !con((instruction arg0, scope, order), value), overloads>;
}

foreach operation = operations in {
  defvar instructions = AtomicsOf<operation>.All;
  foreach i = !range(instructions) in
    defm : Ordered<"atomic_fetch_" # operation[0], instructions[i], true, numberKinds[i]>;
}
defm : Ordered<"atomic_exchange", OpAtomicExchange, true>;
defm : Ordered<"atomic_store", OpAtomicStore, true>;
defm : Ordered<"atomic_load", OpAtomicLoad, false>;
defm : Ordered<"atomic_flag_test_and_set", OpAtomicFlagTestAndSet, false>;
defm : Ordered<"atomic_flag_clear", OpAtomicFlagClear, false>;
def : Builtin<"atomic_init", 2, (OpStore AllArguments)>;

// The last operand points to the expected value, and gets the one found if they differ.
let How = Form<"compareExchange"> in
foreach name = ["atomic_compare_exchange_strong", "atomic_compare_exchange_weak"] in {
  def : Builtin<name, 3,
                (OpAtomicCompareExchange arg0, Device, Sequential, Sequential, arg2, arg1)>;
  def : Builtin<name # "_explicit", 5,
                (OpAtomicCompareExchange arg0, Device, order3, order4, arg2, arg1)>;
  def : Builtin<name # "_explicit", 6,
                (OpAtomicCompareExchange arg0, scope5, order3, order4, arg2, arg1)>;
}

// LLVM's instructions take their operands, then OpenCL's orders and scope.
foreach update = [["xchg", "Exchange"], ["add", "IAdd"], ["sub", "ISub"], ["and", "And"],
                  ["or", "Or"], ["xor", "Xor"], ["min", "SMin"], ["max", "SMax"], ["umin", "UMin"],
                  ["umax", "UMax"], ["fadd", "FAddEXT"], ["fmin", "FMinEXT"],
                  ["fmax", "FMaxEXT"]] in
  def : Builtin<"atomicrmw " # update[0], 4,
                (!cast<Instruction>("OpAtomic" # update[1]) arg0, scope3, order2, arg1)>;
def : Builtin<"op cmpxchg", 6, (OpAtomicCompareExchange arg0, scope5, order3, order4, arg2, arg1)>;

//===-- Fences ------------------------------------------------------------------------------------

// The memories that the first argument's flags name, with these semantics or the second's order.
class Fence<int semantics> : Recipe<"fence", semantics>;
def OrderedFence : Recipe<"orderedFence">;

def : Builtin<"mem_fence", 1, (OpMemoryBarrier Workgroup, Fence<0x8>)>;
def : Builtin<"read_mem_fence", 1, (OpMemoryBarrier Workgroup, Fence<0x2>)>;
def : Builtin<"write_mem_fence", 1, (OpMemoryBarrier Workgroup, Fence<0x4>)>;
def : Builtin<"atomic_work_item_fence", 3, (OpMemoryBarrier scope2, OrderedFence)>;
