// Cuts the values of a call into register-sized parts for its convention to place, and joins them
// again.
#pragma once

#include "tessel/call/vector_parts.hpp"

namespace tessel {

/// Its lists are the builder's, so another call overwrites them.
class CallParts {
protected:
  CallParts(Builder &builder, const Convention &convention)
      : b_(builder), convention_(convention), parts_(builder.callParts_),
        values_(builder.callValues_) {}

  void clear() {
    parts_.clear();
    values_.clear();
  }

  /// Whether it fits in registers.
  bool placeResult(const Parameter &result) {
    clear();
    if (result.type == Type::none)
      return true;
    addArgument(result, {});
    CallState state;
    return convention_.placeResults(parts_, state) && state.stackBytes == 0 && !state.usesMemory;
  }

  CallState placeArguments(const Signature &signature, bool hasResultAddress) {
    clear();
    CallState state;
    const ArgumentFlags common = flagIf(signature.isVariadic, ArgumentFlags::ofVariadicCall);
    if (hasResultAddress)
      addArgument({b_.target().pointer, ArgumentFlags::structReturn}, common);
    for (const Parameter &parameter : signature.parameters) {
      addArgument(parameter, common);
      state.usesMemory |= has(parameter.flags, ArgumentFlags::byValue);
    }
    if (!convention_.placeArguments(parts_, state))
      b_.refuse("the calling convention has no place for an argument");
    else if (parts_.size() > UINT16_MAX)
      b_.refuse("a call has more than 65535 arguments");
    else if (state.stackBytes > INT32_MAX)
      b_.refuse("a call has 2 GiB of arguments or more");
    return state;
  }

