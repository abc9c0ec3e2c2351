// The JIT's own IR: a function of a stack machine on 64-bit integers, and its text.
//
//   12  x  =x                 push a number, push a variable, pop into a variable
//   + - * & | ^ << >> < ==    replace the top two values; `<` is signed, and `>>` is not
//   popcount                  count the top value's bits
//   :name  goto:name          a label, and a jump to one
//   if:name  return           pop, and jump unless that is zero; pop the result
//
// The variables are `a` to `z`. The first two hold the arguments, and the rest start at zero. The
// stack must be empty at labels and after jumps. `#` starts a comment.
#pragma once

#include <charconv>
#include <cstdint>
#include <istream>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace jit {

struct Word {
  enum class Kind : std::uint8_t { number, get, set, binary, popcount, label, jump, branch, ret };

  Kind kind;
  /// A number, or the position of a variable.
  std::int64_t number = 0;
  /// An operator or a label.
  std::string name;
  unsigned line = 0;
};

using Program = std::vector<Word>;

inline constexpr unsigned variableCount = 26;

struct Error : std::runtime_error {
  Error(unsigned line, const std::string &problem)
      : runtime_error("line " + std::to_string(line) + ": " + problem) {}
};

inline std::optional<std::int64_t> readNumber(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

inline Word readWord(const std::string &text) {
  using enum Word::Kind;
  if (const std::optional<std::int64_t> value = readNumber(text))
    return {number, *value, text};
  const bool endsInVariable = text.back() >= 'a' && text.back() <= 'z';
  if (endsInVariable && (text.size() == 1 || (text.size() == 2 && text[0] == '=')))
    return {text.size() == 1 ? get : set, text.back() - 'a', text};

  static const std::map<std::string, Word::Kind> keywords{
      {"popcount", popcount}, {"return", ret}, {":", label}, {"goto:", jump}, {"if:", branch}};
  const std::size_t colon = text.find(':');
  const std::size_t length = colon == std::string::npos ? text.size() : colon + 1;
  if (const auto found = keywords.find(text.substr(0, length)); found != keywords.end())
    return {found->second, 0, text.substr(length)};
  return {binary, 0, text};
}

inline Program readProgram(std::istream &in) {
  Program program;
  std::string line;
  for (unsigned number = 1; std::getline(in, line); ++number) {
    std::istringstream words(line.substr(0, line.find('#')));
    for (std::string text; words >> text;)
      program.emplace_back(readWord(text)).line = number;
  }
  return program;
}

} // namespace jit
