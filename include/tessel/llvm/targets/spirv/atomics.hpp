// LLVM's atomic instructions, as calls of the builtins that do the same.
#pragma once

#include "tessel/llvm/targets/spirv/context.hpp"

namespace tessel::spirv {

class AtomicImporter {
public:
  explicit AtomicImporter(Context &context) : in_(context), b_(context.b) {}

  Value load(const llvm::LoadInst &load) {
    requireAligned(load, load.getType());
    const Type type = in_.typeOf(load);
    const Value read =
        call("atomic_load_explicit", bitsOf(type),
             {in_(load.getPointerOperand()), order(load.getOrdering()), scope(load)});
    return fromBits(read, type);
  }

  void store(const llvm::StoreInst &store) {
    requireAligned(store, store.getValueOperand()->getType());
    call("atomic_store_explicit", in_.registry.nothing,
         {in_(store.getPointerOperand()), toBits(in_(store.getValueOperand())),
          order(store.getOrdering()), scope(store)});
  }

  Value update(const llvm::AtomicRMWInst &update) {
    requireAligned(update, update.getType());
    const Type type = in_.typeOf(update);
    const llvm::StringRef operation = llvm::AtomicRMWInst::getOperationName(update.getOperation());
    const Value old = call("atomicrmw " + operation.str(), bitsOf(type),
                           {in_(update.getPointerOperand()), toBits(in_(update.getValOperand())),
                            order(update.getOrdering()), scope(update)});
    return fromBits(old, type);
  }

  /// The old value, and whether it was the expected one.
  std::array<Value, 2> compareAndSwap(const llvm::AtomicCmpXchgInst &swap) {
    requireAligned(swap, swap.getCompareOperand()->getType());
    const Type type = in_.typeOf(swap.getCompareOperand()->getType());
    const Value expected = toBits(in_(swap.getCompareOperand()));
    const Value old =
        call("op cmpxchg", expected.type,
             {in_(swap.getPointerOperand()), expected, toBits(in_(swap.getNewValOperand())),
              order(swap.getMergedOrdering()), order(swap.getFailureOrdering()), scope(swap)});
    return {fromBits(old, type), b_.compare(Cond::eq, old, expected)};
  }

  void fence(const llvm::FenceInst &fence) {
    constexpr int localAndGlobal = 3;
    call("atomic_work_item_fence", in_.registry.nothing,
         {b_.constant(Type::i32, localAndGlobal), order(fence.getOrdering()), scope(fence)});
  }

private:
  Value call(const std::string &name, Type type, std::initializer_list<Value> arguments) {
    const BuiltinRow *row = findRow(name, arguments.size());
    if (!row || b_.refusal())
      return b_.refuse(name + " is not supported", type);
    return in_.builtins.lower({row}, type, arguments);
  }

  /// SPIR-V's atomic instructions cannot state an alignment.
  void requireAligned(const auto &access, llvm::Type *type) {
    if (access.getAlign().value() < in_.types.layout.getTypeStoreSize(type).getKnownMinValue())
      b_.refuse("an atomic access must be aligned to its size");
  }

  /// A pointer is exchanged as its address.
  Type bitsOf(Type type) {
    if (in_.registry.isPointer(type))
      return in_.registry.environment.size;
    if (b_.isVector(type) || (b_.bits(type) != 32 && b_.bits(type) != 64))
      b_.refuse("an atomic access must be to a scalar of 32 or 64 bits");
    return type;
  }
  Value toBits(Value value) {
    return bitsOf(value.type) == value.type ? value : in_.lowering.toAddress(value);
  }
  Value fromBits(Value bits, Type type) {
    return bits.type == type ? bits : in_.lowering.fromAddress(bits, type);
  }

  Value order(llvm::AtomicOrdering ordering) {
    return b_.constant(Type::i32, static_cast<int>(llvm::toCABI(ordering)));
  }

  /// As OpenCL numbers them. Any other is taken as the widest.
  Value scope(const auto &instruction) {
    const auto name = instruction.getContext().getSyncScopeName(instruction.getSyncScopeID());
    return b_.constant(Type::i32, llvm::StringSwitch<int>(name.value_or(""))
                                      .Case("singlethread", 0)
                                      .Case("workgroup", 1)
                                      .Case("device", 2)
                                      .Case("subgroup", 4)
                                      .Default(3));
  }

  Context &in_;
  Builder &b_;
};

} // namespace tessel::spirv
