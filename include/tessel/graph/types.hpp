// The types of values. The simple ones, which rules can name, have fixed IDs. A TypeTable interns
// the rest: odd integers and vectors, pointers, arrays, structs and a target's own.
#pragma once

#include "tessel/support/id.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace tessel {

enum class Type : std::uint16_t {
  none,
  i1,
  i8,
  i16,
  i32,
  i64,
  i128,
  f16,
  bf16,
  f32,
  f64,
  f80,
  f128,
  firstVector,
};

enum class TypeKind : std::uint8_t {
  none,
  integer,
  floating,
  vector,
  pointer,
  array,
  structure,
  opaque
};

struct TypeInfo {
  TypeKind kind = TypeKind::none;
  /// Of a vector or an array; a pointer's pointee, if it has one.
  Type element = Type::none;
  /// Zero for an array or a struct.
  std::uint32_t bits = 0;
  /// Lanes, elements or fields; a pointer's address space.
  std::uint32_t count = 0;
  /// Of a struct whose fields are not aligned.
  bool isPacked = false;
  /// An array's stride in bytes, or where a struct's fields start in its table.
  std::uint64_t detail = 0;
};

struct Field {
  Type type;
  std::uint64_t offset;
};

namespace detail {
inline constexpr std::array laneTypes{Type::i1,  Type::i8,   Type::i16, Type::i32, Type::i64,
                                      Type::f16, Type::bf16, Type::f32, Type::f64};
inline constexpr std::array laneCounts{1U, 2U, 3U, 4U, 8U, 16U, 32U, 64U};
} // namespace detail

/// What a rule sees of every type that is not simple: TableGen's `Any`.
inline constexpr Type internedType =
    idAt<Type>(index(Type::firstVector) + detail::laneTypes.size() * detail::laneCounts.size());

inline constexpr auto simpleTypes = [] {
  std::array<TypeInfo, index(internedType) + 1> types{};
  std::size_t next = 1;
  for (const unsigned bits : {1, 8, 16, 32, 64, 128})
    types[next++] = {.kind = TypeKind::integer, .bits = bits};
  for (const unsigned bits : {16, 16, 32, 64, 80, 128})
    types[next++] = {.kind = TypeKind::floating, .bits = bits};
  for (const Type lane : detail::laneTypes)
    for (const unsigned count : detail::laneCounts)
      types[next++] = {TypeKind::vector, lane, types[index(lane)].bits * count, count};
  return types;
}();

constexpr Type asSeenByRules(Type type) { return std::min(type, internedType); }
constexpr const TypeInfo &simpleInfo(Type type) { return simpleTypes[index(asSeenByRules(type))]; }
constexpr bool isSimpleInteger(Type type) { return type >= Type::i1 && type <= Type::i128; }
constexpr bool isFloat(Type type) { return type >= Type::f16 && type <= Type::f128; }

/// `Type::none` if there is no such simple type.
constexpr Type simpleInteger(unsigned bits) {
  switch (bits) {
  case 1: return Type::i1;
  case 8: return Type::i8;
  case 16: return Type::i16;
  case 32: return Type::i32;
  case 64: return Type::i64;
  case 128: return Type::i128;
  default: return Type::none;
  }
}

/// `Type::none` if there is no such simple type.
constexpr Type simpleVector(Type element, unsigned count) {
  for (auto id = index(Type::firstVector); id < index(internedType); ++id)
    if (simpleTypes[id].element == element && simpleTypes[id].count == count)
      return idAt<Type>(id);
  return Type::none;
}

/// Makes `Type::none` when it is full.
class TypeTable {
public:
  TypeTable() : types_(simpleTypes.begin(), simpleTypes.end()) {}

  const TypeInfo &operator[](Type type) const { return types_[index(type)]; }
  std::size_t size() const { return types_.size(); }

  Type integer(unsigned bits) {
    const Type simple = simpleInteger(bits);
    return simple != Type::none ? simple : intern({.kind = TypeKind::integer, .bits = bits});
  }

  Type vector(Type element, unsigned count) {
    const Type simple = simpleVector(element, count);
    if (simple != Type::none)
      return simple;
    return intern({TypeKind::vector, element, (*this)[element].bits * count, count});
  }

  Type pointer(unsigned bits, unsigned addressSpace, Type pointee = Type::none) {
    return intern({TypeKind::pointer, pointee, bits, addressSpace});
  }

  /// A type that only the target can look into, such as an image. Its `count` is `tag`.
  Type opaque(std::uint32_t tag, Type element, std::uint64_t detail) {
    return intern({TypeKind::opaque, element, 0, tag, false, detail});
  }

  Type array(Type element, unsigned count, std::uint64_t stride) {
    return intern({TypeKind::array, element, 0, count, false, stride});
  }

  Type structure(std::span<const Field> fields, bool isPacked = false) {
    const auto count = static_cast<std::uint32_t>(fields.size());
    return intern({.kind = TypeKind::structure, .count = count, .isPacked = isPacked}, fields);
  }

  /// A lane, an element or a field.
  Field member(Type type, unsigned position) const {
    const TypeInfo &info = (*this)[type];
    if (info.kind == TypeKind::structure)
      return fields_[info.detail + position];
    const bool isArray = info.kind == TypeKind::array;
    return {info.element, position * (isArray ? info.detail : (*this)[info.element].bits / 8)};
  }

  /// TableGen's spelling, where it has one.
  std::string name(Type type) const {
    const TypeInfo &info = (*this)[type];
    switch (info.kind) {
    case TypeKind::integer: return "i" + std::to_string(info.bits);
    case TypeKind::floating: return (type == Type::bf16 ? "bf" : "f") + std::to_string(info.bits);
    case TypeKind::vector: return "v" + std::to_string(info.count) + name(info.element);
    case TypeKind::pointer: return "pointer";
    case TypeKind::array: return "array";
    case TypeKind::structure: return "struct";
    case TypeKind::opaque: return "opaque";
    case TypeKind::none: break;
    }
    return type == internedType ? "Any" : "OtherVT";
  }

private:
  Type intern(TypeInfo info, std::span<const Field> fields = {}) {
    std::vector<std::uint64_t> key{index(info.kind), index(info.element), info.bits,
                                   info.count,       info.isPacked,       info.detail};
    for (const Field &field : fields)
      key.insert(key.end(), {index(field.type), field.offset});
    if (const auto known = ids_.find(key); known != ids_.end())
      return known->second;
    if (types_.size() > UINT16_MAX)
      return Type::none;

    if (info.kind == TypeKind::structure)
      info.detail = fields_.size();
    fields_.append_range(fields);
    types_.push_back(info);
    return ids_[key] = idAt<Type>(types_.size() - 1);
  }

  std::vector<TypeInfo> types_;
  std::vector<Field> fields_;
  std::map<std::vector<std::uint64_t>, Type> ids_;
};

} // namespace tessel
