// Loads, stores, copies and fills. SPIR-V has no booleans in memory, and no odd integers or vectors
// anywhere, so those are kept as another type or moved in pieces.
#pragma once

#include "tessel/targets/spirv/lowering.hpp"

namespace tessel::spirv {

class Memory {
public:
  explicit Memory(Lowering &lowering)
      : lowering_(lowering), b_(lowering.b), registry_(lowering.registry) {}

  /// The type that holds a value in memory and in aggregates. None if no one type does.
  Type storedType(Type type) {
    const Holding how = b_.holding(type);
    if (type == Type::i1)
      return Type::i8;
    if (b_.isVector(type) && b_.types[type].count == 1)
      return storedType(registry_.laneOf(type));
    if (b_.isVector(type))
      return how.form == Form::legal && registry_.laneOf(type) != Type::i1 ? type : Type::none;
    return how.form != Form::split && b_.form(how.holder) == Form::legal ? how.holder : Type::none;
  }

  Value toStored(Value value) {
    const Type stored = storedType(value.type);
    if (stored == value.type)
      return value;
    if (b_.isVector(value.type))
      return toStored(b_.extract(value, 0));
    return b_.resize(value, stored, Extension::zero);
  }

  Value fromStored(Value stored, Type type) {
    if (stored.type == type || registry_.isPointer(type))
      return stored;
    if (b_.isVector(type))
      return b_.compose(type, {{fromStored(stored, registry_.laneOf(type))}});
    return b_.resize(stored, type, Extension::any);
  }

  Value variable(Type pointer, std::uint64_t alignment) {
    const FrameObjectId object = b_.graph.frameObjects.push({.alignment = alignment});
    return {b_.graph.add(Op::frameindex, pointer, {}, index(object)), pointer};
  }

  /// `indices` are those of an access chain from `base`, as a pointer to `source`.
  Value elementAddress(Type result, Value base, Type source, std::span<const Value> indices,
                       bool isInBounds) {
    operands_.clear();
    operands_.push(base);
    operands_.push(lowering_.typeOperand(source));
    std::ranges::copy(indices, operands_.extend(indices.size()));
    return b_.node(Op::elementAddress, result, flagIf(isInBounds, NodeFlags::noSignedWrap),
                   operands_);
  }

  Value byteAddress(Value base, Value offset) {
    const Type bytes = registry_.pointerTo(Type::i8, registry_.spaceOf(base.type));
    return elementAddress(bytes, base, Type::i8, {{offset}}, false);
  }

  Value load(Type type, Value pointer, Access access) {
    if (const Type stored = oneAccessFor(type); stored != Type::none) [[likely]]
      return fromStored(memory::loadNode(b_, Op::load, stored, stored, pointer, access), type);
    const auto loadAt = [&](Type piece, std::uint64_t offset) {
      return load(piece, byteAddress(pointer, b_.constant(Type::i32, offset)), access.at(offset));
    };
    if (hasAddressableLanes(type))
      return composites::generate(b_, type, [&](unsigned i) {
        const Field lane = b_.types.member(type, i);
        return loadAt(lane.type, lane.offset);
      });
    const Type bytes = b_.types.vector(Type::i8, memory::bytesOf(b_, type));
    const Value all =
        composites::generate(b_, bytes, [&](unsigned i) { return loadAt(Type::i8, i); });
    const Value bits = lowering_.bitcast(all, b_.types.integer(b_.bits(bytes)));
    return lowering_.bitcast(b_.resize(bits, b_.types.integer(b_.bits(type)), Extension::any),
                             type);
  }

  void store(Value value, Value pointer, Access access) {
    if (const Type stored = oneAccessFor(value.type); stored != Type::none) [[likely]]
      return memory::storeNode(b_, Op::store, toStored(value), stored, pointer, access);
    if (!hasAddressableLanes(value.type)) {
      const Type bytes = b_.types.vector(Type::i8, memory::bytesOf(b_, value.type));
      const Value bits = lowering_.bitcast(value, b_.types.integer(b_.bits(value.type)));
      const Value whole = b_.resize(bits, b_.types.integer(b_.bits(bytes)), Extension::zero);
      value = lowering_.bitcast(whole, bytes);
    }
    for (unsigned i = 0; i < b_.types[value.type].count; ++i) {
      const std::uint64_t offset = b_.types.member(value.type, i).offset;
      const Value lane = b_.extract(value, i);
      store(lane, byteAddress(pointer, b_.constant(Type::i32, offset)), access.at(offset));
    }
  }

  void copy(Value to, Value from, Value bytes, Access access) {
    if (b_.constantOf(bytes) == 0)
      return;
    const Word mask = index(spv::MemoryAccessMask::Aligned) | access.isVolatile;
    lowering_.perform(inst::OpCopyMemorySized, {{to, from, bytes, lowering_.literal(mask),
                                                 lowering_.literal(access.alignment())}});
  }

  /// The two may overlap.
  void move(Value to, Value from, Value bytes, Access access) {
    const Space target = registry_.spaceOf(to.type);
    const Space source = registry_.spaceOf(from.type);
    if (target != source && !Lowering::canChangeSpace(source, target))
      return copy(to, from, bytes, access);
    const Type common = registry_.pointerTo(Type::i8, target == source ? target : Space::generic);
    const Value start = lowering_.changeSpace(to, common);
    const Value goesUp = lowering_.compare(Cond::ult, start, lowering_.changeSpace(from, common));
    const Value last = b_.binary(Op::add, bytes, -1);
    lowering_.repeat(bytes, [&](Value count) {
      const Value offset = b_.select(goesUp, count, b_.binary(Op::sub, last, count));
      const Value byte = load(Type::i8, byteAddress(from, offset), access.at(1));
      store(byte, byteAddress(to, offset), access.at(1));
    });
  }

  /// Consumers know a copy from constant zeros for what it is.
  void fill(Value to, Value byte, Value bytes, Access access) {
    const std::optional<std::int64_t> count = b_.constantOf(bytes);
    if (count > 0 && count <= maxCopiedZeros && b_.constantOf(byte) == 0)
      return copy(to, lowering_.known(registry_.zeros(*count)), bytes, access.at(1));
    lowering_.repeat(bytes,
                     [&](Value offset) { store(byte, byteAddress(to, offset), access.at(1)); });
  }

private:
  static constexpr std::int64_t maxCopiedZeros = 1 << 16;

  /// The stored type, unless it has bytes that are not the value's.
  Type oneAccessFor(Type type) {
    const Type stored = storedType(type);
    return stored == type || b_.bits(stored) == 8 * memory::bytesOf(b_, type) ? stored : Type::none;
  }

  bool hasAddressableLanes(Type type) {
    return b_.isVector(type) && !operations::hasOddLanes(b_, type);
  }

  Lowering &lowering_;
  Builder &b_;
  Registry &registry_;
  Buffer<Value> operands_;
};

} // namespace tessel::spirv
