// SSE2 to AVX2. The core rewrites whatever has no rule here, or does it lane by lane. No rule folds
// a vector's load: above -O0, LLVM's peephole pass does that where the alignment allows.
include "tessel/vectors.td"

include "x86_64/vectors/shapes.td"
include "x86_64/vectors/constants.td"
include "x86_64/vectors/lanes.td"
include "x86_64/vectors/shuffles.td"
include "x86_64/vectors/integers.td"
include "x86_64/vectors/widths.td"
include "x86_64/vectors/floats.td"
include "x86_64/vectors/masks.td"
include "x86_64/vectors/intrinsics.td"
