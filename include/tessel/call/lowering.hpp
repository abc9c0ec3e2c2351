// Calls, jumps to a callee and returns. Parts move through registers and stack slots, and a result
// too large for registers goes through memory.
#pragma once

#include "tessel/call/callee.hpp"
#include "tessel/legalize/bulk_memory.hpp"

namespace tessel {

class CallLowering : CallParts {
public:
  CallLowering(Builder &builder, const Convention &convention)
      : CallParts(builder, convention), entry_(builder.entry_) {}

  Value call(const Signature &signature, Value callee, std::span<const Value> arguments) {
    const Type resultType = signature.result.type;
    Value resultAddress;
    const Access resultAccess = Access::aligned(b_.target().stackAlignment);
    if (!placeResult(signature.result))
      resultAddress = resultSlot(resultType);

    const CallState state = placeArguments(signature, bool(resultAddress));
    cutArguments(signature, resultAddress, arguments);
    // An object of that alignment makes the frame realign the stack pointer.
    if (state.alignment > b_.target().stackAlignment) [[unlikely]]
      b_.stackSlot(1, state.alignment);
    const std::uint64_t stackBytes = roundUp(state.stackBytes, b_.target().stackAlignment);
    // A call that copies an argument runs in the frame of the call that it serves.
    const bool hasFrame = stackBytes != 0 || (convention_.bracketsCalls &&
                                              b_.legality().optimizes() && !entry_.isInCallFrame);
    if (hasFrame)
      adjustStack(Op::callseqStart, stackBytes);
    if (state.usesMemory) [[unlikely]]
      passInMemory();
    const CallId id = bindInputs(convention_.preserved);
    const bool isSpecial =
        signature.returnsTwice && b_.isLegal(Op::callReturningTwice, callee.type);
    b_.effect(isSpecial ? Op::callReturningTwice : Op::call, Type::none, index(id), callee);

    if (!resultAddress && resultType != Type::none) {
      placeResult(signature.result);
      bindOutputs(id);
    }
    if (hasFrame)
      adjustStack(Op::callseqEnd, stackBytes);
    if (resultAddress)
      return b_.load(resultType, resultAddress, resultAccess);
    std::uint32_t next = 0;
    return resultType == Type::none ? Value{} : join(resultType, next);
  }

  /// The callee's stack arguments take the place of the function's own.
  bool tailCall(const Signature &signature, Value callee, std::span<const Value> arguments) {
    if (!b_.isLegal(Op::tailCall, callee.type) || !returnsAlike(signature, arguments))
      return false;
    const CallState state = placeArguments(signature, bool(entry_.resultAddress));
    if (state.stackBytes > entry_.stackBytes || state.alignment > b_.target().stackAlignment ||
        (state.usesMemory && (!signature.mustJump || std::ranges::any_of(parts_, needsTemporary))))
      return false;

    isJump_ = true;
    cutArguments(signature, entry_.resultAddress, arguments);
    if (state.usesMemory) [[unlikely]]
      passInMemory();
    b_.effect(Op::tailCall, Type::none, index(bindInputs(convention_.preserved)), callee);
    return true;
  }

  void ret(Value result) {
    Parameter returned = entry_.result;
    if (entry_.resultAddress)
      b_.store(std::exchange(result, {}), entry_.resultAddress, {});
    if (entry_.returnedAddress) {
      result = entry_.returnedAddress;
      returned = {result.type, ArgumentFlags::pointer};
    }
    placeResult(result ? returned : Parameter{});
    if (result)
      cut(result, returned.flags);
    b_.effect(Op::ret, Type::none, index(bindInputs(RegMask::none)));
  }

private:
  /// The bytes from the start of a value to the end of its last scalar.
  std::uint64_t extentOf(Type type) {
    const TypeInfo info = b_.types[type];
    if (info.bits != 0 || info.count == 0)
      return memory::bytesOf(b_, type);
    const Field last = b_.types.member(type, info.count - 1);
    return last.offset + extentOf(last.type);
  }

  Value resultSlot(Type type) { return b_.stackSlot(extentOf(type), b_.target().stackAlignment); }

  /// Whether the callee leaves the registers and the result as this function must.
  bool returnsAlike(const Signature &signature, std::span<const Value> arguments) {
    const Convention &own = *entry_.convention;
    if (convention_.preserved != own.preserved || convention_.placeResults != own.placeResults)
      return false;
    if (entry_.resultAddress)
      return signature.result.type == entry_.result.type &&
             convention_.returnsAddress == own.returnsAddress;
    bool returnsSameAddress = !entry_.returnedAddress || signature.mustJump;
    for (std::size_t i = 0; !returnsSameAddress && i < arguments.size(); ++i)
      returnsSameAddress = convention_.returnsAddress &&
                           has(signature.parameters[i].flags, ArgumentFlags::structReturn) &&
                           arguments[i].node == entry_.returnedAddress.node;
    if (!returnsSameAddress || !placeResult(signature.result))
      return false;
    // An x87 result that this function does not hand on has to be popped. A third float is one.
    return signature.result.type == entry_.result.type ||
           (parts_.size() <= 2 && !std::ranges::contains(parts_, Type::f80, &Part::type));
  }

