// Parses the disassembler's text.
#include "statement.hpp"

#include <cctype>
#include <cstdio>
#include <cstdlib>

namespace tessel::wave {
namespace {

bool unwrap(std::string_view &text, std::string_view open, std::string_view close) {
  if (!text.starts_with(open) || !text.ends_with(close))
    return false;
  text = text.substr(open.size(), text.size() - open.size() - close.size());
  return true;
}

bool isNumber(std::string_view text) {
  return std::isdigit(static_cast<unsigned char>(text[text.starts_with('-') ? 1 : 0])) != 0;
}

bool parseSpecial(std::string_view text, Operand &operand) {
  static const std::map<std::string_view, unsigned> names{
      {"vcc", special::vcc},
      {"exec", special::exec},
      {"flat_scratch", special::flatScratch},
      {"src_shared_base", special::sharedBase},
      {"src_private_base", special::privateBase},
      {"null", special::null},
      {"m0", special::m0},
      {"src_scc", special::scc}};
  const bool isHigh = unwrap(text, "", "_hi");
  const bool isHalf = isHigh || unwrap(text, "", "_lo");
  const auto found = names.find(text);
  if (found == names.end())
    return false;
  operand.kind = Operand::Kind::scalar;
  operand.number = found->second + (isHigh ? 1 : 0);
  operand.count = isHalf || found->second >= special::m0 ? 1 : 2;
  return true;
}

bool parseRegister(std::string_view text, Operand &operand) {
  if (text.find_first_of("sva") != 0)
    return false;
  if (text.ends_with(".l") || text.ends_with(".h")) {
    operand.offset = text.ends_with(".h") ? 16 : 0;
    operand.width = 16;
  }
  const std::string numbers(text.substr(1));
  unsigned last = 0;
  if (std::sscanf(numbers.c_str(), "[%u:%u]", &operand.number, &last) == 2)
    operand.count = last - operand.number + 1;
  else if (std::sscanf(numbers.c_str(), "%u", &operand.number) != 1)
    return false;
  operand.kind = text[0] == 's' ? Operand::Kind::scalar : Operand::Kind::vector;
  operand.number += text[0] == 'a' ? firstAgpr : 0;
  return true;
}

Operand parseOperand(std::string_view text) {
  Operand operand{.text = std::string(text)};
  operand.extendsSign = unwrap(text, "sext(", ")");
  operand.negates = unwrap(text, "neg(", ")") || (!isNumber(text) && unwrap(text, "-", ""));
  operand.takesMagnitude = unwrap(text, "|", "|");
  unwrap(text, "lit(", ")");
  if (!isNumber(text)) {
    if (text != "off" && !parseSpecial(text, operand) && !parseRegister(text, operand))
      operand.kind = Operand::Kind::other;
  } else if (!text.contains('.')) {
    operand.kind = Operand::Kind::integer;
    operand.integer = static_cast<i64>(std::strtoull(std::string(text).c_str(), nullptr, 0));
  } else {
    operand.kind = Operand::Kind::real;
    operand.real = std::strtod(std::string(text).c_str(), nullptr);
  }
  return operand;
}

/// Splits at the spaces that no parenthesis encloses.
std::vector<std::string> splitWords(std::string_view text) {
  std::vector<std::string> words(1);
  int depth = 0;
  for (const char letter : text) {
    depth += (letter == '(' ? 1 : 0) - (letter == ')' ? 1 : 0);
    if (depth != 0 || std::isspace(static_cast<unsigned char>(letter)) == 0)
      words.back() += letter;
    else if (!words.back().empty())
      words.emplace_back();
  }
  std::erase(words, "");
  return words;
}

} // namespace

bool replace(std::string &text, std::string_view from, std::string_view to) {
  const std::size_t position = text.find(from);
  if (position != std::string::npos)
    text.replace(position, from.size(), to);
  return position != std::string::npos;
}

Statement Statement::parse(std::string_view text) {
  const std::vector<std::string> words = splitWords(text);
  Statement statement{.mnemonic = words.front()};
  for (const std::string_view encoding : {"_e32", "_e64", "_sdwa"})
    replace(statement.mnemonic, encoding);
  bool isOperand = true;
  for (std::size_t at = 1; at < words.size(); ++at) {
    std::string_view word = words[at];
    if (isOperand) {
      isOperand = unwrap(word, "", ",");
      statement.operands.push_back(parseOperand(word));
    } else {
      const std::size_t colon = word.find(':');
      statement.modifiers.emplace(word.substr(0, colon), word.substr(colon + 1));
    }
  }
  return statement;
}

std::optional<std::string> Statement::take(std::string_view modifier) {
  const auto found = modifiers.find(modifier);
  if (found == modifiers.end())
    return std::nullopt;
  return modifiers.extract(found).mapped();
}

i64 Statement::takeInteger(std::string_view modifier) {
  return std::strtoll(take(modifier).value_or("0").c_str(), nullptr, 0);
}

unsigned Statement::takeBits(std::string_view modifier, unsigned otherwise) {
  const std::optional<std::string> list = take(modifier);
  if (!list)
    return otherwise;
  unsigned bits = 0;
  for (std::size_t at = 1; at < list->size(); at += 2)
    bits |= ((*list)[at] == '1' ? 1U : 0U) << at / 2;
  return bits;
}

} // namespace tessel::wave
