// A module's types, constants and variables. Each is written once, when it is first asked for and
// after what it is made of, and it adds the capabilities that it needs.
//
// The graph's types and SPIR-V's are one to one: a pointer has its pointee, and SPIR-V's other
// types are opaque ones that are tagged with their opcode.
#pragma once

#include "tessel/support/bits.hpp"
#include "tessel/targets/spirv/module.hpp"

#include <unordered_map>

namespace tessel::spirv {

/// The operands of an OpTypeImage that follow its sampled type, which in OpenCL is void.
struct ImageShape {
  std::uint8_t dimensions;
  std::uint8_t isDepth;
  std::uint8_t isArrayed;
  std::uint8_t isMultisampled;
  std::uint8_t sampled;
  std::uint8_t format;
  std::uint16_t access;

  bool is(spv::Dim wanted) const { return dimensions == index(wanted); }
};

class Registry : public Module {
public:
  Registry(TypeTable &types, Environment environment)
      : Module(environment), types(types), nothing(opaque(spv::Op::OpTypeVoid)) {}

  Type opaque(spv::Op op, Type element = Type::none, std::uint64_t detail = 0) {
    return types.opaque(index(op), element, detail);
  }
  bool is(Type type, spv::Op op) const {
    return types[type].kind == TypeKind::opaque && types[type].count == index(op);
  }

  Type image(ImageShape shape) {
    return opaque(spv::Op::OpTypeImage, Type::none, std::bit_cast<std::uint64_t>(shape));
  }
  ImageShape shapeOf(Type image) const { return std::bit_cast<ImageShape>(types[image].detail); }

  /// The result comes first, and then the parameters.
  Type signature(std::span<const Field> parts) {
    return opaque(spv::Op::OpTypeFunction, types.structure(parts));
  }
  Type resultOf(Type signature) const { return types.member(types[signature].element, 0).type; }
  unsigned arityOf(Type signature) const { return types[types[signature].element].count - 1; }
  Type parameterOf(Type signature, unsigned position) const {
    return types.member(types[signature].element, position + 1).type;
  }

  Type pointerTo(Type pointee, Space space) {
    Type &known = entryOf(pointee).pointers[index(space)];
    if (known == Type::none)
      known = types.pointer(types[environment.size].bits, index(space), pointee);
    return known;
  }
  bool isPointer(Type type) const { return types[type].kind == TypeKind::pointer; }
  Space spaceOf(Type pointer) const { return idAt<Space>(types[pointer].count); }
  Type pointeeOf(Type pointer) const { return types[pointer].element; }

  bool isVector(Type type) const { return types[type].kind == TypeKind::vector; }
  Type laneOf(Type type) const { return isVector(type) ? types[type].element : type; }
  /// `lane`, or if `model` is a vector, a vector of as many.
  Type shapedLike(Type model, Type lane) {
    return isVector(model) ? types.vector(lane, types[model].count) : lane;
  }

  ResultId idOf(Type type) {
    if (const ResultId known = entryOf(type).id; known != ResultId::none) [[likely]]
      return known;
    const ResultId declared = declare(type);
    return entryOf(type).id = declared;
  }

  /// The same, as the type of a value. Halves that stay in memory need less of a consumer.
  ResultId idOfValues(Type type) {
    if (laneOf(type) == Type::f16) [[unlikely]]
      require(spv::Capability::Float16);
    return idOf(type);
  }

  /// A scalar, a vector with these bits in every lane, or the zero of any other type.
  ResultId constant(Type type, std::uint64_t bits) {
    const TypeInfo info = types[type];
    if (type == Type::i1)
      return intern(bits ? spv::Op::OpConstantTrue : spv::Op::OpConstantFalse, type, {});
    if (info.kind == TypeKind::integer || info.kind == TypeKind::floating) {
      const std::array words{Word(zeroExtend(bits, info.bits)), Word(bits >> 32)};
      return intern(spv::Op::OpConstant, type, std::span(words).first(info.bits > 32 ? 2 : 1));
    }
    if (bits == 0)
      return intern(spv::Op::OpConstantNull, type, {}, IdKind::null);
    return composite(type, std::vector(info.count, constant(info.element, bits)));
  }

  ResultId undefined(Type type) { return intern(spv::Op::OpUndef, type, {}, IdKind::undefined); }

  ResultId composite(Type type, std::span<const ResultId> members) {
    const auto isLinked = [&](ResultId member) { return kindOf(member) >= IdKind::linked; };
    if (std::ranges::any_of(members, isLinked))
      return internLinked(spv::Op::OpSpecConstantComposite, type, {}, members);
    std::vector<Word> words(members.size());
    std::ranges::transform(members, words.begin(), index<ResultId>);
    return intern(spv::Op::OpConstantComposite, type, words);
  }

  /// An operation on constants and the addresses of variables.
  ResultId linked(spv::Op op, Type type, std::span<const ResultId> operands) {
    return internLinked(spv::Op::OpSpecConstantOp, type, {index(op)}, operands);
  }

  /// From the flags of an OpenCL `sampler_t`.
  ResultId sampler(std::uint32_t flags) {
    require(spv::Capability::LiteralSampler);
    const std::array<Word, 3> modes{flags >> 1 & 7, flags & 1, flags >> 5 & 1};
    return intern(spv::Op::OpConstantSampler, opaque(spv::Op::OpTypeSampler), modes);
  }

  ResultId variable(Type pointer, ResultId initializer = ResultId::none) {
    const Space space = spaceOf(pointer);
    const ResultId type = idOf(pointer);
    const ResultId id = fresh(pointer, space == Space::input ? IdKind::input : IdKind::variable);
    globals.emit(spv::Op::OpVariable, type, id, storageClassOf(space),
                 std::span(&initializer, initializer != ResultId::none));
    refer(id, initializer);
    return id;
  }

