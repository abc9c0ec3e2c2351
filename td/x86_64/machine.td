// The machine, and the types that it has registers for.

def HasAVX : Feature<"avx">;
def HasAVX2 : Feature<"avx2">;
def HasBMI : Feature<"bmi">;
def HasBMI2 : Feature<"bmi2">;
def HasSSSE3 : Feature<"ssse3">;
def HasSSE41 : Feature<"sse4.1">;
def NoAVX : NoFeature<"avx">;
def Optimizes : Predicate<"Subtarget.optimize">;

// The adapter reports these settings of the module as features.
def PositionIndependent : Feature<"position-independent">;
def FixedPosition : NoFeature<"position-independent">;
def LargeCode : Feature<"large-code-model">;
def SmallCode : NoFeature<"large-code-model">;
def LowAddresses : Feature<"low-addresses">;

def : Machine<i64> {
  let LongDouble = f80;
  let UnalignedAccess = [];
  let StackPointer = RSP;
  let StackAlignment = 16;
  let VarArgsListBytes = 24;
  let MaxInlineAccesses = 8;
  let Headers = ["tessel/targets/x86_64/addresses.hpp", "tessel/targets/x86_64/encodings.hpp"];
}

// Without the stack pointer, a value suits every operand, an index among them.
def : RegisterType<[i8], GR8>;
def : RegisterType<[i16], GR16>;
def : RegisterType<[i32], GR32_NOSP>;
def : RegisterType<[i64], GR64_NOSP>;
def : RegisterType<[f16], FR16>;
def : PartialRegisterType<[bf16], FR16>;
def : RegisterType<[f32], FR32>;
def : RegisterType<[f64], FR64>;
def : RegisterType<[f80], RFP80>;
def : RegisterType<[f128], VR128>;

// A vector of 64 bits is the low half of a register, with anything above it.
defvar Vectors64 = [v8i8, v4i16, v2i32, v2f32];
defvar Vectors128 = [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64];
defvar Vectors256 = [v32i8, v16i16, v8i32, v4i64, v8f32, v4f64];
def : PartialRegisterType<Vectors64, VR128>;
def : RegisterType<Vectors128, VR128>;
def : RegisterType<Vectors256, VR256> { let Predicates = [HasAVX]; }

// An operation, and the name that its instructions start with.
class Named<SDPatternOperator op, string name> {
  SDPatternOperator Op = op;
  string Name = name;
}

def imm32 : Imm<[{ return std::in_range<std::int32_t>(Imm); }]>;
def any_imm : PatLeaf<(imm)>;

// Most integer instructions come in four widths. `w.T` is the type, and so on.
class Width<ValueType type, Register accumulator, Register data> {
  ValueType T = type;
  int N = type.Size;
  Register A = accumulator;
  Register D = data;
  // The constants that fit in an instruction, and how the names of such instructions end.
  PatFrag Imm = !if(!eq(N, 64), !cast<PatFrag>(imm32), any_imm);
  string I = !if(!eq(N, 64), "i32", "i");
}
def B : Width<i8, AL, AH>;
def W : Width<i16, AX, DX>;
def L : Width<i32, EAX, EDX>;
def Q : Width<i64, RAX, RDX>;
defvar Widths = [B, W, L, Q];

defvar Halves = [f16, bf16];

class Precision<ValueType type, string letter, RegisterClass regclass> {
  ValueType T = type;
  // How the names of scalar and of packed instructions end.
  string S = "S" # letter;
  string P = "P" # letter;
  RegisterClass Class = regclass;
}
def Single : Precision<f32, "S", FR32>;
def Double : Precision<f64, "D", FR64>;
defvar Precisions = [Single, Double];

// With AVX every SSE instruction takes its VEX form, as mixing the two is slow.
class Encoding<string prefix, Predicate predicate> {
  string V = prefix;
  list<Predicate> Needs = [predicate];
}
def Legacy : Encoding<"", NoAVX>;
def VEX : Encoding<"V", HasAVX>;
defvar Encodings = [Legacy, VEX];
