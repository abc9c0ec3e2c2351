// A register file with the size and shape of a recent GPU's: 1,024 vector, 256 accumulator and 106
// scalar registers in 16-bit halves, tuples of 2 to 32 of them, and classes for the aligned, low
// and mixed subsets that encodings ask for.
include "llvm/Target/Target.td"

let Namespace = "Gpu" in {
  def lo16 : SubRegIndex<16>;
  def hi16 : SubRegIndex<16, 16>;
  foreach i = 0...31 in
    def sub#i : SubRegIndex<32, !mul(i, 32)>;
}

defvar widths = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 32];

class Class<int size, dag members> : RegisterClass<"Gpu", [untyped], 32, members> {
  let Size = size;
  let GeneratePressureSet = !eq(size, 32);
}

// Each register `NAME<i>` with its halves, their classes, and a tuple `NAME_T<width>` for each width.
multiclass File<int count, bit isScalar = false> {
  let Namespace = "Gpu" in
    foreach i = !range(count) in {
      def i#_LO : Register<"">;
      def i#_HI : Register<"">;
      def ""#i : Register<""> {
        let SubRegs = [!cast<Register>(NAME#i#"_LO"), !cast<Register>(NAME#i#"_HI")];
        let SubRegIndices = [lo16, hi16];
        let CoveredBySubRegs = true;
        let HWEncoding = i;
      }
    }
  defvar all = (sequence NAME#"%u", 0, !sub(count, 1));
  def _16 : Class<16, (sequence NAME#"%u_LO", 0, !sub(count, 1))>;
  def _32 : Class<32, all>;

  foreach width = widths in {
    // Scalar tuples start at aligned registers only.
    defvar stride = !if(isScalar, !if(!eq(width, 2), 2, 4), 1);
    defvar base = !cast<RegisterClass>(NAME#"_32");
    def _T#width : RegisterTuples<!foreach(i, !range(width), !cast<SubRegIndex>("sub"#i)),
                                  !foreach(i, !range(width), (decimate (shl base, i), stride))>;
    def "_"#!mul(width, 32) : Class<!mul(width, 32), (add !cast<RegisterTuples>(NAME#"_T"#width))>;
  }
}

defm V : File<1024>;
defm A : File<256>;
defm S : File<106, true>;

def V_32_Lo128 : Class<32, (trunc V_32, 128)>;
def V_32_Lo256 : Class<32, (trunc V_32, 256)>;
def S_32_Lo64 : Class<32, (trunc S_32, 64)>;
let isAllocatable = false in {
  def VS_32 : Class<32, (add V_32, S_32)>;
  def VS_64 : Class<64, (add V_64, S_64)>;
}
def AV_32 : Class<32, (add V_32, A_32)>;

foreach width = widths in {
  defvar size = !mul(width, 32);
  defvar v = !cast<RegisterClass>("V_"#size);
  defvar a = !cast<RegisterClass>("A_"#size);
  def V_#size#_Align2 : Class<size, (decimate v, 2)>;
  def A_#size#_Align2 : Class<size, (decimate a, 2)>;
  def V_#size#_Lo256_Align2 : Class<size, (decimate (trunc v, !sub(257, width)), 2)>;
  def AV_#size : Class<size, (add v, a)>;
  def AV_#size#_Align2 : Class<size, (add (decimate v, 2), (decimate a, 2))>;
}

def Saved : CalleeSavedRegs<(add (sequence "V%u", 40, 255), (sequence "S%u", 30, 105))>;

def GpuInstructions : InstrInfo;
def Gpu : Target { let InstructionSet = GpuInstructions; }
