// What LLVM's instructions and intrinsics mean in the graph, whatever the target and however it
// holds their operands.
#pragma once

#include "tessel/legalize/legalize.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace tessel {

inline NodeFlags fastMathFlags(const llvm::Instruction &instruction) {
  if (instruction.getRawSubclassOptionalData() == 0 ||
      !llvm::isa<llvm::FPMathOperator>(instruction))
    return NodeFlags::noFlags;
  const llvm::FastMathFlags flags = instruction.getFastMathFlags();
  return flagIf(flags.allowReassoc(), NodeFlags::reassociate) |
         flagIf(flags.noNaNs(), NodeFlags::noNaNs) |
         flagIf(flags.noInfs(), NodeFlags::noInfinities) |
         flagIf(flags.noSignedZeros(), NodeFlags::noSignedZeros) |
         flagIf(flags.allowReciprocal(), NodeFlags::allowReciprocal) |
         flagIf(flags.allowContract(), NodeFlags::contract) |
         flagIf(flags.approxFunc(), NodeFlags::approximate);
}

inline NodeFlags flagsOf(const llvm::Instruction &instruction) {
  if (instruction.getRawSubclassOptionalData() == 0)
    return NodeFlags::noFlags;
  if (const auto *wraps = llvm::dyn_cast<llvm::OverflowingBinaryOperator>(&instruction))
    return flagIf(wraps->hasNoUnsignedWrap(), NodeFlags::noUnsignedWrap) |
           flagIf(wraps->hasNoSignedWrap(), NodeFlags::noSignedWrap);
  if (llvm::isa<llvm::PossiblyExactOperator>(instruction))
    return NodeFlags::exact;
  if (llvm::isa<llvm::PossiblyDisjointInst>(instruction))
    return NodeFlags::disjoint;
  return fastMathFlags(instruction);
}

inline Op binaryOpOf(const llvm::Instruction &instruction) {
  static constexpr std::array ops{Op::add,  Op::fadd, Op::sub,  Op::fsub,   Op::mul,   Op::fmul,
                                  Op::udiv, Op::sdiv, Op::fdiv, Op::urem,   Op::srem,  Op::frem,
                                  Op::shl,  Op::srl,  Op::sra,  Op::bitAnd, Op::bitOr, Op::bitXor};
  static_assert(ops.size() == llvm::Instruction::BinaryOpsEnd - llvm::Instruction::BinaryOpsBegin);
  return ops[instruction.getOpcode() - llvm::Instruction::BinaryOpsBegin];
}

inline Access accessOf(const auto &instruction, llvm::AtomicOrdering ordering) {
  return {.alignLog2 = static_cast<std::uint8_t>(llvm::Log2(instruction.getAlign())),
          .ordering = idAt<Ordering>(static_cast<unsigned>(ordering)),
          .addressSpace = std::min(instruction.getPointerAddressSpace(), 511U),
          .isVolatile = instruction.isVolatile(),
          .isOrigins = true};
}

/// Any cast but a bitcast and one between address spaces.
inline Value convertNumber(Builder &b, unsigned opcode, Value source, Type to) {
  using llvm::Instruction;
  switch (opcode) {
  case Instruction::SExt: return b.resize(source, to, Extension::sign);
  case Instruction::FPTrunc: return b.convert(Op::fpround, to, source);
  case Instruction::FPExt: return b.convert(Op::fpextend, to, source);
  case Instruction::FPToUI: return b.convert(Op::fpToUint, to, source);
  case Instruction::FPToSI: return b.convert(Op::fpToSint, to, source);
  case Instruction::UIToFP: return b.convert(Op::uintToFp, to, source);
  case Instruction::SIToFP: return b.convert(Op::sintToFp, to, source);
  default: return b.resize(source, to, Extension::zero);
  }
}

