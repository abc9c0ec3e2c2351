// The intrinsics that need more on AMDGPU than a rule of their own name.
#pragma once

#include "tessel/llvm/targets/amdgpu/inputs.hpp"
#include "tessel/llvm/targets/amdgpu/masks.hpp"

namespace tessel::amdgpu {

class IntrinsicLowering {
public:
  IntrinsicLowering(Builder &builder, ValueImporter &values, Inputs &inputs, MaskImporter &masks)
      : b_(builder), values_(values), inputs_(inputs), masks_(masks) {}

  /// Nothing if it is left to the core, and no value if it has none.
  std::optional<Value> import(const llvm::IntrinsicInst &call) {
    namespace ids = llvm::Intrinsic;
    call_ = &call;
    switch (call.getIntrinsicID()) {
    case ids::amdgcn_workitem_id_x: return inputs_.workItemId(0);
    case ids::amdgcn_workitem_id_y: return inputs_.workItemId(1);
    case ids::amdgcn_workitem_id_z: return inputs_.workItemId(2);
    case ids::amdgcn_workgroup_id_x: return input(Input::workGroupIDX);
    case ids::amdgcn_workgroup_id_y: return input(Input::workGroupIDY);
    case ids::amdgcn_workgroup_id_z: return input(Input::workGroupIDZ);
    case ids::amdgcn_dispatch_ptr: return input(Input::dispatchPtr);
    case ids::amdgcn_dispatch_id: return input(Input::dispatchID);
    case ids::amdgcn_queue_ptr: return input(Input::queuePtr);
    case ids::amdgcn_kernarg_segment_ptr: return input(Input::kernargSegmentPtr);
    case ids::amdgcn_implicitarg_ptr: return input(Input::implicitArgPtr);
    case ids::amdgcn_lds_kernel_id: return input(Input::ldsKernelId);

    case ids::amdgcn_if:
    case ids::amdgcn_else:
    case ids::amdgcn_loop: return Value{};
    case ids::amdgcn_end_cf: masks_.end(operand(0)); return Value{};

    case ids::amdgcn_readlane: return acrossLanes(op::read_lane, {operand(0), uniform(1)});
    case ids::amdgcn_writelane:
      return acrossLanes(op::write_lane, {uniform(0), uniform(1), operand(2)});
    case ids::amdgcn_is_shared: return isIn(Space::local);
    case ids::amdgcn_is_private: return isIn(Space::scratch);
    case ids::amdgcn_addrspacecast_nonnull:
      return spaces::cast(b_, operand(0), spaceOf(*call.getArgOperand(0)), spaceOf(call), false);
    case ids::amdgcn_fdiv_fast:
      return FloatLowering(b_, Type::f32).divideRoughly(operand(0), operand(1));
    case ids::stackrestore: b_.writeRegister(reg::SP_REG, uniform(0)); return Value{};

    case ids::memcpy:
    case ids::memcpy_inline:
    case ids::memmove:
    case ids::memset:
    case ids::memset_inline: return transfer(llvm::cast<llvm::MemIntrinsic>(call));
    case ids::ctlz: return countZeros(Op::ctlz);
    case ids::cttz: return countZeros(Op::cttz);
    case ids::sqrt: return roughly(op::raw_sqrt);
    case ids::exp2: return roughly(op::raw_exp2);
    case ids::log2: return roughly(op::raw_log);
    case ids::is_fpclass: return classify();
    case ids::frexp: return decompose();
    case ids::frameaddress:
    case ids::returnaddress: return b_.refuse("walking the stack is not supported", type());
    default: return std::nullopt;
    }
  }

private:
  Type type() { return values_.types(call_->getType()); }
  Value operand(unsigned position) { return values_(call_->getArgOperand(position)); }
  Value input(Input which) { return inputs_.get(which, type()); }

  Value uniform(unsigned position) {
    const Value value = operand(position);
    if (b_.form(value.type) != Form::legal)
      return b_.refuse("only scalars of 32 or 64 bits can move between lanes", value.type);
    return b_.node(Op::firstLane, value.type, {}, value);
  }

  Value acrossLanes(Op op, std::initializer_list<Value> operands) {
    if (b_.form(type()) != Form::legal)
      return b_.refuse("only scalars of 32 or 64 bits can move between lanes", type());
    return b_.node(op, type(), {}, std::span(operands.begin(), operands.size()));
  }

  /// Applies `compute` to a scalar, or to each lane of a vector.
  Value mapLanes(Type type, Value source, std::invocable<Value> auto compute) {
    if (!b_.isVector(type))
      return compute(source);
    return composites::generate(b_, type,
                                [&](unsigned i) { return compute(b_.extract(source, i)); });
  }

