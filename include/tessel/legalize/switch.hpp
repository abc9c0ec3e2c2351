// Lowers a switch to a search tree whose leaves are jump tables and short runs of range checks.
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
      if (isDense(ranges))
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
    const Value position = b_.binary(Op::sub, value_, low);
    // The check stays even if the switch is exhaustive: a stray value must not jump anywhere.
    const BlockId inRange = addBlock();
    b_.branch(b_.compare(Cond::ugt, position, size - 1), request_.otherwise,
              {inRange, total(ranges)});
    b_.enter(inRange);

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
