// The least that the rule generator accepts, with two widths of register.
include "tessel/selection.td"

def low : SubRegIndex<32>;
def high : SubRegIndex<32, 32>;
foreach n = 0...3 in
  def W#n : Register<"w"#n>;
let SubRegIndices = [low, high] in {
  def X0 : RegisterWithSubRegs<"x0", [W0, W1]>;
  def X1 : RegisterWithSubRegs<"x1", [W2, W3]>;
}
def Narrow : RegisterClass<"Small", [i32], 32, (sequence "W%u", 0, 3)>;
def Wide : RegisterClass<"Small", [i64], 64, (add X0, X1)>;

class Op<dag outputs, dag inputs> : Instruction {
  let Namespace = "Small";
  let OutOperandList = outputs;
  let InOperandList = inputs;
}
def ADD : Op<(outs Narrow:$d), (ins Narrow:$a, Narrow:$b)>;
def LI : Op<(outs Narrow:$d), (ins i32imm:$i)>;

def SmallInstructions : InstrInfo;
def Small : Target { let InstructionSet = SmallInstructions; }

def : Machine<i64>;
def : RegisterType<[i32], Narrow>;
def : RegisterType<[i64], Wide>;

def InRegisters : CallingConv<[
  CCIfType<[i64], CCAssignToReg<[X0, X1]>>,
  CCAssignToReg<[W0, W1, W2, W3]>,
]>;
def : Convention<[0], InRegisters, InRegisters>;
