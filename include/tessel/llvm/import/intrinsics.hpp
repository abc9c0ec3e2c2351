// The intrinsics that every target has. Most are one operation of the graph.
#pragma once

#include "tessel/legalize/atomics.hpp"
#include "tessel/legalize/frame_chain.hpp"
#include "tessel/llvm/import/exceptions.hpp"
#include "tessel/llvm/import/stack_guard.hpp"
#include "tessel/llvm/import/target_intrinsics.hpp"

#include <llvm/IR/IntrinsicInst.h>

namespace tessel {

/// What a function's intrinsics ask of its frame.
struct FrameNeeds {
  bool framePointer = false;
  bool savesAllRegisters = false;
};

class IntrinsicImporter {
public:
  IntrinsicImporter(Builder &builder, ValueImporter &values, StackGuardImporter &guard,
                    ExceptionImporter &exceptions)
      : b_(builder), values_(values), guard_(guard), exceptions_(exceptions) {}

  void begin(const llvm::MachineFunction &function) {
    function_ = &function;
    needs = {};
  }

  /// No value if it has no result.
  Value import(const llvm::CallBase &call, llvm::Intrinsic::ID id) {
    namespace ids = llvm::Intrinsic;
    switch (id) {
    case ids::lifetime_start: return markLifetime(call, Op::lifetimeStart);
    case ids::lifetime_end: return markLifetime(call, Op::lifetimeEnd);
    case ids::invariant_start: return b_.undef(b_.target().pointer);
    default: break;
    }
    if (intrinsics::doesNothing(id))
      return {};
    if (intrinsics::givesFirstOperand(id))
      return operand(call, 0);

    const Type type = values_.types(call.getType());
    if (call.hasOperandBundles()) [[unlikely]]
      return b_.refuse("operand bundles are not supported", type);
    operands_.clear();
    for (const llvm::Use &argument : call.args()) {
      if (argument->getType()->isMetadataTy() || argument->getType()->isTokenTy())
        return unsupported(call, type);
      operands_.push(values_(argument));
    }
    if (b_.refusal())
      return b_.undef(type);
    if (const Op op = intrinsics::plainOp(id); op != Op::opaque)
      return plain(call, op, type);
    if (const auto [op, test] = intrinsics::withOverflow(id); op != Op::opaque)
      return withOverflow(type, op, test);
    const Value result = intrinsics::arithmetic(b_, id, type, operands_);
    return result ? result : compute(call, id, type);
  }

  FrameNeeds needs;

private:
  Value operand(const llvm::CallBase &call, unsigned position) {
    return values_(call.getArgOperand(position));
  }

  Value unsupported(const llvm::CallBase &call, Type type) {
    return b_.refuse(call.getCalledOperand()->getName().str() + " is not supported", type);
  }

  Value plain(const llvm::CallBase &call, Op op, Type type) {
    if (op == Op::fmuladd &&
        function_->getTarget().Options.AllowFPOpFusion == llvm::FPOpFusion::Strict)
      return expand::floating(b_, op, type, operands_);
    // Reducing a wide amount later would take a division.
    if (op == Op::fshl || op == Op::fshr)
      if (const auto *amount = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(2)))
        operands_[2] = b_.constant(type, amount->getValue().urem(amount->getBitWidth()));
    const bool takesInt = op == Op::fpowi || op == Op::fldexp;
    if (takesInt &&
        call.getArgOperand(1)->getType()->getScalarSizeInBits() != b_.bits(b_.target().cInt))
      return unsupported(call, type);
    return b_.apply(op, type, operands_, fastMathFlags(call));
  }

  Value compute(const llvm::CallBase &call, llvm::Intrinsic::ID id, Type type) {
    namespace ids = llvm::Intrinsic;
    const Value x = operands_.empty() ? Value{} : operands_[0];
    const Value y = operands_.size() < 2 ? Value{} : operands_[1];
    switch (id) {
    case ids::ptrmask: return b_.binary(Op::bitAnd, x, y);
    // Multiplying by one quiets a NaN, and flushes a denormal if the processor is set to.
    case ids::canonicalize:
      return b_.binary(Op::fmul, x, values_(llvm::ConstantFP::get(call.getType(), 1)));
    case ids::frexp: return withOutputs("frexp%f", type, 1);
    case ids::modf: return withOutputs("modf%f", type, 1);
    case ids::sincos:
      if (function_->getTarget().getTargetTriple().isOSDarwin()) // Its C library has no sincos.
        return b_.compose(type, {{b_.unary(Op::fsin, x), b_.unary(Op::fcos, x)}});
      return withOutputs("sincos%f", type, 0);
    case ids::stacksave: return b_.readRegister(b_.target().stackPointer, type);
    case ids::get_dynamic_area_offset: return b_.constant(type, 0);
    case ids::stackguard: return guard_.loadGuard();
    case ids::eh_typeid_for: return exceptions_.typeId(call);
    case ids::frameaddress: return frames::frameAt(b_, depthOf(x));
    case ids::returnaddress: {
      const llvm::TargetRegisterInfo &registers = *function_->getSubtarget().getRegisterInfo();
      const llvm::MCRegister link = registers.getRARegister();
      const bool hasLink = link != registers.getProgramCounter();
      return frames::returnAddressAt(b_, depthOf(x), hasLink ? idAt<Reg>(link.id()) : Reg::none);
    }
    case ids::allow_runtime_check:
    case ids::allow_ubsan_check: return b_.constant(type, 1);
    default: break;
    }
    if (type == Type::none && perform(call, id))
      return {};
    return leaveToTarget(call, id, type);
  }

