// Lowers a switch to a search tree whose leaves are bit tests, jump tables and short runs of range
// checks.
#pragma once

#include "tessel/legalize/control.hpp"

namespace tessel {

struct Switch {
  /// An integer of at most 64 bits.
  Value value;
  std::span<const Case> cases;
  Successor otherwise;
  /// One of the cases always matches.
  bool isExhaustive = false;
  bool allowsTables = true;
};

class SwitchLowering {
public:
  explicit SwitchLowering(Builder &builder) : b_(builder) {}

  /// Ends the current block, and may enter more.
  void lower(const Switch &request) {
    request_ = request;
    // With zeros above it, a narrow value orders the same whether or not it is signed.
    value_ = b_.resize(request.value, b_.held(request.value).type, Extension::zero);
    collectRanges();
    if (ranges_.empty())
      return b_.jump(request.otherwise.block);

    pending_.push({b_.currentBlock(), 0, ranges_.size()});
    while (!pending_.empty()) {
      const Subtree next = pending_.pop();
      if (next.block != b_.currentBlock())
        b_.enter(next.block);
      const auto ranges = ranges_.slice(next.first, next.count);
      if (suitsBitTests(ranges))
        lowerAsBitTests(ranges);
      else if (isDense(ranges))
        lowerAsTable(ranges);
      else if (next.count <= maxChain)
        lowerAsChain(ranges);
      else
        bisect(next);
    }
  }

private:
  static constexpr unsigned maxChain = 3;
  static constexpr unsigned minTableRanges = 5;
  static constexpr unsigned maxEntriesPerRange = 10;

  struct Range {
    std::int64_t low;
    std::int64_t high;
    Successor target;
  };

  struct Subtree {
    BlockId block;
    std::uint32_t first;
    std::uint32_t count;
  };

  static std::uint64_t distance(std::int64_t low, std::int64_t high) {
    return std::uint64_t(high) - std::uint64_t(low);
  }

  static Probability total(std::span<const Range> ranges) {
    Probability sum = Probability::unknown;
    for (const Range &range : ranges)
      sum = sum + range.target.probability;
    return sum;
  }

  void collectRanges() {
    ranges_.clear();
    for (const Case &entry : request_.cases) {
      const std::uint64_t bits = zeroExtend(entry.value, b_.bits(request_.value.type));
      const std::int64_t value = signExtend(bits, b_.bits(value_.type));
      ranges_.push({value, value, entry.target});
    }
    std::ranges::sort(ranges_, {}, &Range::low);

    std::uint32_t kept = 0;
    for (const Range range : ranges_) {
      Range *last = kept == 0 ? nullptr : &ranges_[kept - 1];
      if (last && last->target.block == range.target.block && last->high + 1 == range.low) {
        last->high = range.high;
        last->target.probability = last->target.probability + range.target.probability;
      } else {
        ranges_[kept++] = range;
      }
    }
    ranges_.truncate(kept);
  }

  bool isDense(std::span<const Range> ranges) const {
    return request_.allowsTables && ranges.size() >= minTableRanges &&
           distance(ranges.front().low, ranges.back().high) < ranges.size() * maxEntriesPerRange &&
           b_.legality().isLegal(Op::brTable, b_.target().pointer);
  }

  /// The values that lead to one block, as bits counted from `low`.
  struct BitSet {
    std::uint64_t bits;
    Successor target;
  };

  static std::vector<BitSet> bitSetsOf(std::span<const Range> ranges, std::int64_t low) {
    std::vector<BitSet> sets;
    for (const Range &range : ranges) {
      const auto leadsThere = [&](const BitSet &set) {
        return set.target.block == range.target.block;
      };
      const auto known = std::ranges::find_if(sets, leadsThere);
      BitSet &set =
          known == sets.end() ? sets.emplace_back(BitSet{0, {range.target.block}}) : *known;
      set.bits |= lowBits(distance(range.low, range.high) + 1) << distance(low, range.low);
      set.target.probability = set.target.probability + range.target.probability;
    }
    return sets;
  }

  bool suitsBitTests(std::span<const Range> ranges) {
    constexpr unsigned maxTargets = 3;
    const std::int64_t low = ranges.front().low;
    if (!b_.legality().optimizes() || ranges.size() < maxChain || !b_.isLegal(Op::shl, b_.word()) ||
        distance(low, ranges.back().high) >= std::min(b_.bits(b_.word()), 64U))
      return false;
    const std::size_t targets = bitSetsOf(ranges, low).size();
    return targets <= maxTargets && ranges.size() > 2 * targets;
  }

