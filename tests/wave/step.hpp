// An operation with its operands. An instruction is one step, or two that read before either
// writes: the halves of a packed operation, a dual issue, a swap, or a change of EXEC that saves
// it.
#pragma once

#include "operation.hpp"
#include "wave.hpp"

namespace tessel::wave {

struct Source {
  Operand operand;
  /// As it is read. This differs from the operation's own only for a half that is widened.
  Type type;
};

struct Step {
  /// What becomes of the bits that a result narrower than its register leaves.
  enum class Rest : u8 { kept, zeroed, signExtended };

  const Operation *operation = nullptr;
  std::vector<Source> sources;
  Operand result;
  Operand flag;
  Rest rest = Rest::kept;
  bool isVector = false;
  bool clamps = false;
  double factor = 1;
  /// The operands to which M0 is added, as in `Wave::indexedOperands`.
  unsigned indexedOperands = 0;
};

void execute(const std::vector<Step> &steps, Wave &wave);

u64 encodeReal(double value, unsigned bits);

} // namespace tessel::wave
