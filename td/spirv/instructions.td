// SPIR-V's instructions. Their numbers come from Khronos's headers, by name. The writer adds the
// result's type, which is that of the node at the rule's root.
include "tessel/selection.td"
include "tessel/tables.td"
include "spirv/registers.td"
include "spirv/pointers.td"

class Capability<string name> : Spelt<"spv::Capability::" # name>;
class Trait<string name> : Spelt<"Trait::" # name>;

def Plain : Trait<"plain">;
// Carries the node's wrap flags, or its fast-math flags, as decorations.
def MayWrap : Trait<"mayWrap">;
def MayBeFast : Trait<"mayBeFast">;
// Has the type of its first operand, so it can be a step towards a result of another type.
def LikeOperand : Trait<"likeOperand">;
// Belongs to the module's annotations, and not to the function.
def Annotates : Trait<"annotates">;
def EndsBlock : Trait<"endsBlock">;

class SpirvInstruction<dag outputs, dag inputs, list<Requirement> pointers>
    : Instruction,
      Row<["Self", "Op", "Extended", "HasResult", "Kind", "Needs", "WideNeeds", "Extension",
           "Pointers"]> {
  let Namespace = "SPIRV";
  let OutOperandList = outputs;
  let InOperandList = inputs;

  Instruction Self = !cast<Instruction>(NAME);
  Spelt Op = Spelt<"spv::Op::" # NAME>;
  // For an OpExtInst, its number in OpenCL.std.
  Spelt Extended = ?;
  bit HasResult = !not(!empty(outputs));
  Trait Kind = Plain;
  Capability Needs = Capability<"Kernel">;
  // What it needs instead if its first operand points to 64 bits.
  Capability WideNeeds = Needs;
  string Extension = "";
  list<Requirement> Pointers = pointers;
}

class Compute<dag inputs = (ins variable_ops), list<Requirement> pointers = []>
    : SpirvInstruction<(outs ID:$result), inputs, pointers>;
class Perform<dag inputs = (ins variable_ops), list<Requirement> pointers = []>
    : SpirvInstruction<(outs), inputs, pointers>;
class Unary : Compute<(ins ID:$a)>;
class Binary : Compute<(ins ID:$a, ID:$b)>;

def literal : Operand<i32>;

//===-- What the writer resolves itself -----------------------------------------------------------

let Op = Spelt<"spv::Op::OpNop"> in {
  // An ID that the module has already: a global, a function, a parameter or a large constant.
  def Known : Compute<(ins literal:$id)>;
  // These bits in every lane.
  def Constant : Compute<(ins literal:$bits)>;
  let Kind = LikeOperand in
  def ConstantLike : Compute<(ins ID:$model, literal:$bits)>;
  def Variable : Compute<(ins literal:$object)>;
  // An operand that is not written. It gives an instruction's requirements their `GivenType`.
  def TypeOf : SpirvInstruction<(outs TYPE:$result), (ins literal:$type), []>;
  // The instruction that a row of the builtins' table names.
  def Tabled : Compute<(ins TYPE:$type, literal:$opcode, variable_ops)>;
}

let Op = Spelt<"spv::Op::OpCompositeConstruct"> in
def Splat : Unary;

//===-- Arithmetic --------------------------------------------------------------------------------

let Kind = MayWrap in
foreach name = ["IAdd", "ISub", "IMul", "ShiftLeftLogical"] in
  def Op # name : Binary;

let Kind = MayBeFast in
foreach name = ["FAdd", "FSub", "FMul", "FDiv", "FRem"] in
  def Op # name : Binary;

let Kind = LikeOperand in
def OpBitwiseAnd : Binary;

foreach name = ["SDiv", "UDiv", "SRem", "UMod", "ShiftRightLogical", "ShiftRightArithmetic",
                "BitwiseOr", "BitwiseXor", "LogicalAnd", "LogicalOr", "LogicalEqual",
                "LogicalNotEqual", "IEqual", "INotEqual", "Ordered", "Unordered", "Dot"] in
  def Op # name : Binary;

foreach relation = ["LessThan", "LessThanEqual", "GreaterThan", "GreaterThanEqual"] in
  foreach kind = ["S", "U", "FOrd", "FUnord"] in
    def Op # kind # relation : Binary;

foreach name = ["FOrdEqual", "FOrdNotEqual", "FUnordEqual", "FUnordNotEqual"] in
  def Op # name : Binary;

foreach name = ["FNegate", "LogicalNot", "Any", "All", "IsNan", "IsInf", "IsFinite", "IsNormal",
                "SignBitSet", "SConvert", "UConvert", "FConvert", "ConvertFToS", "ConvertFToU",
                "ConvertSToF", "ConvertUToF", "SatConvertSToU", "SatConvertUToS", "Bitcast",
                "ConvertPtrToU", "ConvertUToPtr"] in
  def Op # name : Unary;

def OpSelect
    : Compute<(ins ID:$test, ID:$a, ID:$b), [PointsLike<1, Result>, PointsLike<2, Result>]>;
let Kind = Annotates in
def OpDecorate : Perform;

//===-- Composites --------------------------------------------------------------------------------

