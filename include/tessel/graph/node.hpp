// One operation of the graph, in 32 bytes.
#pragma once

#include "tessel/graph/ops.hpp"
#include "tessel/graph/types.hpp"

#include <bit>

namespace tessel {

enum class NodeId : std::uint32_t {};
enum class BlockId : std::uint32_t { none = UINT32_MAX };
enum class SymbolId : std::uint32_t {};
enum class FrameObjectId : std::uint32_t {};
enum class CallId : std::uint32_t {};
/// The front end's handle for the source of a node: its location, alias data and the like.
enum class Origin : std::uint32_t { none };

enum class NodeFlags : std::uint16_t {
  noFlags = 0,
  /// Belongs to no block, and is computed afresh wherever it is needed. Constants are.
  floating = 1 << 0,
  /// Has an effect: it is selected even if unused, never folded, and no load moves past it.
  ordered = 1 << 1,
  /// May differ between the lanes of a GPU's wave.
  divergent = 1 << 2,
  /// A sum to which a constant is added. It gets a register, so folding it saves nothing.
  isBase = 1 << 3,
  noUnsignedWrap = 1 << 4,
  noSignedWrap = 1 << 5,
  exact = 1 << 6,
  disjoint = 1 << 7,
  reassociate = 1 << 8,
  noNaNs = 1 << 9,
  noInfinities = 1 << 10,
  noSignedZeros = 1 << 11,
  allowReciprocal = 1 << 12,
  contract = 1 << 13,
  approximate = 1 << 14,
};

enum class Ordering : std::uint8_t {
  notAtomic,
  unordered,
  monotonic,
  acquire = 4,
  release,
  acquireRelease,
  sequential,
};

/// How a node touches memory.
struct Access {
  /// The type in memory. The builder fills it in.
  Type type = Type::none;
  std::uint8_t alignLog2 = 0;
  Ordering ordering = Ordering::notAtomic;
  /// x86 numbers its segments from 256.
  std::uint32_t addressSpace : 9 = 0;
  std::uint32_t isVolatile : 1 = 0;
  /// Set if this is the access that the node's origin describes, or the part of it at `offset`.
  std::uint32_t isOrigins : 1 = 0;
  /// The memory can be read anywhere in the function, and never changes.
  std::uint32_t isInvariant : 1 = 0;
  std::uint32_t offset : 20 = 0;

  constexpr std::uint64_t alignment() const { return std::uint64_t{1} << alignLog2; }

  /// The same access, `distance` bytes further on.
  constexpr Access at(std::uint64_t distance) const {
    Access part = *this;
    part.alignLog2 = std::countr_zero(alignment() | distance);
    part.offset = offset + distance;
    part.isOrigins = isOrigins && part.offset == offset + distance;
    return part;
  }

  static constexpr Access aligned(std::uint64_t alignment) {
    return {.alignLog2 = static_cast<std::uint8_t>(std::countr_zero(alignment))};
  }
};

struct Node {
  static constexpr unsigned inlineOperands = 3;

  Op op;
  /// Of the result.
  Type type;
  NodeFlags flags;
  std::uint8_t arity;
  /// Stops at 255, and counts users that turn out dead.
  std::uint8_t uses;
  /// With more than three, the payload tells where the graph keeps the rest.
  std::array<NodeId, inlineOperands> operands;
  Origin origin;
  /// An integer constant is sign-extended from its type.
  std::int64_t payload;

  bool is(NodeFlags wanted) const { return has(flags, wanted); }
  Access access() const { return std::bit_cast<Access>(payload); }
  /// A symbol has no operands, so its ID takes the place of the first.
  SymbolId symbol() const { return idAt<SymbolId>(index(operands[0])); }
};

static_assert(sizeof(Node) == 32);

} // namespace tessel
