// Comparisons, overflow tests and selects. To a front end a boolean is an i1.
#pragma once

#include "tessel/legalize/bit_tests.hpp"
#include "tessel/legalize/operations.hpp"

namespace tessel {

namespace conditions {

inline Type booleanHolder(Builder &b) { return b.holding(Type::i1).holder; }

/// An i1 in the form that the target's own comparisons give, for a branch or a select.
inline Value normalized(Builder &b, Value condition) {
  constexpr std::array extensions{Extension::zero, Extension::sign, Extension::any};
  return b.extendInPlace(b.held(operations::prepared(b, condition)), 1,
                         extensions[index(b.target().booleans)]);
}

inline Value setcc(Builder &b, Cond cond, Value left, Value right, NodeFlags flags) {
  const Value code{Graph::condNode(cond)};
  return b.node(Op::setcc, booleanHolder(b), flags, left, right, code).as(Type::i1);
}

inline Value onLegalIntegers(Builder &b, Cond cond, Value left, Value right) {
  if (b.graph[left.node].op == Op::imm) {
    if (b.graph[right.node].op == Op::imm)
      return b.constant(Type::i1,
                        simplify::evaluate(cond, b.view(left).value(), b.view(right).value()));
    return setcc(b, swapped(cond), right, left, {});
  }
  const bool testsBoolean = KnownBits::isTest(b.graph[left.node].op) && isEquality(cond) &&
                            b.target().booleans != Booleans::lowBitOnly && b.constantOf(right) == 0;
  if (testsBoolean)
    if (const Value test = cond == Cond::ne ? left : simplify::inverseOf(b, left))
      return test.as(Type::i1);
  if (b.legality().optimizes() && b.graph[right.node].op == Op::imm)
    if (const Value traced = bit_tests::trace(b, cond, left, b.view(right).value()))
      return traced;
  return setcc(b, cond, left, right, {});
}

inline Value onFloats(Builder &b, Cond cond, Value left, Value right, NodeFlags flags) {
  if (cond == Cond::never || cond == Cond::always)
    return b.constant(Type::i1, cond == Cond::always);
  if (b.legality().isLegal(Op::setcc, booleanHolder(b), left.type))
    return setcc(b, cond, left, right, flags);
  if (b.bits(left.type) > 16)
    return runtime::compare(b, cond, left, right);
  const Value wideLeft = b.convert(Op::fpextend, Type::f32, left);
  return b.compare(cond, wideLeft, b.convert(Op::fpextend, Type::f32, right), flags);
}

} // namespace conditions

inline Value Builder::compare(Cond cond, Value left, Value right, NodeFlags flags) {
  const Type type = left.type;
  if (isFloat(type))
    return conditions::onFloats(*this, cond, left, right, flags);
  if (isVector(type))
    return vectors::compare(*this, cond, left, right, flags);

  const Holding how = holding(type);
  if (how.form == Form::legal)
    return conditions::onLegalIntegers(*this, cond, left, right);
  if (how.form == Form::split)
    return split::compare(*this, cond, left, right);
  const Extension extension = isSigned(cond) ? Extension::sign : Extension::zero;
  const Value wideLeft = resize(left, how.holder, extension);
  return compare(cond, wideLeft, resize(right, how.holder, extension));
}

inline Value Builder::compare(Cond cond, Value left, std::int64_t right) {
  return compare(cond, left, constant(left.type, right));
}

inline Value Builder::overflows(Op op, Value left, Value right) {
  const Type boolean = conditions::booleanHolder(*this);
  if (!legality_->isLegal(op, boolean, left.type) || (constantOf(left) && constantOf(right)))
    return expand::overflows(*this, op, left, right);
  if (!legality_->optimizes() || op >= Op::smulOverflows)
    return node(op, boolean, {}, left, right).as(Type::i1);
  const Value value = binary(op <= Op::uaddOverflows ? Op::add : Op::sub, left, right);
  return node(op, boolean, {}, left, right, value).as(Type::i1);
}

inline Value Builder::select(Value condition, Value ifTrue, Value ifFalse) {
  const Type type = ifTrue.type;
  if (isVector(condition.type))
    return vectors::select(*this, condition, ifTrue, ifFalse);
  if (const auto known = constantOf(condition))
    return *known != 0 ? ifTrue : ifFalse;
  // The optimiser writes "and" and "or" so where the second operand could be poison.
  if (type == Type::i1 && form(type) == Form::promoted) {
    if (constantOf(ifFalse) == 0)
      return binary(Op::bitAnd, condition, ifTrue);
    if (constantOf(ifTrue) == -1)
      return binary(Op::bitOr, condition, ifFalse);
  }
  if (isLegal(Op::select, type))
    return node(Op::select, type, {}, conditions::normalized(*this, condition), ifTrue, ifFalse);
  if (isVector(type))
    return vectors::select(*this, condition, ifTrue, ifFalse);

  switch (form(type)) {
  case Form::promoted:
  case Form::softened: return select(condition, held(ifTrue), held(ifFalse)).as(type);
  case Form::split:
  case Form::members:
    return fromParts(
        type, [&](unsigned i) { return select(condition, part(ifTrue, i), part(ifFalse, i)); });
  default: break;
  }
  if (isSimpleInteger(type))
    return expand::selectByMask(*this, condition, ifTrue, ifFalse);
  if (type >= internedType)
    return refuse("no rule selects between values of a " + types.name(type) + " type", type);
  const Value trueBits = expand::bitsOf(*this, ifTrue);
  return bitcast(select(condition, trueBits, expand::bitsOf(*this, ifFalse)), type);
}

} // namespace tessel
