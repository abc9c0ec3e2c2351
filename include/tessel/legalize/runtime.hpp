// Calls the routines of libgcc or compiler-rt, and of the C library, by their usual names.
#pragma once

#include "tessel/legalize/builder.hpp"

namespace tessel::runtime {

/// GCC's name for the type, which its routines carry. Empty if it has none.
constexpr std::string_view modeOf(Type type) {
  switch (type) {
  case Type::i8: return "qi";
  case Type::i16: return "hi";
  case Type::i32: return "si";
  case Type::i64: return "di";
  case Type::i128: return "ti";
  case Type::f16: return "hf";
  case Type::f32: return "sf";
  case Type::f64: return "df";
  case Type::f80: return "xf";
  case Type::f128: return "tf";
  default: return {};
  }
}

/// `%r` is the mode of the result and `%s` that of the source. `%f` is the C library's suffix.
constexpr std::string_view spellingOf(Op op) {
  switch (op) {
  case Op::mul:
  case Op::fmul: return "__mul%r3";
  case Op::sdiv:
  case Op::fdiv: return "__div%r3";
  case Op::udiv: return "__udiv%r3";
  case Op::srem: return "__mod%r3";
  case Op::urem: return "__umod%r3";
  case Op::shl: return "__ashl%r3";
  case Op::srl: return "__lshr%r3";
  case Op::sra: return "__ashr%r3";
  case Op::fadd: return "__add%r3";
  case Op::fsub: return "__sub%r3";
  case Op::fpowi: return "__powi%r2";
  case Op::fpextend: return "__extend%s%r2";
  case Op::fpround: return "__trunc%s%r2";
  case Op::sintToFp: return "__float%s%r";
  case Op::uintToFp: return "__floatun%s%r";
  case Op::fpToSint: return "__fix%s%r";
  case Op::fpToUint: return "__fixuns%s%r";
  case Op::frem: return "fmod%f";
  case Op::fma: return "fma%f";
  case Op::fminnum: return "fmin%f";
  case Op::fmaxnum: return "fmax%f";
  case Op::fminimum: return "fminimum%f";
  case Op::fmaximum: return "fmaximum%f";
  case Op::fminimumnum: return "fminimum_num%f";
  case Op::fmaximumnum: return "fmaximum_num%f";
  default: return {};
  }
}

/// Empty if one of the types has no place in such a name.
inline std::string spell(Builder &b, std::string_view spelling, Type result, Type source) {
  std::string name;
  for (std::size_t i = 0; i < spelling.size(); ++i) {
    if (spelling[i] != '%') {
      name += spelling[i];
      continue;
    }
    const char field = spelling[++i];
    const std::string_view mode = modeOf(field == 'r' ? result : source);
    if (mode.empty())
      return {};
    if (field != 'f')
      name += mode;
    else if (source == Type::f32)
      name += 'f';
    else if (source != Type::f64)
      name += source == b.target().longDouble ? "l" : "f128";
  }
  return name;
}

inline std::string nameOf(Builder &b, Op op, Type result, Type source) {
  if (const std::string_view spelling = spellingOf(op); !spelling.empty())
    return spell(b, spelling, result, source);
  // The rest of the C library's functions have the operation's own name.
  const std::string name(coreOps[index(op)].name);
  if (op >= Op::lround && op <= Op::llrint)
    return spell(b, name + "%f", result, source);
  if (op >= Op::fsqrt && op <= Op::fldexp)
    return spell(b, name.substr(1) + "%f", result, source);
  return {};
}

/// `extension` is for integer arguments that are narrower than their registers.
inline Value call(Builder &b, std::string name, Type result, std::span<const Value> arguments,
                  ArgumentFlags extension = ArgumentFlags::signExtend) {
  if (b.hooks.conventions.empty() || b.target().lanes)
    return b.refuse("there is no runtime library to call " + name + " in", result);
  std::vector<Parameter> parameters;
  for (const Value &argument : arguments)
    parameters.push_back({argument.type, flagIf(!isFloat(argument.type), extension)});
  Signature signature{.result = {result}, .parameters = parameters};
  if (std::ranges::contains(b.hooks.conventions, CallingConv::runtime, &Convention::id))
    signature.convention = CallingConv::runtime;
  return b.call(signature, b.externalAddress(std::move(name)), arguments);
}

/// Calls `routine`, or the usual one if that is empty.
inline Value apply(Builder &b, Op op, Type type, std::span<const Value> operands,
                   std::string_view routine = {}) {
  const Type source = operands[0].type;
  std::string name = routine.empty() ? nameOf(b, op, type, source) : std::string(routine);
  if (name.empty())
    return b.refuse("neither a rule nor a routine does " + std::string(coreOps[index(op)].name) +
                        " on " + b.types.name(source),
                    type);

  // A routine has C's types, whatever those of the operation are.
  const bool takesExponent = op == Op::fldexp || op == Op::fpowi;
  if (takesExponent && b.bits(operands[1].type) > b.bits(b.target().cInt))
    return b.refuse("no routine takes an exponent of type " + b.types.name(operands[1].type), type);
  if (takesExponent || op == Op::shl || op == Op::srl || op == Op::sra) {
    const Value amount = b.resize(operands[1], b.target().cInt, Extension::sign);
    return call(b, std::move(name), type, {{operands[0], amount}});
  }
  if (op >= Op::lround && op <= Op::llrint) {
    const bool isLong = op == Op::lround || op == Op::lrint;
    const Type returned = isLong ? std::max(b.target().pointer, Type::i32) : Type::i64;
    return b.resize(call(b, std::move(name), returned, operands), type, Extension::sign);
  }
  const bool isUnsigned = op == Op::udiv || op == Op::urem || op == Op::uintToFp;
  return call(b, std::move(name), type, operands,
              isUnsigned ? ArgumentFlags::zeroExtend : ArgumentFlags::signExtend);
}

/// Calls a function such as `frexp`, whose results are the fields of `type`. It returns the first
/// `returned` of them, at most one, and writes the rest through pointers.
inline Value callWithOutputs(Builder &b, std::string_view spelling, Type type, Value operand,
                             unsigned returned) {
  if (!isFloat(operand.type) || b.bits(operand.type) < 32)
    return b.refuse("no routine has several results of type " + b.types.name(operand.type), type);
  const auto fieldAt = [&](unsigned i) { return b.types.member(type, i).type; };
  const Access access = Access::aligned(b.target().stackAlignment);
  std::vector<Value> arguments{operand};
  for (unsigned i = returned; i < b.types[type].count; ++i) {
    if (!isFloat(fieldAt(i)) && fieldAt(i) != b.target().cInt)
      return b.refuse("no routine gives an exponent of type " + b.types.name(fieldAt(i)), type);
    arguments.push_back(b.stackSlot(b.bits(fieldAt(i)) / 8, access.alignment()));
  }
  const Value result = call(b, spell(b, spelling, Type::none, operand.type),
                            returned != 0 ? fieldAt(0) : Type::none, arguments);
  return b.fromParts(type, [&](unsigned i) {
    return i < returned ? result : b.load(fieldAt(i), arguments[1 + i - returned], access);
  });
}

inline Value compare(Builder &b, Cond cond, Value left, Value right) {
  const auto test = [&](std::string_view spelling, Cond wanted) {
    std::string name = spell(b, spelling, Type::none, left.type);
    return b.compare(wanted, call(b, std::move(name), b.target().cInt, {{left, right}}), 0);
  };
  switch (cond) {
  case Cond::oeq: return test("__eq%s2", Cond::eq);
  case Cond::ogt: return test("__gt%s2", Cond::gt);
  case Cond::oge: return test("__ge%s2", Cond::ge);
  case Cond::olt: return test("__lt%s2", Cond::lt);
  case Cond::ole: return test("__le%s2", Cond::le);
  case Cond::uno: return test("__unord%s2", Cond::ne);
  case Cond::ueq: {
    const Value isUnordered = compare(b, Cond::uno, left, right);
    return b.binary(Op::bitOr, isUnordered, compare(b, Cond::oeq, left, right));
  }
  default: return b.binary(Op::bitXor, compare(b, inverse(cond, true), left, right), 1);
  }
}

} // namespace tessel::runtime
