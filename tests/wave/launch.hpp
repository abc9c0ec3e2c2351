// Runs a kernel over a grid, as the HSA runtime and the hardware's dispatcher would.
#pragma once

#include "code_object.hpp"

namespace tessel::wave {

using Triple = std::array<u32, 3>;

struct Launch {
  std::string kernel;
  u32 dimensions = 1;
  Triple grid{};
  Triple group{};
  Triple offset{};
  /// For a pointer, what it points to. A buffer is left as the kernel leaves it.
  std::vector<std::vector<Byte>> arguments;
};

void run(Launch &launch, CodeObject &code, Memory &memory);

} // namespace tessel::wave
