// A machine like a shading language: structs, arrays and element addresses stay whole.
include "tessel/selection.td"

foreach n = 0...3 in
  def V#n : Register<"v"#n>;
def Values : RegisterClass<"Shade", [i1, i32], 32, (sequence "V%u", 0, 3)>;
def ShadeInstructions : InstrInfo;
def Shade : Target { let InstructionSet = ShadeInstructions; }

def : Machine<i32> {
  let KeepsAggregates = true;
  let UnalignedAccess = [];
}
def : RegisterType<[i1, i32, Any], Values>;
def InRegisters : CallingConv<[CCAssignToReg<[V0, V1, V2, V3]>]>;
def : Convention<[0], InRegisters, InRegisters>;

class Effect<dag inputs> : Instruction {
  let Namespace = "Shade";
  let OutOperandList = (outs);
  let InOperandList = inputs;
}
class Compute<dag inputs> : Effect<inputs> {
  let OutOperandList = (outs Values:$result);
}

def CONSTANT : Compute<(ins i32imm:$value)>;
def ZERO : Compute<(ins)>;
def LOAD : Compute<(ins Values:$address)>;
def STORE : Effect<(ins Values:$value, Values:$address)>;
def EXTRACT : Compute<(ins Values:$whole, i32imm:$position)>;
def INSERT : Compute<(ins Values:$whole, Values:$member, i32imm:$position)>;
def CHAIN : Compute<(ins Values:$base, i32imm:$type, variable_ops)>;
def SELECT : Compute<(ins Values:$test, Values:$t, Values:$f)>;
def RETURN : Effect<(ins)>;

def : Pat<(i32 imm:$c), (CONSTANT $c)>;
def : Pat<(Any 0), (ZERO)>;
def : Pat<(ret), (RETURN)>;

foreach t = [i32, Any] in {
  def : Pat<(t (load i32:$p)), (LOAD $p)>;
  def : Pat<(store t:$v, i32:$p), (STORE $v, $p)>;
  def : Pat<(t (extract_value Any:$whole, imm:$i)), (EXTRACT $whole, $i)>;
  def : Pat<(insert_value Any:$whole, t:$member, imm:$i), (INSERT $whole, $member, $i)>;
  def : Pat<(select i1:$test, t:$t, t:$f), (SELECT $test, $t, $f)>;
}

def : Pat<(element_address i32:$p, vt:$type, i32:$i), (CHAIN $p, $type, $i)>;
def : Pat<(element_address i32:$p, vt:$type, i32:$i, i32:$j), (CHAIN $p, $type, $i, $j)>;
