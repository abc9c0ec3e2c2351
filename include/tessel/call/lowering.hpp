// Both sides of a call. Values are cut into parts, the convention places the parts, and they move
// through registers and stack slots. A result too large for registers goes through memory.
#pragma once

#include "tessel/legalize/memory.hpp"

namespace tessel {

/// Its scratch space is the builder's, so nothing here may lead to another call.
class CallLowering {
public:
  explicit CallLowering(Builder &builder)
      : b_(builder), parts_(builder.callParts_), values_(builder.callValues_) {}

  void receive(const Signature &signature, std::span<Value> arguments) {
    Builder::Entry &entry = b_.entry_;
    entry = {conventionOf(signature), signature.result};
    const bool isIndirect = !placeResult(*entry.convention, signature.result);
    const CallState state = placeArguments(*entry.convention, signature, isIndirect);

    // The registers are read before anything can overwrite them.
    for (const Part &part : parts_)
      values_.push(part.reg == Reg::none ? Value{} : b_.incoming(part.reg, part.passedAs));
    if (signature.isVariadic && b_.hooks.enterVariadic)
      entry.varArgs = b_.hooks.enterVariadic(b_, state);
    for (std::uint32_t i = 0; i < parts_.size(); ++i)
      values_[i] = convert(values_[i] ? values_[i] : incomingSlot(parts_[i]), parts_[i].type, {});

    std::uint32_t next = 0;
    if (isIndirect)
      entry.resultAddress = values_[next++];
    for (std::size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = join(signature.parameters[i].type, next);
  }

  Value call(const Signature &signature, Value callee, std::span<const Value> arguments) {
    const Convention &convention = *conventionOf(signature);
    const Type resultType = signature.result.type;
    Value resultAddress;
    const Access resultAccess = Access::aligned(b_.target().stackAlignment);
    if (!placeResult(convention, signature.result))
      resultAddress = b_.stackSlot(extentOf(resultType), resultAccess.alignment());

    const CallState state = placeArguments(convention, signature, bool(resultAddress));
    cutArguments(signature, resultAddress, arguments);
    const std::uint64_t stackBytes = roundUp(state.stackBytes, b_.target().stackAlignment);
    adjustStack(Op::callseqStart, stackBytes);
    const CallId id = bindInputs(convention.preserved);
    const bool isSpecial =
        signature.returnsTwice && b_.isLegal(Op::callReturningTwice, callee.type);
    b_.effect(isSpecial ? Op::callReturningTwice : Op::call, Type::none, index(id), callee);

    if (!resultAddress && resultType != Type::none) {
      placeResult(convention, signature.result);
      bindOutputs(id);
    }
    adjustStack(Op::callseqEnd, stackBytes);
    if (resultAddress)
      return b_.load(resultType, resultAddress, resultAccess);
    std::uint32_t next = 0;
    return resultType == Type::none ? Value{} : join(resultType, next);
  }

  bool tailCall(const Signature &signature, Value callee, std::span<const Value> arguments) {
    const Convention &convention = *conventionOf(signature);
    const Convention &own = *b_.entry_.convention;
    if (!b_.isLegal(Op::tailCall, callee.type) || convention.preserved != own.preserved ||
        convention.placeResults != own.placeResults || b_.entry_.resultAddress ||
        !placeResult(convention, signature.result) ||
        placeArguments(convention, signature, false).stackBytes != 0)
      return false;
    cutArguments(signature, {}, arguments);
    b_.effect(Op::tailCall, Type::none, index(bindInputs(convention.preserved)), callee);
    return true;
  }

  void ret(Value result) {
    const Builder::Entry &entry = b_.entry_;
    parts_.clear();
    values_.clear();
    if (entry.resultAddress) {
      b_.store(result, entry.resultAddress, {});
    } else if (result) {
      placeResult(*entry.convention, entry.result);
      cut(result, entry.result.flags);
    }
    b_.effect(Op::ret, Type::none, index(bindInputs(RegMask::none)));
  }

private:
  const Convention *conventionOf(const Signature &signature) {
    for (const Convention &convention : b_.hooks.conventions)
      if (convention.id == signature.convention)
        return &convention;
    b_.refuse("calling convention " + std::to_string(index(signature.convention)) +
              " is not supported");
    return b_.hooks.conventions.data();
  }

  /// The bytes from the start of a value to the end of its last scalar.
  std::uint64_t extentOf(Type type) {
    const TypeInfo info = b_.types[type];
    if (info.bits != 0 || info.count == 0)
      return memory::bytesOf(b_, type);
    const Field last = b_.types.member(type, info.count - 1);
    return last.offset + extentOf(last.type);
  }

  /// The words of an integer are passed in memory order.
  unsigned inPassingOrder(Type type, unsigned position) {
    const bool isReversed = b_.target().isBigEndian && b_.form(type) == Form::split;
    return isReversed ? b_.partCount(type) - 1 - position : position;
  }

  void addParts(Type type, ArgumentFlags flags, std::uint16_t alignment) {
    const Holding how = b_.holding(type);
    if (how.form == Form::legal) {
      parts_.push({asSeenByRules(type), asSeenByRules(type), flags, alignment});
      return;
    }
    if (how.form == Form::promoted || how.form == Form::softened)
      return addParts(how.holder, flags | flagIf(type == Type::i1, booleanExtension(flags)),
                      alignment);
    if (b_.isVector(type))
      b_.refuse("the target has no convention for passing " + b_.types.name(type));
    for (unsigned i = 0; i < b_.partCount(type); ++i) {
      const bool startsInteger = how.form == Form::split && i == 0;
      addParts(b_.partType(type, i), flags | flagIf(startsInteger, ArgumentFlags::split),
               alignment);
    }
  }

  /// ABIs want a boolean clean whether or not the front end says so.
  static ArgumentFlags booleanExtension(ArgumentFlags flags) {
    return flagIf(!has(flags, ArgumentFlags::signExtend), ArgumentFlags::zeroExtend);
  }

  void addArgument(const Parameter &parameter, ArgumentFlags common) {
    const std::uint32_t first = parts_.size();
    addParts(parameter.type, parameter.flags | common, parameter.alignment);
    for (std::uint32_t i = first; i + 1 < parts_.size(); ++i)
      parts_[i].remaining = parts_.size() - i;
  }

  /// Whether it fits in registers.
  bool placeResult(const Convention &convention, const Parameter &result) {
    parts_.clear();
    values_.clear();
    if (result.type == Type::none)
      return true;
    addArgument(result, {});
    CallState state;
    return convention.placeResults(parts_, state) && state.stackBytes == 0;
  }

  CallState placeArguments(const Convention &convention, const Signature &signature,
                           bool hasResultAddress) {
    parts_.clear();
    values_.clear();
    const ArgumentFlags common = flagIf(signature.isVariadic, ArgumentFlags::ofVariadicCall);
    if (hasResultAddress)
      addArgument({b_.target().pointer, ArgumentFlags::structReturn}, common);
    for (const Parameter &parameter : signature.parameters)
      addArgument(parameter, common);
    CallState state;
    if (!convention.placeArguments(parts_, state))
      b_.refuse("the calling convention has no place for an argument");
    else if (parts_.size() > UINT16_MAX)
      b_.refuse("a call has more than 65535 arguments");
    return state;
  }

  static Extension extensionFor(ArgumentFlags flags) {
    if (has(flags, ArgumentFlags::signExtend))
      return Extension::sign;
    return has(flags, ArgumentFlags::zeroExtend) ? Extension::zero : Extension::any;
  }

  /// Appends the parts of `value`, in the order of `addParts`.
  void cut(Value value, ArgumentFlags flags) {
    const Holding how = b_.holding(value.type);
    if (how.form == Form::legal) {
      values_.push(value);
    } else if (how.form == Form::softened) {
      cut(b_.held(value), {});
    } else if (how.form == Form::promoted) {
      flags |= flagIf(value.type == Type::i1, booleanExtension(flags));
      cut(b_.resize(value, how.holder, extensionFor(flags)), flags);
    } else {
      for (unsigned i = 0; i < b_.partCount(value.type); ++i)
        cut(b_.part(value, inPassingOrder(value.type, i)), flags);
    }
  }

  void cutArguments(const Signature &signature, Value resultAddress,
                    std::span<const Value> arguments) {
    if (resultAddress)
      values_.push(resultAddress);
    for (std::size_t i = 0; i < arguments.size(); ++i)
      cut(arguments[i], signature.parameters[i].flags);
  }

  /// The inverse of `cut`, on the values from `next` on.
  Value join(Type type, std::uint32_t &next) {
    const Holding how = b_.holding(type);
    if (how.form == Form::legal) {
      // Parts know an aggregate that is kept whole only as `Any`.
      const Value whole = values_[next++];
      b_.graph.nodes[whole.node].type = type;
      return whole.as(type);
    }
    if (how.form == Form::promoted || how.form == Form::softened)
      return join(how.holder, next).as(type);
    if (how.form == Form::members)
      return b_.fromParts(type, [&](unsigned i) { return join(b_.partType(type, i), next); });
    const std::uint32_t first = std::exchange(next, next + b_.partCount(type));
    return b_.fromParts(type, [&](unsigned i) { return values_[first + inPassingOrder(type, i)]; });
  }

  /// Between the type that a part has and the one that it is passed as.
  Value convert(Value value, Type to, ArgumentFlags flags) {
    if (asSeenByRules(value.type) == to) [[likely]]
      return value;
    const Value bits = expand::bitsOf(b_, value);
    return b_.bitcast(b_.resize(bits, b_.types.integer(b_.bits(to)), extensionFor(flags)), to);
  }

  Access slotAccess(const Part &part) {
    return Access::aligned(b_.target().stackAlignment).at(part.offset);
  }

  Value incomingSlot(const Part &part) {
    const Value slot = b_.frameAddress({.kind = FrameObject::Kind::incomingArgument,
                                        .size = memory::bytesOf(b_, part.passedAs),
                                        .offset = part.offset});
    return b_.load(part.passedAs, slot, slotAccess(part));
  }

  void adjustStack(Op op, std::uint64_t bytes) {
    if (bytes == 0)
      return;
    const Value amount = b_.constant(b_.target().pointer, bytes);
    b_.effect(op, Type::none, 0, amount, b_.constant(amount.type, 0));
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
        continue;
      }
      const TargetTables &target = b_.target();
      const Value stack = b_.leaf(Op::physicalRegister, target.pointer, index(target.stackPointer));
      b_.store(value, memory::offsetBy(b_, stack, part.offset), slotAccess(part));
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

  Builder &b_;
  Buffer<Part> &parts_;
  Buffer<Value> &values_;
};

inline void Builder::receiveArguments(const Signature &signature, std::span<Value> arguments) {
  CallLowering(*this).receive(signature, arguments);
}

inline Value Builder::call(const Signature &signature, Value callee,
                           std::span<const Value> arguments) {
  return CallLowering(*this).call(signature, callee, arguments);
}

inline bool Builder::tryTailCall(const Signature &signature, Value callee,
                                 std::span<const Value> arguments) {
  return CallLowering(*this).tailCall(signature, callee, arguments);
}

inline void Builder::ret(Value result) { CallLowering(*this).ret(result); }

inline void Builder::startVarArgs(Value list) {
  if (entry_.varArgs)
    store(entry_.varArgs, list, Access::aligned(memory::bytesOf(*this, target().pointer)));
  else
    refuse("the target has no variadic functions");
}

} // namespace tessel