  std::uint64_t depthOf(Value level) {
    needs.framePointer = true;
    return b_.view(level).unsignedValue();
  }

  Value leaveToTarget(const llvm::CallBase &call, llvm::Intrinsic::ID id, Type type) {
    for (unsigned i = 0; i < call.arg_size(); ++i)
      if (llvm::Type *element = call.getParamElementType(i))
        operands_.push(b_.constant(b_.target().pointer, 8 * values_.types.layoutOf(element).size));

    const auto isWord = [&](unsigned i) { return b_.partType(type, i) == b_.word(); };
    const bool isPair = b_.types[type].kind == TypeKind::structure && b_.partCount(type) == 2 &&
                        isWord(0) && isWord(1);
    const std::optional<Value> result =
        targets_.import(call, id, isPair ? b_.word() : type, operands_);
    if (!result)
      return unsupported(call, type);
    return isPair ? b_.compose(type, atomics::resultsOf(b_, *result)) : *result;
  }

  /// Says whether it knew the intrinsic.
  bool perform(const llvm::CallBase &call, llvm::Intrinsic::ID id) {
    namespace ids = llvm::Intrinsic;
    switch (id) {
    case ids::memcpy:
    case ids::memcpy_inline: bulk::copy(b_, requestOf(call), false); break;
    case ids::memmove: bulk::copy(b_, requestOf(call), true); break;
    case ids::memset:
    case ids::memset_inline: bulk::fill(b_, requestOf(call)); break;
    case ids::vastart: b_.startVarArgs(operands_[0]); break;
    case ids::vacopy: b_.copyVarArgs(operands_[0], operands_[1]); break;
    case ids::stackrestore: b_.writeRegister(b_.target().stackPointer, operands_[0]); break;
    case ids::prefetch: b_.node(Op::prefetch, Type::none, NodeFlags::ordered, operands_); break;
    case ids::stackprotector: guard_.protect(call); break;
    case ids::eh_unwind_init: needs.savesAllRegisters = true; break;
    case ids::clear_cache: runtime::call(b_, "__clear_cache", Type::none, operands_); break;
    case ids::fake_use:
      for (const Value value : operands_)
        b_.forEachRegister(
            value, [&](Value kept) { pseudo(b_, llvm::TargetOpcode::FAKE_USE, Type::none, kept); });
      break;
    case ids::trap: return trap(call, Op::trap);
    case ids::debugtrap: return trap(call, Op::debugtrap);
    case ids::ubsantrap: return trap(call, Op::ubsantrap);
    default: return false;
    }
    return true;
  }

  bool trap(const llvm::CallBase &call, Op op) {
    b_.node(op, Type::none, NodeFlags::ordered, operands_);
    return !call.hasFnAttr("trap-func-name");
  }

  bulk::Request requestOf(const llvm::CallBase &call) {
    const auto &intrinsic = llvm::cast<llvm::MemIntrinsic>(call);
    const auto isInSegment = [](const llvm::Value *argument) {
      return argument->getType()->isPointerTy() &&
             argument->getType()->getPointerAddressSpace() >= 256;
    };
    if (llvm::any_of(call.args(), isInSegment))
      b_.refuse("copying or filling memory in this address space is not supported", Type::none);
    const Access access = intrinsics::accessOfBulk(intrinsic);
    return {operands_[0], operands_[1], operands_[2], access, intrinsic.isForceInlined()};
  }

  /// The C library has no functions on halves.
  Value withOutputs(std::string_view spelling, Type type, unsigned returned) {
    if (operands_[0].type != Type::f16)
      return runtime::callWithOutputs(b_, spelling, type, operands_[0], returned);
    const Type second = b_.types.member(type, 1).type;
    const Type wide =
        b_.types.structure({{{Type::f32, 0}, {isFloat(second) ? Type::f32 : second, 4}}});
    const Value operand = b_.convert(Op::fpextend, Type::f32, operands_[0]);
    const Value results = runtime::callWithOutputs(b_, spelling, wide, operand, returned);
    return b_.fromParts(type, [&](unsigned i) {
      const Value result = b_.part(results, i);
      return isFloat(result.type) ? b_.convert(Op::fpround, Type::f16, result) : result;
    });
  }

  Value withOverflow(Type type, Op op, Op test) {
    const Value result = b_.binary(op, operands_[0], operands_[1]);
    return b_.compose(type, {{result, b_.overflows(test, operands_[0], operands_[1])}});
  }

  /// Only the optimiser's stack colouring reads these.
  Value markLifetime(const llvm::CallBase &call, Op op) {
    if (!b_.legality().optimizes())
      return {};
    const Value object = values_.find(call.getArgOperand(0));
    if (object && b_.view(object).op() == Op::frameindex)
      b_.effect(op, Type::none, 0, object);
    return {};
  }

  Builder &b_;
  ValueImporter &values_;
  StackGuardImporter &guard_;
  ExceptionImporter &exceptions_;
  const llvm::MachineFunction *function_ = nullptr;
  Buffer<Value> operands_;
  TargetIntrinsicImporter targets_{b_};
};

} // namespace tessel
