// A target's own intrinsics, each an operation of the graph if the target has rules for it.
#pragma once

#include "tessel/llvm/import/vector_intrinsics.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace tessel {

class TargetIntrinsicImporter {
public:
  explicit TargetIntrinsicImporter(Builder &builder) : b_(builder) {}

  /// Nothing if the intrinsic is not supported.
  std::optional<Value> import(const llvm::CallBase &call, llvm::Intrinsic::ID id, Type type,
                              std::span<const Value> operands) {
    if (const Value result = intrinsics::onVectors(b_, call, id, operands))
      return result;
    if (id == llvm::Intrinsic::masked_store && intrinsics::hasPlainAddress(call, 1) &&
        intrinsics::maskedStore(b_, operands[0], operands[1], operands[2]))
      return Value{};
    const Op op = targetOp(id);
    const auto fits = [&](Value value) { return hasOneNode(value.type); };
    if (op == Op::opaque || !std::ranges::all_of(operands, fits))
      return std::nullopt;
    const NodeFlags flags =
        flagIf(call.mayHaveSideEffects() || call.mayReadOrWriteMemory(), NodeFlags::ordered) |
        fastMathFlags(call);
    if (hasOneNode(type))
      return b_.node(op, b_.held({{}, type}).type, flags, operands).as(type);
    return importTuple(op, type, flags, operands);
  }

private:
  /// A promoted vector would reach the rule for another type.
  bool hasOneNode(Type type) {
    return b_.form(b_.isVector(type) ? type : b_.held({{}, type}).type) == Form::legal;
  }

  /// Several vectors come in one node of type `Any`, whose first operand is their type.
  std::optional<Value> importTuple(Op op, Type type, NodeFlags flags,
                                   std::span<const Value> operands) {
    const TypeInfo info = b_.types[type];
    if (info.kind != TypeKind::structure || info.count == 0)
      return std::nullopt;
    const Type member = b_.types.member(type, 0).type;
    for (unsigned i = 0; i < info.count; ++i)
      if (b_.types.member(type, i).type != member || !b_.isVector(member) || !hasOneNode(member))
        return std::nullopt;

    std::vector<Value> all{b_.leaf(Op::vt, Type::none, index(member))};
    all.append_range(operands);
    const Value tuple = b_.node(op, internedType, flags, all);
    return b_.fromParts(type, [&](unsigned i) {
      return b_.node(Op::tupleMember, member, {}, tuple, b_.constant(b_.target().pointer, i));
    });
  }

  Op targetOp(llvm::Intrinsic::ID id) {
    const auto [entry, isNew] = targetOps_.try_emplace(id, Op::opaque);
    if (isNew) {
      const auto names = b_.target().opNames;
      const auto found =
          std::ranges::find(names, std::string_view(llvm::Intrinsic::getBaseName(id)));
      if (found != names.end())
        entry->second = idAt<Op>(index(Op::firstTargetOp) + (found - names.begin()));
    }
    return entry->second;
  }

  Builder &b_;
  llvm::DenseMap<llvm::Intrinsic::ID, Op> targetOps_;
};

} // namespace tessel
