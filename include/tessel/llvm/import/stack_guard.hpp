// The stack protector. LLVM's pass stores the guard, and unless FastISel is enabled it leaves the
// check to the selector.
#pragma once

#include "tessel/llvm/import/pseudo.hpp"
#include "tessel/llvm/import/values.hpp"

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/IntrinsicInst.h>

namespace tessel {

class StackGuardImporter {
public:
  StackGuardImporter(Builder &builder, ValueImporter &values) : b_(builder), values_(values) {}

  void begin(const llvm::MachineFunction &function) {
    function_ = &function;
    unchecked_ = {};
    failure_ = BlockId::none;
  }

  /// The pseudo-instruction is loaded again rather than spilled, and so is its address.
  Value loadGuard() {
    const llvm::Module &module = *function_->getFunction().getParent();
    if (!lowering().useLoadStackGuardNode(module) || lowering().useStackGuardXorFP())
      return b_.refuse("this kind of stack guard is not supported", b_.target().pointer);
    return pseudo(b_, llvm::TargetOpcode::LOAD_STACK_GUARD, b_.target().pointer);
  }

  void protect(const llvm::CallBase &call) {
    const llvm::Value *source = call.getArgOperand(0);
    const Value slot = values_(call.getArgOperand(1));
    if (b_.view(slot).op() != Op::frameindex) {
      b_.refuse("the stack guard's slot is not a fixed object");
      return;
    }
    b_.graph.frameObjects[idAt<FrameObjectId>(b_.view(slot).value())].isStackGuard = true;
    b_.store(values_(source), slot, slotAccess());

    // A check in the IR would be a second use of the slot.
    const auto *guard = llvm::dyn_cast<llvm::IntrinsicInst>(source);
    if (guard && guard->getIntrinsicID() == llvm::Intrinsic::stackguard &&
        call.getArgOperand(1)->hasOneUse() && function_->getFunction().hasStackProtectorFnAttr())
      unchecked_ = slot;
  }

  /// Call this before each return and tail call. It may go on in a new block.
  void beforeLeaving() {
    if (unchecked_) [[unlikely]]
      check();
  }

  /// Call this after the last block.
  void finish() {
    if (failure_ != BlockId::none) [[unlikely]]
      addFailure();
  }

private:
  const llvm::TargetLowering &lowering() const {
    return *function_->getSubtarget().getTargetLowering();
  }

  Access slotAccess() {
    Access access = Access::aligned(memory::bytesOf(b_, b_.target().pointer));
    access.isVolatile = true;
    return access;
  }

  [[gnu::noinline]] void check() {
    if (failure_ == BlockId::none)
      failure_ = b_.addBlock();
    const BlockId intact = b_.addBlock(b_.graph.blocks[b_.currentBlock()].handle);
    const Value guard = loadGuard();
    const Value stored = b_.load(guard.type, unchecked_, slotAccess());
    b_.branch(b_.compare(Cond::ne, guard, stored), {failure_}, {intact, Probability::certain});
    b_.enter(intact);
  }

  [[gnu::noinline]] void addFailure() {
    b_.enter(failure_);
    b_.markRare(Rarity::never);
    if (const char *routine = lowering().getLibcallName(llvm::RTLIB::STACKPROTECTOR_CHECK_FAIL))
      runtime::call(b_, routine, Type::none, {});
    else
      b_.refuse("no routine reports a smashed stack");
    const llvm::TargetOptions &options = function_->getTarget().Options;
    if (options.TrapUnreachable && !options.NoTrapAfterNoreturn)
      b_.effect(Op::trap, Type::none, 0);
  }

  Builder &b_;
  ValueImporter &values_;
  const llvm::MachineFunction *function_ = nullptr;
  /// The guard's slot, if the check is left to us.
  Value unchecked_;
  BlockId failure_ = BlockId::none;
};

} // namespace tessel
