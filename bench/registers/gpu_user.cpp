// The unit whose compile time is measured. It uses the large tables, so they reach the object file.
#include "gpu.registers.hpp"

namespace tessel::gpu {

struct Gpu {
  using Registers = RegisterTables;
};
using Info = RegisterInfo<Gpu>;

static_assert(Info::subRegister(reg::V4_V5_V6_V7, sub_reg::sub2) == reg::V6);

std::string_view describe(Reg reg, RegClass regClass, SubRegIndex subIndex) {
  const RegClass part = Info::minimalClass(Info::subRegister(reg, subIndex));
  return Info::name(Info::matchingSuperClass(regClass, part, subIndex));
}

} // namespace tessel::gpu
