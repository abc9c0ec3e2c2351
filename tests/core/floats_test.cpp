// Floating point on a machine that has none, against the host's.
#include "bee.hpp"

#include <cmath>

namespace tessel::bee {
namespace {

template <class F>
struct Floats {
  static constexpr unsigned width = 8 * sizeof(F);
  static constexpr Type type = width == 32 ? Type::f32 : Type::f64;

  F sample() {
    using Limits = std::numeric_limits<F>;
    const F any = floatFrom<F>(machine.random());
    const F modest = F(asSigned(machine.sample(20), 20)) / 4;
    const std::array<F, 10> choices{any,
                                    modest,
                                    modest,
                                    0,
                                    1,
                                    Limits::infinity(),
                                    Limits::min(),
                                    Limits::denorm_min(),
                                    Limits::quiet_NaN(),
                                    128};
    const F chosen = choices[machine.random() % choices.size()];
    return machine.random() % 2 == 0 ? chosen : -chosen;
  }

  /// The payload of a NaN is not compared.
  void check(Type result, const Body &body, const std::function<Wide(F, F)> &reference) {
    machine.compile(result, {type, type}, body);
    const unsigned resultWidth = machine.types()[result].bits;
    for (unsigned i = 0; i < 100; ++i) {
      const F x = sample();
      const F y = sample();
      INFO(x, ", ", y);
      const Wide actual = machine.run(resultWidth, {{width, bitsOf(x)}, {width, bitsOf(y)}});
      const Wide expected = truncated(reference(x, y), resultWidth);
      if (result == type && std::isnan(floatFrom<F>(expected)))
        REQUIRE(std::isnan(floatFrom<F>(actual)));
      else
        REQUIRE(actual == expected);
    }
  }

  void checkOp(Op op, unsigned arity, F (*reference)(F, F)) {
    INFO(std::string(coreOps[index(op)].name));
    check(
        type, [&](Builder &b, Arguments x) { return b.apply(op, type, x.first(arity)); },
        [&](F x, F y) { return bitsOf(reference(x, y)); });
  }

  Machine machine;
};

TEST_CASE_TEMPLATE("softened arithmetic", F, float, double) {
  Floats<F> floats;
  floats.checkOp(Op::fadd, 2, [](F x, F y) { return x + y; });
  floats.checkOp(Op::fsub, 2, [](F x, F y) { return x - y; });
  floats.checkOp(Op::fmul, 2, [](F x, F y) { return x * y; });
  floats.checkOp(Op::fdiv, 2, [](F x, F y) { return x / y; });
  floats.checkOp(Op::frem, 2, [](F x, F y) { return std::fmod(x, y); });
  floats.checkOp(Op::fneg, 1, [](F x, F) { return -x; });
  floats.checkOp(Op::fabs, 1, [](F x, F) { return std::fabs(x); });
  floats.checkOp(Op::fcopysign, 2, [](F x, F y) { return std::copysign(x, y); });
  CHECK(floats.machine.called.empty());
}

TEST_CASE_TEMPLATE("softened comparisons", F, float, double) {
  Floats<F> floats;
  for (unsigned code = index(Cond::never); code <= index(Cond::always); ++code) {
    CAPTURE(code);
    floats.check(
        Type::i1, [&](Builder &b, Arguments x) { return b.compare(idAt<Cond>(code), x[0], x[1]); },
        [&](F x, F y) { return (code & (x == y ? 1 : (x > y ? 2 : (x < y ? 4 : 8)))) != 0; });
  }
}

TEST_CASE_TEMPLATE("softened classification", F, float, double) {
  Floats<F> floats;
  const auto classOf = [](F x) {
    constexpr std::array ranks{FP_ZERO, FP_SUBNORMAL, FP_NORMAL, FP_INFINITE};
    const auto rank = std::ranges::find(ranks, std::fpclassify(x)) - ranks.begin();
    if (std::isnan(x))
      return unsigned(bitsOf(x) >> (std::numeric_limits<F>::digits - 2) & 1);
    return unsigned(std::signbit(x) ? 5 - rank : 6 + rank);
  };
  for (unsigned i = 0; i < 20; ++i) {
    const unsigned classes = floats.machine.sample(10);
    CAPTURE(classes);
    floats.check(
        Type::i1, [&](Builder &b, Arguments x) { return expand::isInClass(b, x[0], classes); },
        [&](F x, F) { return classes >> classOf(x) & 1; });
  }
}

TEST_CASE_TEMPLATE("softened conversions to and from integers", F, float, double) {
  Floats<F> floats;
  Machine &machine = floats.machine;
  for (const unsigned n : {1, 8, 16, 19, 32, 47, 64, 100, 128}) {
    for (const bool isSigned : {false, true}) {
      INFO(n, " bits, signed: ", isSigned);
      const Type integer = machine.integer(n);
      machine.compile(floats.type, {integer}, [&](Builder &b, Arguments x) {
        return b.convert(isSigned ? Op::sintToFp : Op::uintToFp, floats.type, x[0]);
      });
      for (unsigned i = 0; i < 20; ++i) {
        const Wide x = machine.sample(n);
        REQUIRE(machine.run(floats.width, {{n, x}}) == bitsOf(isSigned ? F(asSigned(x, n)) : F(x)));
      }

      const Wide greatest = truncated(~Wide{0}, n) >> (isSigned ? 1 : 0);
      const double bound = std::ldexp(1, int(isSigned ? n - 1 : n));
      floats.check(
          integer,
          [&](Builder &b, Arguments x) {
            return expand::saturatingConvert(b, integer, x[0], isSigned);
          },
          [&](F x, F) -> Wide {
            if (std::isnan(x) || (!isSigned && x < 0))
              return 0;
            if (std::fabs(x) >= bound)
              return x < 0 ? ~greatest : greatest;
            return x < 0 ? -Wide(-x) : Wide(x);
          });
    }
  }
}

TEST_CASE("routines take and give C's int and long, whatever the operation's types") {
  Machine machine;
  machine.compile(Type::i16, {Type::f32, Type::i8}, [](Builder &b, Arguments x) {
    return b.convert(Op::lround, Type::i16, b.apply(Op::fldexp, Type::f32, x));
  });
  CHECK(machine.run(16, {{32, bitsOf(42.F)}, {8, 0xfe}}) == 11);

  const auto problem = machine.tryCompile({}, [](Builder &b, Arguments) {
    b.apply(Op::fldexp, Type::f32, {{b.zero(Type::f32), b.undef(Type::i32)}});
    return Value{};
  });
  CHECK(problem.value_or("") == "no routine takes an exponent of type i32");
}

TEST_CASE("softened conversions between precisions") {
  Floats<double>().check(
      Type::f64,
      [](Builder &b, Arguments x) {
        return b.convert(Op::fpextend, Type::f64, b.convert(Op::fpround, Type::f32, x[0]));
      },
      [](double x, double) { return bitsOf<double>(float(x)); });
}

} // namespace
} // namespace tessel::bee
