// A target's own intrinsics, each an operation of the graph if the target has rules for it.
#pragma once

#include "tessel/llvm/import/values.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace tessel {

class TargetIntrinsicImporter {
public:
  explicit TargetIntrinsicImporter(Builder &builder) : b_(builder) {}

  /// Nothing if the intrinsic is not supported.
  std::optional<Value> import(const llvm::CallBase &call, llvm::Intrinsic::ID id, Type type,
                              std::span<const Value> operands) {
    const Op op = targetOp(id);
    const auto hasOneNode = [&](Value value) {
      return b_.form(b_.held(value).type) == Form::legal;
    };
    if (op == Op::opaque || !hasOneNode({{}, type}) || !std::ranges::all_of(operands, hasOneNode))
      return std::nullopt;
    const NodeFlags flags =
        flagIf(call.mayHaveSideEffects() || call.mayReadOrWriteMemory(), NodeFlags::ordered);
    return b_.node(op, b_.held({{}, type}).type, flags | fastMathFlags(call), operands).as(type);
  }

private:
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
