// The instructions of OpenCL.std. Each is named as in Khronos's header, after `Cl`.

class OpenCl<list<Requirement> pointers = []> : Compute<(ins variable_ops), pointers> {
  let Op = Spelt<"spv::Op::OpExtInst">;
  let Extended = Spelt<"OpenCLLIB::" # !substr(NAME, 2)>;
}

// These have the name of their OpenCL C function, and take no pointer.
defvar unaryFunctions = [
  "Acos", "Acosh", "Acospi", "Asin", "Asinh", "Asinpi", "Atan", "Atanh", "Atanpi", "Cbrt", "Ceil",
  "Cos", "Cosh", "Cospi", "Erfc", "Erf", "Exp", "Exp2", "Exp10", "Expm1", "Fabs", "Floor", "Ilogb",
  "Lgamma", "Log", "Log2", "Log10", "Log1p", "Logb", "Nan", "Rint", "Round", "Rsqrt", "Sin", "Sinh",
  "Sinpi", "Sqrt", "Tan", "Tanh", "Tanpi", "Tgamma", "Trunc", "Degrees", "Radians", "Sign",
  "Length", "Normalize", "Fast_length", "Fast_normalize", "Clz", "Ctz", "Popcount",
  "Half_cos", "Half_exp", "Half_exp2", "Half_exp10", "Half_log", "Half_log2", "Half_log10",
  "Half_recip", "Half_rsqrt", "Half_sin", "Half_sqrt", "Half_tan",
  "Native_cos", "Native_exp", "Native_exp2", "Native_exp10", "Native_log", "Native_log2",
  "Native_log10", "Native_recip", "Native_rsqrt", "Native_sin", "Native_sqrt", "Native_tan"];
defvar binaryFunctions = [
  "Atan2", "Atan2pi", "Copysign", "Fdim", "Fmax", "Fmin", "Fmod", "Hypot", "Ldexp", "Maxmag",
  "Minmag", "Nextafter", "Pow", "Pown", "Powr", "Remainder", "Rootn", "Step", "Cross", "Distance",
  "Fast_distance", "Rotate", "Shuffle", "Half_divide", "Half_powr", "Native_divide", "Native_powr"];
defvar ternaryFunctions = ["Fma", "Mad", "Mix", "Smoothstep", "Bitselect", "Select", "Shuffle2"];

foreach name = unaryFunctions # binaryFunctions # ternaryFunctions in
  def Cl # name : OpenCl;

// These have a signed and an unsigned form.
defvar binaryIntegerFunctions = ["Abs_diff", "Add_sat", "Hadd", "Rhadd", "Max", "Min", "Mul_hi",
                                 "Sub_sat", "Mul24", "_Upsample"];
defvar ternaryIntegerFunctions = ["Clamp", "Mad_hi", "Mad_sat", "Mad24"];

foreach name = ["Abs"] # binaryIntegerFunctions # ternaryIntegerFunctions in {
  def ClS # name : OpenCl;
  def ClU # name : OpenCl;
}

foreach name = ["FClamp", "FMax_common", "FMin_common"] in
  def Cl # name : OpenCl;

foreach name = ["Fract", "Modf", "Sincos"] in
  def Cl # name : OpenCl<[PointsTo<1, Result, Writable>]>;
def ClFrexp : OpenCl<[PointsToIntegers<1, Result>]>;
def ClLgamma_r : OpenCl<[PointsToIntegers<1, Result>]>;
def ClRemquo : OpenCl<[PointsToIntegers<2, Result>]>;

def ClVloadn : OpenCl<[PointsToLane<1, Result>]>;
def ClVstoren : OpenCl<[PointsToLane<2, 0, Writable>]>;
foreach name = ["Vload_half", "Vload_halfn", "Vloada_halfn"] in
  def Cl # name : OpenCl<[PointsToHalves<1>]>;
foreach name = ["Vstore_half", "Vstore_halfn", "Vstorea_halfn"] in
  foreach rounding = ["", "_r"] in
    def Cl # name # rounding : OpenCl<[PointsToHalves<2, Writable>]>;

def ClPrefetch : OpenCl<[PointsToNumbers<0, InGlobal>]>;
def ClPrintf : OpenCl<[PointsToBytes<0, InConstant>]>;
