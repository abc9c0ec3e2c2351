// A function's own side of its convention: the arguments that it receives, named and unnamed.
#pragma once

#include "tessel/call/parts.hpp"

namespace tessel {

class ArgumentReceiver : CallParts {
public:
  explicit ArgumentReceiver(Builder &builder)
      : CallParts(builder, *builder.entry_.convention), entry_(builder.entry_) {}

  void receive(const Signature &signature, std::span<Value> arguments) {
    const bool isIndirect = !placeResult(signature.result);
    const CallState state = placeArguments(signature, isIndirect);
    entry_.stackBytes = state.stackBytes;

    // The registers are read before anything can overwrite them.
    for (const Part &part : parts_)
      values_.push(part.reg == Reg::none ? Value{} : b_.incoming(part.reg, part.passedAs));
    if (signature.isVariadic) [[unlikely]]
      enterVariadic(signature, state);
    for (std::uint32_t i = 0; i < parts_.size(); ++i)
      values_[i] = read(parts_[i], values_[i]);

    std::uint32_t next = 0;
    if (isIndirect)
      entry_.resultAddress = entry_.returnedAddress = values_[next++];
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      arguments[i] = join(signature.parameters[i].type, next);
      if (has(signature.parameters[i].flags, ArgumentFlags::structReturn))
        entry_.returnedAddress = arguments[i];
    }
    if (!convention_.returnsAddress)
      entry_.returnedAddress = {};
  }

  /// The convention places the argument as if it were the first, and the list is aligned to match.
  Value nextVariadic(Value list, Type type) {
    const Parameter unnamed{type, ArgumentFlags::variadic};
    const CallState state =
        placeArguments({.parameters = {&unnamed, 1}, .isVariadic = true}, false);
    if (!convention_.stacksVariadics || state.usesMemory || state.takenUnits != 0)
      return b_.refuse("va_arg is not supported in this calling convention", type);

    const Access access = Access::aligned(wordBytes());
    Value position = b_.load(list.type, list, access);
    if (const std::int64_t alignment = state.alignment; alignment > wordBytes())
      position = b_.binary(Op::bitAnd, b_.binary(Op::add, position, alignment - 1), -alignment);
    b_.store(memory::offsetBy(b_, position, roundUp(state.stackBytes, wordBytes())), list, access);
    for (const Part &part : parts_)
      values_.push(convert(loadAt(part.passedAs, position, part.offset), part.type, {}));
    std::uint32_t next = 0;
    return join(type, next);
  }

private:
  std::uint32_t wordBytes() { return memory::bytesOf(b_, b_.target().pointer); }

  Value loadAt(Type type, Value base, std::uint32_t offset) {
    const Access access = Access::aligned(std::min(wordBytes(), b_.target().stackAlignment));
    return b_.load(type, memory::offsetBy(b_, base, offset), access.at(offset));
  }

  Value slotAt(std::uint64_t offset, std::uint64_t size, bool isMutable = false) {
    return b_.frameAddress({.kind = FrameObject::Kind::incomingArgument,
                            .size = std::max<std::uint64_t>(size, 1),
                            .offset = static_cast<std::int64_t>(offset),
                            .isMutable = isMutable});
  }

  /// `passed` is what its register held, if it has one.
  Value read(const Part &part, Value passed) {
    if (part.passing == Passing::copied) [[unlikely]]
      return slotAt(part.offset, part.bytes, true);
    if (part.passing == Passing::behindEarlier) [[unlikely]]
      return loadAt(part.type, referent_, part.offset);
    if (!passed)
      passed = b_.load(part.passedAs, slotAt(part.offset, memory::bytesOf(b_, part.passedAs)),
                       Access::aligned(b_.target().stackAlignment).at(part.offset));
    if (part.passing == Passing::itself) [[likely]]
      return convert(passed, part.type, {});
    referent_ = passed;
    return loadAt(part.type, referent_, 0);
  }

  [[gnu::noinline]] void enterVariadic(const Signature &signature, const CallState &state) {
    if (signature.forwardsArguments)
      keepUnusedRegisters(state);
    if (convention_.stacksVariadics)
      entry_.varArgs = slotAt(roundUp(state.stackBytes, wordBytes()), wordBytes(), true);
    else if (b_.hooks.enterVariadic)
      entry_.varArgs = b_.hooks.enterVariadic(b_, state);
  }

  /// A thunk knows nothing of its callee, so it keeps each register that could hold an argument,
  /// at the widest type that could be there.
  void keepUnusedRegisters(CallState state) {
    std::vector<Type> types;
    for (unsigned type = index(Type::i8); type < index(internedType); ++type)
      if (b_.legality().hasRegisters(idAt<Type>(type)))
        types.push_back(idAt<Type>(type));
    std::ranges::sort(types, std::greater(),
                      [&](Type type) { return std::pair(b_.bits(type), type); });
    for (const Type type : types)
      keepRegistersFor(type, {}, state);
    keepRegistersFor(b_.target().pointer, ArgumentFlags::structReturn, state);
    if (const Reg count = convention_.floatCount; count != Reg::none)
      entry_.forwarded.push_back({count, b_.incoming(count, b_.held({{}, Type::i8}).type)});
  }

  void keepRegistersFor(Type type, ArgumentFlags flags, CallState &state) {
    for (CallState trial = state;; state = trial) {
      Part part{type, type, flags, 1};
      if (!convention_.placeArguments({&part, 1}, trial) || part.reg == Reg::none)
        return;
      entry_.forwarded.push_back({part.reg, b_.incoming(part.reg, part.passedAs)});
    }
  }

  Builder::Entry &entry_;
  /// The address of the last argument that was passed by one.
  Value referent_;
};

} // namespace tessel
