// Makes an instruction's pointer operands what its row requires, with a bitcast where they are not.
// A module is valid through this alone: deducing pointees well only makes the casts fewer.
#pragma once

#include "tessel/targets/spirv/registry.hpp"
#include "tessel/targets/spirv/rows.hpp"

#include <optional>

namespace tessel::spirv {

/// An instruction that is about to be written.
struct Operation {
  std::span<Word> operands;
  Type result;
  /// Its TYPE operand.
  Type given;
};

class PointerRepair {
public:
  explicit PointerRepair(Registry &registry) : registry_(registry) {}

  /// A cast serves the rest of its block.
  void enter(ResultId label) { block_ = label; }

  /// Writes any casts. Says why, if no cast can meet the requirement.
  std::optional<std::string> enforce(const Requirement &wanted, const Operation &operation) {
    if (wanted.kind == Requirement::Kind::arguments) {
      for (unsigned i = 0; i < registry_.arityOf(operation.given); ++i)
        if (const Type type = registry_.parameterOf(operation.given, i); registry_.isPointer(type))
          cast(operation.operands[wanted.operand + i], registry_.pointeeOf(type));
      return std::nullopt;
    }

    if (wanted.operand >= operation.operands.size())
      return "an operand is missing";
    Word &operand = operation.operands[wanted.operand];
    if (!registry_.isPointer(typeOf(operand)))
      return std::nullopt;
    const Space space = registry_.spaceOf(typeOf(operand));
    if ((wanted.spaces >> index(space) & 1) == 0)
      return "this cannot take a pointer into address space " + std::to_string(index(space));
    const Type pointee = pointeeFor(wanted, operation);
    if (pointee == Type::none)
      return "this needs a pointer to a scalar, a vector, or a struct of just one";
    cast(operand, pointee);
    return std::nullopt;
  }

private:
  struct Cast {
    ResultId block;
    ResultId result;
  };

  Type typeOf(Word operand) const { return registry_.typeOf(idAt<ResultId>(operand)); }

  Type sourceOf(const Requirement &wanted, const Operation &operation) const {
    if (wanted.source == Requirement::fromResult)
      return operation.result;
    if (wanted.source == Requirement::fromGivenType)
      return operation.given;
    return typeOf(operation.operands[wanted.source]);
  }

  Type pointeeFor(const Requirement &wanted, const Operation &operation) {
    const Type source = sourceOf(wanted, operation);
    switch (wanted.kind) {
    case Requirement::Kind::lane: return registry_.laneOf(source);
    case Requirement::Kind::integers: return registry_.shapedLike(source, Type::i32);
    case Requirement::Kind::numbers: return unwrapped(source);
    case Requirement::Kind::like: return registry_.pointeeOf(source);
    case Requirement::Kind::bytes: return Type::i8;
    case Requirement::Kind::halves: return Type::f16;
    case Requirement::Kind::words: return Type::i32;
    case Requirement::Kind::events: return registry_.opaque(spv::Op::OpTypeEvent);
    default: return source;
    }
  }

  Type unwrapped(Type type) const {
    const TypeTable &types = registry_.types;
    while (types[type].kind == TypeKind::structure && types[type].count == 1)
      type = types.member(type, 0).type;
    return type < internedType ? type : Type::none;
  }

  void cast(Word &operand, Type pointee) {
    const Type type = typeOf(operand);
    if (registry_.pointeeOf(type) != pointee) [[unlikely]]
      operand = index(
          retype(idAt<ResultId>(operand), registry_.pointerTo(pointee, registry_.spaceOf(type))));
  }

  ResultId retype(ResultId pointer, Type type) {
    if (registry_.kindOf(pointer) == IdKind::null)
      return registry_.constant(type, 0);
    if (registry_.kindOf(pointer) == IdKind::undefined)
      return registry_.undefined(type);

    while (lastCasts_.size() <= index(pointer))
      lastCasts_.push({});
    Cast &last = lastCasts_[pointer];
    if (last.block != block_ || registry_.typeOf(last.result) != type) {
      last = {block_, registry_.fresh(type)};
      registry_.definitions.emit(spv::Op::OpBitcast, registry_.idOf(type), last.result, pointer);
    }
    return last.result;
  }

  Registry &registry_;
  ResultId block_ = ResultId::none;
  Buffer<Cast, ResultId> lastCasts_;
};

} // namespace tessel::spirv