  /// Branches away unless the value is from `low` to the last of `ranges`, and returns its distance
  /// from `low`.
  Value enterRange(std::int64_t low, std::span<const Range> ranges) {
    const Value position = b_.binary(Op::sub, value_, low);
    const BlockId inRange = addBlock();
    b_.branch(b_.compare(Cond::ugt, position, distance(low, ranges.back().high)),
              request_.otherwise, {inRange, total(ranges)});
    b_.enter(inRange);
    return position;
  }

  void lowerAsBitTests(std::span<const Range> ranges) {
    // Counting from zero spares the subtraction.
    const bool isSmall =
        ranges.front().low >= 0 && ranges.back().high < std::min(b_.bits(b_.word()), 64U);
    const std::int64_t low = isSmall ? 0 : ranges.front().low;
    const Value position = b_.resize(enterRange(low, ranges), b_.word(), Extension::zero);
    const Value bit = b_.binary(Op::shl, b_.constant(b_.word(), 1), position);
    const std::vector<BitSet> sets = bitSetsOf(ranges, low);
    for (const BitSet &set : sets) {
      const bool isLast = &set == &sets.back();
      const Successor rest =
          isLast ? request_.otherwise : Successor{addBlock(), set.target.probability};
      b_.branch(b_.compare(Cond::ne, b_.binary(Op::bitAnd, bit, set.bits), 0), set.target, rest);
      if (!isLast)
        b_.enter(rest.block);
    }
  }

  BlockId addBlock() { return b_.addBlock(b_.graph.blocks[b_.currentBlock()].handle); }

  void bisect(Subtree tree) {
    const std::uint32_t half = tree.count / 2;
    const Subtree below{addBlock(), tree.first, half};
    const Subtree above{addBlock(), tree.first + half, tree.count - half};
    const auto towards = [&](Subtree side) {
      return Successor{side.block, total(ranges_.slice(side.first, side.count))};
    };
    b_.branch(b_.compare(Cond::ge, value_, ranges_[above.first].low), towards(above),
              towards(below));
    pending_.push(above);
    pending_.push(below);
  }

  void lowerAsChain(std::span<const Range> ranges) {
    for (; !ranges.empty(); ranges = ranges.subspan(1)) {
      const auto [low, high, target] = ranges.front();
      const bool isLast = ranges.size() == 1;
      if (isLast && request_.isExhaustive)
        return b_.jump(target.block);
      const Value matches =
          low == high ? b_.compare(Cond::eq, value_, low)
                      : b_.compare(Cond::ule, b_.binary(Op::sub, value_, low), distance(low, high));
      const Successor rest{isLast ? request_.otherwise.block : addBlock(),
                           total(ranges.subspan(1)) + request_.otherwise.probability};
      b_.branch(matches, target, rest);
      if (!isLast)
        b_.enter(rest.block);
    }
  }

  void lowerAsTable(std::span<const Range> ranges) {
    const std::int64_t low = ranges.front().low;
    const auto size = static_cast<std::uint32_t>(distance(low, ranges.back().high) + 1);
    // The check stays even if the switch is exhaustive: a stray value must not jump anywhere.
    const Value position = enterRange(low, ranges);
    const BlockId inRange = b_.currentBlock();

    Graph &graph = b_.graph;
    const Value table =
        b_.address({.kind = Op::jumptable, .extent = size, .first = graph.tableBlocks.size()});
    b_.effect(Op::brTable, Type::none, 0, table, b_.resize(position, table.type, Extension::zero));
    std::uint64_t filled = 0;
    for (const Range &range : ranges) {
      if (filled < distance(low, range.low))
        graph.addEdge(inRange, request_.otherwise.block, Probability::unknown);
      for (; filled <= distance(low, range.high); ++filled)
        graph.tableBlocks.push(filled < distance(low, range.low) ? request_.otherwise.block
                                                                 : range.target.block);
      graph.addEdge(inRange, range.target.block, range.target.probability);
    }
  }

  Builder &b_;
  Switch request_;
  Value value_;
  Buffer<Range> ranges_;
  Buffer<Subtree> pending_;
};

} // namespace tessel
