// Turns a call of a builtin into nodes, by following its row: a recipe for each operand of one
// instruction, and a form for what is done round it.
#pragma once

#include "tessel/targets/spirv/mangling.hpp"
#include "tessel/targets/spirv/memory.hpp"

namespace tessel::spirv {

class BuiltinLowering {
public:
  BuiltinLowering(Lowering &lowering, Memory &memory)
      : lowering_(lowering), memory_(memory), b_(lowering.b), registry_(lowering.registry) {}

  void beginFunction() { lastRead_ = {}; }

  Value lower(const Builtin &builtin, Type result, std::span<const Value> arguments) {
    builtin_ = builtin;
    result_ = result;
    arguments_ = arguments;
    const auto isLegal = [&](Value value) { return lowering_.isLegal(value); };
    if (!isLegal({{}, result}) || !std::ranges::all_of(arguments, isLegal))
      return misdeclared();
    operands_.clear();
    for (const OperandRecipe recipe : builtin.row->lowering.operands)
      add(recipe);
    if (b_.refusal())
      return b_.undef(result);

    switch (builtin.row->form) {
    case BuiltinForm::mask: return mask();
    case BuiltinForm::plusLast: return withLast(Op::add);
    case BuiltinForm::shiftedByLast: return withLast(Op::srl);
    case BuiltinForm::converts:
    case BuiltinForm::saturates: return convert();
    case BuiltinForm::compareExchange: return compareExchange();
    case BuiltinForm::workItem: return workItem();
    case BuiltinForm::texel: return texel();
    case BuiltinForm::imageSize: return imageSize();
    case BuiltinForm::sampler: return sampler();
    default: return emit(result);
    }
  }

private:
  struct Read {
    ResultId input;
    Value value;
  };

  Value misdeclared() { return b_.refuse("these are not the types that the builtin has", result_); }
  Value integer(std::int64_t value) { return b_.constant(Type::i32, value); }
  bool isInteger(Type type) const { return isSimpleInteger(registry_.laneOf(type)); }

  Value emit(Type type) {
    return lowering_.instruction(builtin_.row->lowering.opcode, type, operands_, elementType());
  }

  /// What a copy or a prefetch counts in. For a struct, the mangling has only a name.
  Type elementType() const {
    if (arguments_.empty() || !registry_.isPointer(arguments_[0].type))
      return Type::none;
    if (builtin_.first != Type::none)
      return builtin_.first;
    const Type pointee = registry_.pointeeOf(arguments_[0].type);
    return b_.types[pointee].kind == TypeKind::structure ? pointee : Type::none;
  }

  void add(OperandRecipe recipe) {
    using Kind = OperandRecipe::Kind;
    if (recipe.kind == Kind::allArguments) {
      std::ranges::copy(arguments_, operands_.extend(arguments_.size()));
    } else if (recipe.kind == Kind::imageOperands) {
      constexpr Word extensions =
          index(spv::ImageOperandsMask::SignExtend) | index(spv::ImageOperandsMask::ZeroExtend);
      if (const Word mask = recipe.value & ~(registry_.environment.isAtLeast14() ? 0 : extensions))
        operands_.push(lowering_.literal(mask));
    } else if (recipe.kind != Kind::none) {
      operands_.push(make(recipe));
    }
  }

  Value make(OperandRecipe recipe) {
    using Kind = OperandRecipe::Kind;
    switch (recipe.kind) {
    case Kind::spread: return spread(arguments_[recipe.value]);
    case Kind::integer: return integer(recipe.value);
    case Kind::size: return b_.constant(registry_.environment.size, recipe.value);
    case Kind::literal: return lowering_.literal(recipe.value);
    case Kind::lanes: return lowering_.literal(b_.types[result_].count);
    case Kind::rounding:
      return lowering_.literal(index(builtin_.rounding.value_or(defaultRounding)));
    case Kind::signs: return compareWithZero(Cond::lt);
    case Kind::isTrue: return compareWithZero(Cond::ne);
    case Kind::zero: return b_.zero(arguments_[0].type);
    case Kind::localId: return localId();
    case Kind::order: return atomicSemanticsOf(intArgument(recipe.value));
    case Kind::scope: return scopeOf(intArgument(recipe.value));
    case Kind::fence: return fence(integer(recipe.value));
    case Kind::orderedFence: return fence(semanticsOf(intArgument(1)));
    case Kind::sampled: return sampledImage();
    case Kind::firstLevel: return b_.zero(Type::f32);
    default: return arguments_[recipe.value];
    }
  }

