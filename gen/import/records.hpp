// The parts of an import, and the few forms of TableGen that they write.
#pragma once

#include "live_target.hpp"

#include <llvm/ADT/StringExtras.h>

namespace tessel::gen {

void writeRegisterRecords(const LiveTarget &target, unsigned numModes, llvm::raw_ostream &out);
void writeInstructionRecords(const LiveTarget &target, llvm::raw_ostream &out);

inline std::string modeName(unsigned mode) {
  return mode == 0 ? "DefaultMode" : "stock_mode" + llvm::utostr(mode);
}

inline std::string modalClassName(unsigned id) { return "stock_modal" + llvm::utostr(id); }

/// `items`, each through `spell`, with commas between.
std::string commaSeparated(const auto &items, auto &&spell) {
  std::string result;
  llvm::raw_string_ostream out(result);
  llvm::interleaveComma(items, out, [&](const auto &item) { out << spell(item); });
  return result;
}

std::string listOf(const auto &items, auto &&spell) {
  return "[" + commaSeparated(items, spell) + "]";
}

/// One `def` on one line, which ends when this object does.
class Def {
public:
  Def(llvm::raw_ostream &out, const llvm::Twine &name, const llvm::Twine &parent) : out_(out) {
    out_ << "def " << name << " : " << parent;
  }
  Def(const Def &) = delete;
  Def &operator=(const Def &) = delete;
  ~Def() { out_ << (hasBody_ ? " }\n" : ";\n"); }

  void let(llvm::StringRef field, const llvm::Twine &value) {
    out_ << (std::exchange(hasBody_, true) ? " let " : " { let ") << field << " = " << value << ';';
  }

  /// Leaves out a number or a bit that has its default value.
  void letNumber(llvm::StringRef field, std::int64_t value, std::int64_t byDefault = 0) {
    if (value != byDefault)
      let(field, llvm::Twine(value));
  }

private:
  llvm::raw_ostream &out_;
  bool hasBody_ = false;
};

} // namespace tessel::gen
