// Compiles functions for Bee and runs them on an interpreter of `Code`. The interpreter is harsh:
// what the machine leaves undefined is random, and a misaligned access or stale flags fail the
// test.
#pragma once

#include "bee.instructions.hpp"
#include "bee.registers.hpp"
#include "bee.selection.hpp"
#include "tessel/legalize/legalize.hpp"
#include "tessel/select/selector.hpp"

#include <doctest/doctest.h>

#include <functional>
#include <random>

namespace tessel::bee {

using Wide = unsigned __int128;
using SignedWide = __int128;

constexpr Wide truncated(Wide value, unsigned bits) {
  return value << (128 - bits) >> (128 - bits);
}
constexpr SignedWide asSigned(Wide value, unsigned bits) {
  return static_cast<SignedWide>(value << (128 - bits)) >> (128 - bits);
}

template <class F>
using SameSize = std::conditional_t<sizeof(F) == 4, std::uint32_t, std::uint64_t>;

template <std::floating_point F>
F floatFrom(Wide bits) {
  return std::bit_cast<F>(static_cast<SameSize<F>>(bits));
}

template <std::floating_point F>
Wide bitsOf(F value) {
  return std::bit_cast<SameSize<F>>(value);
}

struct Bits {
  unsigned width;
  Wide value;
};

struct Options {
  std::vector<std::string> features;
  Booleans booleans = Booleans::zeroOrOne;
  bool isBigEndian = true;
  bool optimizes = false;
};

using Arguments = std::span<const Value>;
/// Writes a function from its entry block on, and gives the value to return.
using Body = std::function<Value(Builder &, Arguments)>;

/// A function that the test provides, on the arguments' bits.
struct Routine {
  unsigned resultWidth;
  std::vector<unsigned> widths;
  std::function<Wide(std::span<const Wide>)> compute;
};

/// The routines of libgcc and the C library that need no memory (routines.cpp).
std::map<std::string, Routine> standardRoutines();

class Machine {
public:
  explicit Machine(const Options &options = {});

  /// Types for a signature come from here.
  TypeTable &types() { return builder_.types; }
  Type integer(unsigned bits) { return types().integer(bits); }

  /// Replaces the function, or says why it cannot.
  std::optional<std::string> tryCompile(const Signature &signature, const Body &body);
  void compile(Type result, const std::vector<Type> &parameters, const Body &body);
  /// Calls the function. The bits above a narrow argument are random.
  Wide run(unsigned resultWidth, const std::vector<Bits> &arguments);

  /// How many of the function's instructions have this opcode.
  unsigned count(Opcode opcode) const;
  const Graph &graph() const { return builder_.graph; }

  /// Biased towards the values at which arithmetic goes wrong.
  Wide sample(unsigned bits);

  std::mt19937_64 random{1};
  std::vector<std::uint8_t> memory = std::vector<std::uint8_t>(1 << 16);
  std::map<std::string, Routine> routines = standardRoutines();
  /// By the last run, in order.
  std::vector<std::string> called;

private:
  using Word = std::uint16_t;

  void execute();
  /// Returns the block to go to, if it branches.
  std::optional<BlockId> step(const Instruction &instruction);
  void takePhis(BlockId from, BlockId to);
  Word compute(Opcode opcode, Word a, Word b);
  void callRoutine(const std::string &name);

  std::optional<Word> &slot(Register reg);
  Word read(const Operand &operand);
  Word loadWord(Word address);
  void storeWord(Word address, Word value);
  void checkAlignment(Word address) const;

  // The C convention, written out by hand.
  Word getArgument(unsigned position);
  void setArgument(unsigned position, Word value);
  std::vector<Word> wordsOf(Bits bits);
  Wide fromWords(unsigned width, const std::function<Word(unsigned)> &word) const;

  TargetTables tables_;
  Legality legality_;
  Builder builder_;
  Selector<Description> selector_;

  std::map<Register, std::optional<Word>> physical_;
  std::vector<std::optional<Word>> virtual_;
  std::vector<Word> frameObjects_;
  std::optional<std::pair<Word, Word>> flags_;
  /// The room that the current call has for its stack arguments.
  unsigned argumentBytes_ = 0;
};

inline Value constantOf(Builder &b, Type type, Wide value) {
  return b.constantFromBits(type, {{std::uint64_t(value), std::uint64_t(value >> 64)}});
}

} // namespace tessel::bee

template <>
struct doctest::StringMaker<tessel::bee::Wide> {
  static String convert(tessel::bee::Wide value) {
    return toString(std::uint64_t(value >> 64)) + " * 2^64 + " + toString(std::uint64_t(value));
  }
};
