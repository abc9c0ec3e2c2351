// What each part of the rule language makes the selector do.
#include "bee.hpp"

namespace tessel::bee {
namespace {

using Names = std::vector<std::string>;

Body applying(Op op, unsigned arity) {
  return [=](Builder &b, Arguments x) { return b.apply(op, x[0].type, x.first(arity)); };
}

TEST_CASE("an instruction's own pattern is a rule") {
  Machine machine;
  machine.compile(Type::i16, {Type::i16, Type::i16}, applying(Op::sub, 2));
  CHECK(machine.count(inst::SUB) == 1);
  CHECK(machine.run(16, {{16, 50}, {16, 8}}) == 42);
}

TEST_CASE("a constant is folded if its predicate holds, and transformed") {
  Machine machine;
  const auto constantsLoaded = [&](Op op, int constant, Wide expected) {
    machine.compile(Type::i16, {Type::i16}, [&](Builder &b, Arguments x) {
      return b.binary(op, b.constant(Type::i16, constant), x[0]);
    });
    CHECK(machine.run(16, {{16, 100}}) == expected);
    return machine.count(inst::LI);
  };
  CHECK(constantsLoaded(Op::add, 63, 163) == 0);
  CHECK(constantsLoaded(Op::add, -64, 36) == 0);
  CHECK(constantsLoaded(Op::add, 64, 164) == 1);
  CHECK(constantsLoaded(Op::bitAnd, 0x0f0f, 4) == 0);
}

TEST_CASE("a complex pattern gives several operands") {
  Machine machine;
  machine.memory[0x10f] = 1;
  machine.memory[0x110] = 2;
  for (const int offset : {15, 16}) {
    machine.compile(Type::i8, {Type::i16}, [&](Builder &b, Arguments x) {
      return b.load(Type::i8, b.binary(Op::add, x[0], offset), {});
    });
    CHECK(machine.count(inst::ADDI) == offset - 15);
    CHECK(machine.run(8, {{16, 0x100}}) == offset - 14);
  }
}

TEST_CASE("a comparison is produced next to each user, unless it is in another block") {
  Machine machine;
  for (const bool isFar : {false, true}) {
    machine.compile(Type::i1, {Type::i16}, [&](Builder &b, Arguments x) {
      const std::array blocks{b.addBlock(), b.addBlock(), b.addBlock()};
      const Value test = b.compare(Cond::ult, x[0], 1000);
      if (isFar) {
        b.jump(blocks[0]);
        b.enter(blocks[0]);
      }
      b.branch(test, {blocks[2]}, {blocks[1]});
      b.enter(blocks[1]);
      b.ret(b.constant(Type::i1, 0));
      b.enter(blocks[2]);
      return test;
    });
    CHECK(machine.count(inst::CMP) == (isFar ? 1 : 2));
    CHECK(machine.count(inst::TEST) == (isFar ? 1 : 0));
    CHECK(machine.run(1, {{16, 999}}) == 1);
    CHECK(machine.run(1, {{16, 1000}}) == 0);
  }
}

TEST_CASE("an unused value costs no instruction") {
  Machine machine;
  machine.compile(Type::i16, {Type::i16}, [](Builder &b, Arguments x) {
    b.binary(Op::bitXor, x[0], b.load(Type::i16, x[0], Access::aligned(2)));
    return x[0];
  });
  CHECK(machine.count(inst::XOR) + machine.count(inst::LD) == 0);
}

TEST_CASE("a node that no rule matches is reported") {
  const auto problem = Machine().tryCompile({}, [](Builder &b, Arguments) {
    b.effect(Op::trap, Type::none, 0);
    return Value{};
  });
  CHECK(problem.value_or("") == "no rule matches trap");
}

TEST_CASE("ties go to complexity, then to fewer instructions, then size, then source order") {
  Machine machine;
  const auto ruleFor = [](Machine &target, const Body &operand) {
    target.compile(Type::i16, {Type::i16, Type::i16}, [&](Builder &b, Arguments x) {
      return b.node(op::which, Type::i16, {}, operand(b, x));
    });
    return target.run(16, {{16, 0}, {16, 0}});
  };
  const auto constant = [](int value) {
    return [=](Builder &b, Arguments) { return b.constant(Type::i16, value); };
  };
  CHECK(ruleFor(machine, applying(Op::sub, 2)) == 1);
  CHECK(ruleFor(machine, constant(1)) == 2);
  CHECK(ruleFor(machine, constant(2)) == 3);
  CHECK(ruleFor(machine, constant(2 * 3)) == 4);
  CHECK(ruleFor(machine, constant(3 * 5)) == 5);
  CHECK(ruleFor(machine, constant(3 * 7)) == 6);
  CHECK(ruleFor(machine, constant(5 * 7)) == 5);
  CHECK(ruleFor(machine, constant(70)) == 7);
  CHECK(ruleFor(machine, [](Builder &b, Arguments x) {
          return b.node(Op::sub, Type::i16, {}, x[0], x[0]);
        }) == 8);
  for (int n = 1000; n < 1550; ++n)
    REQUIRE(ruleFor(machine, constant(n)) == n);
  for (const unsigned side : {0, 1})
    CHECK(ruleFor(machine, [&](Builder &b, Arguments x) {
            return b.binary(Op::sub, b.binary(Op::add, x[0], x[1]), x[side]);
          }) == 9);
  Machine withFeature({.features = {"declared"}});
  CHECK(ruleFor(withFeature, constant(70)) == 10);
}

TEST_CASE("declared actions hold only under their predicates") {
  for (const bool isDeclared : {false, true}) {
    CAPTURE(isDeclared);
    Machine machine({.features = {isDeclared ? "declared" : "other"}});
    machine.routines["count_ones"] = {
        16, {16}, [](std::span<const Wide> in) { return std::popcount(unsigned(in[0])); }};
    const auto run = [&](Op op, Type type, const std::vector<Bits> &arguments) {
      machine.compile(type, {type, type}, applying(op, arguments.size()));
      return machine.run(arguments[0].width, arguments);
    };

    CHECK(run(Op::rotl, Type::i16, {{16, 0x1234}, {16, 4}}) == 0x2341);
    CHECK(machine.count(inst::ROL) == (isDeclared ? 0 : 1));

    CHECK(run(Op::sdiv, Type::i16, {{16, 0xfff4}, {16, 4}}) == 0xfffd);
    CHECK(machine.called == Names{isDeclared ? "__divsi3" : "__divhi3"});
    CHECK(run(Op::fadd, Type::f32, {{32, bitsOf(1.5F)}, {32, bitsOf(2.F)}}) == bitsOf(3.5F));
    CHECK(machine.called.back() == (isDeclared ? "__truncdfsf2" : "__addsf3"));

    CHECK(run(Op::ctpop, Type::i16, {{16, 0xf00e}}) == 7);
    CHECK(machine.called == (isDeclared ? Names{"count_ones"} : Names{}));
    CHECK(run(Op::shl, Type::i32, {{32, 3}, {32, 20}}) == 3 << 20);
    CHECK(machine.called == (isDeclared ? Names{"__ashlsi3"} : Names{}));

    CHECK(run(Op::bswap, Type::i16, {{16, 0x1234}}) == 0x3412);
    CHECK(machine.count(inst::SWAB) == (isDeclared ? 1 : 0));
    CHECK(run(Op::abs, Type::i16, {{16, 0xfff4}}) == 12);
  }
}

} // namespace
} // namespace tessel::bee
