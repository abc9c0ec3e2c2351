// x86-64 for the core: the generated description, and the little that it cannot say.
#pragma once

#include "tessel/call/variadic.hpp"
#include "tessel/targets/x86_64/conversions.hpp"
#include "tessel/targets/x86_64/shifts.hpp"
#include "tessel/targets/x86_64/shuffles.hpp"
#include "x86_64.registers.hpp"

namespace tessel::x86 {

struct Target : Description {
  using Registers = RegisterTables;

  static Value custom(Builder &b, Op op, Type type, std::span<const Value> operands) {
    if (is(op, OpTraits::converts))
      return conversions::convert(b, op, type, operands[0]);
    return shifts::shift(b, op, operands[0], operands[1]);
  }

  static Value shuffle(Builder &b, Value first, Value second, std::span<const int> mask) {
    return Shuffler(b).shuffle(first, second, mask);
  }

  /// Joining two comparisons takes two SETcc and a test, and a second branch takes none.
  static bool branchesApart(NodeView first, NodeView second) {
    return first.hasOneUse() && second.hasOneUse();
  }

  /// A `va_list` walks one area with a place for every argument register, and then the stack. It
  /// holds how far it has got among the integers and the floats, the stack position, and the area.
  static Value enterVariadic(Builder &b, const CallState &state) {
    static constexpr std::array integers{reg::RDI, reg::RSI, reg::RDX, reg::RCX, reg::R8, reg::R9};
    static constexpr std::array floats{reg::XMM0, reg::XMM1, reg::XMM2, reg::XMM3,
                                       reg::XMM4, reg::XMM5, reg::XMM6, reg::XMM7};
    constexpr std::int64_t floatsStart = 8 * integers.size();
    const Value area = b.stackSlot(floatsStart + 16 * floats.size(), 16);

    // Returns where the first of them goes.
    const auto saveUnused = [&](std::span<const Reg> registers, Type type, std::int64_t offset) {
      const std::span<const Reg> unused = variadic::unused<Description>(state, registers);
      const std::int64_t first = offset + (registers.size() - unused.size()) * b.bits(type) / 8;
      variadic::save(b, unused, type, area, first);
      return b.constant(Type::i32, first);
    };
    const Value nextInteger = saveUnused(integers, Type::i64, 0);
    const Value nextFloat = saveUnused(floats, Type::f128, floatsStart);
    const Value stack = variadic::firstOnStack(b, state);

    const Type list =
        b.types.structure({{{Type::i32, 0}, {Type::i32, 4}, {Type::i64, 8}, {Type::i64, 16}}});
    return b.compose(list, {{nextInteger, nextFloat, stack, area}});
  }
};

} // namespace tessel::x86
