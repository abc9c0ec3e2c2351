// The NEON lowering that rules cannot say: which instruction does a shuffle.
#pragma once

#include "aarch64.selection.hpp"
#include "tessel/legalize/legalize.hpp"

namespace tessel::aarch64 {

struct VectorHooks {
  /// The rules for shuffles take only integers.
  static Value shuffle(Builder &b, Value first, Value second, std::span<const int> mask) {
    const Type type = first.type;
    const Value x = b.bitcast(first, vectors::asIntegers(b, type));
    const Value y = first.node == second.node ? x : b.bitcast(second, x.type);

    const int count = static_cast<int>(mask.size());
    const int sources = x.node == y.node ? count : 2 * count;
    std::vector<int> straight;
    std::vector<int> exchanged;
    for (const int lane : mask) {
      straight.push_back(lane < 0 ? lane : lane % sources);
      exchanged.push_back(lane < 0 ? lane : (lane + count) % sources);
    }
    Value result = inOneInstruction(b, x, y, straight);
    if (!result)
      result = inOneInstruction(b, y, x, exchanged);
    return b.bitcast(result ? result : byTable(b, x, y, straight), type);
  }

private:
  static Value inOneInstruction(Builder &b, Value x, Value y, std::span<const int> mask) {
    const unsigned count = mask.size();
    const unsigned bits = vectors::laneBits(b, x.type);
    const unsigned sources = x.node == y.node ? count : 2 * count;
    const auto is = [&](auto source) {
      return vectors::follows(mask, [&](unsigned i) { return source(i) % sources; });
    };
    const auto make = [&](Op op, auto... operands) { return b.node(op, x.type, {}, operands...); };

    for (const unsigned second : {0U, 1U}) {
      if (is([&](unsigned i) { return (i + second * count) / 2 + i % 2 * count; }))
        return make(second ? op::zip2 : op::zip1, x, y);
      if (is([&](unsigned i) { return 2 * i + second; }))
        return make(second ? op::uzp2 : op::uzp1, x, y);
      if (is([&](unsigned i) { return i / 2 * 2 + second + i % 2 * count; }))
        return make(second ? op::trn2 : op::trn1, x, y);
    }
    for (unsigned start = 1; start < count; ++start)
      if (is([&](unsigned i) { return start + i; }))
        return make(op::ext, x, y, b.constant(Type::i32, start * bits / 8));
    for (unsigned span = 2 * bits; span <= 64; span *= 2)
      if (is([&](unsigned i) { return i ^ (span / bits - 1); }))
        return make(op::rev, x, b.constant(Type::i32, span));
    for (unsigned lane = 0; lane < count; ++lane) {
      const unsigned source = mask[lane];
      if (mask[lane] >= 0 && is([&](unsigned i) { return i == lane ? source : i; }))
        return b.insert(x, lane, b.extract(source < count ? x : y, source % count));
    }
    return inWiderLanes(b, x, y, mask);
  }

  /// Lanes that move in pairs may be a simpler shuffle of lanes twice as wide.
  static Value inWiderLanes(Builder &b, Value x, Value y, std::span<const int> mask) {
    if (mask.size() < 4)
      return {};
    std::vector<int> pairs;
    for (std::size_t i = 0; i < mask.size(); i += 2)
      pairs.push_back(std::max(mask[i], mask[i + 1]) >> 1);
    if (!vectors::follows(mask, [&](unsigned i) { return 2 * pairs[i / 2] + i % 2; }))
      return {};
    const Type lane = b.types.integer(2 * vectors::laneBits(b, x.type));
    const Value wideX = b.bitcast(x, b.types.vector(lane, pairs.size()));
    const Value wideY = x.node == y.node ? wideX : b.bitcast(y, wideX.type);
    const Value result = inOneInstruction(b, wideX, wideY, pairs);
    return result ? b.bitcast(result, x.type) : result;
  }

  static Value byTable(Builder &b, Value x, Value y, std::span<const int> mask) {
    const unsigned size = vectors::laneBits(b, x.type) / 8;
    const Type bytes = b.types.vector(Type::i8, mask.size() * size);
    const Value positions = composites::generate(b, bytes, [&](unsigned i) {
      return b.constant(Type::i8, std::max(mask[i / size], 0) * size + i % size);
    });
    const Value low = b.bitcast(x, bytes);
    const Value high = b.bitcast(y, bytes);
    Value result;
    if (b.bits(bytes) == 64)
      result = b.node(op::tbl1, bytes, {}, vectors::concat(b, low, high), positions);
    else if (x.node == y.node)
      result = b.node(op::tbl1, bytes, {}, low, positions);
    else
      result = b.node(op::tbl2, bytes, {}, low, high, positions);
    return b.bitcast(result, x.type);
  }
};

} // namespace tessel::aarch64
