// A small GPU that uses every feature of the register tables once.
include "tessel/base.td"

def Wave64 : HwMode<[]>;

foreach i = 0...3 in
  def sub#i : SubRegIndex<32, !mul(i, 32)>;

def ZERO : Register<"zero"> { let isConstant = 1; }
def SCC : Register<"scc"> { let Aliases = [ZERO]; }
foreach i = 0...3 in {
  def S#i : Register<"s"#i>, DwarfRegNum<[!add(32, i)]> { let HWEncoding = i; }
  def V#i : Register<"v"#i> { let CostPerUse = [0, i]; }
}
def SP : Register<"sp">, DwarfRegAlias<S3>;

defvar s = (sequence "S%u", 0, 3);
defvar v = (sequence "V%u", 0, 3);
def SPairs : RegisterTuples<[sub0, sub1], [(decimate s, 2), (decimate (shl s, 1), 2)]>;
def VPairs : RegisterTuples<[sub0, sub1], [v, (shl v, 1)]>;
def VQuads : RegisterTuples<[sub0, sub1, sub2, sub3], [v, (shl v, 1), (shl v, 2), (shl v, 3)]>;

// Flag 1 is "has scalar registers" and flag 2 "has vector registers".
let TSFlags = 1 in {
  def S32 : RegisterClass<"", [i32, f32], 32, (add s, ZERO)>, SpillStack<1> {
    let AltOrders = [(rotl s, 2)];
    let AllocationPriority = 9;
    let BaseClassOrder = 1;
  }
  def S64 : RegisterClass<"", [i64], 64, (add SPairs)> { let CopyCost = 2; }
}
let TSFlags = 2 in {
  def V32 : RegisterClass<"", [i32], 32, v> { let BaseClassOrder = 0; }
  def VLow : RegisterClass<"", [i32], 32, (trunc v, 2)>;
  def V64 : RegisterClass<"", [v2i32], 32, (add VPairs)>;
  def V128 : RegisterClass<"", [v4i32], 32, (add VQuads)> { let GlobalPriority = 1; }
}
def Any32 : RegisterClass<"", [i32], 32, (add S32, V32)> {
  let TSFlags = 3;
  let isAllocatable = 0;
  let BaseClassOrder = 2;
}

def word : ValueTypeByHwMode<[DefaultMode, Wave64], [i32, i64]>;
def Stack : RegisterClass<"", [word], 32, (add SP)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wave64], [RegInfo<32, 32, 32>, RegInfo<64, 128, 64>]>;
  let CopyCost = -1;
}
def Bool : RegClassByHwMode<[DefaultMode, Wave64], [S32, S64]>;

def ScalarBank : RegisterBank<"Scalar", [S64]>;
def VectorBank : RegisterBank<"Vector", [V32, V64, V128]>;

def FixedRegisters : RegisterCategory<[Stack]>;
def ArgumentRegisters : RegisterCategory<[VLow]>;
def GeneralPurposeRegisters : RegisterCategory<[V32]>;
def Saved : CalleeSavedRegs<(add V3, V2)> { let OtherPreserved = (add SP); }

def address : Operand<i64> { let MIOperandInfo = (ops S64:$base, i32imm:$offset); }

class Op<dag outputs, dag inputs> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
}
def COMPARE : Op<(outs Bool:$result), (ins RegisterOperand<Any32>:$a, V32:$b)> { let Defs = [SCC]; }
def LOAD_NEXT : Op<(outs V64:$value, S64:$next), (ins address:$at)> {
  let Constraints = "$at.base = $next, @earlyclobber $value";
  let mayLoad = 1;
}
def Z_CALL : Op<(outs), (ins i64imm:$callee, variable_ops)> {
  let isPseudo = 1;
  let isCall = 1;
  let Uses = [SP];
}

def Sample : Target;
