// The System V convention as clang hands it over: a small struct is in scalars already, and a
// larger one is `byval`.

defvar IntegerArguments = [RDI, RSI, RDX, RCX, R8, R9];
defvar InXmm = !listconcat([f16, bf16, f32, f64, f128], Vectors128);

class First<string name, int count> {
  list<Register> Registers = !foreach(n, !range(count), !cast<Register>(name # n));
}

// An i128 is never parted, and leaves the last register to a later argument.
def WideInteger : CCAssignToBlock<IntegerArguments, 16, 16> { let KeepsRegisters = true; }

def Arguments : CallingConv<[
  CCIfByVal<CCPassByVal<8, 8>>,
  CCIfNest<CCAssignToReg<[R10]>>,
  CCIfDeclaredType<[i128], WideInteger>,
  CCIfType<[i64], CCAssignToReg<IntegerArguments>>,
  CCIfType<[i8, i16], CCPromoteToType<i32>>,
  CCIfType<[i32], CCAssignToReg<[EDI, ESI, EDX, ECX, R8D, R9D]>>,
  CCIfType<InXmm, CCAssignToReg<First<"XMM", 8>.Registers>>,
  CCIfType<Vectors256, CCIfNotVarArg<CCAssignToReg<First<"YMM", 8>.Registers>>>,
  CCIfType<!listconcat([f80, f128], Vectors128, Vectors256), CCAssignToStack<0, 0>>,
  CCAssignToStack<8, 8>,
]>;

def Results : CallingConv<[
  CCIfType<[i64], CCAssignToReg<[RAX, RDX, RCX]>>,
  CCIfType<[i32], CCAssignToReg<[EAX, EDX, ECX]>>,
  CCIfType<[i16], CCAssignToReg<[AX, DX, CX]>>,
  CCIfType<[i8], CCAssignToReg<[AL, DL, CL]>>,
  CCIfType<Vectors128, CCAssignToReg<First<"XMM", 4>.Registers>>,
  CCIfType<Halves, CCAssignToReg<First<"XMM", 3>.Registers>>,
  CCIfType<[f32, f64, f128], CCAssignToReg<[XMM0, XMM1]>>,
  CCIfType<Vectors256, CCAssignToReg<First<"YMM", 4>.Registers>>,
  // No C function has a third float to return. LLVM puts it on the x87 stack.
  CCIfType<[f32, f64], CCPromoteToType<f80>>,
  CCIfType<[f80], CCAssignToReg<[FP0, FP1]>>,
]>;

def : Convention<[0, 8, 9], Arguments, Results> {
  let Preserved = CSR_64;
  let ReturnsAddress = true;
  let FloatCount = AL;
  let BracketsCalls = true;
}