  Value intArgument(unsigned position) {
    if (arguments_[position].type == Type::i32)
      return arguments_[position];
    misdeclared();
    return integer(0);
  }

  Value spread(Value argument) {
    if (!b_.isVector(result_) || argument.type >= Type::firstVector)
      return argument;
    return b_.splat(registry_.shapedLike(result_, argument.type), argument);
  }

  Value compareWithZero(Cond cond) {
    return isInteger(arguments_[0].type) ? b_.compare(cond, arguments_[0], 0) : misdeclared();
  }

  Value localId() {
    const std::span<const Value> ids = arguments_.subspan(1);
    if (std::ranges::count(ids, ids[0].type, &Value::type) != std::ssize(ids) ||
        !isSimpleInteger(ids[0].type))
      return misdeclared();
    return ids.size() == 1 ? ids[0] : b_.compose(b_.types.vector(ids[0].type, ids.size()), ids);
  }

  // The builder folds these four for the constants that they nearly always get.

  /// OpenCL counts the orders from 2, and SPIR-V has a bit for each from bit 1.
  Value semanticsOf(Value order) {
    return b_.binary(Op::srl, b_.binary(Op::shl, integer(1), order), 1);
  }

  /// An order holds only for the memories that are named with it.
  Value atomicSemanticsOf(Value order) {
    constexpr Word memories = index(spv::MemorySemanticsMask::WorkgroupMemory) |
                              index(spv::MemorySemanticsMask::CrossWorkgroupMemory);
    const Value isRelaxed = b_.compare(Cond::eq, order, 0);
    const Value ordered = b_.binary(Op::bitOr, semanticsOf(order), memories);
    return b_.select(isRelaxed, integer(0), ordered);
  }

  Value scopeOf(Value scope) {
    // A digit each, from the lowest: work-item, work-group, device, all devices and sub-group.
    constexpr std::int64_t scopes = 0x30124;
    const Value digits = b_.binary(Op::srl, integer(scopes), b_.binary(Op::shl, scope, 2));
    return b_.binary(Op::bitAnd, digits, 15);
  }

  Value fence(Value semantics) {
    const Value flags = intArgument(0);
    const Value buffers = b_.binary(Op::shl, b_.binary(Op::bitAnd, flags, 3), 8);
    const Value images = b_.binary(Op::shl, b_.binary(Op::bitAnd, flags, 4), 9);
    return b_.binary(Op::bitOr, b_.binary(Op::bitOr, buffers, images), semantics);
  }

  Value sampledImage() {
    if (!registry_.is(arguments_[1].type, spv::Op::OpTypeSampler))
      return b_.refuse("multisampled images are not supported", result_);
    const Type type = registry_.opaque(spv::Op::OpTypeSampledImage, arguments_[0].type);
    return lowering_.instruction(inst::OpSampledImage, type, arguments_.first(2));
  }

  Value mask() {
    if (!isInteger(result_))
      return misdeclared();
    const Value booleans = emit(registry_.shapedLike(result_, Type::i1));
    return b_.resize(booleans, result_, b_.isVector(result_) ? Extension::sign : Extension::zero);
  }

  Value withLast(Op op) {
    const Value last = operands_.pop();
    return result_ == last.type ? b_.binary(op, emit(result_), last) : misdeclared();
  }

  Value convert() {
    if (arguments_[0].type == result_)
      return arguments_[0];
    const Value result = emit(result_);
    const auto literal = [&](Id auto enumerator) { return lowering_.literal(index(enumerator)); };
    if (builtin_.row->form == BuiltinForm::saturates)
      lowering_.perform(inst::OpDecorate,
                        {{result, literal(spv::Decoration::SaturatedConversion)}});
    if (builtin_.rounding && !(isInteger(result_) && isInteger(arguments_[0].type)))
      lowering_.perform(inst::OpDecorate, {{result, literal(spv::Decoration::FPRoundingMode),
                                            literal(*builtin_.rounding)}});
    return result;
  }

