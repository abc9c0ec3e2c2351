// The Arm procedure call standard, AAPCS64, as clang hands it over: a small struct or a
// homogeneous aggregate is an array, and anything larger is behind a pointer.

class FirstEight<string letter> {
  list<Register> Registers = !foreach(n, !range(8), !cast<Register>(letter # n));
}

defvar Halves = [f16, bf16];
defvar Doubles = !listconcat([f64], Vectors64);
defvar Quads = !listconcat([f128], Vectors128);

// An array goes in registers that follow one another, or on the stack, never in both.
class Block<list<ValueType> types, string letter, int align>
    : CCIfType<types, CCAssignToBlock<FirstEight<letter>.Registers, align, 16>>;
class Blocks<int align> : CallingConv<[
  Block<[i64], "X", align>, Block<Halves, "H", align>, Block<[f32], "S", align>,
  Block<Doubles, "D", align>, Block<Quads, "Q", align>,
]>;

class InRegister<list<ValueType> types, string letter>
    : CCIfType<types, CCAssignToReg<FirstEight<letter>.Registers>>;
def Registers : CallingConv<[
  InRegister<[i64], "X">, InRegister<[i32], "W">, InRegister<Halves, "H">, InRegister<[f32], "S">,
  InRegister<Doubles, "D">, InRegister<Quads, "Q">,
]>;

// An i128 starts at an even register or at a multiple of 16, and leaves no register to come back to.
def WideInteger : CallingConv<[
  CCAssignToRegWithShadow<[X0, X2, X4, X6], [X0, X1, X3, X5]>,
  CCAssignToStackWithShadow<8, 16, [X7]>,
]>;

def Special : CallingConv<[
  CCIfSRet<CCAssignToReg<[X8]>>,
  CCIfNest<CCAssignToReg<[X15]>>,
  CCIfByVal<CCPassByVal<8, 8>>,
]>;

def Arguments : CallingConv<[
  CCDelegateTo<Special>,
  CCIfConsecutiveRegs<CCDelegateTo<Blocks<8>>>,
  CCIfSplit<CCDelegateTo<WideInteger>>,
  CCDelegateTo<Registers>,
  CCIfType<Quads, CCAssignToStack<16, 16>>,
  CCAssignToStack<8, 8>,
]>;

def : Convention<[0, 8, 9], Arguments, Registers> {
  let Predicates = [NotDarwin];
  let Preserved = CSR_AArch64_AAPCS;
}

// Darwin packs stack arguments at their own sizes, and starts an i128 at any register. Unnamed
// arguments take no register, and at least eight bytes.
def Unnamed : CallingConv<[
  CCIfByVal<CCPassByVal<8, 8>>,
  CCIfConsecutiveRegs<CCAssignToBlock<[], 8, 8>>,
  CCIfType<[i32], CCPromoteToType<i64>>,
  CCIfType<[f16, bf16, f32], CCPromoteToType<f64>>,
  CCIfSplit<CCAssignToStack<8, 16>>,
  CCAssignToStack<0, 0>,
]>;

def DarwinArguments : CallingConv<[
  CCIfArgVarArg<CCDelegateTo<Unnamed>>,
  CCDelegateTo<Special>,
  CCIfConsecutiveRegs<CCDelegateTo<Blocks<1>>>,
  CCIfSplit<CCAssignToReg<[X0, X1, X2, X3, X4, X5, X6]>>,
  CCIfSplit<CCAssignToStackWithShadow<8, 16, [X7]>>,
  CCDelegateTo<Registers>,
  CCIfDeclaredType<[i1, i8], CCTruncToType<i8>>,
  CCIfDeclaredType<[i16], CCTruncToType<i16>>,
  CCAssignToStack<0, 0>,
]>;

let Predicates = [IsDarwin], StacksVariadics = true in {
  // 17 is that of C++'s wrappers for thread-local variables, which preserve these and more.
  let Preserved = CSR_Darwin_AArch64_AAPCS in
    def : Convention<[0, 8, 9, 17], DarwinArguments, Registers>;
  let Preserved = CSR_Darwin_AArch64_TLS in
    def : Convention<[ThreadLocalConvention], Registers, Registers>;
}

let Predicates = [IsDarwin] in {
  def : LibCall<fexp10, [f32], "__exp10f">;
  def : LibCall<fexp10, [f64], "__exp10">;
}
