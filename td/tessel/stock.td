// The records that `tessel-tblgen -import-target` writes. They describe a target whose tables LLVM
// has derived already, so each kind is numbered in the order of definition and nothing is inferred.

class StockTarget : Target {
  // The number of the triple's hardware mode.
  int Mode = 0;
  int CoveringLanes = -1;
  // Digests of libLLVM's tables, which tessel/llvm/fingerprint.hpp checks at run time.
  int RegisterFingerprint = 0;
  int InstructionFingerprint = 0;
}

// libLLVM keeps neither the names of modes nor their predicates.
class StockHwMode : HwMode<[]>;

class StockSubRegIndex<int size, int offset, int lanes> : SubRegIndex<size, offset> {
  int Lanes = lanes;
}

// All the sub-registers of a register, by the distance of their numbers from its own. Thousands of
// tuples share one layout.
class SubRegLayout<list<SubRegIndex> indices, list<int> distances> {
  list<SubRegIndex> Indices = indices;
  list<int> Distances = distances;
}

class StockRegister<SubRegLayout layout> : Register<""> {
  SubRegLayout Layout = layout;
  // False if the register's DWARF numbers lead back to another.
  bit OwnsDwarfNumbers = true;
  // As the target answers for a C function with no attributes.
  bit isFixed = false;
  bit isArgument = false;
  bit isGeneralPurpose = false;
}

class StockPressureSet<string name, int limit> {
  string Name = name;
  int Limit = limit;
}

class StockRegUnit<list<Register> roots, int weight, list<int> pressureSets> {
  list<Register> Roots = roots;
  int Weight = weight;
  list<int> PressureSets = pressureSets;
}

class StockRegisterClass<list<ValueType> types, dag members>
    : RegisterClass<"", types, 0, members> {
  // Empty if every mode has `types`, which are those of the triple's mode.
  list<list<ValueType>> TypesByMode = [];
  let Weight = 0;
  int WeightLimit = 0;
  list<int> PressureSets = [];
  bit CoveredBySubRegs = false;
  bit HasDisjunctSubRegs = false;
  bit isGeneralPurpose = false;
}

class StockRegClassByHwMode<list<HwMode> modes, list<RegisterClass> classes>
    : RegClassByHwMode<modes, classes>;

// Lists every class that the bank covers.
class StockRegisterBank<string name, list<RegisterClass> classes> : RegisterBank<name, classes>;

// `saved` is empty unless some calling convention of the triple uses the mask.
class StockCalleeSavedRegs<dag saved, dag preserved> : CalleeSavedRegs<saved> {
  let OtherPreserved = preserved;
}

class StockInstruction<dag outputs, dag inputs> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let mayLoad = false;
  let mayStore = false;
  let hasSideEffects = false;
}

// An operand that is not a register. LLVM's descriptors give neither its type nor its range.
def stock_operand : Operand<untyped>;
