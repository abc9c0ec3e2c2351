// How a builtin function is described: an instruction, and a recipe for each of its operands.

// Which overloads a row is for, by the first parameter or what it points to. The low three bits are
// for scalars, and the next three for vectors.
defvar Signed = 0x9;
defvar Unsigned = 0x12;
defvar Floats = 0x24;
defvar numberKinds = [Signed, Unsigned, Floats];
defvar Scalars = 0x7;
defvar Vectors = 0x38;
defvar Overloaded = 0x3f;
// A function of C, whose name is not mangled.
defvar Unmangled = 0x40;

class Recipe<string kind, int value = 0> : Row<["Kind", "Value"]> {
  Spelt Kind = Spelt<"OperandRecipe::Kind::" # kind>;
  int Value = value;
}

foreach i = 0...5 in {
  def arg # i : Recipe<"argument", i>;
  // Copied to every lane of the result, if it is a scalar.
  def spread # i : Recipe<"spread", i>;
  // OpenCL's `memory_order` and `memory_scope`, as SPIR-V numbers them.
  def order # i : Recipe<"order", i>;
  def scope # i : Recipe<"scope", i>;
}
def AllArguments : Recipe<"allArguments">;

// The ID of an `int` or a `size_t`, and a number that is written in place.
class Int<int value> : Recipe<"integer", value>;
class Size<int value> : Recipe<"size", value>;
class Literal<int value> : Recipe<"literal", value>;

// Scopes and memory semantics.
def Device : Int<1>;
def Workgroup : Int<2>;
def Subgroup : Int<3>;
def Relaxed : Int<0>;
// Sequentially consistent, in local and global memory.
def Sequential : Int<0x310>;

// What is done round the instruction.
class Form<string name> : Spelt<"BuiltinForm::" # name>;
def AsItIs : Form<"plain">;
// The instruction gives booleans. True is 1 in a scalar and -1 in a vector.
def AsMask : Form<"mask">;
// The last operand is not the instruction's: it is added to the result, or shifts it right.
def PlusLast : Form<"plusLast">;
def ShiftedByLast : Form<"shiftedByLast">;

// In `name`, `#` stands for a vector's length, and in `_rt#` for the letter of a rounding mode.
// An arity of -1 is any.
class Builtin<string name, int arity, dag lowering, int overloads = Overloaded, Form form = AsItIs>
    : Row<["Name", "Arity", "Overloads", "How", "Lowering"]> {
  string Name = name;
  int Arity = arity;
  int Overloads = overloads;
  Form How = form;
  dag Lowering = lowering;
}

// A row for each kind of number, with the same operands.
multiclass ByKind<string name, int arity, list<Instruction> instructions, dag operands> {
  foreach i = !range(instructions) in
    def : Builtin<name, arity, !setdagop(operands, instructions[i]), numberKinds[i]>;
}
