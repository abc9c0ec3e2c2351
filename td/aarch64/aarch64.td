// Instruction selection for AArch64. Registers and instructions are LLVM's own, imported at build
// time; `llvm-mc -show-inst` tells the name and the operands behind a line of assembly.
include "aarch64.stock.td"
include "tessel/selection.td"

include "aarch64/machine.td"
include "aarch64/operands.td"
include "aarch64/constants.td"
include "aarch64/symbols.td"
include "aarch64/integers.td"
include "aarch64/shifts.td"
include "aarch64/conditions.td"
include "aarch64/floats.td"
include "aarch64/vectors.td"
include "aarch64/memory.td"
include "aarch64/atomics.td"
include "aarch64/control.td"
include "aarch64/calls.td"
