// Every integer operation at every width from 1 to 128, against the host's arithmetic.
#include "bee.hpp"

namespace tessel::bee {
namespace {

/// Three operands of `n` bits, and what an operation might want to know about them.
struct In {
  unsigned n;
  Wide a, b, c;

  SignedWide sa() const { return asSigned(a, n); }
  SignedWide sb() const { return asSigned(b, n); }
  Wide ones() const { return truncated(~Wide{0}, n); }
  Wide extremeLikeA() const { return sa() < 0 ? ~(ones() >> 1) : ones() >> 1; }
  bool fits(SignedWide value) const { return asSigned(value, n) == value; }
  bool dividesSigned() const { return b != 0 && !(sb() == -1 && a == ones() / 2 + 1); }

  bool signedAddOverflows() const {
    SignedWide sum = 0;
    return __builtin_add_overflow(sa(), sb(), &sum) || !fits(sum);
  }
  bool signedSubOverflows() const {
    SignedWide difference = 0;
    return __builtin_sub_overflow(sa(), sb(), &difference) || !fits(difference);
  }

  /// By long multiplication, which drops one low bit at each step.
  Wide unsignedHigh() const {
    Wide high = 0;
    for (unsigned i = 0; i < n; ++i)
      high = (b >> i & 1) != 0 ? (high >> 1) + (a >> 1) + (high & a & 1) : high >> 1;
    return high;
  }
  Wide signedHigh() const { return unsignedHigh() - (sa() < 0 ? b : 0) - (sb() < 0 ? a : 0); }

