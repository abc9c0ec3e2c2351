// Which instructions do a shuffle. Most work within 128 bits, so a 256-bit shuffle that does the
// same in each half is planned as one of 128 bits.
#pragma once

#include "tessel/targets/x86_64/features.hpp"
#include "x86_64.selection.hpp"

namespace tessel::x86 {

class Shuffler {
public:
  explicit Shuffler(Builder &builder) : b_(builder) {}

  /// No value if it is best done lane by lane.
  Value shuffle(Value first, Value second, std::span<const int> lanes) {
    const int count = static_cast<int>(lanes.size());
    Mask mask;
    for (const int lane : lanes)
      mask.push_back(first.node == second.node && lane >= count ? lane - count : lane);
    if (b_.bits(first.type) == 64)
      return inFullRegisters(first, second, mask);
    if (const Value shifted = highWords(first, mask))
      return b_.bitcast(shifted, first.type);

    while (mask.size() * 64 > b_.bits(first.type) && movesInPairs(mask))
      mask = paired(mask);
    const Value result =
        b_.bits(first.type) == 128 ? ofTwo(first, second, mask) : wide(first, second, mask);
    return result ? b_.bitcast(result, first.type) : result;
  }

private:
  /// A negative lane does not matter. Those of the second operand follow those of the first.
  using Mask = std::vector<int>;

  static bool is(const Mask &mask, std::invocable<unsigned> auto source) {
    return vectors::follows(mask, [&](unsigned i) { return static_cast<unsigned>(source(i)); });
  }

  static Mask mapped(std::size_t count, std::invocable<int> auto source) {
    Mask mask;
    for (int i = 0; i < static_cast<int>(count); ++i)
      mask.push_back(source(i));
    return mask;
  }

  static Mask paired(const Mask &mask) {
    return mapped(mask.size() / 2,
                  [&](int i) { return std::max(mask[2 * i], mask[2 * i + 1]) >> 1; });
  }

  static bool movesInPairs(const Mask &mask) {
    const Mask pairs = paired(mask);
    return is(mask, [&](unsigned i) { return 2 * pairs[i / 2] + i % 2; });
  }

  /// The same shuffle of `count` narrower lanes.
  static Mask narrowed(const Mask &mask, int count) {
    const int each = count / static_cast<int>(mask.size());
    return mapped(
        count, [&](int i) { return mask[i / each] < 0 ? -1 : mask[i / each] * each + i % each; });
  }

  /// The lanes that come from one operand.
  static Mask share(const Mask &mask, int operand) {
    const int count = static_cast<int>(mask.size());
    return mapped(count, [&](int i) {
      return mask[i] >= 0 && mask[i] / count == operand ? mask[i] % count : -1;
    });
  }

  static bool uses(std::span<const int> lanes, int first, int count) {
    return std::ranges::any_of(lanes,
                               [&](int lane) { return lane >= first && lane < first + count; });
  }

  static Mask exchanged(const Mask &mask) {
    const int count = static_cast<int>(mask.size());
    return mapped(count, [&](int i) { return mask[i] < 0 ? -1 : (mask[i] + count) % (2 * count); });
  }

  /// Two bits for each of four lanes.
  static int order(std::span<const int> lanes) {
    int bits = 0;
    for (int i = 0; i < 4; ++i)
      bits |= (lanes[i] < 0 ? i : lanes[i] % 4) << 2 * i;
    return bits;
  }

  Value as(Value vector, unsigned laneBits) {
    const Type lane = simpleInteger(laneBits);
    return b_.bitcast(vector, b_.types.vector(lane, b_.bits(vector.type) / laneBits));
  }

  Value make(Op op, unsigned laneBits, Value x, Value y) {
    x = as(x, laneBits);
    return b_.node(op, x.type, {}, x, as(y, laneBits));
  }

  Value make(Op op, unsigned laneBits, Value x, int immediate) {
    x = as(x, laneBits);
    return b_.node(op, x.type, {}, x, b_.constant(Type::i32, immediate));
  }

  Value make(Op op, unsigned laneBits, Value x, Value y, int immediate) {
    x = as(x, laneBits);
    y = as(y, laneBits);
    return b_.node(op, x.type, {}, x, y, b_.constant(Type::i32, immediate));
  }

  /// A constant as large as `like` that repeats `lanes`.
  Value table(Value like, unsigned laneBits, const Mask &lanes) {
    const Type lane = simpleInteger(laneBits);
    return composites::generate(
        b_, b_.types.vector(lane, b_.bits(like.type) / laneBits),
        [&](unsigned i) { return b_.constant(lane, lanes[i % lanes.size()]); });
  }

