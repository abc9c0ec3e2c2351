// AArch64 for the core: the generated description, and the little that it cannot say.
#pragma once

#include "aarch64.registers.hpp"
#include "aarch64.selection.hpp"
#include "tessel/call/variadic.hpp"
#include "tessel/targets/aarch64/chains.hpp"
#include "tessel/targets/aarch64/vectors.hpp"

namespace tessel::aarch64 {

struct Target : Description, ChainHooks, VectorHooks {
  using Registers = RegisterTables;

  /// A `va_list` walks the saved X registers, the saved Q registers and then the stack. It holds
  /// the stack position, the end of each save area, and how far before that end it has got.
  static Value enterVariadic(Builder &b, const CallState &state) {
    static constexpr std::array integers{reg::X0, reg::X1, reg::X2, reg::X3,
                                         reg::X4, reg::X5, reg::X6, reg::X7};
    static constexpr std::array floats{reg::Q0, reg::Q1, reg::Q2, reg::Q3,
                                       reg::Q4, reg::Q5, reg::Q6, reg::Q7};
    const bool hasFloats = b.form(Type::f128) == Form::legal;
    const SaveArea x = saveUnused(b, state, integers, Type::i64);
    const SaveArea q = saveUnused(b, state, std::span(floats).first(hasFloats ? 8 : 0), Type::f128);
    const Value stack = variadic::firstOnStack(b, state);

    const Type list = b.types.structure(
        {{{Type::i64, 0}, {Type::i64, 8}, {Type::i64, 16}, {Type::i32, 24}, {Type::i32, 28}}});
    return b.compose(list, {{stack, x.end, q.end, x.offset, q.offset}});
  }

private:
  struct SaveArea {
    Value end;
    Value offset;
  };

  static SaveArea saveUnused(Builder &b, const CallState &state, std::span<const Reg> registers,
                             Type type) {
    registers = variadic::unused<Description>(state, registers);
    const std::int64_t size = b.bits(type) / 8;
    const std::int64_t bytes = std::ssize(registers) * size;
    if (bytes == 0)
      return {b.constant(Type::i64, 0), b.constant(Type::i32, 0)};

    const Value area = b.stackSlot(bytes, size);
    variadic::save(b, registers, type, area, 0);
    return {b.binary(Op::add, area, bytes), b.constant(Type::i32, -bytes)};
  }
};

} // namespace tessel::aarch64
