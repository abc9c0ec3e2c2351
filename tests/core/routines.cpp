// Bee's runtime library, done by the host.
#include "bee.hpp"

#include <cmath>

namespace tessel::bee {
namespace {

using Inputs = std::span<const Wide>;
using Routines = std::map<std::string, Routine>;

void addIntegers(Routines &routines, const std::string &mode, unsigned bits) {
  const auto add = [&](const std::string &name, auto compute) {
    routines["__" + name + mode + "3"] = {bits, {bits, bits}, compute};
  };
  add("mul", [](Inputs in) { return in[0] * in[1]; });
  add("udiv", [](Inputs in) { return in[0] / in[1]; });
  add("umod", [](Inputs in) { return in[0] % in[1]; });
  add("div", [=](Inputs in) { return asSigned(in[0], bits) / asSigned(in[1], bits); });
  add("mod", [=](Inputs in) { return asSigned(in[0], bits) % asSigned(in[1], bits); });
  routines["__ashl" + mode + "3"] = {bits, {bits, 16}, [](Inputs in) { return in[0] << in[1]; }};
}

template <class F>
void addFloats(Routines &routines, const std::string &mode, const std::string &suffix) {
  constexpr unsigned bits = 8 * sizeof(F);
  const auto add = [&](const std::string &name, unsigned width, auto compute) {
    routines[name] = {width, {bits, bits}, [=](Inputs in) -> Wide {
                        const auto result = compute(floatFrom<F>(in[0]), floatFrom<F>(in[1]));
                        return width == bits ? bitsOf<F>(result) : Wide(SignedWide(result));
                      }};
  };
  add("__add" + mode + "3", bits, std::plus<F>());
  add("__sub" + mode + "3", bits, std::minus<F>());
  add("__mul" + mode + "3", bits, std::multiplies<F>());
  add("__div" + mode + "3", bits, std::divides<F>());
  add("fmod" + suffix, bits, [](F a, F b) { return std::fmod(a, b); });
  routines["ldexp" + suffix] = {bits, {bits, 16}, [](Inputs in) {
                                  return bitsOf(
                                      std::ldexp(floatFrom<F>(in[0]), asSigned(in[1], 16)));
                                }};
  routines["lround" + suffix] = {
      32, {bits}, [](Inputs in) { return std::lround(floatFrom<F>(in[0])); }};
  add("__unord" + mode + "2", 16, [](F a, F b) { return std::isunordered(a, b); });
  for (const char *name : {"__eq", "__lt", "__le"})
    add(name + mode + "2", 16, [](F a, F b) { return a == b ? 0 : (a < b ? -1 : 1); });
  for (const char *name : {"__gt", "__ge"})
    add(name + mode + "2", 16, [](F a, F b) { return a == b ? 0 : (a > b ? 1 : -1); });

  for (const auto &[integer, width] : {std::pair{"si", 32U}, {"di", 64U}, {"ti", 128U}}) {
    const auto fromSigned = [width = width](Inputs in) {
      return bitsOf(F(asSigned(in[0], width)));
    };
    routines["__float" + (integer + mode)] = {bits, {width}, fromSigned};
    routines["__floatun" + (integer + mode)] = {
        bits, {width}, [](Inputs in) { return bitsOf(F(in[0])); }};
    // Out of range, any answer will do.
    routines["__fix" + mode + integer] = routines["__fixuns" + mode + integer] = {
        width, {bits}, [](Inputs in) {
          const F value = floatFrom<F>(in[0]);
          const Wide size = std::fabs(value) < 0x1p128 ? Wide(std::fabs(value)) : 0x5555;
          return value < 0 ? -size : size;
        }};
  }
}

} // namespace

Routines standardRoutines() {
  Routines routines;
  addIntegers(routines, "hi", 16);
  addIntegers(routines, "si", 32);
  addIntegers(routines, "di", 64);
  addIntegers(routines, "ti", 128);
  addFloats<float>(routines, "sf", "f");
  addFloats<double>(routines, "df", "");
  routines["__extendsfdf2"] = {
      64, {32}, [](Inputs in) { return bitsOf<double>(floatFrom<float>(in[0])); }};
  routines["__truncdfsf2"] = {
      32, {64}, [](Inputs in) { return bitsOf<float>(floatFrom<double>(in[0])); }};
  return routines;
}

} // namespace tessel::bee
