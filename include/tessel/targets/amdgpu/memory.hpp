// Loads and stores in each of AMDGPU's memories: how wide an access can be, and how much of its
// address fits in the instruction.
#pragma once

#include "tessel/targets/amdgpu/words.hpp"

namespace tessel::amdgpu {

/// Numbered as in LLVM IR. A pointer to the last two has 32 bits.
enum class Space : std::uint8_t { flat = 0, global = 1, constant = 4, local = 3, scratch = 5 };

namespace spaces {

inline Value apertureOf(Builder &b, Space space) {
  return b.node(space == Space::local ? op::local_aperture : op::private_aperture, Type::i32, {});
}

/// Between a flat pointer and one to local or private memory, where null is all ones.
inline Value cast(Builder &b, Value pointer, Space from, Space to, bool mayBeNull) {
  const Space narrow = from == Space::flat ? to : from;
  const Type type = to == Space::flat ? Type::i64 : Type::i32;
  if (b.isVector(pointer.type))
    return composites::generate(b, vectors::withLanes(b, pointer.type, type), [&](unsigned i) {
      return cast(b, b.extract(pointer, i), from, to, mayBeNull);
    });
  if ((from != Space::flat && to != Space::flat) ||
      (narrow != Space::local && narrow != Space::scratch))
    return b.refuse("this cast between address spaces is not supported", type);
  const bool widens = to == Space::flat;
  const Value result =
      widens ? pairs::join(b, pointer, apertureOf(b, narrow)) : pairs::low(b, pointer);
  if (!mayBeNull || b.view(pointer).op() == Op::frameindex)
    return result;
  const Value isValid = b.compare(Cond::ne, pointer, widens ? -1 : 0);
  return b.select(isValid, result, b.constant(type, widens ? 0 : -1));
}

} // namespace spaces

class MemoryLowering {
public:
  /// The core names no address space for the accesses that it makes itself, which are to the stack.
  MemoryLowering(Builder &builder, Value pointer, Access access)
      : b_(builder), pointer_(pointer), access_(access) {
    if (space() == Space::flat && pointer.type == Type::i32)
      access_.addressSpace = index(Space::scratch);
    if (space() != Space::flat && space() != Space::local && space() != Space::scratch &&
        !isGlobal())
      b_.refuse("address space " + std::to_string(access.addressSpace) + " is not supported");
  }

  /// `isUnwritten` promises that nothing in this kernel has written there, which the scalar unit's
  /// cache would miss.
  Value load(Type type, bool isUnwritten = false) {
    if (b_.bits(type) == 0)
      return memory::loadInParts(b_, type, pointer_, access_);
    const bool isConstant = space() == Space::constant;
    mayBeScalar_ = (isConstant || (isUnwritten && isGlobal() && !access_.isVolatile)) &&
                   access_.alignment() >= 4 && access_.ordering == Ordering::notAtomic;
    std::uint32_t bytes = memory::bytesOf(b_, type);
    if (mayBeScalar_ && isConstant && !access_.isVolatile && bytes % 4 != 0) {
      bytes = roundUp(bytes, 4);
      access_.isOrigins = false;
    }
    if ((type == Type::i64 || type == Type::f64) && sizeAt(0, bytes) == 8)
      return b_.bitcast(read(Op::load, Type::i64, Type::i64, 0), type);

    const bool hasSingles = (b_.isVector(type) ? vectors::laneType(b_, type) : type) == Type::f32;
    WordList words;
    for (std::uint32_t offset = 0, size = 0; offset < bytes; offset += size) {
      size = sizeAt(offset, bytes);
      if (size >= 4)
        loadWords(hasSingles ? Type::f32 : Type::i32, offset, size, words);
      else
        loadBytes(offset, size, words);
    }
    return words::join(b_, type, words);
  }

  void store(Value value) {
    if (b_.bits(value.type) == 0)
      return memory::storeInParts(b_, value, pointer_, access_);
    const std::uint32_t bytes = memory::bytesOf(b_, value.type);
    if ((value.type == Type::i64 || value.type == Type::f64) && sizeAt(0, bytes) == 8)
      return write(Op::store, words::cast(b_, value, Type::i64), Type::i64, 0);
    if (!b_.isVector(value.type) && b_.bits(value.type) % 8 != 0)
      value = b_.resize(value, b_.types.integer(8 * bytes), Extension::zero);

    const WordList words = words::of(b_, value);
    for (std::uint32_t offset = 0, size = 0; offset < bytes; offset += size) {
      size = sizeAt(offset, bytes);
      const Value *first = &words[offset / 4];
      if (size >= 4) {
        const Value tuple = tupleOf({first, size / 4});
        write(Op::store, tuple, tuple.type, offset);
      } else {
        const Value piece = b_.binary(Op::srl, words::cast(b_, *first, Type::i32), offset % 4 * 8);
        write(Op::truncstore, piece, simpleInteger(8 * size), offset);
      }
    }
  }

  /// An atomic update or exchange. Returns what memory held before.
  Value update(Op op, std::same_as<Value> auto... operands) {
    const Type type = access_.type = std::array{operands...}[0].type;
    if (b_.form(type) != Form::legal)
      return b_.refuse("no rule accesses " + b_.types.name(type) + " atomically", type);
    const Value where = address(0);
    return {b_.graph.add(op, type, NodeFlags::ordered | NodeFlags::divergent,
                         std::bit_cast<std::int64_t>(access_), where.node, operands.node...),
            type};
  }

private:
  Space space() const { return idAt<Space>(access_.addressSpace); }
  bool isGlobal() const { return space() == Space::global || space() == Space::constant; }
  bool holds(Condition condition) const { return b_.legality().holds(condition); }