  void cutArguments(const Signature &signature, Value resultAddress,
                    std::span<const Value> arguments) {
    if (resultAddress)
      values_.push(resultAddress);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      cut(arguments[i], signature.parameters[i].flags);
    if (signature.isVariadic || !signature.fixedInputs.empty()) [[unlikely]]
      addUnnamedRegisters(signature);
  }

  [[gnu::noinline]] void addUnnamedRegisters(const Signature &signature) {
    const auto add = [&](Reg reg, Value value) {
      parts_.push({.type = value.type, .passedAs = value.type, .flags = {}, .reg = reg});
      values_.push(value);
    };
    for (const auto [reg, node] : signature.fixedInputs)
      add(reg, {node, b_.graph[node].type});
    if (signature.forwardsArguments) {
      for (const auto &[reg, value] : entry_.forwarded)
        add(reg, value);
    } else if (signature.isVariadic && convention_.floatCount != Reg::none) {
      const auto count = std::ranges::count_if(parts_, [](const Part &part) {
        return part.reg != Reg::none && !isSimpleInteger(part.passedAs);
      });
      add(convention_.floatCount, b_.held(b_.constant(Type::i8, count)));
    }
  }

  void adjustStack(Op op, std::uint64_t bytes) {
    entry_.isInCallFrame = op == Op::callseqStart;
    const Value amount = b_.constant(b_.target().pointer, bytes);
    b_.effect(op, Type::none, 0, amount, b_.constant(amount.type, 0));
  }

  Access slotAccess(const Part &part) {
    return Access::aligned(b_.target().stackAlignment).at(part.offset);
  }

  Value slotOf(const Part &part, std::uint64_t size) {
    const TargetTables &target = b_.target();
    if (!isJump_) {
      const Value stack = b_.leaf(Op::physicalRegister, target.pointer, index(target.stackPointer));
      return memory::offsetBy(b_, stack, part.offset);
    }
    // No later pass may load an argument again from its slot.
    if (!std::exchange(entry_.overwritesArguments, true))
      for (FrameObject &object : b_.graph.frameObjects)
        object.isOverwritten = true;
    return b_.frameAddress({.kind = FrameObject::Kind::incomingArgument,
                            .size = std::max<std::uint64_t>(size, 1),
                            .offset = part.offset,
                            .isMutable = true});
  }

  /// The function's own argument, if `address` is one that lies where a jump wants `part`.
  const FrameObject *ownSlotAt(NodeView address, const Part &part) const {
    if (!isJump_ || address.op() != Op::frameindex)
      return nullptr;
    const FrameObject &object = b_.graph.frameObjects[idAt<FrameObjectId>(address.value())];
    const bool isThere =
        object.kind == FrameObject::Kind::incomingArgument && object.offset == part.offset;
    return isThere ? &object : nullptr;
  }

  bool isInPlace(Value value, const Part &part) const {
    const NodeView node = b_.view(value);
    if (node.op() != Op::load || node.type() != part.passedAs)
      return false;
    const FrameObject *slot = ownSlotAt(node.operand(0), part);
    return slot && !slot->isMutable;
  }

  /// Whether the callee gets the address of something in this frame.
  static bool needsTemporary(const Part &part) {
    return part.passing == Passing::byAddress ||
           (part.passing == Passing::itself && has(part.flags, ArgumentFlags::byValue));
  }

  /// A routine for the copy must leave the outgoing arguments alone.
  bool copiesWithoutStack() {
    const std::vector<Parameter> words(3, {b_.target().pointer});
    return CallLowering(b_, b_.conventionOf(CallingConv::c))
               .placeArguments({.parameters = words}, false)
               .stackBytes == 0;
  }

  Value copy(const Part &part, Value from, Value to, bool mayCall) {
    const std::uint64_t alignment =
        std::min<std::uint64_t>(part.alignment, b_.target().stackAlignment);
    const Value bytes = b_.constant(b_.target().pointer, part.bytes);
    bulk::copy(b_, {to, from, bytes, Access::aligned(alignment), !mayCall}, false);
    return to;
  }

  Value copyToTemporary(const Part &part, Value from, bool mayCall) {
    return copy(part, from, b_.stackSlot(std::max(part.bytes, 1U), part.alignment), mayCall);
  }

