// Instruction selection for AMDGPU. Registers and instructions are LLVM's own, imported at build
// time. Most operations have a scalar (S_) and a vector (V_) rule, and the register classes of the
// instructions say which is for uniform values: see docs/divergence.md.
include "amdgpu.stock.td"
include "tessel/selection.td"
include "tessel/lanes.td"
include "tessel/operands.td"
include "tessel/shorthand.td"

include "amdgpu/machine.td"
include "amdgpu/values.td"
include "amdgpu/integers.td"
include "amdgpu/pairs.td"
include "amdgpu/conditions.td"
include "amdgpu/floats.td"
include "amdgpu/memory.td"
include "amdgpu/atomics.td"
include "amdgpu/control.td"
include "amdgpu/waves.td"
