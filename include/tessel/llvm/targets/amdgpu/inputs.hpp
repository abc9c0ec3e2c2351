// What a function is given besides its arguments: work-item IDs, and pointers to the dispatch's
// data. An entry function gets them from the hardware, and any other in fixed registers.
#pragma once

#include "tessel/llvm/import/values.hpp"
#include "tessel/llvm/targets/amdgpu/stock_state.hpp"
#include "tessel/llvm/targets/amdgpu_state.hpp"
#include "tessel/targets/amdgpu/target.hpp"

namespace tessel::amdgpu {

class Inputs {
public:
  explicit Inputs(Builder &builder) : b_(builder) {}

  void receiveAsCallee() {
    values_ = {};
    for (const Passed &input : passed)
      values_[index(input.which)] = b_.incoming(input.reg, input.type);
    packedIds_ = b_.incoming(idsRegister, Type::i32);
    masks_ = {idMask, idMask << idBits, idMask << 2 * idBits};
    std::fill_n(&values_[index(Input::workItemIDX)], 3, packedIds_);
  }

  /// Returns where LLVM has put the inputs.
  const FunctionState &receiveAsEntry(llvm::MachineFunction &function) {
    const FunctionState &state = stateOf(function);
    values_ = {};
    for (const Passed &input : passed)
      receive(state, input.which, input.type);
    receive(state, Input::kernargSegmentPtr, Type::i64);
    for (unsigned axis = 0; axis < 3; ++axis) {
      const auto which = idAt<Input>(index(Input::workItemIDX) + axis);
      receive(state, which, Type::i32);
      masks_[axis] = state.input(which).mask;
    }
    packedIds_ = masks_[0] == idMask ? values_[index(Input::workItemIDX)] : Value{};
    return state;
  }

  void set(Input which, Value value) { values_[index(which)] = value; }

  /// A function that has promised not to use an input does not get it.
  Value get(Input which, Type type) {
    const Value value = values_[index(which)];
    return value ? value : b_.constant(type, 0);
  }

  Value workItemId(unsigned axis) {
    const Value word = get(idAt<Input>(index(Input::workItemIDX) + axis), Type::i32);
    if (masks_[axis] == ~0U)
      return b_.narrowed(word, idBits);
    return b_.binary(Op::bitAnd, b_.binary(Op::srl, word, std::countr_zero(masks_[axis])), idMask);
  }

  /// Those that the callee may use.
  std::span<const Binding> forCall(const llvm::CallBase &call) {
    bindings_.clear();
    if (b_.legality().holds(when::BufferScratch)) {
      const Value descriptor =
          b_.leaf(Op::physicalRegister, simpleVector(Type::i32, 4), index(reg::PRIVATE_RSRC_REG));
      bindings_.push({reg::SGPR0_SGPR1_SGPR2_SGPR3, descriptor.node});
    }
    for (const Passed &input : passed)
      if (const Value value = values_[index(input.which)]; value && !call.hasFnAttr(input.unless))
        bindings_.push({input.reg, value.node});

    Value ids;
    for (unsigned axis = 0; axis < 3; ++axis) {
      if (call.hasFnAttr(withoutId[axis]))
        continue;
      const Value id =
          packedIds_ ? packedIds_ : b_.binary(Op::shl, workItemId(axis), axis * idBits);
      ids = ids && !packedIds_ ? b_.binary(Op::bitOr, ids, id) : id;
    }
    if (ids)
      bindings_.push({idsRegister, ids.node});
    return bindings_;
  }

private:
  struct Passed {
    Input which;
    Reg reg;
    Type type;
    /// The attribute of a function that does not use it.
    llvm::StringLiteral unless;
  };

  static constexpr std::array<Passed, 8> passed{{
      {Input::dispatchPtr, reg::SGPR4_SGPR5, Type::i64, "amdgpu-no-dispatch-ptr"},
      {Input::queuePtr, reg::SGPR6_SGPR7, Type::i64, "amdgpu-no-queue-ptr"},
      {Input::implicitArgPtr, reg::SGPR8_SGPR9, Type::i64, "amdgpu-no-implicitarg-ptr"},
      {Input::dispatchID, reg::SGPR10_SGPR11, Type::i64, "amdgpu-no-dispatch-id"},
      {Input::workGroupIDX, reg::SGPR12, Type::i32, "amdgpu-no-workgroup-id-x"},
      {Input::workGroupIDY, reg::SGPR13, Type::i32, "amdgpu-no-workgroup-id-y"},
      {Input::workGroupIDZ, reg::SGPR14, Type::i32, "amdgpu-no-workgroup-id-z"},
      {Input::ldsKernelId, reg::SGPR15, Type::i32, "amdgpu-no-lds-kernel-id"},
  }};

  /// The three work-item IDs share one register, X lowest.
  static constexpr Reg idsRegister = reg::VGPR31;
  static constexpr unsigned idBits = 10;
  static constexpr std::uint32_t idMask = (1U << idBits) - 1;
  static constexpr std::array<llvm::StringLiteral, 3> withoutId{
      "amdgpu-no-workitem-id-x", "amdgpu-no-workitem-id-y", "amdgpu-no-workitem-id-z"};

  void receive(const FunctionState &state, Input which, Type type) {
    if (const Reg reg = state.input(which).reg; reg != Reg::none)
      values_[index(which)] = b_.incoming(reg, type);
  }

  /// Reading the state is slow, and most kernels of a module are alike.
  const FunctionState &stateOf(llvm::MachineFunction &function) {
    StockState(function).chooseInputRegisters();
    Shape shape{&function.getSubtarget(), function.getFunction().getAttributes().getFnAttrs(),
                function.getFunction().getCallingConv(),
                function.getFunction().getMetadata("reqd_work_group_size")};
    for (const auto &[reg, copy] : function.getRegInfo().liveins())
      shape.liveIns.push_back(reg);
    if (shape != lastShape_) {
      lastShape_ = std::move(shape);
      lastState_ = access_.read(function);
    }
    return lastState_;
  }

  /// All that the places of the inputs depend on.
  struct Shape {
    const llvm::TargetSubtargetInfo *subtarget = nullptr;
    llvm::AttributeSet attributes;
    llvm::CallingConv::ID convention = 0;
    /// An axis of one work-item has no ID.
    const llvm::MDNode *groupSize = nullptr;
    llvm::SmallVector<llvm::MCRegister, 16> liveIns;

    bool operator==(const Shape &) const = default;
  };

  Builder &b_;
  StateAccess access_;
  Shape lastShape_;
  FunctionState lastState_;
  std::array<Value, inputKeys.size()> values_;
  std::array<std::uint32_t, 3> masks_{};
  /// The IDs as a callee takes them, if they arrive so.
  Value packedIds_;
  Buffer<Binding> bindings_;
};

} // namespace tessel::amdgpu
