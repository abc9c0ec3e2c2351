// Vector loads and stores, copies between address spaces, and the other functions of pointers.

// As literals: the result's length, and the name's rounding mode.
def Lanes : Recipe<"lanes">;
def Rounding : Recipe<"rounding">;

def : Builtin<"vload#", 2, (ClVloadn AllArguments, Lanes)>;
def : Builtin<"vstore#", 3, (ClVstoren AllArguments)>;

foreach aligned = ["", "a"] in {
  defvar load = "vload" # aligned # "_half";
  def : Builtin<load, 2, (ClVload_half AllArguments)>;
  def : Builtin<load # "#", 2,
                (!cast<Instruction>("ClVload" # aligned # "_halfn") AllArguments, Lanes)>;

  defvar store = "vstore" # aligned # "_half";
  defvar storeLanes = "ClVstore" # aligned # "_halfn";
  def : Builtin<store, 3, (ClVstore_half AllArguments)>;
  def : Builtin<store # "_rt#", 3, (ClVstore_half_r AllArguments, Rounding)>;
  def : Builtin<store # "#", 3, (!cast<Instruction>(storeLanes) AllArguments)>;
  def : Builtin<store # "#_rt#", 3, (!cast<Instruction>(storeLanes # "_r") AllArguments, Rounding)>;
}

def : Builtin<"async_work_group_copy", 4,
              (OpGroupAsyncCopy Workgroup, arg0, arg1, arg2, Size<1>, arg3)>;
def : Builtin<"async_work_group_strided_copy", 5, (OpGroupAsyncCopy Workgroup, AllArguments)>;
def : Builtin<"wait_group_events", 2, (OpGroupWaitEvents Workgroup, AllArguments)>;
def : Builtin<"prefetch", 2, (ClPrefetch AllArguments)>;

def : Builtin<"get_fence", 1, (OpGenericPtrMemSemantics arg0, Int<8>), Overloaded, ShiftedByLast>;

// The literals are storage classes.
def : Builtin<"__to_local", 1, (OpGenericCastToPtrExplicit arg0, Literal<4>), Unmangled>;
def : Builtin<"__to_global", 1, (OpGenericCastToPtrExplicit arg0, Literal<5>), Unmangled>;
def : Builtin<"__to_private", 1, (OpGenericCastToPtrExplicit arg0, Literal<7>), Unmangled>;

def : Builtin<"printf", -1, (ClPrintf AllArguments), !or(Unmangled, Overloaded)>;