  Value inFullRegisters(Value x, Value y, const Mask &mask) {
    const int count = static_cast<int>(mask.size());
    const Mask longer = mapped(2 * mask.size(), [&](int i) {
      return i >= count ? -1 : mask[i] + (mask[i] >= count ? count : 0);
    });
    const Value first = vectors::concat(b_, x, b_.undef(x.type));
    const Value result = shuffle(first, vectors::concat(b_, y, b_.undef(x.type)), longer);
    return result ? vectors::slice(b_, result, 0, count) : result;
  }

  /// The optimiser makes this of a shuffle for PMULUDQ: the even lanes are cleared with "and", and
  /// then each odd one is moved down below a cleared one.
  Value highWords(Value x, const Mask &mask) {
    const NodeView masked = b_.view(x);
    if (vectors::laneBits(b_, x.type) != 32 || masked.op() != Op::bitAnd ||
        masked.operand(1).op() != Op::load || masked.operand(1).operand(0).op() != Op::constpool)
      return {};
    const Symbol &constant = masked.operand(1).operand(0).symbol();
    if (constant.elementBits != 32 || constant.extent != mask.size())
      return {};
    for (int i = 0; i < std::ssize(mask); ++i) {
      if (mask[i] < 0 || mask[i] >= std::ssize(mask))
        return {};
      const auto kept =
          static_cast<std::uint32_t>(b_.graph.constantElements[constant.first + mask[i]]);
      if (i % 2 == 0 ? mask[i] != i + 1 || kept != ~0U : kept != 0)
        return {};
    }
    return b_.binary(Op::srl, as({masked.operand(0).id(), x.type}, 64), 32);
  }

  /// `y` may be `x`, whose lanes the mask then names once.
  Value unpacked(Value x, Value y, const Mask &mask, unsigned second) {
    const unsigned count = mask.size();
    for (const unsigned half : {0U, count / 2})
      if (is(mask, [&](unsigned i) { return half + i / 2 + i % 2 * second; }))
        return make(half == 0 ? op::unpack_low : op::unpack_high, 128 / count, x, y);
    return {};
  }

  Value ofOne(Value x, const Mask &mask, int packings = 2) {
    if (is(mask, std::identity()))
      return x;
    if (mask.size() > 2 && movesInPairs(mask))
      return ofOne(x, paired(mask));
    if (mask.size() <= 4)
      return make(op::permute_dwords, 32, x, order(narrowed(mask, 4)));
    if (const Value doubled = unpacked(x, x, mask, 0))
      return doubled;

    const auto low = std::span(mask).first(4);
    const auto high = std::span(mask).last(4);
    if (mask.size() == 8 && !uses(low, 4, 4) && !uses(high, 0, 4)) {
      const int identity = order({{0, 1, 2, 3}});
      x = order(low) == identity ? x : make(op::permute_low_words, 16, x, order(low));
      return order(high) == identity ? x : make(op::permute_high_words, 16, x, order(high));
    }
    if (hasSsse3(b_))
      return make(op::permute_bytes, 8, x, table(x, 8, narrowed(mask, 16)));
    return packings > 0 ? strided(x, mask, packings) : Value{};
  }

  /// Packing a register with itself leaves its even or its odd lanes in each half.
  Value strided(Value x, const Mask &mask, int packings) {
    const int count = static_cast<int>(mask.size());
    const int odd = std::ranges::max(mask) % 2;
    if (std::ranges::any_of(mask, [&](int lane) { return lane >= 0 && lane % 2 != odd; }))
      return {};
    const Value halves = packed(x, x, mapped(count, [&](int i) { return 2 * i + odd; }));
    const Mask rest =
        mapped(count, [&](int i) { return mask[i] < 0 ? -1 : mask[i] / 2 + (i & count / 2); });
    return halves ? ofOne(halves, rest, packings - 1) : halves;
  }

  /// Lanes that slide down out of `y` and `x` together.
  Value slid(Value x, Value y, const Mask &mask) {
    const auto isZero = [&](Value vector) {
      const Value lane = vectors::constantLane(b_, vector);
      return lane && b_.view(lane).value() == 0;
    };
    const int count = static_cast<int>(mask.size());
    for (int start = 1; start < count; ++start) {
      // Any lane of zeros will do for another.
      const auto suits = [&](int i) {
        const bool isHigh = start + i >= count;
        return mask[i] < 0 || mask[i] == start + i ||
               (isZero(isHigh ? y : x) && (mask[i] >= count) == isHigh);
      };
      if (!std::ranges::all_of(std::views::iota(0, count), suits))
        continue;
      const int bytes = start * 16 / count;
      if (isZero(x) || isZero(y))
        return isZero(y) ? make(op::bytes_down, 8, x, bytes) : make(op::bytes_up, 8, y, 16 - bytes);
      if (hasSsse3(b_))
        return make(op::align_bytes, 8, y, x, bytes);
    }
    return {};
  }