  Wide funnelLeft(Wide high, Wide low, unsigned by) const {
    return by == 0 ? high : (by == n ? low : high << by | low >> (n - by));
  }
  Wide reversed(unsigned unit) const {
    Wide result = 0;
    for (unsigned i = 0; i < n; i += unit)
      result = result << unit | truncated(a >> i, unit);
    return result;
  }
  static unsigned trailingZeros(Wide value, unsigned limit) {
    unsigned count = 0;
    while (count < limit && (value >> count & 1) == 0)
      ++count;
    return count;
  }
};

/// No value where the result is poison.
using Expected = std::optional<Wide>;
using Reference = Expected (*)(const In &);

Expected when(bool isDefined, const std::invocable auto &compute) {
  return isDefined ? Expected(compute()) : std::nullopt;
}

enum class Second : std::uint8_t { any, shiftAmount };

/// Runs `body` on random operands: all in registers, then with each set of the last two and of the
/// first two constant, which takes other paths through the builder.
void check(Machine &machine, unsigned n, unsigned resultWidth, const Body &body,
           const std::function<Expected(const In &)> &reference, Second second = Second::any) {
  CAPTURE(n);
  const Type type = machine.integer(n);
  const auto draw = [&] {
    const Wide b = second == Second::any ? machine.sample(n) : machine.random() % n;
    const Wide a = machine.random() % 8 == 0 ? b : machine.sample(n);
    return In{n, a, b, machine.sample(n)};
  };
  const auto compare = [&](const In &in) {
    const Expected expected = reference(in);
    if (!expected)
      return;
    INFO(in.a, ", ", in.b, ", ", in.c);
    REQUIRE(machine.run(resultWidth, {{n, in.a}, {n, in.b}, {n, in.c}}) ==
            truncated(*expected, resultWidth));
  };

  machine.compile(machine.integer(resultWidth), {type, type, type}, body);
  for (unsigned i = 0; i < 6; ++i)
    compare(draw());
  for (const unsigned constants : {0b110, n % 2 == 0 ? 0b001 : 0b011}) {
    CAPTURE(constants);
    const In in = draw();
    machine.compile(machine.integer(resultWidth), {type, type, type}, [&](Builder &b, Arguments x) {
      const auto pick = [&](unsigned i, Wide value) {
        return (constants >> i & 1) != 0 ? constantOf(b, type, value) : x[i];
      };
      return body(b, {{pick(0, in.a), pick(1, in.b), pick(2, in.c)}});
    });
    compare(in);
  }
}

/// Every width, and some of them again with the other kinds of boolean.
void forEachWidth(const std::function<void(Machine &, unsigned)> &test) {
  Machine plain;
  Machine optimizing({.optimizes = true});
  Machine allOnes({.booleans = Booleans::zeroOrAllOnes, .optimizes = true});
  Machine lowBit({.booleans = Booleans::lowBitOnly, .isBigEndian = false});
  for (unsigned n = 1; n <= 128; ++n) {
    test(plain, n);
    if (n <= 33 || n % 16 == 0) {
      INFO("optimising");
      test(optimizing, n);
    }
    if (n <= 3 || n % 16 == 0 || n == 23) {
      INFO("with other booleans");
      test(allOnes, n);
      test(lowBit, n);
    }
  }
}

void checkOp(Op op, unsigned arity, Reference reference, Second second = Second::any) {
  INFO(std::string(coreOps[index(op)].name));
  const Body body = [&](Builder &b, Arguments x) {
    return arity == 2 ? b.binary(op, x[0], x[1]) : b.apply(op, x[0].type, x.first(arity));
  };
  forEachWidth([&](Machine &machine, unsigned n) {
    if (op != Op::bswap || n % 16 == 0)
      check(machine, n, n, body, reference, second);
  });
}

void checkTest(const Body &body, Reference reference) {
  forEachWidth([&](Machine &machine, unsigned n) { check(machine, n, 1, body, reference); });
}

#define GIVES(expression) [](const In &x) -> Expected { return expression; }
#define GIVES_IF(condition, expression) GIVES(when(condition, [&] { return expression; }))

TEST_CASE("addition and logic") {
  checkOp(Op::add, 2, GIVES(x.a + x.b));
  checkOp(Op::sub, 2, GIVES(x.a - x.b));
  checkOp(Op::bitAnd, 2, GIVES(x.a & x.b));
  checkOp(Op::bitOr, 2, GIVES(x.a | x.b));
  checkOp(Op::bitXor, 2, GIVES(x.a ^ x.b));
}

TEST_CASE("multiplication") {
  checkOp(Op::mul, 2, GIVES(x.a * x.b));
  checkOp(Op::mulhu, 2, GIVES(x.unsignedHigh()));
  checkOp(Op::mulhs, 2, GIVES(x.signedHigh()));
}

TEST_CASE("division") {
  checkOp(Op::udiv, 2, GIVES_IF(x.b != 0, x.a / x.b));
  checkOp(Op::urem, 2, GIVES_IF(x.b != 0, x.a % x.b));
  checkOp(Op::sdiv, 2, GIVES_IF(x.dividesSigned(), x.sa() / x.sb()));
  checkOp(Op::srem, 2, GIVES_IF(x.dividesSigned(), x.sa() % x.sb()));
}

TEST_CASE("shifts") {
  checkOp(Op::shl, 2, GIVES(x.a << x.b), Second::shiftAmount);
  checkOp(Op::srl, 2, GIVES(x.a >> x.b), Second::shiftAmount);
  checkOp(Op::sra, 2, GIVES(x.sa() >> x.b), Second::shiftAmount);
}

TEST_CASE("rotations") {
  checkOp(Op::rotl, 2, GIVES(x.funnelLeft(x.a, x.a, x.b % x.n)));
  checkOp(Op::rotr, 2, GIVES(x.funnelLeft(x.a, x.a, x.n - x.b % x.n)));
  checkOp(Op::fshl, 3, GIVES(x.funnelLeft(x.a, x.b, x.c % x.n)));
  checkOp(Op::fshr, 3, GIVES(x.funnelLeft(x.a, x.b, x.n - x.c % x.n)));
}

TEST_CASE("least, greatest and absolute") {
  checkOp(Op::umin, 2, GIVES(std::min(x.a, x.b)));
  checkOp(Op::umax, 2, GIVES(std::max(x.a, x.b)));
  checkOp(Op::smin, 2, GIVES(std::min(x.sa(), x.sb())));
  checkOp(Op::smax, 2, GIVES(std::max(x.sa(), x.sb())));
  checkOp(Op::abs, 1, GIVES(x.sa() < 0 ? -x.a : x.a));
}

TEST_CASE("saturation") {
  checkOp(Op::uaddsat, 2, GIVES(x.a + std::min(x.b, x.ones() - x.a)));
  checkOp(Op::usubsat, 2, GIVES(x.a - std::min(x.a, x.b)));
  checkOp(Op::saddsat, 2, GIVES(x.signedAddOverflows() ? x.extremeLikeA() : x.a + x.b));
  checkOp(Op::ssubsat, 2, GIVES(x.signedSubOverflows() ? x.extremeLikeA() : x.a - x.b));
}

TEST_CASE("counting and reversing bits") {
  checkOp(Op::bswap, 1, GIVES(x.reversed(8)));
  checkOp(Op::bitreverse, 1, GIVES(x.reversed(1)));
  checkOp(Op::cttz, 1, GIVES(In::trailingZeros(x.a, x.n)));
  checkOp(Op::ctlz, 1, GIVES(In::trailingZeros(x.reversed(1), x.n)));
  checkOp(Op::ctpop, 1,
          GIVES(std::popcount(std::uint64_t(x.a)) + std::popcount(std::uint64_t(x.a >> 64))));
}

TEST_CASE("overflow tests") {
  const auto test = [](Op op) {
    return [op](Builder &b, Arguments x) { return b.overflows(op, x[0], x[1]); };
  };
  checkTest(test(Op::uaddOverflows), GIVES(x.b > x.ones() - x.a));
  checkTest(test(Op::usubOverflows), GIVES(x.b > x.a));
  checkTest(test(Op::saddOverflows), GIVES(x.signedAddOverflows()));
  checkTest(test(Op::ssubOverflows), GIVES(x.signedSubOverflows()));
  checkTest(test(Op::umulOverflows), GIVES(x.a != 0 && x.b > x.ones() / x.a));
  checkTest(test(Op::smulOverflows),
            GIVES(asSigned(x.signedHigh(), x.n) != asSigned(x.a * x.b, x.n) >> 127));
}

TEST_CASE("comparisons") {
  const auto test = [](Cond cond) {
    return [cond](Builder &b, Arguments x) { return b.compare(cond, x[0], x[1]); };
  };
  checkTest(test(Cond::eq), GIVES(x.a == x.b));
  checkTest(test(Cond::ne), GIVES(x.a != x.b));
  checkTest(test(Cond::ult), GIVES(x.a < x.b));
  checkTest(test(Cond::ule), GIVES(x.a <= x.b));
  checkTest(test(Cond::ugt), GIVES(x.a > x.b));
  checkTest(test(Cond::uge), GIVES(x.a >= x.b));
  checkTest(test(Cond::lt), GIVES(x.sa() < x.sb()));
  checkTest(test(Cond::le), GIVES(x.sa() <= x.sb()));
  checkTest(test(Cond::gt), GIVES(x.sa() > x.sb()));
  checkTest(test(Cond::ge), GIVES(x.sa() >= x.sb()));
}

TEST_CASE("selects, on a comparison, its opposite and a truncated value") {
  const Body body = [](Builder &b, Arguments x) {
    const Value isLess = b.compare(Cond::ult, x[0], x[1]);
    const Value first = b.select(b.binary(Op::bitXor, isLess, 1), x[0], x[2]);
    const Value second = b.select(b.compare(Cond::eq, isLess, 0), x[1], x[0]);
    return b.select(b.resize(x[2], Type::i1, Extension::any), first, second);
  };
  forEachWidth([&](Machine &machine, unsigned n) {
    check(machine, n, n, body,
          GIVES((x.c & 1) != 0 ? (x.a < x.b ? x.c : x.a) : (x.a < x.b ? x.a : x.b)));
  });
}

TEST_CASE("extension and truncation") {
  forEachWidth([](Machine &machine, unsigned n) {
    for (const unsigned to : {1U, 16U, 128U, unsigned(1 + machine.random() % 128)}) {
      CAPTURE(to);
      const auto resize = [to](Extension extension) {
        return
            [=](Builder &b, Arguments x) { return b.resize(x[0], b.types.integer(to), extension); };
      };
      check(machine, n, to, resize(Extension::zero), GIVES(x.a));
      check(machine, n, to, resize(Extension::sign), GIVES(x.sa()));
    }
  });
}

TEST_CASE("a division that no routine does is refused") {
  Machine machine;
  const auto problem = machine.tryCompile({}, [](Builder &b, Arguments) {
    const Value wide = b.undef(b.types.integer(256));
    b.binary(Op::udiv, wide, wide);
    return Value{};
  });
  CHECK(problem.value_or("") == "neither a rule nor a routine does udiv on i256");
}

} // namespace
} // namespace tessel::bee
