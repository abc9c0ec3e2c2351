// SPIR-V has no registers, only IDs. Each kind of ID is a class that holds one token register,
// which lets an instruction say what kind of operand it takes.
include "spirv/types.td"

class Token : Register<NAME> {
  let Namespace = "SPIRV";
}

class IdClass<list<ValueType> types, dag tokens> : RegisterClass<"SPIRV", types, 64, tokens>;

// Types.
def TYPE0 : Token;
def TYPE : IdClass<[i64], (add TYPE0)>;

// Scalar values: integers, floats and pointers.
def ID0 : Token;
def iID : IdClass<integerLanes # [i1], (add ID0)>;
def fID0 : Token;
def fID : IdClass<floatLanes, (add fID0)>;
def pID0 : Token;
def pID : IdClass<[i64], (add pID0)>;

// Vectors of the same.
def viID0 : Token;
def viID : IdClass<Shapes<vectorLengths, integerLanes # [i1]>.Types, (add viID0)>;
def vfID0 : Token;
def vfID : IdClass<Shapes<vectorLengths, floatLanes>.Types, (add vfID0)>;
def vpID0 : Token;
def vpID : IdClass<[i64], (add vpID0)>;

// Any value, with the types of its kinds in their order.
defvar valueKinds = [iID, fID, pID, viID, vfID, vpID];
def ID : IdClass<!foreach(kind, valueKinds, kind.RegTypes[0]), (add valueKinds)>;

def ANY : IdClass<[i64], (add TYPE, ID)>;

def SPIRV : Target;