def OpCompositeConstruct : Compute;
def OpCompositeExtract : Compute<(ins ID:$whole, literal:$position)>;
// A pointer in an aggregate points to bytes, so that no type is recursive.
def OpCompositeInsert : Compute<(ins ID:$member, ID:$whole, literal:$position), [PointsToBytes<0>]>;
def OpVectorExtractDynamic : Binary;
def OpVectorInsertDynamic : Compute<(ins ID:$vector, ID:$lane, ID:$position)>;
def OpVectorShuffle : Compute;

//===-- Memory ------------------------------------------------------------------------------------

def OpLoad : Compute<(ins pID:$address, variable_ops), [PointsTo<0, Result>]>;
def OpStore : Perform<(ins pID:$address, ID:$value, variable_ops), [PointsTo<0, 1, Writable>]>;
def OpCopyMemorySized : Perform<(ins variable_ops), [PointsLike<0, 0, Writable>]>;

foreach name = ["PtrAccessChain", "InBoundsPtrAccessChain"] in
  def Op # name : Compute<(ins TYPE:$pointee, pID:$base, variable_ops), [PointsTo<0, GivenType>]>;

foreach name = ["PtrEqual", "PtrNotEqual"] in
  def Op # name : Compute<(ins pID:$a, pID:$b), [PointsLike<1, 0>]>;

def OpPtrCastToGeneric : Compute<(ins pID:$pointer), [PointsLike<0, Result, Named>]>;
def OpGenericCastToPtr : Compute<(ins pID:$pointer), [PointsLike<0, Result, InGeneric>]>;
def OpGenericCastToPtrExplicit : Compute<(ins variable_ops), [PointsLike<0, Result, InGeneric>]>;
def OpGenericPtrMemSemantics : Unary;

foreach name = ["LifetimeStart", "LifetimeStop"] in
  def Op # name : Perform<(ins variable_ops), [PointsToBytes<0, InFunction>]>;

//===-- Atomics and groups ------------------------------------------------------------------------

class AtomicUpdate : Compute<(ins variable_ops), [PointsTo<0, Result, Writable>]>;

let WideNeeds = Capability<"Int64Atomics"> in {
  def OpAtomicLoad : Compute<(ins variable_ops), [PointsTo<0, Result, Writable>]>;
  def OpAtomicStore : Perform<(ins variable_ops), [PointsTo<0, 3, Writable>]>;
  foreach name = ["Exchange", "CompareExchange", "IIncrement", "IDecrement", "IAdd", "ISub", "SMin",
                  "UMin", "SMax", "UMax", "And", "Or", "Xor"] in
    def OpAtomic # name : AtomicUpdate;
}

class FloatAtomic<string kind, string extension> : AtomicUpdate {
  let Needs = Capability<"AtomicFloat32" # kind # "EXT">;
  let WideNeeds = Capability<"AtomicFloat64" # kind # "EXT">;
  let Extension = "SPV_EXT_shader_atomic_float_" # extension;
}
def OpAtomicFAddEXT : FloatAtomic<"Add", "add">;
def OpAtomicFMinEXT : FloatAtomic<"MinMax", "min_max">;
def OpAtomicFMaxEXT : FloatAtomic<"MinMax", "min_max">;

def OpAtomicFlagTestAndSet : Compute<(ins variable_ops), [PointsToWords<0, Writable>]>;
def OpAtomicFlagClear : Perform<(ins variable_ops), [PointsToWords<0, Writable>]>;
def OpControlBarrier : Perform;
def OpMemoryBarrier : Perform;

defvar Shared = !or(InGlobal, InLocal);
def OpGroupAsyncCopy
    : Compute<(ins variable_ops), [PointsToNumbers<1, Shared>, PointsToNumbers<2, Shared>]>;
def OpGroupWaitEvents : Perform<(ins variable_ops), [PointsToEvents<2>]>;

let Needs = Capability<"Groups"> in
foreach name = ["All", "Any", "Broadcast", "IAdd", "FAdd", "FMin", "UMin", "SMin", "FMax", "UMax",
                "SMax"] in
  def OpGroup # name : Compute;

//===-- Images ------------------------------------------------------------------------------------

foreach name = ["SampledImage", "ImageSampleExplicitLod", "ImageRead", "ImageQuerySize",
                "ImageQuerySizeLod", "ImageQueryFormat", "ImageQueryOrder"] in
  def Op # name : Compute;
def OpImageWrite : Perform;

//===-- Control -----------------------------------------------------------------------------------

// Each input is cast at the end of the block that it comes from.
def OpPhi : Compute<(ins variable_ops), [PointsLike<0, Result>]>;
def OpFunctionCall : Compute<(ins TYPE:$signature, variable_ops), [AreArguments<1>]>;

let Kind = EndsBlock in {
  def OpBranch : Perform<(ins literal:$target)>;
  def OpBranchConditional : Perform<(ins iID:$test, literal:$ifTrue, literal:$ifFalse)>;
  def OpSwitch : Perform<(ins iID:$value, literal:$otherwise, literal:$cases)>;
  def OpReturn : Perform<(ins)>;
  def OpReturnValue : Perform<(ins TYPE:$type, ID:$value), [PointsLike<0, GivenType>]>;
  def OpUnreachable : Perform<(ins)>;
}

include "spirv/extended.td"
