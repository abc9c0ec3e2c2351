// Switches, phis, forward references and calls.
#include "bee.hpp"

namespace tessel::bee {
namespace {

constexpr unsigned switchTargets = 4;

/// Returns the number of the target that it went to, or `switchTargets` by default. The default
/// and target 0 are the block with the phi itself, so that many edges lead straight to it.
Value switchOn(Builder &b, Value value, const std::map<Wide, unsigned> &targets,
               bool allowsTables) {
  const BlockId join = b.addBlock();
  std::vector<BlockId> blocks{join};
  while (blocks.size() < switchTargets)
    blocks.push_back(b.addBlock());
  std::vector<Case> cases;
  for (const auto &[match, target] : targets)
    cases.push_back({std::uint64_t(match), {blocks[target]}});
  SwitchLowering(b).lower({value, cases, {join}, false, allowsTables});
  for (unsigned i = 1; i < switchTargets; ++i) {
    b.enter(blocks[i]);
    b.jump(join);
  }

  b.enter(join);
  const Value result = b.phi(Type::i32);
  std::vector<Incoming> incoming;
  for (const Edge &edge : b.graph.edges) {
    const auto position = std::ranges::find(blocks, edge.from) - blocks.begin();
    if (edge.to == join)
      incoming.push_back({b.constant(Type::i32, position % switchTargets), edge.from});
  }
  b.setIncoming(result, incoming);
  return result;
}

TEST_CASE("a switch reaches the right case, by tables, chains and search") {
  Machine machine;
  unsigned tables = 0;
  for (unsigned round = 0; round < 256; ++round) {
    const unsigned n = 1 + round % 64;
    const bool allowsTables = round % 5 != 0;
    CAPTURE(round);
    std::map<Wide, unsigned> targets;
    std::vector<Wide> probes{machine.sample(n)};
    for (unsigned clusters = machine.random() % 4; clusters != 0; --clusters) {
      Wide next = machine.sample(n) - 4;
      for (unsigned count = machine.random() % 14; count != 0; --count) {
        targets[truncated(next, n)] = machine.random() % switchTargets;
        probes.insert(probes.end(), {next - 1, next, next + 1});
        next += 1 + machine.random() % 4 / 3;
      }
    }
    machine.compile(Type::i32, {machine.integer(n)}, [&](Builder &b, Arguments x) {
      return switchOn(b, x[0], targets, allowsTables);
    });
    tables += machine.count(inst::JTAB);
    REQUIRE((allowsTables || machine.count(inst::JTAB) == 0));
    for (const Wide probe : probes) {
      const auto found = targets.find(truncated(probe, n));
      REQUIRE(machine.run(32, {{n, truncated(probe, n)}}) ==
              (found == targets.end() ? 0 : found->second));
    }
  }
  CHECK(tables > 20);
}

TEST_CASE("phis that exchange their values read them all first") {
  Machine machine;
  for (const unsigned n : {1, 9, 16, 40, 128}) {
    const Type type = machine.integer(n);
    machine.compile(type, {type, type, Type::i8}, [&](Builder &b, Arguments x) {
      const BlockId entry = b.currentBlock();
      const BlockId loop = b.addBlock();
      const BlockId done = b.addBlock();
      b.jump(loop);
      b.enter(loop);
      const std::array phis{b.phi(type), b.phi(type), b.phi(Type::i8)};
      const std::array next{phis[1], phis[0], b.binary(Op::sub, phis[2], 1)};
      b.branch(b.compare(Cond::ne, phis[2], 0), {loop}, {done});
      for (unsigned i = 0; i < phis.size(); ++i)
        b.setIncoming(phis[i], {{{x[i], entry}, {next[i], loop}}});
      b.enter(done);
      return phis[0];
    });
    const std::array<Wide, 2> values{machine.sample(n), machine.sample(n)};
    for (unsigned swaps = 0; swaps < 4; ++swaps)
      CHECK(machine.run(n, {{n, values[0]}, {n, values[1]}, {8, swaps}}) == values[swaps % 2]);
  }
}

TEST_CASE("a branch with one target on both sides makes one edge") {
  Machine machine;
  machine.compile(Type::i16, {Type::i1, Type::i16}, [](Builder &b, Arguments x) {
    const BlockId entry = b.currentBlock();
    const BlockId next = b.addBlock();
    b.branch(x[0], {next}, {next});
    b.enter(next);
    const Value phi = b.phi(Type::i16);
    b.setIncoming(phi, {{{x[1], entry}}});
    return phi;
  });
  CHECK(machine.graph().edges.size() == 1);
  CHECK(machine.count(inst::JMP) == 0);
  CHECK(machine.run(16, {{1, 1}, {16, 42}}) == 42);
}

TEST_CASE("a branch tests only the low bit of its condition, whatever booleans hold") {
  for (const auto booleans : {Booleans::zeroOrOne, Booleans::zeroOrAllOnes, Booleans::lowBitOnly}) {
    Machine machine({.booleans = booleans});
    machine.compile(Type::i16, {Type::i1, Type::i16}, [](Builder &b, Arguments x) {
      const std::array blocks{b.addBlock(), b.addBlock()};
      b.branch(b.binary(Op::bitXor, x[0], b.compare(Cond::lt, x[1], 0)), {blocks[0]}, {blocks[1]});
      b.enter(blocks[1]);
      b.ret(b.constant(Type::i16, 20));
      b.enter(blocks[0]);
      return b.constant(Type::i16, 10);
    });
    for (unsigned i = 0; i < 16; ++i)
      CHECK(machine.run(16, {{1, i & 1}, {16, (i & 2) << 14}}) == (i % 4 % 3 != 0 ? 10 : 20));
  }
}

TEST_CASE("a value can be used above the block that defines it") {
  Machine machine;
  for (const unsigned n : {5, 16, 40}) {
    const Type type = machine.integer(n);
    machine.compile(type, {type}, [&](Builder &b, Arguments x) {
      const std::array blocks{b.addBlock(), b.addBlock(), b.addBlock()};
      b.jump(blocks[1]);
      b.enter(blocks[0]);
      const std::array early{b.forward(type), b.forward(type), b.forward(type)};
      const Value sum = b.binary(Op::add, b.binary(Op::add, early[0], early[1]), early[2]);
      b.jump(blocks[2]);
      b.enter(blocks[1]);
      b.resolve(early[0], b.binary(Op::shl, x[0], 2));
      b.resolve(early[1], b.constant(type, 3));
      b.resolve(early[2], x[0]);
      b.jump(blocks[0]);
      b.enter(blocks[2]);
      return sum;
    });
    const Wide x = machine.sample(n);
    CHECK(machine.run(n, {{n, x}}) == truncated(5 * x + 3, n));
  }
}

TEST_CASE("arguments and results pass through registers, the stack and memory") {
  for (const bool isBigEndian : {true, false}) {
    Machine machine({.isBigEndian = isBigEndian});
    for (unsigned round = 0; round < 200; ++round) {
      CAPTURE(round);
      // The function passes its own arguments on, last first.
      std::vector<Bits> arguments(machine.random() % 7);
      std::vector<Type> types;
      Routine callee{.resultWidth = round % 3 == 0 ? 1 + round % 32 : 16 * (1 + round % 8)};
      for (Bits &argument : arguments) {
        argument.width = 1 + machine.random() % (round % 2 == 0 ? 20 : 128);
        argument.value = machine.sample(argument.width);
        types.push_back(machine.integer(argument.width));
        callee.widths.insert(callee.widths.begin(), argument.width);
      }
      const Wide result = machine.sample(callee.resultWidth);
      callee.compute = [&](std::span<const Wide> received) {
        for (std::size_t i = 0; i < arguments.size(); ++i)
          REQUIRE(received[arguments.size() - 1 - i] == arguments[i].value);
        return result;
      };
      machine.routines["callee"] = callee;

      const Type resultType = machine.integer(callee.resultWidth);
      machine.compile(resultType, types, [&](Builder &b, Arguments x) {
        return runtime::call(b, "callee", resultType, std::vector(x.rbegin(), x.rend()), {});
      });
      REQUIRE(machine.run(callee.resultWidth, arguments) == result);
      REQUIRE(machine.called.size() == 1);
    }
  }
}

TEST_CASE("a narrow argument is extended as its flags say, and a boolean always") {
  Machine machine;
  std::vector<Wide> received;
  machine.routines["callee"] = {16, {16, 16, 16}, [&](std::span<const Wide> in) {
                                  received.assign(in.begin(), in.end());
                                  return 0;
                                }};
  machine.compile(Type::none, {Type::i8, Type::i1}, [](Builder &b, Arguments x) {
    const std::array<Parameter, 3> parameters{
        {{Type::i8, ArgumentFlags::signExtend}, {Type::i8, ArgumentFlags::zeroExtend}, {Type::i1}}};
    return b.call({.parameters = parameters}, b.externalAddress("callee"), {{x[0], x[0], x[1]}});
  });
  machine.run(0, {{8, 0x80}, {1, 1}});
  CHECK(received == std::vector<Wide>{0xff80, 0x80, 1});
}

TEST_CASE("a call becomes a jump if its stack arguments fit where the function's own are") {
  Machine machine;
  const std::array<Parameter, 2> parameters{{{Type::i32}, {Type::i32}}};
  const Signature signature{.result = {Type::i32}, .parameters = parameters};
  for (const unsigned n : {16, 32}) {
    machine.compile(
        Type::i32, {machine.integer(n), machine.integer(n)}, [&](Builder &b, Arguments x) {
          const Value callee = b.externalAddress("__udivsi3");
          const std::array swapped{b.resize(x[1], Type::i32, Extension::zero),
                                   b.resize(x[0], Type::i32, Extension::zero)};
          return b.tryTailCall(signature, callee, swapped) ? Value{}
                                                           : b.call(signature, callee, swapped);
        });
    CHECK(machine.count(inst::TAIL) == (n == 32 ? 1 : 0));
    CHECK(machine.run(32, {{n, 7}, {n, 42}}) == 6);
  }
}

TEST_CASE("an argument that goes by address is the callee's own copy") {
  constexpr CallingConv distant{9};
  constexpr Wide original = 0x100;
  Machine machine;
  const auto bytesAt = [&](Wide address, std::size_t count) {
    const std::span bytes(&machine.memory[address], count);
    return std::vector(bytes.begin(), bytes.end());
  };
  const std::vector<std::uint8_t> counting{1, 2, 3, 4, 5, 6, 7, 8};
  std::ranges::copy(counting, &machine.memory[original]);
  machine.routines["take"] = {16, {16, 16}, [&](std::span<const Wide> addresses) {
                                CHECK(bytesAt(addresses[0], 8) == counting);
                                CHECK(bytesAt(addresses[1], 6) == bytesAt(original, 6));
                                return Wide{addresses[0] != original && addresses[1] != original};
                              }};

  const std::array<Parameter, 2> parameters{
      {{Type::i64}, {Type::i16, ArgumentFlags::byValue, 2, 6}}};
  const Signature signature{distant, {Type::i16}, parameters};
  REQUIRE_FALSE(machine.tryCompile(signature, [&](Builder &b, Arguments x) {
    CHECK_FALSE(b.tryTailCall(signature, b.externalAddress("take"), x));
    return b.call(signature, b.externalAddress("take"), x);
  }));
  CHECK(machine.run(16, {{16, original}, {16, original}}) == 1);
}

TEST_CASE("an unknown calling convention is refused") {
  const auto problem = Machine().tryCompile({.convention = CallingConv{77}},
                                            [](Builder &, Arguments) { return Value{}; });
  CHECK(problem.value_or("") == "calling convention 77 is not supported");
}

/// Where the convention `Fussy` puts each part: a register, or an offset on the stack.
std::string places(std::vector<Part> parts) {
  CallState state;
  REQUIRE(conventionsOf<Description>[1].placeArguments(parts, state));
  std::string text;
  for (const Part &part : parts)
    text += part.reg == Reg::none ? " +" + std::to_string(part.offset)
                                  : " r" + std::to_string(index(part.reg) - index(reg::R0));
  return text.substr(1);
}

TEST_CASE("a convention's actions") {
  using enum ArgumentFlags;
  const auto word = [](ArgumentFlags flags = noFlags, std::uint16_t remaining = 1) {
    return Part{Type::i16, Type::i16, flags, 4, remaining};
  };
  const Part byte{Type::i8, Type::i8, noFlags, 1};
  const Part wide{Type::i64, Type::i64, noFlags, 1};
  const Part first = word(consecutive, 2);
  const Part second = word(consecutive);

  CHECK(places({word(structReturn), byte, word()}) == "r5 r0 r1");
  CHECK(places({word(ofVariadicCall), wide, word()}) == "+0 +8 r0");
  CHECK(places({word(), word(split), word(), word()}) == "r0 r2 r3 +0");
  CHECK(places({word(), word(), word(), word(split), word(), word()}) == "r0 r1 r2 +0 +2 +4");
  CHECK(places({word(), first, second, word()}) == "r0 r1 r2 r3");
  CHECK(places({word(ofVariadicCall), word(), first, second, first, second, word()}) ==
        "+0 r0 r1 r2 +4 +6 +8");
}

} // namespace
} // namespace tessel::bee
