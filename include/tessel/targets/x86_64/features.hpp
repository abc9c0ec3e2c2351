// The subtarget's vector extensions, each known by an operation that it makes legal.
#pragma once

#include "tessel/legalize/legalize.hpp"

namespace tessel::x86 {

inline bool hasSsse3(Builder &b) { return b.isLegal(Op::abs, simpleVector(Type::i8, 16)); }
inline bool hasSse41(Builder &b) { return b.isLegal(Op::ffloor, Type::f32); }
inline bool hasAvx2(Builder &b) { return b.isLegal(Op::add, simpleVector(Type::i32, 8)); }

} // namespace tessel::x86