  Value inOneInstruction(Value x, Value y, const Mask &mask) {
    if (const Value interleaved = unpacked(x, y, mask, mask.size()))
      return interleaved;
    if (mask.size() <= 4) {
      const Mask dwords = narrowed(mask, 4);
      if (!uses(std::span(dwords).first(2), 4, 4) && !uses(std::span(dwords).last(2), 0, 4))
        return make(op::pick_dwords, 32, x, y, order(dwords));
    }
    return slid(x, y, mask);
  }

  /// The even or the odd lanes of two registers are their wider lanes, cut in half.
  Value packed(Value x, Value y, const Mask &mask) {
    const unsigned bits = 128 / mask.size();
    for (const unsigned odd : {0U, 1U}) {
      if (bits > 16 || b_.bits(x.type) != 128 || !is(mask, [&](unsigned i) { return 2 * i + odd; }))
        continue;
      const auto cut = [&](Value vector) {
        vector = as(vector, 2 * bits);
        vector = odd ? b_.binary(Op::srl, vector, bits) : vector;
        return b_.resize(vector, vectors::withIntegers(b_, vector.type, bits), Extension::any);
      };
      const Value low = cut(x);
      return vectors::concat(b_, low, cut(y));
    }
    return {};
  }

  /// Each lane stays in place, and comes from the operand that the mask names. `period` bits of the
  /// vector go to one round of the mask.
  Value blended(Value x, Value y, const Mask &mask, unsigned period) {
    const unsigned bits = period / mask.size();
    const auto isSecond = [&](unsigned bit) {
      return mask[bit % period / bits] >= std::ssize(mask);
    };
    if (hasSse41(b_) && (bits >= 32 || (bits == 16 && period == 128))) {
      const unsigned unit = std::min(bits, 32U);
      int picks = 0;
      for (unsigned i = 0; i < std::min(b_.bits(x.type) / unit, 8U); ++i)
        picks |= isSecond(i * unit) << i;
      return make(unit == 16 ? op::blend_words : op::blend_dwords, unit, x, y, picks);
    }
    const Value picks =
        table(x, bits, mapped(mask.size(), [&](int i) { return -isSecond(i * bits); }));
    x = as(x, bits);
    return b_.node(Op::vselect, x.type, {}, picks, as(y, bits), x);
  }

  Value ofTwo(Value x, Value y, const Mask &mask) {
    const int count = static_cast<int>(mask.size());
    const bool usesFirst = uses(mask, 0, count);
    if (!usesFirst || !uses(mask, count, count))
      return ofOne(usesFirst ? x : y, share(mask, !usesFirst));
    Value result = inOneInstruction(x, y, mask);
    result = result ? result : inOneInstruction(y, x, exchanged(mask));
    result = result ? result : packed(x, y, mask);
    if (result)
      return result;
    const Value first = ofOne(x, share(mask, 0));
    const Value second = first ? ofOne(y, share(mask, 1)) : first;
    return second ? blended(first, second, mask, 128) : second;
  }

  /// The mask for 128 bits that both halves follow, or an empty one.
  static Mask repeated(const Mask &mask) {
    const int half = static_cast<int>(mask.size() / 2);
    const Mask each = mapped(half, [&](int i) {
      const int lane = std::max(mask[i], mask[half + i]);
      return lane < 0 ? -1 : lane % half + lane / (2 * half) * half;
    });
    const bool suits = is(mask, [&](int i) {
      return each[i % half] % half + each[i % half] / half * 2 * half + i / half * half;
    });
    return suits ? each : Mask{};
  }

  /// For lanes of at least 32 bits.
  Value acrossHalves(Value x, const Mask &mask) {
    if (is(mask, std::identity()))
      return x;
    if (mask.size() == 4)
      return make(op::permute_qwords, 64, x, order(mask));
    return make(op::permute_across, 32, table(x, 32, mask), x);
  }

  Value wide(Value x, Value y, const Mask &mask) {
    const int count = static_cast<int>(mask.size());
    if (count == 4 && movesInPairs(mask)) {
      const Mask halves = paired(mask);
      return make(op::pick_halves, 64, x, y, std::max(halves[0], 0) | std::max(halves[1], 0) << 4);
    }
    if (hasAvx2(b_)) {
      if (const Mask each = repeated(mask); !each.empty())
        return ofTwo(x, y, each);
      if (count <= 8 && !uses(mask, count, count))
        return acrossHalves(x, mask);
      if (count <= 8) {
        const Value first = acrossHalves(x, share(mask, 0));
        return blended(first, acrossHalves(y, share(mask, 1)), mask, 256);
      }
    }
    x = as(x, 256 / count);
    y = as(y, 256 / count);
    const Value low = b_.shuffle(x, y, std::span(mask).first(count / 2));
    return vectors::concat(b_, low, b_.shuffle(x, y, std::span(mask).last(count / 2)));
  }

  Builder &b_;
};

} // namespace tessel::x86
