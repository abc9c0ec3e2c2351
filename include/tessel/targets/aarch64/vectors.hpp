// The NEON lowering that rules cannot say.
#pragma once

#include "aarch64.selection.hpp"
#include "tessel/legalize/legalize.hpp"

namespace tessel::aarch64 {

struct VectorHooks {
  /// A run of lanes that follow one another through both vectors is one EXT.
  static Value shuffle(Builder &b, Value first, Value second, std::span<const int> mask) {
    const TypeInfo info = b.types[first.type];
    if (mask.size() != info.count || mask[0] <= 0 || unsigned(mask[0]) >= info.count)
      return {};
    const bool rotates = b.view(second).op() == Op::undef;
    for (unsigned i = 0; i < info.count; ++i)
      if (mask[i] >= 0 && unsigned(mask[i]) != (mask[0] + i) % (rotates ? info.count : ~0U))
        return {};
    const Value start = b.constant(Type::i32, mask[0] * b.bits(info.element) / 8);
    return b.node(op::ext, first.type, {}, first, rotates ? first : second, start);
  }
};

} // namespace tessel::aarch64