  /// Writes the arguments that are copied or passed by address, and leaves the other parts. A copy
  /// may be a call, so this comes first and works on lists of its own.
  [[gnu::noinline]] void passInMemory() {
    const std::vector<Part> parts(parts_.begin(), parts_.end());
    std::vector<Value> values(values_.begin(), values_.end());
    const bool mayCall = copiesWithoutStack();
    const Access aligned = Access::aligned(b_.target().stackAlignment);
    Value referent;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const Part &part = parts[i];
      Value &value = values[i];
      if (part.passing == Passing::byAddress) {
        referent = b_.stackSlot(part.bytes, aligned.alignment());
        b_.store(std::exchange(value, referent), referent, aligned);
      } else if (part.passing == Passing::behindEarlier) {
        b_.store(value, memory::offsetBy(b_, referent, part.offset), aligned.at(part.offset));
      } else if (part.passing == Passing::copied && ownSlotAt(b_.view(value), part)) {
        value = {};
      } else if (needsTemporary(part) || (isJump_ && part.passing == Passing::copied)) {
        // A jump's source may be an argument of this function, which another copy overwrites.
        value = copyToTemporary(part, value, mayCall);
      }
    }
    for (std::size_t i = 0; i < parts.size(); ++i)
      if (parts[i].passing == Passing::copied && values[i])
        copy(parts[i], values[i], slotOf(parts[i], parts[i].bytes), mayCall);

    clear();
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (parts[i].passing == Passing::itself || parts[i].passing == Passing::byAddress) {
        parts_.push(parts[i]);
        values_.push(values[i]);
      }
    }
  }

  /// Stores the stack parts now. The selector fills the registers last, next to the call.
  CallId bindInputs(RegMask preserved) {
    Graph &graph = b_.graph;
    Call call{.first = graph.bindings.size(), .inputs = 0, .outputs = 0, .preserved = preserved};
    for (std::uint32_t i = 0; i < parts_.size(); ++i) {
      const Part &part = parts_[i];
      const Value value = convert(values_[i], part.passedAs, part.flags);
      if (part.reg != Reg::none) {
        graph.bindings.push({part.reg, value.node});
        graph.countUse(value.node);
        ++call.inputs;
      } else if (!isInPlace(value, part)) {
        b_.store(value, slotOf(part, memory::bytesOf(b_, part.passedAs)), slotAccess(part));
      }
    }
    return graph.calls.push(call);
  }

  void bindOutputs(CallId id) {
    for (const Part &part : parts_) {
      const Value value = b_.node(Op::result, part.passedAs, {});
      b_.graph.bindings.push({part.reg, value.node});
      values_.push(convert(value, part.type, {}));
    }
    b_.graph.calls[id].outputs = parts_.size();
  }

  Builder::Entry &entry_;
  bool isJump_ = false;
};

inline const Convention &Builder::conventionOf(CallingConv id) {
  for (const Convention &convention : hooks.conventions)
    if (convention.id == id && legality_->holds(convention.condition))
      return convention;
  refuse("calling convention " + std::to_string(index(id)) + " is not supported");
  return hooks.conventions.front();
}

inline void Builder::receiveArguments(const Signature &signature, std::span<Value> arguments) {
  entry_.convention = &conventionOf(signature.convention);
  entry_.result = signature.result;
  ArgumentReceiver(*this).receive(signature, arguments);
}

inline Value Builder::call(const Signature &signature, Value callee,
                           std::span<const Value> arguments) {
  return CallLowering(*this, conventionOf(signature.convention)).call(signature, callee, arguments);
}

inline bool Builder::tryTailCall(const Signature &signature, Value callee,
                                 std::span<const Value> arguments) {
  return CallLowering(*this, conventionOf(signature.convention))
      .tailCall(signature, callee, arguments);
}

inline void Builder::ret(Value result) { CallLowering(*this, *entry_.convention).ret(result); }

inline void Builder::startVarArgs(Value list) {
  if (entry_.varArgs)
    store(entry_.varArgs, list, Access::aligned(memory::bytesOf(*this, target().pointer)));
  else
    refuse("the target has no variadic functions");
}

inline void Builder::copyVarArgs(Value to, Value from) {
  const std::uint32_t pointerBytes = memory::bytesOf(*this, target().pointer);
  const std::uint32_t bytes =
      entry_.convention->stacksVariadics ? pointerBytes : target().varArgsListBytes;
  const Access access = Access::aligned(pointerBytes);
  bulk::copy(*this, {to, from, constant(target().pointer, bytes), access, true}, false);
}

inline Value Builder::nextVarArg(Value list, Type type) {
  return ArgumentReceiver(*this).nextVariadic(list, type);
}

} // namespace tessel
