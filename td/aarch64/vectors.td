// NEON. The core rewrites whatever has no rule here, or does it lane by lane.
include "tessel/vectors.td"

include "aarch64/vectors/shapes.td"
include "aarch64/vectors/constants.td"
include "aarch64/vectors/lanes.td"
include "aarch64/vectors/integers.td"
include "aarch64/vectors/widths.td"
include "aarch64/vectors/floats.td"
include "aarch64/vectors/masks.td"
include "aarch64/vectors/reductions.td"
include "aarch64/vectors/structures.td"
include "aarch64/vectors/crypto.td"
