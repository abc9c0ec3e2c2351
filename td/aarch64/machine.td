// The machine, and the types that it has registers for.

def HasFP : Feature<"fp-armv8">;
def HasFP16 : Feature<"fullfp16">;
def HasNEON : Feature<"neon">;

def : Machine<i64> {
  let LongDouble = f128;
  let UnalignedAccess = [NoFeature<"strict-align">];
  let StackPointer = SP;
  let StackAlignment = 16;
  let VarArgsListBytes = 32;
  let MaxInlineAccesses = 8;
  let Headers = ["tessel/targets/aarch64/encodings.hpp"];
}

// Without the stack pointer and the zero register, a value suits every instruction.
def : RegisterType<[i32], GPR32common> { let Zero = WZR; }
def : RegisterType<[i64], GPR64common> { let Zero = XZR; }

defvar Vectors64 = [v8i8, v4i16, v2i32, v1i64, v4f16, v4bf16, v2f32, v1f64];
defvar Vectors128 = [v16i8, v8i16, v4i32, v2i64, v8f16, v8bf16, v4f32, v2f64];

let Predicates = [HasFP] in {
  def : RegisterType<[f16, bf16], FPR16>;
  def : RegisterType<[f32], FPR32>;
  def : RegisterType<[f64], FPR64>;
  def : RegisterType<[f128], FPR128>;
}
let Predicates = [HasNEON] in {
  def : RegisterType<Vectors64, FPR64>;
  def : RegisterType<Vectors128, FPR128>;
}

// Most integer instructions come in a W and an X form. `W.T` is the type, and so on.
class Width<ValueType type, string letter, Register zero> {
  ValueType T = type;
  string R = letter;
  Register Zero = zero;
}
def W : Width<i32, "W", WZR>;
def X : Width<i64, "X", XZR>;

// Likewise for floating point.
class Precision<ValueType type, string letter, list<Predicate> needs> {
  ValueType T = type;
  string R = letter;
  list<Predicate> Needs = needs;
}
def Half : Precision<f16, "H", [HasFP16]>;
def Single : Precision<f32, "S", []>;
def Double : Precision<f64, "D", []>;
