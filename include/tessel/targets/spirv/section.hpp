// A run of SPIR-V instructions, as words.
#pragma once

#include "tessel/support/buffer.hpp"

#include <spirv/unified1/spirv.hpp11>

#include <string_view>

namespace tessel::spirv {

using Word = std::uint32_t;
enum class ResultId : Word { none };

class Section {
public:
  static constexpr std::uint32_t maxInstructionWords = UINT16_MAX;

  /// Each operand is a number, an enumerator, a string, or a range of these.
  void emit(spv::Op op, const auto &...operands) {
    const std::uint32_t start = begin(op);
    (add(operands), ...);
    end(start);
  }

  std::uint32_t begin(spv::Op op) { return words.push(index(op)); }

  void end(std::uint32_t start) {
    const std::uint32_t count = words.size() - start;
    hasOverflowed |= count > maxInstructionWords;
    words[start] |= count << 16;
  }

  void add(Word word) { words.push(word); }
  void add(Id auto enumerator) { words.push(static_cast<Word>(enumerator)); }

  template <class T>
  void add(std::span<T> operands) {
    for (const T operand : operands)
      add(operand);
  }

  /// The first byte is the lowest, and a zero ends the string.
  void add(std::string_view text) {
    const std::uint32_t count = text.size() / 4 + 1;
    Word *packed = words.extend(count);
    std::fill_n(packed, count, 0);
    for (std::size_t i = 0; i < text.size(); ++i)
      packed[i / 4] |= Word{static_cast<unsigned char>(text[i])} << i % 4 * 8;
  }

  Buffer<Word> words;
  /// Some instruction has more words than its first can count.
  bool hasOverflowed = false;
};

} // namespace tessel::spirv
