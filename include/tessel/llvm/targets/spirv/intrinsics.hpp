// LLVM's intrinsics. Those on floating point are rows of the builtins' table, and the builder
// selects or expands those on integers.
#pragma once

#include "tessel/llvm/import/vector_intrinsics.hpp"
#include "tessel/llvm/targets/spirv/context.hpp"

namespace tessel::spirv {

class IntrinsicImporter {
public:
  explicit IntrinsicImporter(Context &context) : in_(context), b_(context.b) {}

  /// No value if it has no result.
  Value import(const llvm::CallInst &call, llvm::Intrinsic::ID id) {
    if (intrinsics::doesNothing(id) || id == llvm::Intrinsic::prefetch)
      return {};
    if (intrinsics::givesFirstOperand(id))
      return in_(call.getArgOperand(0));

    const Type type = in_.typeOf(call);
    operands_.clear();
    for (const llvm::Use &argument : call.args()) {
      in_.typeOf(argument->getType());
      if (b_.refusal())
        return {};
      operands_.push(in_(argument));
    }
    if (b_.refusal() || perform(call, id))
      return {};
    const Op op = intrinsics::plainOp(id);
    Value result = op == Op::opaque ? intrinsics::arithmetic(b_, id, type, operands_)
                                    : plain(op, type, fastMathFlags(call));
    if (!result)
      result = intrinsics::onVectors(b_, call, id, operands_);
    return result ? result
                  : b_.refuse(call.getCalledOperand()->getName().str() + " is not supported");
  }

private:
  /// No value if there is no way to do it.
  Value plain(Op op, Type type, NodeFlags flags) {
    const Value first = operands_[0];
    const bool onFloats = isFloat(in_.registry.laneOf(first.type));
    if (op == Op::bswap)
      return in_.lowering.swapBytes(first);
    if (op == Op::fabs || !onFloats)
      return b_.apply(op, type, operands_, flags);

    const BuiltinRow *row = rowFor(op);
    const bool takesInt = op == Op::fpowi || op == Op::fldexp;
    if (!row || (takesInt && in_.registry.laneOf(operands_[1].type) != Type::i32))
      return {};
    if (in_.lowering.isLegal(first))
      return in_.builtins.lower({row}, type, operands_);
    return composites::generate(b_, type, [&](unsigned i) {
      std::vector<Value> lanes;
      for (const Value operand : operands_)
        lanes.push_back(b_.isVector(operand.type) ? b_.extract(operand, i) : operand);
      return in_.builtins.lower({row}, in_.registry.laneOf(type), lanes);
    });
  }

  const BuiltinRow *rowFor(Op op) {
    const BuiltinRow *&row = rows_[index(op)];
    if (!row)
      row = findRow("op " + std::string(coreOps[index(op)].name), operands_.size());
    return row;
  }

  /// Says whether it knew the intrinsic.
  bool perform(const llvm::CallInst &call, llvm::Intrinsic::ID id) {
    if (id == llvm::Intrinsic::lifetime_start || id == llvm::Intrinsic::lifetime_end) {
      markLifetime(call, id == llvm::Intrinsic::lifetime_end ? inst::OpLifetimeStop
                                                             : inst::OpLifetimeStart);
      return true;
    }
    if (!llvm::isa<llvm::MemIntrinsic>(call))
      return false;
    const Access access = intrinsics::accessOfBulk(llvm::cast<llvm::MemIntrinsic>(call));
    const Value bytes = b_.resize(operands_[2], in_.registry.environment.size, Extension::zero);
    if (llvm::isa<llvm::MemSetInst>(call))
      in_.memory.fill(operands_[0], operands_[1], bytes, access);
    else if (llvm::isa<llvm::MemMoveInst>(call))
      in_.memory.move(operands_[0], operands_[1], bytes, access);
    else
      in_.memory.copy(operands_[0], operands_[1], bytes, access);
    return true;
  }

  void markLifetime(const llvm::CallInst &call, Opcode opcode) {
    const auto *alloca = llvm::dyn_cast<llvm::AllocaInst>(call.getArgOperand(0));
    const auto size = alloca ? alloca->getAllocationSize(in_.types.layout) : std::nullopt;
    if (size && size->getFixedValue() <= UINT32_MAX)
      in_.lowering.perform(opcode, {{operands_[0], in_.lowering.literal(size->getFixedValue())}});
  }

  Context &in_;
  Builder &b_;
  Buffer<Value> operands_;
  std::array<const BuiltinRow *, coreOps.size()> rows_{};
};

} // namespace tessel::spirv