  /// Appends the parts of `value`, in the order of `addParts`.
  void cut(Value value, ArgumentFlags flags) {
    const Holding how = b_.holding(value.type);
    if (b_.isVector(value.type)) [[unlikely]] {
      cutVector(value);
    } else if (how.form == Form::legal) {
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

  /// The inverse of `cut`, on the values from `next` on.
  Value join(Type type, std::uint32_t &next) {
    if (b_.isVector(type)) [[unlikely]]
      return joinVector(type, next);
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
    if (isFloat(value.type) && isFloat(to) && b_.bits(value.type) != b_.bits(to))
      return changePrecision(value, to);
    const Value bits = b_.bitcast(value, b_.types.integer(b_.bits(value.type)));
    return b_.bitcast(b_.resize(bits, b_.types.integer(b_.bits(to)), extensionFor(flags)), to);
  }

  Builder &b_;
  const Convention &convention_;
  Buffer<Part> &parts_;
  Buffer<Value> &values_;

private:
  /// The words of an integer are passed in memory order.
  unsigned inPassingOrder(Type type, unsigned position) {
    const bool isReversed = b_.target().isBigEndian && b_.form(type) == Form::split;
    return isReversed ? b_.partCount(type) - 1 - position : position;
  }

  /// ABIs want a boolean clean whether or not the front end says so.
  static ArgumentFlags booleanExtension(ArgumentFlags flags) {
    return flagIf(!has(flags, ArgumentFlags::signExtend), ArgumentFlags::zeroExtend);
  }

  static Extension extensionFor(ArgumentFlags flags) {
    if (has(flags, ArgumentFlags::signExtend))
      return Extension::sign;
    return has(flags, ArgumentFlags::zeroExtend) ? Extension::zero : Extension::any;
  }

  void addArgument(const Parameter &parameter, ArgumentFlags common) {
    const std::uint32_t first = parts_.size();
    addParts(parameter.type, parameter.flags | common, parameter);
    // The words of an integer have counted themselves, which stands unless they are in an array.
    const bool isArray = has(parameter.flags, ArgumentFlags::consecutive);
    for (std::uint32_t i = first; i < parts_.size(); ++i)
      if (isArray || parts_[i].remaining == 0)
        parts_[i].remaining = parts_.size() - i;
  }

  void addPart(Type type, ArgumentFlags flags, const Parameter &whole) {
    parts_.push({.type = asSeenByRules(type),
                 .passedAs = asSeenByRules(type),
                 .flags = flags,
                 .alignment = whole.alignment,
                 .remaining = 0,
                 .declared = whole.type,
                 .bytes = whole.bytes});
  }

  void addParts(Type type, ArgumentFlags flags, const Parameter &whole) {
    if (b_.isVector(type)) [[unlikely]]
      return addVector(type, flags, whole);
    const Holding how = b_.holding(type);
    if (how.form == Form::legal)
      return addPart(type, flags, whole);
    if (how.form == Form::promoted || how.form == Form::softened)
      return addParts(how.holder, flags | flagIf(type == Type::i1, booleanExtension(flags)), whole);
    for (unsigned i = 0, count = b_.partCount(type); i < count; ++i) {
      const bool isWord = how.form == Form::split;
      addParts(b_.partType(type, i), flags | flagIf(isWord && i == 0, ArgumentFlags::split), whole);
      if (isWord)
        parts_.back().remaining = count - i;
    }
  }

  VectorPassing passingOf(Type vector) {
    if (!b_.vectorPassing)
      return carriers::asHeld(b_, vector);
    VectorPassing how = b_.vectorPassing(convention_.id, vector);
    // A register that cannot compute on halves can still carry their bits.
    if (how.carrier != Type::none && b_.isVector(how.carrier) && !isLegal(how.carrier))
      how.carrier = vectors::withIntegers(b_, how.carrier, vectors::laneBits(b_, how.carrier));
    if (how.carrier != Type::none && (!b_.isVector(how.carrier) || isLegal(how.carrier)))
      return how;
    b_.refuse("the target has no convention for passing " + b_.types.name(vector));
    return carriers::asHeld(b_, vector);
  }

  bool isLegal(Type type) { return b_.form(type) == Form::legal; }

  /// A vector that travels as words is placed like one integer.
  [[gnu::noinline]] void addVector(Type type, ArgumentFlags flags, const Parameter &whole) {
    const VectorPassing how = passingOf(type);
    const std::uint32_t first = parts_.size();
    for (unsigned i = 0; i < how.count; ++i) {
      if (b_.isVector(how.carrier))
        addPart(how.carrier, flags, whole);
      else
        addParts(how.carrier, flags, whole);
    }
    if (parts_.size() < first + 2 || parts_[first].type != b_.word())
      return;
    for (std::uint32_t i = first; i < parts_.size(); ++i) {
      parts_[i].flags = flags | flagIf(i == first, ArgumentFlags::split);
      parts_[i].remaining = parts_.size() - i;
    }
  }

  [[gnu::noinline]] void cutVector(Value vector) {
    const VectorPassing how = passingOf(vector.type);
    for (unsigned i = 0; i < how.count; ++i) {
      const Value carrier = carriers::pack(b_, vector, how, i);
      if (b_.isVector(carrier.type))
        values_.push(carrier);
      else
        cut(carrier, {});
    }
  }

  [[gnu::noinline]] Value joinVector(Type type, std::uint32_t &next) {
    const VectorPassing how = passingOf(type);
    if (how.carrier == type) {
      b_.graph.nodes[values_[next].node].type = type;
      return values_[next++].as(type);
    }
    return carriers::unpack(b_, type, how, [&] {
      return b_.isVector(how.carrier) ? values_[next++] : join(how.carrier, next);
    });
  }

  /// A routine for it would be another call.
  [[gnu::noinline]] Value changePrecision(Value value, Type to) {
    const Op op = b_.bits(to) > b_.bits(value.type) ? Op::fpextend : Op::fpround;
    const Action action = b_.legality().action(op, to, value.type);
    if (action != Action::legal && action != Action::custom)
      return b_.refuse("no rule passes " + b_.types.name(value.type) + " as " + b_.types.name(to),
                       to);
    return b_.convert(op, to, value);
  }
};

} // namespace tessel
