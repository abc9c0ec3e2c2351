// Loads and stores of any type, as accesses that the target has, in its byte order and within its
// alignment rules. Also addresses, and the stack pointer.
#pragma once

#include "tessel/legalize/merge_stores.hpp"
#include "tessel/legalize/operations.hpp"

namespace tessel {

namespace memory {

inline std::uint32_t bytesOf(Builder &b, Type type) { return (b.bits(type) + 7) / 8; }

inline bool isAllowed(Builder &b, Access access, std::uint64_t bytes) {
  return access.alignment() >= bytes || b.legality().holds(b.target().unalignedAccess);
}

inline Value offsetBy(Builder &b, Value pointer, std::int64_t bytes) {
  return bytes == 0 ? pointer : b.binary(Op::add, pointer, bytes);
}

inline Value loadNode(Builder &b, Op op, Type type, Type inMemory, Value pointer, Access access) {
  access.type = inMemory;
  const auto payload = std::bit_cast<std::int64_t>(access);
  if (access.isVolatile || access.ordering != Ordering::notAtomic)
    return b.effect(op, type, payload, pointer);
  const NodeFlags flags = flagIf(b.isFloating(), NodeFlags::floating);
  return {b.graph.add(op, type, flags, payload, pointer.node), type};
}

inline void storeNode(Builder &b, Op op, Value value, Type inMemory, Value pointer, Access access) {
  access.type = inMemory;
  if (b.legality().optimizes() && merging::stores(b, value, pointer, access))
    return;
  b.effect(op, Type::none, std::bit_cast<std::int64_t>(access), value, pointer);
}

/// One access of the integer type `piece`, into the low bits of the legal `holder`.
inline Value loadPiece(Builder &b, Type holder, Type piece, Value pointer, Access access) {
  if (piece == holder)
    return loadNode(b, Op::load, holder, piece, pointer, access);
  for (const Op op : {Op::zextload, Op::extload, Op::sextload})
    if (b.legality().isLegal(op, holder, piece))
      return loadNode(b, op, holder, piece, pointer, access);
  if (const Type narrowest = b.holding(piece).holder; narrowest != holder)
    return b.resize(loadPiece(b, narrowest, piece, pointer, access), holder, Extension::zero);
  return b.refuse("no rule loads " + b.types.name(piece), holder);
}

inline void storePiece(Builder &b, Value value, Type piece, Value pointer, Access access) {
  if (piece == value.type)
    return storeNode(b, Op::store, value, piece, pointer, access);
  if (b.legality().isLegal(Op::truncstore, value.type, piece))
    return storeNode(b, Op::truncstore, value, piece, pointer, access);
  if (const Type narrowest = b.holding(piece).holder; narrowest != value.type)
    return storePiece(b, b.resize(value, narrowest, Extension::any), piece, pointer, access);
  b.refuse("no rule stores " + b.types.name(piece));
}

/// Cuts `bytes` into accesses, and gives each one's type, offset and position in the value.
inline void forEachPiece(Builder &b, std::uint32_t bytes, Access access,
                         std::invocable<Type, std::uint32_t, unsigned> auto visit) {
  for (std::uint32_t offset = 0; offset < bytes;) {
    std::uint32_t size = std::bit_floor(bytes - offset);
    while (!isAllowed(b, access.at(offset), size))
      size /= 2;
    const unsigned lowByte = b.target().isBigEndian ? bytes - offset - size : offset;
    visit(simpleInteger(8 * size), offset, 8 * lowByte);
    offset += size;
  }
}

/// Where one word of a split integer lies, and how many of its bytes are there.
struct WordPlace {
  std::uint32_t offset;
  std::uint32_t bytes;
};

inline WordPlace placeOfWord(Builder &b, std::uint32_t bytes, unsigned word) {
  const std::uint32_t start = word * bytesOf(b, b.word());
  const std::uint32_t end = std::min(bytes, start + bytesOf(b, b.word()));
  return {b.target().isBigEndian ? bytes - end : start, end - start};
}

inline Value loadInteger(Builder &b, Type holder, std::uint32_t bytes, Value pointer,
                         Access access) {
  if (b.form(holder) == Form::split)
    return b.fromParts(holder, [&](unsigned i) {
      const auto [offset, size] = placeOfWord(b, bytes, i);
      return loadInteger(b, b.word(), size, offsetBy(b, pointer, offset), access.at(offset));
    });

  Value whole;
  forEachPiece(b, bytes, access, [&](Type type, std::uint32_t offset, unsigned shift) {
    Value piece = loadPiece(b, holder, type, offsetBy(b, pointer, offset), access.at(offset));
    if (bytesOf(b, type) != bytes)
      piece = b.binary(Op::shl, b.extendInPlace(piece, b.bits(type), Extension::zero), shift);
    whole = whole ? b.binary(Op::bitOr, whole, piece) : piece;
  });
  return whole;
}

inline void storeInteger(Builder &b, Value value, std::uint32_t bytes, Value pointer,
                         Access access) {
  if (b.form(value.type) == Form::split) {
    for (unsigned i = 0; i < b.partCount(value.type); ++i) {
      const auto [offset, size] = placeOfWord(b, bytes, i);
      storeInteger(b, b.part(value, i), size, offsetBy(b, pointer, offset), access.at(offset));
    }
    return;
  }
  forEachPiece(b, bytes, access, [&](Type type, std::uint32_t offset, unsigned shift) {
    const Value piece = shift == 0 ? value : b.binary(Op::srl, value, shift);
    storePiece(b, piece, type, offsetBy(b, pointer, offset), access.at(offset));
  });
}

inline bool isOneAccess(Builder &b, Op op, Type type, Access access) {
  return access.ordering == Ordering::notAtomic && b.isLegal(op, type) &&
         isAllowed(b, access, bytesOf(b, type));
}

inline bool isAtomicLegal(Builder &b, Op op, Value value) {
  if (b.legality().isLegal(op, b.held(value).type, value.type))
    return true;
  b.refuse("no rule accesses " + b.types.name(value.type) + " atomically");
  return false;
}

/// A load that is not one plain instruction.
inline Value loadInParts(Builder &b, Type type, Value pointer, Access access) {
  const Holding how = b.holding(type);
  if (b.isVector(type) && how.form != Form::legal && !operations::hasOddLanes(b, type))
    return vectors::load(b, type, pointer, access);
  if (how.form == Form::members && !b.isVector(type))
    return b.fromParts(type, [&](unsigned i) {
      const Field field = b.types.member(type, i);
      return b.load(field.type, offsetBy(b, pointer, field.offset), access.at(field.offset));
    });
  if (b.bits(type) == 0 || (how.form == Form::legal && !b.isLegal(Op::load, type)))
    return b.refuse("no rule loads " + b.types.name(type), type);
  if (b.types[type].kind != TypeKind::integer)
    return b.bitcast(b.load(b.types.integer(b.bits(type)), pointer, access), type);

  const Type holder = b.held({{}, type}).type;
  if (access.ordering == Ordering::notAtomic)
    return loadInteger(b, holder, bytesOf(b, type), pointer, access).as(type);
  if (!isAtomicLegal(b, Op::atomicLoad, {{}, type}))
    return b.undef(type);
  return loadNode(b, Op::atomicLoad, holder, type, pointer, access).as(type);
}

inline void storeInParts(Builder &b, Value value, Value pointer, Access access) {
  const Type type = value.type;
  if (b.isVector(type) && b.form(type) != Form::legal && !operations::hasOddLanes(b, type)) {
    vectors::store(b, value, pointer, access);
  } else if (b.form(type) == Form::members && !b.isVector(type)) {
    for (unsigned i = 0; i < b.partCount(type); ++i) {
      const std::uint64_t offset = b.types.member(type, i).offset;
      b.store(b.part(value, i), offsetBy(b, pointer, offset), access.at(offset));
    }
  } else if (b.bits(type) == 0 || (b.form(type) == Form::legal && !b.isLegal(Op::store, type))) {
    b.refuse("no rule stores " + b.types.name(type));
  } else if (b.types[type].kind != TypeKind::integer) {
    b.store(expand::bitsOf(b, value), pointer, access);
  } else if (access.ordering == Ordering::notAtomic) {
    const bool fillsItsBytes = b.bits(type) % 8 == 0;
    const Extension padding = fillsItsBytes ? Extension::any : Extension::zero;
    const Value bits = b.extendInPlace(b.held(value), b.bits(type), padding);
    storeInteger(b, bits, bytesOf(b, type), pointer, access);
  } else if (isAtomicLegal(b, Op::atomicStore, value)) {
    storeNode(b, Op::atomicStore, b.held(value), type, pointer, access);
  }
}

/// The same bits under a type that takes no move between register files to store, or no value.
[[gnu::noinline]] inline Value unmoved(Builder &b, Value value) {
  const NodeView node = b.view(value);
  if (node.op() == Op::fpimm && b.bits(value.type) <= b.bits(b.word()))
    return b.constant(b.types.integer(b.bits(value.type)), node.value());
  if (node.op() != Op::bitconvert || !b.isNearby(value) || b.target().isBigEndian ||
      node.operand(0).bits() != b.bits(value.type))
    return {};
  return {node.operand(0).id(), node.operand(0).type()};
}

inline Value wholeElementAddress(Builder &b, Value base, Type pointee,
                                 std::span<const Subscript> subscripts) {
  std::vector<Value> operands{base, b.leaf(Op::vt, Type::none, index(pointee))};
  for (const Subscript &step : subscripts) {
    const Type type = b.target().pointer;
    operands.push_back(step.index ? b.resize(step.index, type, Extension::sign)
                                  : b.constant(type, step.constant));
  }
  return b.node(Op::elementAddress, base.type, {}, operands);
}

} // namespace memory

inline Value Builder::load(Type type, Value pointer, Access access) {
  if (memory::isOneAccess(*this, Op::load, type, access)) [[likely]]
    return memory::loadNode(*this, Op::load, type, type, pointer, access);
  if (hooks.load)
    return hooks.load(*this, type, pointer, access);
  if (access.ordering != Ordering::notAtomic && isVector(type))
    return refuse("atomic loads of vectors are not supported", type);
  return memory::loadInParts(*this, type, pointer, access);
}

inline void Builder::store(Value value, Value pointer, Access access) {
  if (memory::isOneAccess(*this, Op::store, value.type, access)) [[likely]] {
    if (legality_->optimizes() && !target().keepsAggregates)
      if (const Value bits = memory::unmoved(*this, value);
          bits && memory::isOneAccess(*this, Op::store, bits.type, access))
        value = bits;
    memory::storeNode(*this, Op::store, value, value.type, pointer, access);
  } else if (hooks.store) {
    hooks.store(*this, value, pointer, access);
  } else if (access.ordering != Ordering::notAtomic && isVector(value.type)) {
    refuse("atomic stores of vectors are not supported");
  } else {
    memory::storeInParts(*this, value, pointer, access);
  }
}

inline Value Builder::elementAddress(Value base, Type pointee,
                                     std::span<const Subscript> subscripts) {
  if (target().keepsAggregates)
    return memory::wholeElementAddress(*this, base, pointee, subscripts);
  if (!isSimpleInteger(base.type)) [[unlikely]]
    return vectors::elementAddress(*this, base, subscripts);
  // The constant goes last, where an addressing mode can take it.
  std::uint64_t offset = 0;
  for (const Subscript &step : subscripts) {
    offset += step.offset;
    if (!step.index) {
      offset += std::uint64_t(step.constant) * step.stride;
      continue;
    }
    const Value count = resize(step.index, base.type, Extension::sign);
    base = binary(Op::add, base, step.stride == 1 ? count : binary(Op::mul, count, step.stride));
  }
  return memory::offsetBy(*this, base, offset);
}

inline Value Builder::readRegister(Reg reg, Type type) {
  return effect(Op::copyFromRegister, type, index(reg));
}

inline void Builder::writeRegister(Reg reg, Value value) {
  effect(Op::copyToRegister, Type::none, index(reg), value);
}

inline Value Builder::allocate(Value bytes, const FrameObject &object) {
  graph.frameObjects.push(object);
  const std::uint64_t alignment =
      std::max<std::uint64_t>(object.alignment, target().stackAlignment);
  const Value top = readRegister(target().stackPointer, bytes.type);
  const Value bottom = binary(Op::bitAnd, binary(Op::sub, top, bytes), -alignment);
  writeRegister(target().stackPointer, bottom);
  return bottom;
}

} // namespace tessel
