// The machine, its generations, and the types that it has registers for.

def Wave64 : Feature<"wavefrontsize64">, SeenByHooks;
def Wave32 : NoFeature<"wavefrontsize64">;
def IsGFX9 : NoFeature<"gfx10-insts">;
def HasGFX10 : Feature<"gfx10-insts">, SeenByHooks;
def BeforeGFX11 : NoFeature<"gfx11-insts">;
def HasGFX11 : Feature<"gfx11-insts">, SeenByHooks;
def HasGFX90A : Feature<"gfx90a-insts">;
def NotGFX90A : NoFeature<"gfx90a-insts">;

// Scratch is reached through a buffer descriptor, which swizzles it, or by instructions of its own.
defvar UsesFlatScratch =
    [{ Subtarget.has("architected-flat-scratch") || Subtarget.has("enable-flat-scratch") }];
def FlatScratch : Predicate<UsesFlatScratch>;
def BufferScratch : Predicate<!strconcat("!(", UsesFlatScratch, ")")>, SeenByHooks;

class Unaligned<string memory>
    : Predicate<"Subtarget.has(\"unaligned-access-mode\") && Subtarget.has(\"unaligned-" # memory #
                "-access\")">, SeenByHooks;
def UnalignedGlobal : Unaligned<"buffer">;
def UnalignedLocal : Unaligned<"ds">;
def UnalignedScratch : Unaligned<"scratch">;

// These two come from the function's attributes. With neither, the mode is set at run time.
def KeepsDenormals : Feature<"keeps-denormals">;
def FlushesDenormals : Feature<"flushes-denormals">, SeenByHooks;

// The stack has 32-bit addresses.
def : Machine<i32> {
  let OtherPointers = [i64];
  let StackPointer = SP_REG;
  let StackAlignment = 4;
  let MaxInlineAccesses = 1024;
  let OmitsZeroOperands = true;
  let Headers = ["tessel/targets/amdgpu/encodings.hpp"];
}

def : Lanes {
  let UniformOperands = [{ return Subtarget.has("gfx10-insts") ? 2 : 1; }];
  let ConstantClasses = [VS_32, VS_64, SReg_32, SReg_64_Encodable];
  let IsInlineConstant = [{ return isInlineConstant(Imm, Bits); }];
  let Placeholders = [SP_REG, PRIVATE_RSRC_REG];
}

// A half is in the low bits of a register, with garbage above.
defvar Words = [i32, f32, f16];
defvar Pairs = [i64, f64];
def : LaneType<Words, SGPR_32, VGPR_32>;
foreach aligned = [false, true] in
  let Predicates = [!if(aligned, HasGFX90A, NotGFX90A)] in {
    def : LaneType<Pairs, SGPR_64, !if(aligned, VReg_64_Align2, VReg_64)>;
    def : LaneType<[v3i32], SGPR_96, !if(aligned, VReg_96_Align2, VReg_96)>;
    def : LaneType<[v4i32], SGPR_128, !if(aligned, VReg_128_Align2, VReg_128)>;
  }

// A boolean is a mask with a bit for each lane, whether or not it is uniform. The bits of inactive
// lanes are garbage. `Mask` is the integer that holds one.
class WaveSize<Predicate when, ValueType mask, Register exec, Register vcc> {
  list<Predicate> When = [when];
  ValueType Mask = mask;
  string B = "_B" # mask.Size;
  Register Exec = exec;
  Register Vcc = vcc;
}
defvar WaveSizes = [WaveSize<Wave64, i64, EXEC, VCC>, WaveSize<Wave32, i32, EXEC_LO, VCC_LO>];
let Predicates = [Wave64] in def : RegisterType<[i1], SReg_64_XEXEC>;
let Predicates = [Wave32] in def : RegisterType<[i1], SReg_32_XM0_XEXEC>;

// A node of this target. One that is named after an intrinsic stands for that too.
class Typed<list<ValueType> types> {
  list<SDTypeConstraint> Constraints = !foldl([]<SDTypeConstraint>, types, done, type,
                                              !listconcat(done, [SDTCisVT<!size(done), type>]));
}
class Node<string name, list<ValueType> results, list<ValueType> operands>
    : SDNode<name, SDTypeProfile<!size(results), !size(operands),
                                 Typed<!listconcat(results, operands)>.Constraints>>;

// The front end cuts arguments and results into words. VGPR31 has the work-item IDs.
defvar VGPRs = !foreach(n, !range(32), !cast<Register>("VGPR" # n));
def Arguments : CallingConv<[
  CCIfByVal<CCPassByVal<4, 4>>,
  CCAssignToReg<VGPRs[0...30]>,
  CCAssignToStack<4, 4>,
]>;
def Results : CallingConv<[CCAssignToReg<VGPRs>]>;
def : Convention<[0, 8, 9], Arguments, Results> {
  let Preserved = CSR_AMDGPU;
  let Predicates = [NotGFX90A];
}
def : Convention<[0, 8, 9], Arguments, Results> {
  let Preserved = CSR_AMDGPU_GFX90AInsts;
  let Predicates = [HasGFX90A];
}
