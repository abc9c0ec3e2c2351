// Compiles a `CallingConv` from its table of actions. Each row becomes an object of its own type
// and a convention becomes a Hana tuple of them, so placing a part is straight-line code.
#pragma once

#include "tessel/call/signature.hpp"

#include <boost/hana/tuple.hpp>
#include <boost/hana/unpack.hpp>
#include <boost/mp11/algorithm.hpp>

namespace tessel {

/// A row of the generated table. Fields that its kind does not use are left out.
struct ConventionAction {
  enum class Kind : std::uint8_t {
    firstOf,
    ifType,
    ifDeclared,
    ifMoreParts,
    ifFlag,
    ifNotFlag,
    toRegister,
    toStack,
    toBlock,
    toCopy,
    byAddress,
    passAs,
  };

  Kind kind;
  /// The rows of the actions inside this one.
  std::span<const std::uint16_t> inner;
  std::span<const Type> types;
  std::span<const ArgumentRegister> registers;
  /// Taken along with the register in the same position, or all of them with a stack slot.
  std::span<const ArgumentRegister> shadows;
  ArgumentFlags flag = ArgumentFlags::noFlags;
  /// Zero means that of the part's type.
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;
  bool keepsRegisters = false;
};

struct ConventionRow {
  ConventionTraits traits;
  std::uint16_t arguments;
  std::uint16_t results;
};

template <class T>
concept HasConventions = requires {
  { T::conventionActions[0] } -> std::convertible_to<ConventionAction>;
  { T::conventions[0] } -> std::convertible_to<ConventionRow>;
};

// An action is called on the parts from the current one on, and says whether it placed that one.
namespace conventions {

inline std::uint32_t bytesOf(const Part &part) { return (simpleInfo(part.passedAs).bits + 7) / 8; }

template <class... Actions>
struct FirstOf {
  boost::hana::tuple<Actions...> actions;

  bool operator()(std::span<Part> parts, CallState &state) const {
    return boost::hana::unpack(
        actions, [&](const Actions &...action) { return (action(parts, state) || ...); });
  }
};

template <class... Actions>
FirstOf(boost::hana::tuple<Actions...>) -> FirstOf<Actions...>;

template <std::predicate<const Part &> Test, class Action>
struct If {
  Test test;
  Action action;

  bool operator()(std::span<Part> parts, CallState &state) const {
    return test(parts[0]) && action(parts, state);
  }
};

template <Type Part::*Field, Type... Types>
struct HasType {
  bool operator()(const Part &part) const { return ((part.*Field == Types) || ...); }
};

struct HasMoreParts {
  std::uint32_t count;

  bool operator()(const Part &part) const { return part.remaining > count; }
};

template <ArgumentFlags Flag, bool Wanted>
struct HasFlag {
  bool operator()(const Part &part) const { return has(part.flags, Flag) == Wanted; }
};

struct PassAs {
  Type type;

  bool operator()(std::span<Part> parts, CallState &) const {
    parts[0].passedAs = type;
    return false;
  }
};

struct ToRegister {
  std::span<const ArgumentRegister> registers;
  std::span<const ArgumentRegister> shadows;

  bool operator()(std::span<Part> parts, CallState &state) const {
    for (std::size_t i = 0; i < registers.size(); ++i) {
      if (!state.isFree(registers[i]))
        continue;
      state.take(registers[i]);
      if (!shadows.empty())
        state.take(shadows[i]);
      parts[0].reg = registers[i].reg;
      return true;
    }
    return false;
  }
};

struct ToStack {
  std::uint32_t size;
  std::uint32_t alignment;
  std::span<const ArgumentRegister> shadows;

  bool operator()(std::span<Part> parts, CallState &state) const {
    for (const ArgumentRegister &shadow : shadows)
      state.take(shadow);
    const std::uint32_t natural = std::bit_ceil(bytesOf(parts[0]));
    parts[0].offset = state.takeStack(size ? size : natural, alignment ? alignment : natural);
    return true;
  }
};

/// The rest of the argument goes in registers that follow one another, or packed on the stack.
struct ToBlock {
  std::span<const ArgumentRegister> registers;
  std::uint32_t leastAlignment;
  std::uint32_t mostAlignment;
  bool keepsRegisters;

  bool operator()(std::span<Part> parts, CallState &state) const {
    parts = parts.first(parts[0].remaining);
    auto free = registers;
    while (!free.empty() && !state.isFree(free[0]))
      free = free.subspan(1);

    const bool fits = parts.size() <= free.size();
    const std::size_t givenUp = keepsRegisters ? 0 : free.size();
    for (const ArgumentRegister &taken : free.first(fits ? parts.size() : givenUp))
      state.take(taken);
    const std::uint32_t wanted = std::max<std::uint32_t>(parts[0].alignment, bytesOf(parts[0]));
    const std::uint32_t alignment = std::clamp(wanted, leastAlignment, mostAlignment);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i].isPlaced = true;
      if (fits)
        parts[i].reg = free[i].reg;
      else
        parts[i].offset = state.takeStack(bytesOf(parts[i]), i == 0 ? alignment : 1);
    }
    return true;
  }
};

