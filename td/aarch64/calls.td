// The Arm procedure call standard, AAPCS64, as clang hands it over: a small struct or a
// homogeneous aggregate is an array, and anything larger is behind a pointer.

class FirstEight<string letter> {
  list<Register> Registers = !foreach(n, !range(8), !cast<Register>(letter # n));
}

defvar Halves = [f16, bf16];
defvar Doubles = !listconcat([f64], Vectors64);
defvar Quads = !listconcat([f128], Vectors128);

// An array goes in registers that follow one another, or on the stack, never in both.
class Block<list<ValueType> types, string letter>
    : CCIfType<types, CCAssignToBlock<FirstEight<letter>.Registers, 8, 16>>;
def Blocks : CallingConv<[
  Block<[i64], "X">, Block<Halves, "H">, Block<[f32], "S">, Block<Doubles, "D">, Block<Quads, "Q">,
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

def Arguments : CallingConv<[
  CCIfSRet<CCAssignToReg<[X8]>>,
  CCIfNest<CCAssignToReg<[X15]>>,
  CCIfConsecutiveRegs<CCDelegateTo<Blocks>>,
  CCIfSplit<CCDelegateTo<WideInteger>>,
  CCDelegateTo<Registers>,
  CCIfType<Quads, CCAssignToStack<16, 16>>,
  CCAssignToStack<8, 8>,
]>;

def : Convention<[0, 8, 9], Arguments, Registers> {
  let Preserved = CSR_AArch64_AAPCS;
}
