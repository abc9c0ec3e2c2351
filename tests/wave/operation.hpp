// The arithmetic of both units, as pure functions. A function's C++ signature says how its operands
// are read and written, so that one piece of code handles lanes, modifiers and poison for all.
#pragma once

#include "memory.hpp"

#include <array>
#include <bit>
#include <functional>
#include <map>
#include <string>

namespace tessel::wave {

using f16 = _Float16;

/// As a parameter: the lane's own number, which no operand gives.
enum class Lane : u32 {};

/// A result that comes with a carry, or with a value for SCC.
template <class T>
struct Flagged {
  T value;
  bool flag;
};

struct Type {
  /// A flag is SCC on the scalar unit, and the lane's bit of a mask on the vector unit.
  enum class Kind : u8 { none, plain, signed_, real, flag, lane };

  Kind kind = Kind::none;
  unsigned bits = 0;

  bool isReal(unsigned size) const { return kind == Kind::real && bits == size; }
};

template <class T>
inline constexpr bool isReal = std::is_floating_point_v<T> || std::is_same_v<T, f16>;

template <class T>
inline constexpr Type typeOf{isReal<T>             ? Type::Kind::real
                             : std::is_signed_v<T> ? Type::Kind::signed_
                                                   : Type::Kind::plain,
                             8 * sizeof(T)};
template <>
inline constexpr Type typeOf<bool>{Type::Kind::flag, 1};
template <>
inline constexpr Type typeOf<Lane>{Type::Kind::lane, 32};

/// `_f32`, `_i16`, `_u64` and so on.
template <class T>
std::string suffixOf() {
  return (isReal<T> ? "_f" : std::is_signed_v<T> ? "_i" : "_u") + std::to_string(8 * sizeof(T));
}

template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 2, u16, std::conditional_t<sizeof(T) == 4, u32, u64>>;

template <class T>
T fromBits(u64 bits) {
  if constexpr (isReal<T>)
    return std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
  else
    return static_cast<T>(bits);
}

template <class T>
u64 toBits(T value) {
  if constexpr (isReal<T>)
    return std::bit_cast<BitsOf<T>>(value);
  else
    return static_cast<u64>(value) & ones(8 * sizeof(T));
}

using Sources = std::array<u64, 4>;

enum class Quirk : u8 {
  none,
  /// For 32-bit floats, whatever the mode says.
  flushesDenormals,
  keepsDenormals,
  /// One poisoned bit of a source poisons the result. Trials would seldom hit on equal values.
  spreadsPoison
};

struct Operation {
  std::function<Flagged<u64>(const Sources &)> compute;
  std::vector<Type> sources;
  /// None for a comparison.
  Type result;
  bool setsFlag = false;
  Quirk quirk = Quirk::none;
};

class Operations {
public:
  Operations() {
    addIntegers();
    addFloats();
  }

  const Operation *find(const std::string &name) const {
    const auto found = table_.find(name);
    return found == table_.end() ? nullptr : &found->second;
  }

  /// Spaces part the names that different generations have for the operation.
  void add(const std::string &names, auto lambda, Quirk quirk = Quirk::none) {
    addFunction(names, +lambda, quirk);
  }

  /// The comparison holds if the bit for the outcome is set: less, equal, greater, unordered.
  template <class A, class B = A>
  void addComparison(const std::string &names, unsigned outcomes) {
    const auto compare = [outcomes](const Sources &sources) {
      const A a = fromBits<A>(sources[0]);
      const A b = fromBits<B>(sources[1]);
      const unsigned outcome = a < b ? 1 : a == b ? 2 : a > b ? 4 : 8;
      return Flagged<u64>{0, (outcomes & outcome) != 0};
    };
    insert(names, {compare, {typeOf<A>, typeOf<B>}, {}, true, Quirk::spreadsPoison});
  }

private:
  void addIntegers();
  void addFloats();
  void insert(const std::string &names, const Operation &operation);

  static Flagged<u64> outcomeOf(bool flag) { return {0, flag}; }
  template <class T>
  static Flagged<u64> outcomeOf(T value) {
    return {toBits(value), false};
  }
  template <class T>
  static Flagged<u64> outcomeOf(Flagged<T> result) {
    return {toBits(result.value), result.flag};
  }

  template <class Result, class... Parameter>
  void addFunction(const std::string &names, Result (*function)(Parameter...), Quirk quirk) {
    const auto compute = [function](const Sources &sources) {
      return [&]<std::size_t... at>(std::index_sequence<at...>) {
        return outcomeOf(function(fromBits<Parameter>(sources[at])...));
      }(std::index_sequence_for<Parameter...>{});
    };
    Operation operation{.compute = compute, .sources = {typeOf<Parameter>...}, .quirk = quirk};
    operation.setsFlag = std::is_class_v<Result> || std::is_same_v<Result, bool>;
    if constexpr (std::is_class_v<Result>)
      operation.result = typeOf<decltype(Result::value)>;
    else if constexpr (!std::is_same_v<Result, bool>)
      operation.result = typeOf<Result>;
    insert(names, operation);
  }

  std::map<std::string, Operation> table_;
};

} // namespace tessel::wave
