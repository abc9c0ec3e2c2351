// Loads, stores, copies and fills, byte by byte, in both byte orders and at every alignment.
#include "bee.hpp"

namespace tessel::bee {
namespace {

constexpr unsigned area = 0x100;
constexpr unsigned areaBytes = 128;
using Bytes = std::vector<std::uint8_t>;

Bytes contents(const Machine &machine) {
  return {&machine.memory[area], &machine.memory[area + areaBytes]};
}

Bytes scramble(Machine &machine) {
  std::generate_n(&machine.memory[area], areaBytes, std::ref(machine.random));
  return contents(machine);
}

/// Gives the test a machine, an alignment, and an offset in the area that has no better one.
void forEachLayout(const std::function<void(Machine &, bool, Access, unsigned)> &test) {
  for (const Options &options : {Options{}, {.isBigEndian = false}, {.features = {"unaligned"}}}) {
    Machine machine(options);
    for (const unsigned alignment : {1, 2}) {
      INFO("big-endian: ", options.isBigEndian, ", alignment: ", alignment);
      test(machine, options.isBigEndian, Access::aligned(alignment), 32 + alignment);
    }
  }
}

TEST_CASE("integers are stored and loaded in the machine's byte order") {
  forEachLayout([](Machine &machine, bool isBigEndian, Access access, unsigned offset) {
    for (unsigned n = 1; n <= 128; ++n) {
      CAPTURE(n);
      const Type type = machine.integer(n);
      const Wide value = truncated(Wide{machine.random()} << 64 | machine.random(), n);
      Bytes expected = scramble(machine);
      for (unsigned i = 0, count = (n + 7) / 8; i < count; ++i)
        expected[offset + (isBigEndian ? count - 1 - i : i)] = value >> 8 * i;

      machine.compile(Type::none, {Type::i16, type}, [&](Builder &b, Arguments x) {
        b.store(x[1], x[0], access);
        return Value{};
      });
      machine.run(0, {{16, area + offset}, {n, value}});
      REQUIRE(contents(machine) == expected);

      machine.compile(Type::i128, {Type::i16}, [&](Builder &b, Arguments x) {
        return b.resize(b.load(type, x[0], access), Type::i128, Extension::sign);
      });
      REQUIRE(machine.run(128, {{16, area + offset}}) == Wide(asSigned(value, n)));
    }
  });
}

TEST_CASE("a struct is copied field by field, without its padding") {
  forEachLayout([](Machine &machine, bool, Access access, unsigned offset) {
    const Type pair = machine.types().array(Type::i16, 2, 2);
    const Type type = machine.types().structure({{{Type::i8, 0}, {Type::f32, 2}, {pair, 6}}});
    machine.compile(Type::none, {Type::i16, Type::i16}, [&](Builder &b, Arguments x) {
      b.store(b.load(type, x[1], access), x[0], access);
      return Value{};
    });
    Bytes expected = scramble(machine);
    for (const unsigned i : {0, 2, 3, 4, 5, 6, 7, 8, 9})
      expected[offset + i] = expected[offset + 32 + i];
    machine.run(0, {{16, area + offset}, {16, area + offset + 32}});
    CHECK(contents(machine) == expected);
  });
}

TEST_CASE("a vector's first lane is at the lowest address of its bits") {
  forEachLayout([](Machine &machine, bool isBigEndian, Access, unsigned) {
    for (const unsigned laneBits : {4, 8, 16}) {
      const Type lane = machine.integer(laneBits);
      machine.compile(lane, {Type::i32}, [&](Builder &b, Arguments x) {
        return b.extract(b.bitcast(x[0], b.types.vector(lane, 32 / laneBits)), 0);
      });
      const Wide whole = 0x12345678;
      CHECK(machine.run(laneBits, {{32, whole}}) ==
            (isBigEndian ? whole >> (32 - laneBits) : truncated(whole, laneBits)));
    }
  });
}

TEST_CASE("an element's address scales signed indices") {
  Machine machine;
  machine.compile(Type::i16, {Type::i16, Type::i8, Type::i32}, [](Builder &b, Arguments x) {
    return b.elementAddress(x[0], Type::none, {{{x[1], 0, 6}, {{}, 3, 10, 2}, {x[2], 0, 4}}});
  });
  CHECK(machine.run(16, {{16, 1000}, {8, 0xfe}, {32, 5}}) == 1000 - 2 * 6 + 3 * 10 + 2 + 5 * 4);
}

enum class Bulk : std::uint8_t { copy, move, fill };

void checkBulk(Machine &machine, Bulk kind, unsigned size, bool mustBeInline, Access access,
               unsigned offset) {
  INFO("kind ", int(kind), ", size ", size, ", inline: ", mustBeInline);
  const Type source = kind == Bulk::fill ? Type::i8 : Type::i16;
  machine.compile(Type::none, {Type::i16, source}, [&](Builder &b, Arguments x) {
    const bulk::Request request{x[0], x[1], b.constant(Type::i32, size), access, mustBeInline};
    if (kind == Bulk::fill)
      bulk::fill(b, request);
    else
      bulk::copy(b, request, kind == Bulk::move);
    return Value{};
  });
  const unsigned from = kind == Bulk::move ? offset - 2 + 4 * (size % 2) : offset + 32;
  const Bytes before = scramble(machine);
  Bytes expected = before;
  for (unsigned i = 0; i < size; ++i)
    expected[offset + i] = kind == Bulk::fill ? 0xa7 : before[from + i];
  machine.run(0, {{16, area + offset}, kind == Bulk::fill ? Bits{8, 0xa7} : Bits{16, area + from}});
  REQUIRE(contents(machine) == expected);
  if (mustBeInline || size <= 4)
    REQUIRE(machine.called.empty());
  else if (size > 8)
    REQUIRE(machine.called.size() == 1);
}

TEST_CASE("copies and fills are inline when short, and otherwise calls") {
  forEachLayout([](Machine &machine, bool, Access access, unsigned offset) {
    for (const Bulk kind : {Bulk::copy, Bulk::move, Bulk::fill})
      for (unsigned size = 0; size <= 20; ++size)
        for (const bool mustBeInline : {false, true})
          checkBulk(machine, kind, size, mustBeInline, access, offset);
  });
}

TEST_CASE("a load is folded only where that is safe") {
  Machine machine;
  const Access word = Access::aligned(2);
  // `between` runs after the load, and gives the other operand of an addition that could fold it.
  const auto folds = [&](Access access, Wide expected, auto between) {
    machine.compile(Type::i16, {Type::i16, Type::i16}, [&](Builder &b, Arguments x) {
      const Value loaded = b.load(Type::i16, x[0], access);
      return b.binary(Op::add, loaded, between(b, x, loaded));
    });
    machine.memory[area] = 0;
    machine.memory[area + 1] = 7;
    CHECK(machine.run(16, {{16, area}, {16, 100}}) == expected);
    CHECK(machine.count(inst::ADDM) + machine.count(inst::LD) == 1);
    return machine.count(inst::ADDM) == 1;
  };
  const auto nothing = [](Builder &, Arguments x, Value) { return x[1]; };

  CHECK(folds(word, 107, nothing));
  CHECK_FALSE(folds({.alignLog2 = 1, .isVolatile = true}, 107, nothing));
  CHECK_FALSE(folds(word, 107, [&](Builder &b, Arguments x, Value) {
    b.store(x[1], x[0], word);
    return x[1];
  }));
  CHECK_FALSE(folds(word, 107, [&](Builder &b, Arguments x, Value) {
    runtime::call(b, "memset", Type::none, {{x[0], x[1], b.constant(Type::i16, 2)}});
    return x[1];
  }));
  CHECK_FALSE(folds(word, 114, [](Builder &b, Arguments x, Value loaded) {
    return b.binary(Op::add, x[1], loaded);
  }));
  CHECK_FALSE(folds(word, 107, [](Builder &b, Arguments x, Value) {
    const BlockId next = b.addBlock();
    b.jump(next);
    b.enter(next);
    return x[1];
  }));
}

} // namespace
} // namespace tessel::bee
