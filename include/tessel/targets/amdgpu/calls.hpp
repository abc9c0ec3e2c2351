// Both sides of a call to a function that is not a kernel. Every argument and result is cut into
// words, and the core's conventions place those.
#pragma once

#include "tessel/targets/amdgpu/words.hpp"

namespace tessel::amdgpu {

class WordCalls {
public:
  explicit WordCalls(Builder &builder) : b_(builder) {}

  void receive(const Signature &signature, std::span<Value> arguments) {
    result_ = signature.result;
    const Signature cut = inWords(signature);
    WordList words(cut.parameters.size());
    b_.receiveArguments(cut, {words.data(), words.size()});
    std::span<const Value> rest(words.data(), words.size());
    resultAddress_ = isReturnedInMemory(result_.type) ? join(Type::i32, rest) : Value{};
    for (std::size_t i = 0; i < arguments.size(); ++i)
      arguments[i] = join(signature.parameters[i].type, rest);
  }

  void ret(Value result) {
    if (resultAddress_)
      b_.store(result, resultAddress_, Access::aligned(4));
    if (resultAddress_ || !result)
      return b_.ret();
    WordList words;
    cut(result, result_.flags, words);
    for (Value &word : words)
      word = words::cast(b_, word, wordTypeOf(result.type));
    b_.ret(b_.compose(resultTypeFor(result.type), {words.data(), words.size()}));
  }

  /// `inputs` go in their registers beside the arguments.
  Value call(const Signature &signature, Value callee, std::span<const Value> arguments,
             std::span<const Binding> inputs, std::uint64_t resultBytes) {
    const Type type = signature.result.type;
    const bool isInMemory = isReturnedInMemory(type);
    WordList words;
    if (isInMemory)
      words.push_back(b_.stackSlot(resultBytes, resultAlignment));
    for (std::size_t i = 0; i < arguments.size(); ++i)
      cut(arguments[i], signature.parameters[i].flags, words);

    Signature cut = inWords(signature);
    cut.fixedInputs = inputs;
    for (std::size_t i = 0; i < words.size(); ++i)
      words[i] = words::cast(b_, words[i], cut.parameters[i].type);
    const Value result = b_.call(cut, callee, {words.data(), words.size()});
    if (isInMemory)
      return b_.load(type, words[0], Access::aligned(4));
    if (type == Type::none)
      return {};
    words.clear();
    b_.forEachRegister(result, [&](Value word) { words.push_back(word); });
    std::span<const Value> rest(words.data(), words.size());
    return join(type, rest);
  }

private:
  static constexpr unsigned resultRegisters = 32;
  /// No type has a larger one by nature, and a callee that LLVM compiled may count on it.
  static constexpr unsigned resultAlignment = 128;

  /// A vector of 16-bit lanes is packed, and each lane of any other starts a word.
  bool isPassedByMember(Type type) const {
    return b_.bits(type) == 0 || (b_.isVector(type) && vectors::laneBits(b_, type) != 16);
  }

  unsigned wordCount(Type type) const {
    if (!isPassedByMember(type))
      return words::countOf(b_, type);
    unsigned count = 0;
    for (unsigned i = 0; i < b_.types[type].count; ++i)
      count += wordCount(b_.types.member(type, i).type);
    return count;
  }

  bool isReturnedInMemory(Type type) const { return wordCount(type) > resultRegisters; }

  /// Floats stay floats, which spares them two casts.
  Type wordTypeOf(Type type) const {
    return type == Type::f32 || b_.types[type].element == Type::f32 ? Type::f32 : Type::i32;
  }

  Type resultTypeFor(Type type) const {
    if (type == Type::none || isReturnedInMemory(type))
      return Type::none;
    return b_.types.array(wordTypeOf(type), wordCount(type), 4);
  }

  Signature inWords(const Signature &signature) {
    if (signature.isVariadic)
      b_.refuse("variadic functions are not supported");
    parameters_.clear();
    if (isReturnedInMemory(signature.result.type))
      parameters_.push({Type::i32});
    for (const Parameter &parameter : signature.parameters) {
      if (has(parameter.flags | signature.result.flags, ArgumentFlags::inReg))
        b_.refuse("inreg is supported only for the arguments of a shader");
      if (has(parameter.flags, ArgumentFlags::byValue))
        parameters_.push(parameter);
      else
        for (unsigned i = wordCount(parameter.type); i != 0; --i)
          parameters_.push({wordTypeOf(parameter.type)});
    }
    return {signature.convention, {resultTypeFor(signature.result.type)}, parameters_};
  }

  void cut(Value value, ArgumentFlags flags, WordList &words) {
    if (isPassedByMember(value.type)) {
      for (unsigned i = 0; i < b_.partCount(value.type); ++i)
        cut(b_.part(value, i), flags, words);
      return;
    }
    const bool isExtended = has(flags, ArgumentFlags::signExtend | ArgumentFlags::zeroExtend);
    if (isExtended && b_.types[value.type].kind == TypeKind::integer)
      value = b_.resize(value, b_.types.integer(roundUp(b_.bits(value.type), 32)),
                        has(flags, ArgumentFlags::signExtend) ? Extension::sign : Extension::zero);
    words::append(b_, value, words);
  }

  /// Takes the words of a value off the front of `words`.
  Value join(Type type, std::span<const Value> &words) {
    if (isPassedByMember(type))
      return b_.fromParts(type, [&](unsigned i) { return join(b_.partType(type, i), words); });
    const unsigned count = words::countOf(b_, type);
    return words::join(b_, type, std::exchange(words, words.subspan(count)).first(count));
  }

  Builder &b_;
  Buffer<Parameter> parameters_;
  Parameter result_;
  Value resultAddress_;
};

} // namespace tessel::amdgpu