  static Space spaceOf(const llvm::Value &pointer) {
    return idAt<Space>(pointer.getType()->getPointerAddressSpace());
  }

  Value isIn(Space space) {
    const Value top = pairs::high(b_, operand(0));
    return b_.compare(Cond::eq, top, spaces::apertureOf(b_, space));
  }

  std::optional<Value> countZeros(Op op) {
    const unsigned bits = call_->getType()->getScalarSizeInBits();
    if ((bits != 32 && bits != 64) || b_.constantOf(operand(1)) == 0)
      return std::nullopt;
    return mapLanes(type(), operand(0), [&](Value x) {
      return b_.resize(pairs::countZeros(b_, op, x), x.type, Extension::zero);
    });
  }

  std::optional<Value> roughly(Op op) {
    if (!call_->hasApproxFunc() || !call_->getType()->getScalarType()->isFloatTy())
      return std::nullopt;
    return mapLanes(type(), operand(0), [&](Value x) { return b_.node(op, x.type, {}, x); });
  }

  Value classify() {
    const Value classes = operand(1);
    return mapLanes(type(), operand(0), [&](Value x) {
      if (x.type != Type::f32 && x.type != Type::f64)
        return expand::isInClass(b_, x, *b_.constantOf(classes));
      return b_.node(op::is_in_class, Type::i1, {}, x, classes);
    });
  }

  std::optional<Value> decompose() {
    const Value source = operand(0);
    const Type lane = values_.types(call_->getArgOperand(0)->getType()->getScalarType());
    const Type exponents = b_.partType(type(), 1);
    const Type each = b_.isVector(exponents) ? vectors::laneType(b_, exponents) : exponents;
    if (lane != Type::f32 && lane != Type::f64)
      return std::nullopt;
    const auto fraction = [&](Value x) { return b_.node(op::mantissa, lane, {}, x); };
    const auto exponent = [&](Value x) {
      return b_.resize(b_.node(op::exponent, Type::i32, {}, x), each, Extension::sign);
    };
    return b_.compose(
        type(), {{mapLanes(source.type, source, fraction), mapLanes(exponents, source, exponent)}});
  }

  /// LLVM has turned all but the short ones into loops.
  Value transfer(const llvm::MemIntrinsic &call) {
    const std::uint64_t bytes =
        call.getLengthInBytes().value_or(llvm::APInt::getAllOnes(64)).getLimitedValue();
    if (bytes > bulk::maxInlineBytes)
      return b_.refuse("a copy or a fill of this length is not supported");
    const auto *copy = llvm::dyn_cast<llvm::MemTransferInst>(&call);
    const auto accessAt = [&](llvm::MaybeAlign alignment, unsigned space, std::uint64_t offset) {
      Access access = Access::aligned(alignment.valueOrOne().value()).at(offset);
      access.addressSpace = space;
      access.isVolatile = call.isVolatile();
      return access;
    };

    // Loading first makes overlap harmless.
    const std::uint64_t batch = llvm::isa<llvm::MemMoveInst>(call) ? bytes : 64;
    for (std::uint64_t first = 0; first < bytes; first += batch) {
      const std::uint64_t end = std::min(bytes, first + batch);
      WordList chunks;
      for (std::uint64_t offset = first; offset < end; offset += 16) {
        const Type chunk = b_.types.vector(Type::i8, std::min<std::uint64_t>(end - offset, 16));
        chunks.push_back(!copy ? filled(chunk, operand(1))
                               : b_.load(chunk, memory::offsetBy(b_, operand(1), offset),
                                         accessAt(copy->getSourceAlign(),
                                                  copy->getSourceAddressSpace(), offset)));
      }
      for (std::uint64_t offset = first; offset < end; offset += 16)
        b_.store(chunks[(offset - first) / 16], memory::offsetBy(b_, operand(0), offset),
                 accessAt(call.getDestAlign(), call.getDestAddressSpace(), offset));
    }
    return {};
  }

  Value filled(Type chunk, Value byte) {
    const Value pattern =
        b_.binary(Op::mul, b_.resize(byte, Type::i32, Extension::zero), 0x01010101);
    return words::join(b_, chunk, WordList(4, pattern));
  }

  Builder &b_;
  ValueImporter &values_;
  Inputs &inputs_;
  MaskImporter &masks_;
  const llvm::IntrinsicInst *call_ = nullptr;
};

} // namespace tessel::amdgpu
