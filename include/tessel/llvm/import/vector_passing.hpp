// How a vector crosses a call. Outside C's own vector types no ABI says, so LLVM's target is asked:
// a function that falls back must agree with one that does not.
#pragma once

#include "tessel/legalize/vectors.hpp"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace tessel {

class StockVectorPassing {
public:
  StockVectorPassing(Builder &builder, const llvm::MachineFunction &function)
      : b_(builder), lowering_(*function.getSubtarget().getTargetLowering()),
        context_(function.getFunction().getContext()) {}

  VectorPassing operator()(CallingConv convention, Type vector) const {
    const unsigned id = index(convention);
    const unsigned lanes = vectors::laneCount(b_, vector);
    const auto whole = llvm::EVT::getVectorVT(context_, toLlvm(b_.types[vector].element), lanes);
    const unsigned registers = lowering_.getNumRegistersForCallingConv(context_, id, whole);
    llvm::MVT reg = lowering_.getRegisterTypeForCallingConv(context_, id, whole);
    if (registers == 1)
      return {fromLlvm(reg), 1, lanes};

    llvm::EVT piece;
    unsigned count = 0;
    lowering_.getVectorTypeBreakdownForCallingConv(context_, id, whole, piece, count, reg);
    return {fromLlvm(count == registers ? reg : piece), count,
            piece.isVector() ? piece.getVectorNumElements() : 1};
  }

private:
  llvm::EVT toLlvm(Type lane) const {
    if (!isFloat(lane))
      return llvm::EVT::getIntegerVT(context_, b_.bits(lane));
    return lane == Type::bf16 ? llvm::MVT::bf16 : llvm::MVT::getFloatingPointVT(b_.bits(lane));
  }

  Type fromLlvm(llvm::EVT type) const {
    if (type.isVector())
      return b_.types.vector(fromLlvm(type.getVectorElementType()), type.getVectorNumElements());
    if (type.isInteger())
      return b_.types.integer(type.getFixedSizeInBits());
    for (const Type real : {Type::f16, Type::bf16, Type::f32, Type::f64, Type::f80, Type::f128})
      if (toLlvm(real) == type)
        return real;
    return Type::none;
  }

  Builder &b_;
  const llvm::TargetLowering &lowering_;
  llvm::LLVMContext &context_;
};

} // namespace tessel