  /// The bytes of the widest access at `offset` into a value of `bytes`. One of less than a word
  /// stays within its word.
  std::uint32_t sizeAt(std::uint32_t offset, std::uint32_t bytes) const {
    const std::uint64_t alignment = access_.at(offset).alignment();
    Condition anyAlignment = when::UnalignedGlobal;
    std::uint32_t most = 16;
    if (space() == Space::local) {
      anyAlignment = when::UnalignedLocal;
      most = std::clamp<std::uint64_t>(alignment, 4, 16);
    } else if (space() == Space::scratch) {
      anyAlignment = when::UnalignedScratch;
      most = holds(when::BufferScratch) ? 4 : 16;
    }
    const bool mayBeScratch = space() == Space::flat && !holds(when::UnalignedScratch);
    if (alignment < 4 && (mayBeScratch || !holds(anyAlignment)))
      most = alignment;
    const std::uint32_t size = std::min(bytes - offset, most);
    return size < 4 || (size < 16 && mayBeScalar_) ? std::bit_floor(size) : size / 4 * 4;
  }

  static Type tupleType(std::uint32_t words) {
    constexpr std::array types{Type::i64, simpleVector(Type::i32, 3), simpleVector(Type::i32, 4)};
    return types[words - 2];
  }

  Value tupleOf(std::span<const Value> words) {
    if (words.size() == 1)
      return words[0];
    std::array<Value, 4> integers;
    std::ranges::transform(words, integers.begin(),
                           [&](Value word) { return words::cast(b_, word, Type::i32); });
    constexpr std::array ops{op::words2, op::words3, op::words4};
    return b_.node(ops[words.size() - 2], tupleType(words.size()), {},
                   std::span(integers).first(words.size()));
  }

  void loadWords(Type each, std::uint32_t offset, std::uint32_t size, WordList &words) {
    const Type type = size == 4 ? each : tupleType(size / 4);
    const Value tuple = read(Op::load, type, type, offset);
    for (unsigned i = 0; i < size / 4; ++i)
      words.push_back(size == 4 ? tuple : b_.node(op::word_of, each, {}, tuple, word(b_, i)));
  }

  void loadBytes(std::uint32_t offset, std::uint32_t size, WordList &words) {
    const Value piece = read(Op::zextload, Type::i32, simpleInteger(8 * size), offset);
    if (offset % 4 == 0)
      words.push_back(piece);
    else
      words.back() = b_.binary(Op::bitOr, b_.binary(Op::shl, piece, offset % 4 * 8), words.back());
  }

  Value read(Op op, Type type, Type inMemory, std::uint32_t offset) {
    const Value loaded =
        memory::loadNode(b_, op, type, inMemory, address(offset), access_.at(offset));
    if (!mayBeScalar_)
      b_.graph.nodes[loaded.node].flags |= NodeFlags::divergent;
    return loaded;
  }

  void write(Op op, Value value, Type inMemory, std::uint32_t offset) {
    memory::storeNode(b_, op, value, inMemory, address(offset), access_.at(offset));
  }

  /// The offset field holds from `least` up to but not including `limit`, a power of two.
  struct Range {
    std::int64_t least;
    std::int64_t limit;
  };

  Range offsets() const {
    const std::int64_t limit = holds(when::HasGFX10) && !holds(when::HasGFX11) ? 2048 : 4096;
    if (space() == Space::local)
      return {0, 65536};
    if (space() == Space::scratch && holds(when::BufferScratch))
      return {0, 4096};
    return {isGlobal() && !mayBeScalar_ ? -limit : 0, limit};
  }

  /// The hardware picks the memory behind a flat address, and checks a scratch address, before it
  /// adds the offset. So the base of one must be a good address by itself.
  bool mayTakeConstantFrom(NodeView sum) const {
    const bool adds = sum.op() == Op::add || (sum.op() == Op::bitOr && sum.is(NodeFlags::disjoint));
    if (!adds || sum.operand(1).op() != Op::imm || !b_.isNearby(valueOf(sum)) ||
        space() == Space::flat)
      return false;
    if (space() != Space::scratch || holds(when::BufferScratch))
      return true;
    const Op base = sum.operand(0).op();
    return base == Op::frameindex || base == Op::physicalRegister || sum.op() == Op::bitOr;
  }

  Value address(std::int64_t offset) {
    Value base = pointer_;
    if (const NodeView sum = b_.view(base); mayTakeConstantFrom(sum)) {
      offset = std::uint64_t(offset) + sum.operand(1).value();
      base = valueOf(sum.operand(0));
    } else if (sum.op() == Op::imm && space() == Space::local) {
      offset += sum.value();
      base = word(b_, 0);
    }

    const auto [least, limit] = offsets();
    const std::int64_t near = offset >= least ? offset & (offset < 0 ? -1 : limit - 1) : 0;
    if (b_.view(base).op() == Op::physicalRegister) {
      if (near != offset)
        b_.refuse("a call has too many arguments on the stack");
      return b_.node(op::outgoing_address, Type::i32, {}, word(b_, near));
    }
    base = memory::offsetBy(b_, base, offset - near);
    Op memory = space() == Space::local ? op::local_address : op::private_address;
    if (base.type == Type::i64)
      memory = isGlobal() ? op::global_address : op::flat_address;
    return b_.node(memory, Type::i32, {}, base, word(b_, near));
  }

  Builder &b_;
  Value pointer_;
  Access access_;
  bool mayBeScalar_ = false;
};

} // namespace tessel::amdgpu
