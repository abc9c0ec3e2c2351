// The SPIR-V target's selector: the machine, and the rules by topic.
include "spirv/instructions.td"

// Only literal positions have the pointer type. A pointer is an `Any`, which keeps its pointee.
def : Machine<i64> {
  let KeepsAggregates = true;
  let UnalignedAccess = [];
}

foreach kind = [iID, fID, viID, vfID] in
  def : RegisterType<kind.RegTypes, kind>;
def : RegisterType<[Any], pID>;

// Arguments to a `spir_func` are operands of the call. There is no runtime library to call.
def NoPlaces : CallingConv<[]>;
def : Convention<[75], NoPlaces, NoPlaces>;

defvar allTypes = booleanTypes # integerTypes # floatTypes # [Any];

class Node<int results, int operands> : SDNode<NAME, SDTypeProfile<results, operands, []>>;
class OneOperand<SDPatternOperator op, ValueType type, Instruction instruction>
    : Pat<(type (op type:$a)), (instruction $a)>;
class TwoOperands<SDPatternOperator op, ValueType type, Instruction instruction>
    : Pat<(type (op type:$a, type:$b)), (instruction $a, $b)>;
class Compare<CondCode cond, ValueType type, ValueType boolean, dag result>
    : Pat<(boolean (setcc type:$a, type:$b, cond)), result>;
class Convert<SDNode op, ValueType from, ValueType to, dag result>
    : Pat<(to (op from:$a)), result>;

include "spirv/arithmetic.td"
include "spirv/booleans.td"
include "spirv/values.td"
include "spirv/control.td"
