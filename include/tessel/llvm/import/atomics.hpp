// The atomic instructions that LLVM's expansion pass leaves to the selector. Each is one
// instruction of the target, or a call of a routine that picks one at run time.
#pragma once

#include "tessel/legalize/atomics.hpp"
#include "tessel/llvm/import/pseudo.hpp"
#include "tessel/llvm/import/values.hpp"

#include <llvm/CodeGen/ISDOpcodes.h>
#include <llvm/CodeGen/RuntimeLibcallUtil.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>

namespace tessel {

class AtomicImporter {
public:
  AtomicImporter(Builder &builder, ValueImporter &values) : b_(builder), values_(values) {}

  void begin(const llvm::TargetSubtargetInfo &subtarget) { subtarget_ = &subtarget; }

  [[gnu::noinline]] Value load(Type type, Value pointer, Access access) {
    checkSegment(type, access);
    const Value pair = atomics::loadPair(b_, type, pointer);
    if (pair && access.ordering > Ordering::monotonic)
      addFence(Ordering::acquire);
    return pair ? pair : b_.load(type, pointer, access);
  }

  [[gnu::noinline]] void store(Value value, Value pointer, Access access) {
    checkSegment(value.type, access);
    if (atomics::isTwoWords(b_, value.type) && access.ordering > Ordering::monotonic)
      addFence(Ordering::release);
    if (!atomics::storePair(b_, value, pointer))
      b_.store(value, pointer, access);
    else if (access.ordering == Ordering::sequential)
      addFence(Ordering::sequential);
  }

  void fence(const llvm::FenceInst &fence) {
    if (fence.getSyncScopeID() == llvm::SyncScope::SingleThread) {
      pseudo(b_, llvm::TargetOpcode::MEMBARRIER);
      return;
    }
    addFence(idAt<Ordering>(static_cast<unsigned>(fence.getOrdering())), fence.getSyncScopeID());
  }

  Value compareAndSwap(const llvm::AtomicCmpXchgInst &swap) {
    const Value pointer = values_(swap.getPointerOperand());
    const Value expected = values_(swap.getCompareOperand());
    const Value desired = values_(swap.getNewValOperand());
    const Type type = values_.types(swap.getType());
    const Access access = accessOf(swap, swap.getMergedOrdering());
    checkSegment(expected.type, access);
    Value old = atomics::compareAndSwap(b_, pointer, expected, desired, access);
    if (!old)
      old = callRoutine(llvm::ISD::ATOMIC_CMP_SWAP, access, {{expected, desired, pointer}});
    if (!old)
      return b_.refuse("this cmpxchg is not supported", type);
    return b_.compose(type, {{old, b_.compare(Cond::eq, old, expected)}});
  }

  Value update(const llvm::AtomicRMWInst &update) {
    const Value pointer = values_(update.getPointerOperand());
    const Value operand = values_(update.getValOperand());
    const Access access = accessOf(update, update.getOrdering());
    const auto *kind = std::ranges::find(kinds, update.getOperation(), &Kind::source);
    Value old;
    if (kind != kinds.end() && isSimpleInteger(operand.type))
      old = perform(kind->op, kind->routine, pointer, operand, access);
    return old ? old : b_.refuse("this atomicrmw is not supported", operand.type);
  }

  /// `Op::opaque` if the graph has none.
  static Op opOf(llvm::AtomicRMWInst::BinOp operation) {
    const auto *kind = std::ranges::find(kinds, operation, &Kind::source);
    return kind == kinds.end() ? Op::opaque : kind->op;
  }

private:
  using Rmw = llvm::AtomicRMWInst;

  struct Kind {
    Rmw::BinOp source;
    Op op;
    llvm::ISD::NodeType routine;
  };

  static constexpr std::array<Kind, 13> kinds{{
      {Rmw::Xchg, Op::atomicSwap, llvm::ISD::ATOMIC_SWAP},
      {Rmw::Add, Op::atomicAdd, llvm::ISD::ATOMIC_LOAD_ADD},
      {Rmw::Sub, Op::atomicSub, llvm::ISD::ATOMIC_LOAD_SUB},
      {Rmw::And, Op::atomicAnd, llvm::ISD::ATOMIC_LOAD_AND},
      {Rmw::Or, Op::atomicOr, llvm::ISD::ATOMIC_LOAD_OR},
      {Rmw::Xor, Op::atomicXor, llvm::ISD::ATOMIC_LOAD_XOR},
      {Rmw::Min, Op::atomicSmin, llvm::ISD::ATOMIC_LOAD_MIN},
      {Rmw::Max, Op::atomicSmax, llvm::ISD::ATOMIC_LOAD_MAX},
      {Rmw::UMin, Op::atomicUmin, llvm::ISD::ATOMIC_LOAD_UMIN},
      {Rmw::UMax, Op::atomicUmax, llvm::ISD::ATOMIC_LOAD_UMAX},
      {Rmw::UIncWrap, Op::atomicIncrement, llvm::ISD::ATOMIC_LOAD_UINC_WRAP},
      {Rmw::UDecWrap, Op::atomicDecrement, llvm::ISD::ATOMIC_LOAD_UDEC_WRAP},
      {Rmw::FAdd, Op::atomicFadd, llvm::ISD::ATOMIC_LOAD_FADD},
  }};

  /// The nodes for two words have no address space, which from 256 on is a segment.
  void checkSegment(Type type, Access access) {
    if (access.addressSpace >= 256 && atomics::isTwoWords(b_, type))
      b_.refuse("an atomic access of two words is not supported in this address space");
  }

  void addFence(Ordering ordering, llvm::SyncScope::ID scope = llvm::SyncScope::System) {
    const Type type = b_.target().pointer;
    const Value strength = b_.constant(type, index(ordering));
    b_.effect(Op::atomicFence, Type::none, 0, strength, b_.constant(type, scope));
  }

  Value perform(Op op, llvm::ISD::NodeType routine, Value pointer, Value operand, Access access) {
    if (const Value old = atomics::update(b_, op, pointer, access, operand))
      return old;
    if (op == Op::atomicSub)
      return perform(Op::atomicAdd, llvm::ISD::ATOMIC_LOAD_ADD, pointer,
                     b_.binary(Op::sub, b_.zero(operand.type), operand), access);
    if (op == Op::atomicAnd)
      return perform(Op::atomicClear, llvm::ISD::ATOMIC_LOAD_CLR, pointer,
                     b_.binary(Op::bitXor, operand, -1), access);
    return callRoutine(routine, access, {{operand, pointer}});
  }

  /// No value if there is no such routine.
  Value callRoutine(llvm::ISD::NodeType operation, Access access,
                    std::span<const Value> arguments) {
    const Type type = arguments[0].type;
    const llvm::RTLIB::Libcall routine = llvm::RTLIB::getOUTLINE_ATOMIC(
        operation, static_cast<llvm::AtomicOrdering>(access.ordering),
        llvm::MVT::getIntegerVT(b_.bits(type)));
    if (routine == llvm::RTLIB::UNKNOWN_LIBCALL)
      return {};
    const char *name = subtarget_->getTargetLowering()->getLibcallName(routine);
    return name ? runtime::call(b_, name, type, arguments, ArgumentFlags::noFlags) : Value{};
  }

  Builder &b_;
  ValueImporter &values_;
  const llvm::TargetSubtargetInfo *subtarget_ = nullptr;
};

} // namespace tessel
