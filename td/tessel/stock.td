// The records that `tessel-tblgen -import-target` writes. They describe a target whose tables LLVM
// has derived already, so each kind is numbered in the order of definition and nothing is inferred.

class StockTarget<string triple> : Target {
  string Triple = triple;
}

class StockSubRegIndex<int size, int offset, int lanes> : SubRegIndex<size, offset> {
  int Lanes = lanes;
}

// All the sub-registers of a register, by the distance of their numbers from its own. Thousands of
// tuples share one layout.
class SubRegLayout<list<SubRegIndex> indices, list<int> distances> {
  list<SubRegIndex> Indices = indices;
  list<int> Distances = distances;
}

class StockRegister<SubRegLayout layout, list<int> ownUnits> : Register<""> {
  SubRegLayout Layout = layout;
  // The units that the register does not inherit from a sub-register.
  list<int> OwnUnits = ownUnits;
}

class StockRegisterClass<list<ValueType> types, dag members>
    : RegisterClass<"", types, 0, members>;

class StockRegMask<dag preserved> : CalleeSavedRegs<(add)> {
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
