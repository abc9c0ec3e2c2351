// The tables that the SPIR-V target reads as it runs: instructions by opcode, builtins by name.
include "spirv/instructions.td"
include "spirv/builtins/builtin.td"
include "spirv/builtins/math.td"
include "spirv/builtins/memory.td"
include "spirv/builtins/atomics.td"
include "spirv/builtins/groups.td"
include "spirv/builtins/images.td"

defvar rows = "tessel/targets/spirv/rows.hpp";

def instructionRows : Table<"SpirvInstruction", "InstructionRow", rows>;
def builtinRows : Table<"Builtin", "BuiltinRow", rows> {
  let SortedBy = "Name";
}