  /// SPIR-V compares only integers.
  Value compareExchange() {
    const Value place = operands_.pop();
    const Value desired = operands_.pop();
    if (!registry_.isPointer(place.type) || desired.type >= Type::firstVector ||
        result_ != Type::i1)
      return misdeclared();
    const Type type = simpleInteger(b_.bits(desired.type));
    const Access access = Access::aligned(memory::bytesOf(b_, type));
    const Value expected = memory_.load(type, place, access);
    operands_.push(b_.bitcast(desired, type));
    operands_.push(expected);
    const Value found = emit(type);
    // After a success the place may belong to another work-item already.
    lowering_.when(b_.compare(Cond::ne, found, expected),
                   [&] { memory_.store(found, place, access); });
    return b_.compare(Cond::eq, found, expected);
  }

  Value workItem() {
    constexpr unsigned dimensions = 3;
    const auto what = idAt<spv::BuiltIn>(b_.view(operands_[0]).value());
    const Value outside = operands_[1];
    if (arguments_.empty())
      return isSimpleInteger(result_) ? read(what, result_) : misdeclared();
    if (result_ != outside.type)
      return misdeclared();

    const Value dimension = intArgument(0);
    const Value isInside = b_.compare(Cond::ult, dimension, dimensions);
    const Value all = read(what, b_.types.vector(result_, dimensions));
    const Value lane = lowering_.extractLane(all, b_.select(isInside, dimension, integer(0)));
    return b_.select(isInside, lane, outside);
  }

  /// A kernel usually asks for each dimension in turn.
  Value read(spv::BuiltIn what, Type type) {
    const ResultId input = registry_.input(what, type);
    if (lastRead_.input != input || lastRead_.value.type != type || !b_.isNearby(lastRead_.value)) {
      const Access access = Access::aligned(std::bit_ceil(memory::bytesOf(b_, type)));
      lastRead_ = {input, memory_.load(type, lowering_.known(input), access)};
    }
    return lastRead_.value;
  }

  Value texel() {
    if (result_ >= Type::firstVector)
      return emit(result_);
    return b_.extract(emit(b_.types.vector(result_, 4)), 0);
  }

  Value imageSize() {
    const std::int64_t lane = b_.view(operands_.pop()).value();
    const ImageShape shape = registry_.shapeOf(arguments_[0].type);
    const unsigned dimensions = shape.is(spv::Dim::Dim3D) ? 3 : (shape.is(spv::Dim::Dim2D) ? 2 : 1);
    const unsigned count = dimensions + (shape.isArrayed != 0);
    if (!registry_.is(arguments_[0].type, spv::Op::OpTypeImage) || !isInteger(result_) ||
        lane >= count)
      return misdeclared();

    const Type type = count == 1 ? Type::i32 : b_.types.vector(Type::i32, count);
    const bool hasLevels = !shape.is(spv::Dim::Buffer) && !shape.isMultisampled;
    if (hasLevels)
      operands_.push(integer(0));
    const Value size =
        hasLevels ? emit(type) : lowering_.instruction(inst::OpImageQuerySize, type, operands_);
    const auto at = [&](unsigned position) {
      const Value length = count == 1 ? size : b_.extract(size, position);
      return b_.resize(length, registry_.laneOf(result_), Extension::zero);
    };
    if (!b_.isVector(result_))
      return at(lane < 0 ? count - 1 : lane);
    return composites::generate(b_, result_, [&](unsigned i) {
      return i < dimensions ? at(i) : b_.zero(registry_.laneOf(result_));
    });
  }

  Value sampler() {
    if (!registry_.is(result_, spv::Op::OpTypeSampler))
      return misdeclared();
    if (const auto flags = b_.constantOf(intArgument(0)))
      return lowering_.known(registry_.sampler(*flags));
    return b_.refuse("a sampler must be made from a constant", result_);
  }

  static constexpr spv::FPRoundingMode defaultRounding = spv::FPRoundingMode::RTE;

  Lowering &lowering_;
  Memory &memory_;
  Builder &b_;
  Registry &registry_;
  Read lastRead_{};
  Builtin builtin_;
  Type result_ = Type::none;
  std::span<const Value> arguments_;
  Buffer<Value> operands_;
};

} // namespace tessel::spirv