/// What the part points to goes on the stack.
struct ToCopy {
  std::uint32_t leastSize;
  std::uint32_t leastAlignment;

  bool operator()(std::span<Part> parts, CallState &state) const {
    Part &part = parts[0];
    const std::uint32_t unit = std::max(leastAlignment, 1U);
    part.passing = Passing::copied;
    part.offset = state.takeStack(roundUp(std::max(part.bytes, leastSize), unit),
                                  std::max<std::uint32_t>(part.alignment, unit));
    return true;
  }
};

/// The rest of the argument goes in memory, and the later actions place its address.
struct ByAddress {
  Type pointer;

  bool operator()(std::span<Part> parts, CallState &state) const {
    Part &first = parts[0];
    CallState object;
    for (Part &part : parts.first(first.remaining)) {
      part.passedAs = part.type;
      part.offset = object.takeStack(bytesOf(part), std::bit_ceil(bytesOf(part)));
      part.passing = Passing::behindEarlier;
      part.isPlaced = true;
    }
    first = {.type = first.type,
             .passedAs = pointer,
             .flags = flagIf(has(first.flags, ArgumentFlags::variadic), ArgumentFlags::variadic),
             .alignment = 1,
             .passing = Passing::byAddress,
             .bytes = static_cast<std::uint32_t>(object.stackBytes)};
    state.usesMemory = true;
    return false;
  }
};

template <HasConventions T, std::size_t Row>
constexpr auto compile();

template <HasConventions T, std::size_t Row, class... Position>
constexpr auto compileInner(boost::mp11::mp_list<Position...>) {
  using boost::hana::make_tuple;
  return FirstOf{make_tuple(compile<T, T::conventionActions[Row].inner[Position::value]>()...)};
}

template <HasConventions T, std::size_t Row, class... Position>
constexpr auto compileTypeTest(boost::mp11::mp_list<Position...>) {
  constexpr ConventionAction row = T::conventionActions[Row];
  constexpr bool isOfPart = row.kind == ConventionAction::Kind::ifType;
  return HasType<(isOfPart ? &Part::passedAs : &Part::declared), row.types[Position::value]...>{};
}

template <class Test, class Action>
constexpr If<Test, Action> when(Test test, Action action) {
  return {test, action};
}

template <HasConventions T, std::size_t Row>
constexpr auto compile() {
  using boost::mp11::mp_iota_c;
  using enum ConventionAction::Kind;
  constexpr ConventionAction row = T::conventionActions[Row];
  constexpr auto inner = compileInner<T, Row>(mp_iota_c<row.inner.size()>{});

  if constexpr (row.kind == firstOf)
    return inner;
  else if constexpr (row.kind == ifType || row.kind == ifDeclared)
    return when(compileTypeTest<T, Row>(mp_iota_c<row.types.size()>{}), inner);
  else if constexpr (row.kind == ifMoreParts)
    return when(HasMoreParts{row.size}, inner);
  else if constexpr (row.kind == ifFlag || row.kind == ifNotFlag)
    return when(HasFlag<row.flag, row.kind == ifFlag>{}, inner);
  else if constexpr (row.kind == toRegister)
    return ToRegister{row.registers, row.shadows};
  else if constexpr (row.kind == toStack)
    return ToStack{row.size, row.alignment, row.shadows};
  else if constexpr (row.kind == toBlock)
    return ToBlock{row.registers, row.size, row.alignment, row.keepsRegisters};
  else if constexpr (row.kind == toCopy)
    return ToCopy{row.size, row.alignment};
  else if constexpr (row.kind == byAddress)
    return ByAddress{row.types[0]};
  else
    return PassAs{row.types[0]};
}

template <HasConventions T, std::size_t Row>
[[gnu::flatten]] bool place(std::span<Part> parts, CallState &state) {
  static constexpr auto action = compile<T, Row>();
  for (; !parts.empty(); parts = parts.subspan(1))
    if (!parts[0].isPlaced && !action(parts, state))
      return false;
  return true;
}

template <HasConventions T, class... Row>
constexpr auto compileAll(boost::mp11::mp_list<Row...>) {
  constexpr auto &rows = T::conventions;
  return std::array{Convention{rows[Row::value].traits, place<T, rows[Row::value].arguments>,
                               place<T, rows[Row::value].results>}...};
}

} // namespace conventions

/// `reg` with its units, which are none if no convention uses it.
template <HasConventions T>
constexpr ArgumentRegister argumentRegister(Reg reg) {
  for (const ConventionAction &action : T::conventionActions)
    for (const ArgumentRegister &candidate : action.registers)
      if (candidate.reg == reg)
        return candidate;
  return {reg, 0};
}

template <HasConventions T>
inline constexpr auto conventionsOf =
    conventions::compileAll<T>(boost::mp11::mp_iota_c<std::size(T::conventions)>{});

} // namespace tessel
