// RV64IM's registers and instructions, in LLVM's own classes. Both llvm-tblgen and tessel-tblgen
// read this file.
include "tessel/base.td"

class IntegerRegister<int number, string name> : Register<name>, DwarfRegNum<[number]> {
  let Namespace = "Rv64";
}

let isConstant = true in
  def ZERO : IntegerRegister<0, "zero">;
def RA : IntegerRegister<1, "ra">;
def SP : IntegerRegister<2, "sp">;
foreach n = 0...6 in
  def T#n : IntegerRegister<!add(n, !if(!lt(n, 3), 5, 25)), "t"#n>;
foreach n = 0...11 in
  def S#n : IntegerRegister<!add(n, !if(!lt(n, 2), 8, 16)), "s"#n>;
foreach n = 0...7 in
  def A#n : IntegerRegister<!add(n, 10), "a"#n>;

// In the order of allocation. The global and thread pointers are left out, and so left alone.
def GPR : RegisterClass<"Rv64", [i64], 64,
    (add (sequence "A%u", 0, 7), (sequence "T%u", 0, 6), (sequence "S%u", 0, 11), RA, SP, ZERO)>;
def Integers : RegisterBank<"Integers", [GPR]>;
def CalleeSaved : CalleeSavedRegs<(add RA, (sequence "S%u", 0, 11))>;

class Inst<dag outputs, dag inputs, string assembly> : Instruction {
  let Namespace = "Rv64";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let AsmString = assembly;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

class RegReg : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), !tolower(NAME) # "\t$d, $a, $b">;
class RegImm : Inst<(outs GPR:$d), (ins GPR:$a, i64imm:$i), !tolower(NAME) # "\t$d, $a, $i">;

foreach name = ["ADD", "SUB", "AND", "OR", "XOR", "SLL", "SRL", "SRA", "SLT", "SLTU", "ADDW", "SUBW",
                "MUL", "MULW", "MULH", "MULHU", "DIV", "DIVU", "REM", "REMU"] in
  def name : RegReg;
foreach name = ["ADDI", "ADDIW", "ANDI", "ORI", "XORI", "SLLI", "SRLI", "SRAI", "SLTI", "SLTIU"] in
  def name : RegImm;

// Rounds $a down to a multiple of 2 to the $i, and destroys it.
def ALIGN : Inst<(outs GPR:$d), (ins GPR:$a, i64imm:$i), "srli\t$a, $a, $i; slli\t$d, $a, $i">;

// The assembler expands these: a number, a nearby address, and an address from the GOT.
let isReMaterializable = true in
  foreach name = ["LI", "LLA", "LA"] in
    def name : Inst<(outs GPR:$d), (ins i64imm:$i), !tolower(name) # "\t$d, $i">;

let mayLoad = true in
  foreach name = ["LB", "LBU", "LH", "LHU", "LW", "LWU", "LD"] in
    def name : Inst<(outs GPR:$d), (ins GPR:$a, i64imm:$i), !tolower(name) # "\t$d, ${i}(${a})">;
let mayStore = true in
  foreach name = ["SB", "SH", "SW", "SD"] in
    def name : Inst<(outs), (ins GPR:$v, GPR:$a, i64imm:$i), !tolower(name) # "\t$v, ${i}(${a})">;

def label : Operand<OtherVT>;
// A tessel::Cond, printed as the end of the mnemonic.
def condition : Operand<i64> { let PrintMethod = "printCondition"; }

let isTerminator = true in {
  let isBranch = true in
    def BCC : Inst<(outs), (ins condition:$cc, GPR:$a, GPR:$b, label:$to), "b$cc\t$a, $b, $to">;
  let isBranch = true, isBarrier = true in {
    def J : Inst<(outs), (ins label:$to), "j\t$to">;
    def JR : Inst<(outs), (ins GPR:$to), "jr\t$to"> { let isIndirectBranch = true; }
  }
  let isReturn = true, isBarrier = true in
    def RET : Inst<(outs), (ins), "ret">;
}

let isCall = true, Defs = [RA], Uses = [SP] in {
  def CALL : Inst<(outs), (ins i64imm:$to), "call\t$to">;
  def CALLR : Inst<(outs), (ins GPR:$to), "jalr\t$to">;
}

let hasSideEffects = true in {
  foreach name = ["FENCE", "NOP", "UNIMP"] in
    def name : Inst<(outs), (ins), !tolower(name)>;
  let isPseudo = true, Defs = [SP], Uses = [SP] in
    foreach name = ["CALL_START", "CALL_END"] in
      def name : Inst<(outs), (ins i64imm:$bytes, i64imm:$zero), "">;
}

defm : RemapAllTargetPseudoPointerOperands<GPR>;

def : ProcessorModel<"generic", NoSchedModel, []>;
def Rv64Instructions : InstrInfo;
def Rv64 : Target { let InstructionSet = Rv64Instructions; }
