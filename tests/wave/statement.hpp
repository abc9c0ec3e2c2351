// One instruction as LLVM's disassembler prints it. The text names every modifier, where an MCInst
// has only positions that differ from encoding to encoding.
#pragma once

#include "memory.hpp"

#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace tessel::wave {

/// Numbers in the scalar file, after the SGPRs. All but the last three are pairs.
namespace special {
inline constexpr unsigned vcc = 106, exec = 108, flatScratch = 110, sharedBase = 112,
                          privateBase = 114, null = 116, m0 = 118, scc = 119, end = 120;
} // namespace special

/// The AGPRs follow the VGPRs in the vector file.
inline constexpr unsigned firstAgpr = 256;

struct Operand {
  enum class Kind : u8 { off, scalar, vector, integer, real, other };

  Kind kind = Kind::off;
  unsigned number = 0;
  unsigned count = 1;
  i64 integer = 0;
  double real = 0;
  /// The bits that are meant, if not all: a half, or what SDWA selects.
  unsigned offset = 0;
  unsigned width = 0;
  bool negates = false;
  bool takesMagnitude = false;
  bool extendsSign = false;
  std::string text;

  static Operand scalar(unsigned number, unsigned count = 1) {
    return {.kind = Kind::scalar, .number = number, .count = count};
  }
};

struct Statement {
  /// Without the suffix that names the encoding.
  std::string mnemonic;
  std::vector<Operand> operands;
  /// Whoever gives the statement a meaning takes these. One left over makes it unknown.
  std::map<std::string, std::string, std::less<>> modifiers;

  static Statement parse(std::string_view text);

  std::optional<std::string> take(std::string_view modifier);
  i64 takeInteger(std::string_view modifier);
  /// A list such as `op_sel:[0,1,0]`, with the first entry in the lowest bit.
  unsigned takeBits(std::string_view modifier, unsigned otherwise = 0);
};

/// Replaces the first `from` in `text`, if there is one.
bool replace(std::string &text, std::string_view from, std::string_view to = "");

} // namespace tessel::wave
