// The types that SPIR-V holds in one ID, as lists for the other files to loop over.
#ifndef SPIRV_TYPES_TD
#define SPIRV_TYPES_TD

include "tessel/base.td"

defvar vectorLengths = [2, 3, 4, 8, 16];
defvar laneCounts = [1] # vectorLengths;
defvar integerLanes = [i64, i32, i16, i8];
defvar floatLanes = [f64, f32, f16];

// One lane is a scalar.
class Shape<int count, ValueType lane> {
  ValueType Type = !if(!eq(count, 1), lane, !cast<ValueType>("v" # count # lane));
}

class Shapes<list<int> counts, list<ValueType> lanes> {
  list<ValueType> Types =
      !listflatten(!foreach(count, counts, !foreach(lane, lanes, Shape<count, lane>.Type)));
}

defvar booleanTypes = Shapes<laneCounts, [i1]>.Types;
defvar integerTypes = Shapes<laneCounts, integerLanes>.Types;
defvar floatTypes = Shapes<laneCounts, floatLanes>.Types;

#endif