namespace intrinsics {

/// The operation that takes the intrinsic's operands as they are, or `Op::opaque`.
constexpr Op plainOp(llvm::Intrinsic::ID id) {
  namespace ids = llvm::Intrinsic;
  switch (id) {
  case ids::smin: return Op::smin;
  case ids::smax: return Op::smax;
  case ids::umin: return Op::umin;
  case ids::umax: return Op::umax;
  case ids::sadd_sat: return Op::saddsat;
  case ids::uadd_sat: return Op::uaddsat;
  case ids::ssub_sat: return Op::ssubsat;
  case ids::usub_sat: return Op::usubsat;
  case ids::fshl: return Op::fshl;
  case ids::fshr: return Op::fshr;
  case ids::bswap: return Op::bswap;
  case ids::bitreverse: return Op::bitreverse;
  case ids::ctpop: return Op::ctpop;
  case ids::fma: return Op::fma;
  case ids::fmuladd: return Op::fmuladd;
  case ids::fabs: return Op::fabs;
  case ids::copysign: return Op::fcopysign;
  case ids::sqrt: return Op::fsqrt;
  case ids::minnum: return Op::fminnum;
  case ids::maxnum: return Op::fmaxnum;
  case ids::minimum: return Op::fminimum;
  case ids::maximum: return Op::fmaximum;
  case ids::minimumnum: return Op::fminimumnum;
  case ids::maximumnum: return Op::fmaximumnum;
  case ids::floor: return Op::ffloor;
  case ids::ceil: return Op::fceil;
  case ids::trunc: return Op::ftrunc;
  case ids::rint: return Op::frint;
  case ids::nearbyint: return Op::fnearbyint;
  case ids::round: return Op::fround;
  case ids::roundeven: return Op::froundeven;
  case ids::sin: return Op::fsin;
  case ids::cos: return Op::fcos;
  case ids::tan: return Op::ftan;
  case ids::asin: return Op::fasin;
  case ids::acos: return Op::facos;
  case ids::atan: return Op::fatan;
  case ids::atan2: return Op::fatan2;
  case ids::sinh: return Op::fsinh;
  case ids::cosh: return Op::fcosh;
  case ids::tanh: return Op::ftanh;
  case ids::exp: return Op::fexp;
  case ids::exp2: return Op::fexp2;
  case ids::exp10: return Op::fexp10;
  case ids::log: return Op::flog;
  case ids::log2: return Op::flog2;
  case ids::log10: return Op::flog10;
  case ids::pow: return Op::fpow;
  case ids::powi: return Op::fpowi;
  case ids::ldexp: return Op::fldexp;
  case ids::lround: return Op::lround;
  case ids::llround: return Op::llround;
  case ids::lrint: return Op::lrint;
  case ids::llrint: return Op::llrint;
  default: return Op::opaque;
  }
}

constexpr bool doesNothing(llvm::Intrinsic::ID id) {
  namespace ids = llvm::Intrinsic;
  switch (id) {
  case ids::assume:
  case ids::donothing:
  case ids::sideeffect:
  case ids::experimental_noalias_scope_decl:
  case ids::invariant_end:
  case ids::var_annotation:
  case ids::vaend: return true;
  default: return false;
  }
}

constexpr bool givesFirstOperand(llvm::Intrinsic::ID id) {
  namespace ids = llvm::Intrinsic;
  switch (id) {
  case ids::annotation:
  case ids::ptr_annotation:
  case ids::expect:
  case ids::expect_with_probability:
  case ids::launder_invariant_group:
  case ids::strip_invariant_group:
  case ids::threadlocal_address: return true;
  default: return false;
  }
}

/// The operation, and the test of whether it overflows. `Op::opaque` for any other intrinsic.
constexpr std::pair<Op, Op> withOverflow(llvm::Intrinsic::ID id) {
  namespace ids = llvm::Intrinsic;
  switch (id) {
  case ids::sadd_with_overflow: return {Op::add, Op::saddOverflows};
  case ids::uadd_with_overflow: return {Op::add, Op::uaddOverflows};
  case ids::ssub_with_overflow: return {Op::sub, Op::ssubOverflows};
  case ids::usub_with_overflow: return {Op::sub, Op::usubOverflows};
  case ids::smul_with_overflow: return {Op::mul, Op::smulOverflows};
  case ids::umul_with_overflow: return {Op::mul, Op::umulOverflows};
  default: return {};
  }
}

/// The others that only compute. No value if `id` is not one of them.
inline Value arithmetic(Builder &b, llvm::Intrinsic::ID id, Type type,
                        std::span<const Value> operands) {
  namespace ids = llvm::Intrinsic;
  if (operands.empty())
    return {};
  const Value x = operands.front();
  const Value y = operands.back();
  switch (id) {
  case ids::abs: return b.unary(Op::abs, x);
  case ids::ctlz: return b.unary(Op::ctlz, x);
  case ids::cttz: return b.unary(Op::cttz, x);
  case ids::scmp: return expand::threeWayCompare(b, type, x, y, true);
  case ids::ucmp: return expand::threeWayCompare(b, type, x, y, false);
  case ids::sshl_sat: return expand::saturatingShift(b, x, y, true);
  case ids::ushl_sat: return expand::saturatingShift(b, x, y, false);
  case ids::is_fpclass: return expand::isInClass(b, x, *b.constantOf(y));
  case ids::fptosi_sat: return expand::saturatingConvert(b, type, x, true);
  case ids::fptoui_sat: return expand::saturatingConvert(b, type, x, false);
  default: return {};
  }
}

inline Access accessOfBulk(const llvm::MemIntrinsic &intrinsic) {
  llvm::Align alignment = intrinsic.getDestAlign().valueOrOne();
  if (const auto *transfer = llvm::dyn_cast<llvm::MemTransferInst>(&intrinsic))
    alignment = std::min(alignment, transfer->getSourceAlign().valueOrOne());
  Access access = Access::aligned(alignment.value());
  access.isVolatile = intrinsic.isVolatile();
  return access;
}

} // namespace intrinsics

} // namespace tessel
