// The SPIR-V description gives the classes and pressure sets that LLVM's does. If this file
// compiles, they are right.
#include "spirv.registers.hpp"

#include "tessel/registers/class_types.hpp"

#include <array>

namespace tessel::spirv {
namespace {

using namespace boost::mp11;

struct Spirv {
  using Registers = RegisterTables;
};
using Info = RegisterInfo<Spirv>;

struct ExpectedClass {
  std::string_view name;
  std::uint32_t subClassMask;
  unsigned bits;
  unsigned weightLimit;
};

constexpr ExpectedClass expectedClasses[] = {
    {"ANY", 0x1ff, 64, 7},  {"ID", 0x1fa, 64, 6},    {"TYPE", 0x004, 64, 1},
    {"fID", 0x008, 64, 1},  {"iID", 0x010, 64, 1},   {"pID", 0x020, 64, 1},
    {"vpID", 0x040, 64, 1}, {"vfID", 0x080, 128, 1}, {"viID", 0x100, 128, 1}};

template <class Class>
struct CheckClass : mp_true {
  static constexpr ExpectedClass expected = expectedClasses[index(Class::value)];
  static_assert(Class::name == expected.name);
  static_assert(Info::subClasses(Class()).word(0) == expected.subClassMask);
  static_assert(Class::sizeInBits == expected.bits);
  static_assert(Info::weight(Class::value).limit == expected.weightLimit);
};
static_assert(mp_count_if<ClassTypes<Spirv>, CheckClass>::value == std::size(expectedClasses));

constexpr std::pair<std::string_view, unsigned> expectedSets[] = {
    {"TYPE", 1}, {"fID", 1},  {"iID", 1},  {"pID", 1},
    {"vpID", 1}, {"vfID", 1}, {"viID", 1}, {"ID", 7}};

template <class Number>
struct CheckSet : mp_true {
  static constexpr auto set = idAt<PressureSet>(Number::value);
  static_assert(std::pair(Info::name(set), Info::limit(set)) == expectedSets[Number::value]);
};
static_assert(mp_count_if<mp_iota_c<Info::numPressureSets>, CheckSet>::value ==
              std::size(expectedSets));

// MP11 filters and sorts the classes as types.
template <RegClass... ids>
using Classes = mp_list<ClassType<Spirv, ids>...>;

template <class Class>
using IsWide = mp_bool<(Class::sizeInBits > 64)>;
static_assert(std::is_same_v<mp_filter<IsWide, ClassTypes<Spirv>>,
                             Classes<reg_class::vfID, reg_class::viID>>);

template <class A, class B>
using IsSmaller = mp_bool<(A::members.size() < B::members.size())>;
static_assert(std::is_same_v<mp_drop_c<mp_sort<ClassTypes<Spirv>, IsSmaller>, 7>,
                             Classes<reg_class::ID, reg_class::ANY>>);

} // namespace
} // namespace tessel::spirv
