// Math, integer, common, geometric, relational and conversion functions.

class Spread<int arity> {
  dag Operands = !dag(ops, !foreach(i, !range(arity), !cast<Recipe>("spread" # i)), ?);
}

class Elementwise<string name, int arity, Instruction instruction, int overloads = Overloaded>
    : Builtin<name, arity, !setdagop(Spread<arity>.Operands, instruction), overloads>;

multiclass SameNames<list<string> names, int arity> {
  foreach name = names in
    def : Elementwise<!tolower(name), arity, !cast<Instruction>("Cl" # name)>;
}
defm : SameNames<unaryFunctions, 1>;
defm : SameNames<binaryFunctions # ["Fract", "Modf", "Sincos", "Frexp", "Lgamma_r"], 2>;
defm : SameNames<ternaryFunctions # ["Remquo"], 3>;

multiclass BySign<list<string> names, int arity> {
  foreach name = names in
    defm : ByKind<!tolower(!subst("_Up", "Up", name)), arity,
                  [!cast<Instruction>("ClS" # name), !cast<Instruction>("ClU" # name)],
                  Spread<arity>.Operands>;
}
defm : BySign<["Abs"], 1>;
defm : BySign<binaryIntegerFunctions, 2>;
defm : BySign<ternaryIntegerFunctions, 3>;

def : Elementwise<"min", 2, ClFMin_common, Floats>;
def : Elementwise<"max", 2, ClFMax_common, Floats>;
def : Elementwise<"clamp", 3, ClFClamp, Floats>;
def : Elementwise<"dot", 2, OpFMul, !and(Floats, Scalars)>;
def : Elementwise<"dot", 2, OpDot, !and(Floats, Vectors)>;

// LLVM's intrinsics, by the name of their operation in the graph. `mad` may be inexact, so
// `fmuladd` is fused.
foreach name = ["Sqrt", "Floor", "Ceil", "Trunc", "Rint", "Round", "Sin", "Cos", "Tan", "Asin",
                "Acos", "Atan", "Sinh", "Cosh", "Tanh", "Exp", "Exp2", "Exp10", "Log", "Log2",
                "Log10"] in
  def : Elementwise<"op f" # !tolower(name), 1, !cast<Instruction>("Cl" # name)>;
foreach name = ["Atan2", "Pow", "Ldexp", "Copysign"] in
  def : Elementwise<"op f" # !tolower(name), 2, !cast<Instruction>("Cl" # name)>;
def : Elementwise<"op fnearbyint", 1, ClRint>;
def : Elementwise<"op froundeven", 1, ClRint>;
def : Elementwise<"op fpowi", 2, ClPown>;
def : Elementwise<"op fminnum", 2, ClFmin>;
def : Elementwise<"op fmaxnum", 2, ClFmax>;
def : Elementwise<"op fma", 3, ClFma>;
def : Elementwise<"op fmuladd", 3, ClFma>;

//===-- Relations ---------------------------------------------------------------------------------

let How = AsMask in {
  def : Elementwise<"isequal", 2, OpFOrdEqual>;
  def : Elementwise<"isnotequal", 2, OpFUnordNotEqual>;
  def : Elementwise<"isgreater", 2, OpFOrdGreaterThan>;
  def : Elementwise<"isgreaterequal", 2, OpFOrdGreaterThanEqual>;
  def : Elementwise<"isless", 2, OpFOrdLessThan>;
  def : Elementwise<"islessequal", 2, OpFOrdLessThanEqual>;
  def : Elementwise<"islessgreater", 2, OpFOrdNotEqual>;
  def : Elementwise<"isordered", 2, OpOrdered>;
  def : Elementwise<"isunordered", 2, OpUnordered>;
  def : Elementwise<"isfinite", 1, OpIsFinite>;
  def : Elementwise<"isinf", 1, OpIsInf>;
  def : Elementwise<"isnan", 1, OpIsNan>;
  def : Elementwise<"isnormal", 1, OpIsNormal>;
  def : Elementwise<"signbit", 1, OpSignBitSet>;
}

// Whether each lane of the first argument is negative, and a zero of its type.
def Signs : Recipe<"signs">;
def Zero : Recipe<"zero">;

def : Builtin<"any", 1, (OpAny Signs), Vectors, AsMask>;
def : Builtin<"all", 1, (OpAll Signs), Vectors, AsMask>;
foreach name = ["any", "all"] in
  def : Builtin<name, 1, (OpSLessThan arg0, Zero), Scalars, AsMask>;

//===-- Conversions -------------------------------------------------------------------------------

// Nothing, if the types are the same. Otherwise the name's rounding mode decorates the result.
def Converts : Form<"converts">;
def Saturates : Form<"saturates">;

foreach lanes = ["", "#"] in
  foreach rounding = ["", "_rt#"] in {
    foreach type = ["half", "float", "double"] in
      let How = Converts in
      defm : ByKind<"convert_" # type # lanes # rounding, 1,
                    [OpConvertSToF, OpConvertUToF, OpFConvert], (ops arg0)>;

    foreach type = ["char", "short", "int", "long"] in {
      defvar signed = "convert_" # type # lanes;
      defvar unsigned = "convert_u" # type # lanes;
      let How = Converts in {
        defm : ByKind<signed # rounding, 1, [OpSConvert, OpUConvert, OpConvertFToS], (ops arg0)>;
        defm : ByKind<unsigned # rounding, 1, [OpSConvert, OpUConvert, OpConvertFToU], (ops arg0)>;
      }
      defvar sat = "_sat" # rounding;
      def : Builtin<signed # sat, 1, (OpSConvert arg0), Signed, Saturates>;
      def : Builtin<signed # sat, 1, (OpSatConvertUToS arg0), Unsigned>;
      def : Builtin<signed # sat, 1, (OpConvertFToS arg0), Floats, Saturates>;
      def : Builtin<unsigned # sat, 1, (OpSatConvertSToU arg0), Signed>;
      def : Builtin<unsigned # sat, 1, (OpUConvert arg0), Unsigned, Saturates>;
      def : Builtin<unsigned # sat, 1, (OpConvertFToU arg0), Floats, Saturates>;
    }
  }
