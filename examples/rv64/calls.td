// The integer calling convention of the RISC-V psABI. Clang passes a small struct as one or two
// integers, and a larger one by its address.

defvar ArgumentRegisters = [A0, A1, A2, A3, A4, A5, A6, A7];

// The low half of an i128. Among variadic arguments it takes an even register.
def WideInteger : CallingConv<[
  CCIf<"ArgFlags.isVarArg()", CCAssignToRegWithShadow<[A0, A2, A4, A6], [A0, A1, A3, A5]>>,
  CCIf<"ArgFlags.isVarArg()", CCAssignToStackWithShadow<8, 16, [A7]>>,
  CCAssignToReg<ArgumentRegisters>,
  CCAssignToStack<8, 16>,
]>;

def Arguments : CallingConv<[
  CCIfSplit<CCDelegateTo<WideInteger>>,
  CCAssignToReg<ArgumentRegisters>,
  CCAssignToStack<8, 8>,
]>;
def Results : CallingConv<[CCAssignToReg<[A0, A1]>]>;

// C, fastcc and coldcc.
def : Convention<[0, 8, 9], Arguments, Results> { let Preserved = CalleeSaved; }

def callee : PatFrags<(ops), [(globaladdr), (externalsym)], [{ return Imm == 0; }]>;

def : Pat<(call callee:$to), (CALL $to)>;
def : Pat<(call i64:$to), (CALLR $to)>;
def : Pat<(ret), (RET)>;
def : Pat<(call_start imm:$bytes, imm), (CALL_START $bytes, 0)>;
def : Pat<(call_end imm:$bytes, imm), (CALL_END $bytes, 0)>;