  /// The variable through which a work-item learns something about itself.
  ResultId input(spv::BuiltIn what, Type type) {
    ResultId &id = inputs_[what];
    if (id == ResultId::none) {
      id = variable(pointerTo(type, Space::input));
      decorate(id, spv::Decoration::BuiltIn, what);
      decorate(id, spv::Decoration::Constant);
    }
    return id;
  }

  /// A constant variable that holds this many bytes of zeros.
  ResultId zeros(std::uint32_t bytes) {
    ResultId &id = zeros_[bytes];
    if (id == ResultId::none) {
      const Type array = types.array(Type::i8, bytes, 0);
      id = variable(pointerTo(array, Space::constant), constant(array, 0));
      decorate(id, spv::Decoration::Constant);
    }
    return id;
  }

  TypeTable &types;
  /// `void`.
  const Type nothing;

private:
  struct TypeEntry {
    ResultId id;
    std::array<Type, index(Space::input) + 1> pointers;
  };

  TypeEntry &entryOf(Type type) {
    while (entries_.size() <= index(type)) [[unlikely]]
      entries_.push({});
    return entries_[type];
  }

  ResultId intern(spv::Op op, Type type, std::span<const Word> operands,
                  IdKind kind = IdKind::constant) {
    const ResultId typeId = idOfValues(type);
    key_.assign(1, index(op) << 16 | index(type));
    for (const Word operand : operands)
      key_.push_back(operand);
    ResultId &id = constants_[key_];
    if (id == ResultId::none)
      globals.emit(op, typeId, id = fresh(type, kind), operands);
    return id;
  }

  ResultId internLinked(spv::Op op, Type type, std::vector<Word> words,
                        std::span<const ResultId> operands) {
    std::ranges::transform(operands, std::back_inserter(words), index<ResultId>);
    const ResultId id = intern(op, type, words, IdKind::linked);
    for (const ResultId operand : operands)
      refer(id, operand);
    return id;
  }

  ResultId define(Type type, spv::Op op, const auto &...operands) {
    const ResultId id = fresh(type, IdKind::type);
    globals.emit(op, id, operands...);
    return id;
  }

  std::vector<ResultId> fieldsOf(Type structure) {
    std::vector<ResultId> fields;
    for (unsigned i = 0; i < types[structure].count; ++i)
      fields.push_back(idOf(types.member(structure, i).type));
    return fields;
  }

  [[gnu::noinline]] ResultId declare(Type type) {
    using enum spv::Op;
    const TypeInfo info = types[type];
    requireFor(type);
    switch (info.kind) {
    case TypeKind::integer:
      return type == Type::i1 ? define(type, OpTypeBool) : define(type, OpTypeInt, info.bits, 0U);
    case TypeKind::floating: return define(type, OpTypeFloat, info.bits);
    case TypeKind::vector: return define(type, OpTypeVector, idOf(info.element), info.count);
    case TypeKind::pointer:
      return define(type, OpTypePointer, storageClassOf(spaceOf(type)), idOf(info.element));
    case TypeKind::array: {
      const ResultId element = idOf(info.element);
      return define(type, OpTypeArray, element, constant(Type::i32, info.count));
    }
    case TypeKind::structure: {
      const std::vector<ResultId> fields = fieldsOf(type);
      const ResultId id = define(type, OpTypeStruct, std::span(fields));
      if (info.isPacked)
        decorate(id, spv::Decoration::CPacked);
      return id;
    }
    case TypeKind::opaque: return declareOpaque(type, idAt<spv::Op>(info.count));
    default: return idOf(nothing);
    }
  }

  ResultId declareOpaque(Type type, spv::Op op) {
    const Type element = types[type].element;
    if (op == spv::Op::OpTypeFunction) {
      const std::vector<ResultId> parts = fieldsOf(element);
      return define(type, op, std::span(parts));
    }
    if (op != spv::Op::OpTypeImage)
      return element == Type::none ? define(type, op) : define(type, op, idOf(element));

    const ImageShape shape = shapeOf(type);
    require(spv::Capability::ImageBasic);
    if (shape.is(spv::Dim::Dim1D))
      require(spv::Capability::Sampled1D);
    if (shape.is(spv::Dim::Buffer))
      require(spv::Capability::SampledBuffer);
    if (shape.access == index(spv::AccessQualifier::ReadWrite))
      require(spv::Capability::ImageReadWrite);
    return define(type, op, idOf(nothing), shape.dimensions, shape.isDepth, shape.isArrayed,
                  shape.isMultisampled, shape.sampled, shape.format, shape.access);
  }

  void requireFor(Type type) {
    switch (type) {
    case Type::i8: return require(spv::Capability::Int8);
    case Type::i16: return require(spv::Capability::Int16);
    case Type::i64: return require(spv::Capability::Int64);
    case Type::f16: return require(spv::Capability::Float16Buffer);
    case Type::f64: return require(spv::Capability::Float64);
    default: break;
    }
    if (isVector(type) && types[type].count > 4)
      require(spv::Capability::Vector16);
    if (isPointer(type) && spaceOf(type) == Space::generic)
      require(spv::Capability::GenericPointer);
  }

  Buffer<TypeEntry, Type> entries_;
  /// By opcode, type and operands.
  std::unordered_map<std::u32string, ResultId> constants_;
  std::u32string key_;
  std::unordered_map<spv::BuiltIn, ResultId> inputs_;
  std::unordered_map<std::uint32_t, ResultId> zeros_;
};

} // namespace tessel::spirv
