// From the JIT's IR to Tessel's graph. Variables live in the frame, so no value leaves its block.
#pragma once

#include "program.hpp"

#include <tessel/legalize/legalize.hpp>

namespace jit {

class Translator {
  using Op = tessel::Op;
  using Type = tessel::Type;
  using Value = tessel::Value;

public:
  explicit Translator(tessel::Builder &builder) : b_(builder) {}

  void run(const Program &program, const tessel::Legality &legality) {
    b_.begin(legality);
    b_.enter(b_.addBlock());
    const std::array<tessel::Parameter, 2> parameters{{{Type::i64}, {Type::i64}}};
    std::array<Value, 2> arguments;
    b_.receiveArguments({.result = {Type::i64}, .parameters = parameters}, arguments);

    declare(program, arguments);
    for (const Word &word : program) {
      line_ = word.line;
      translate(word);
    }
    if (isOpen_)
      throw Error(line_, "the program runs off its end");
    b_.finish();
    if (b_.refusal())
      throw Error(line_, *b_.refusal());
  }

private:
  static constexpr tessel::Access whole = tessel::Access::aligned(8);

  void declare(const Program &program, std::span<const Value> arguments) {
    for (const Word &word : program) {
      if (word.kind == Word::Kind::label && !labels_.emplace(word.name, b_.addBlock()).second)
        throw Error(word.line, "there is a label '" + word.name + "' already");
      if (word.kind != Word::Kind::get && word.kind != Word::Kind::set)
        continue;
      Value &slot = variables_[word.number];
      if (slot)
        continue;
      slot = b_.stackSlot(8, 8);
      const bool isArgument = word.number < std::ssize(arguments);
      b_.store(isArgument ? arguments[word.number] : b_.zero(Type::i64), slot, whole);
    }
  }

  void translate(const Word &word) {
    using enum Word::Kind;
    if (!isOpen_ && word.kind != label)
      throw Error(line_, "this code cannot be reached");
    switch (word.kind) {
    case number: return stack_.push_back(b_.constant(Type::i64, word.number));
    case get: return stack_.push_back(b_.load(Type::i64, variables_[word.number], whole));
    case set: return b_.store(pop(), variables_[word.number], whole);
    case binary: return stack_.push_back(apply(word.name));
    // The host's description has no rule for this, so the builder expands it.
    case popcount: return stack_.push_back(b_.unary(Op::ctpop, pop()));
    case label:
      if (isOpen_)
        b_.jump(blockOf(word));
      return goOnIn(blockOf(word));
    case jump: b_.jump(blockOf(word)); return goOnIn(tessel::BlockId::none);
    case ret: b_.ret(pop()); return goOnIn(tessel::BlockId::none);
    case branch:
      const tessel::BlockId next = b_.addBlock();
      b_.branch(b_.compare(tessel::Cond::ne, pop(), 0), {blockOf(word)}, {next});
      return goOnIn(next);
    }
  }

  Value apply(const std::string &name) {
    static const std::map<std::string, Op> operators{
        {"+", Op::add},    {"-", Op::sub},  {"*", Op::mul},  {"&", Op::bitAnd}, {"|", Op::bitOr},
        {"^", Op::bitXor}, {"<<", Op::shl}, {">>", Op::srl}, {"<", Op::setcc},  {"==", Op::setcc}};
    const auto found = operators.find(name);
    if (found == operators.end())
      throw Error(line_, "'" + name + "' means nothing");
    const Op op = found->second;
    const Value right = pop();
    const Value left = pop();
    if (op == Op::shl || op == Op::srl)
      return b_.binary(op, left, b_.binary(Op::bitAnd, right, 63));
    if (op != Op::setcc)
      return b_.binary(op, left, right);
    const Value holds = b_.compare(name == "<" ? tessel::Cond::lt : tessel::Cond::eq, left, right);
    return b_.resize(holds, Type::i64, tessel::Extension::zero);
  }

  Value pop() {
    if (stack_.empty())
      throw Error(line_, "the stack is empty");
    const Value top = stack_.back();
    stack_.pop_back();
    return top;
  }

  tessel::BlockId blockOf(const Word &word) const {
    const auto found = labels_.find(word.name);
    if (found == labels_.end())
      throw Error(line_, "there is no label '" + word.name + "'");
    return found->second;
  }

  void goOnIn(tessel::BlockId block) {
    if (!stack_.empty())
      throw Error(line_, "the stack must be empty here");
    isOpen_ = block != tessel::BlockId::none;
    if (isOpen_)
      b_.enter(block);
  }

  tessel::Builder &b_;
  std::array<Value, variableCount> variables_;
  std::map<std::string, tessel::BlockId> labels_;
  std::vector<Value> stack_;
  /// The current block has not been ended by a jump or a return.
  bool isOpen_ = true;
  unsigned line_ = 1;
};

} // namespace jit
