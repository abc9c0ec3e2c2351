// Finds a builtin's row from the name that clang gives it. Only the start of Itanium's mangling is
// read: the first parameter tells signed from unsigned, and the IR has the other types.
#pragma once

#include "spirv.tables.hpp"
#include "tessel/graph/types.hpp"
#include "tessel/support/flag_set.hpp"

#include <charconv>
#include <optional>

namespace tessel::spirv {

struct Builtin {
  const BuiltinRow *row = nullptr;
  std::optional<spv::FPRoundingMode> rounding;
  /// The first parameter or what it points to, if that is a scalar or a vector.
  Type first = Type::none;
};

namespace mangling {

inline bool consume(std::string_view &text, std::string_view prefix) {
  const bool isThere = text.starts_with(prefix);
  text.remove_prefix(isThere ? prefix.size() : 0);
  return isThere;
}

inline unsigned consumeNumber(std::string_view &text) {
  unsigned number = 0;
  text.remove_prefix(std::from_chars(text.begin(), text.end(), number).ptr - text.begin());
  return number;
}

/// A name that follows its length.
inline std::string_view consumeName(std::string_view &text) {
  const unsigned length = consumeNumber(text);
  const std::string_view name = text.substr(0, length);
  text.remove_prefix(name.size());
  return name;
}

struct Parameter {
  Type type;
  Overloads overloads;
};

inline Parameter firstParameter(std::string_view text) {
  using enum Overloads;
  static constexpr std::pair<std::string_view, Parameter> scalarTypes[]{
      {"c", {Type::i8, signedScalars}},    {"a", {Type::i8, signedScalars}},
      {"h", {Type::i8, unsignedScalars}},  {"s", {Type::i16, signedScalars}},
      {"t", {Type::i16, unsignedScalars}}, {"i", {Type::i32, signedScalars}},
      {"j", {Type::i32, unsignedScalars}}, {"l", {Type::i64, signedScalars}},
      {"m", {Type::i64, unsignedScalars}}, {"Dh", {Type::f16, floatScalars}},
      {"f", {Type::f32, floatScalars}},    {"d", {Type::f64, floatScalars}}};

  // Pointers and qualifiers. Address spaces and `_Atomic` are qualifiers with a name.
  while (!text.empty() && std::string_view("PKVrU").contains(text[0])) {
    if (consume(text, "U"))
      consumeName(text);
    else
      text.remove_prefix(1);
  }
  const unsigned lanes = consume(text, "Dv") ? consumeNumber(text) : 0;
  consume(text, "_");
  for (const auto &[code, scalar] : scalarTypes) {
    if (!text.starts_with(code))
      continue;
    if (lanes == 0)
      return scalar;
    const bool isOpenCls = lanes > 1 && lanes <= 16;
    return {isOpenCls ? simpleVector(scalar.type, lanes) : Type::none,
            idAt<Overloads>(index(scalar.overloads) << 3)};
  }
  return {Type::none, scalars};
}

/// Puts `#` for a vector's length and for the letter of a rounding mode, as the table does.
inline std::string generalize(std::string name, Builtin &builtin) {
  if (name.size() > 4 && name.compare(name.size() - 4, 3, "_rt") == 0) {
    if (const auto mode = std::string_view("ezpn").find(name.back()); mode < 4) {
      builtin.rounding = idAt<spv::FPRoundingMode>(mode);
      name.back() = '#';
    }
  }
  constexpr std::string_view digits = "0123456789";
  if (const auto first = name.find_first_of(digits); first != std::string::npos)
    name.replace(first, name.find_first_not_of(digits, first) - first, "#");
  return name;
}

} // namespace mangling

/// Null if there is none.
inline const BuiltinRow *findRow(std::string_view name, unsigned arity,
                                 Overloads overloads = Overloads::scalars) {
  for (const BuiltinRow &row : std::ranges::equal_range(builtinRows, name, {}, &BuiltinRow::name))
    if ((row.arity < 0 || unsigned(row.arity) == arity) && (row.overloads & index(overloads)) != 0)
      return &row;
  return nullptr;
}

/// It has no row if `symbol` is not a builtin.
inline Builtin findBuiltin(std::string_view symbol, unsigned arity) {
  if (!mangling::consume(symbol, "_Z"))
    return {findRow(symbol, arity, Overloads::unmangled)};
  const std::string_view name = mangling::consumeName(symbol);
  const auto [first, overloads] = mangling::firstParameter(symbol);
  Builtin builtin{.row = findRow(name, arity, overloads), .first = first};
  if (!builtin.row)
    builtin.row = findRow(mangling::generalize(std::string(name), builtin), arity, overloads);
  // A program may overload `dot` or `exp` for a struct of its own.
  const bool takesNumbers =
      builtin.row && builtin.row->lowering.operands[0].kind == OperandRecipe::Kind::spread;
  return takesNumbers && first == Type::none ? Builtin{} : builtin;
}

} // namespace tessel::spirv
