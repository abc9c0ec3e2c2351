// Where frame code goes: LLVM's machine IR, a JIT's buffer or a test's interpreter.
#pragma once

#include "tessel/registers/ids.hpp"

#include <cstdint>

namespace tessel {

struct FrameRegister {
  Reg reg = Reg::none;
  bool isDef = false;
};

/// The first instruction of the open loop, as the target of a branch.
struct LoopStart {};

/// A change to the unwind table, in force from the next instruction.
struct UnwindRule {
  enum class Kind : std::uint8_t {
    /// The CFA is `reg + offset`.
    cfa,
    /// The same, where `reg` has not changed.
    cfaOffset,
    /// The caller's `reg` is at `CFA + offset`.
    saved,
    /// `reg` holds the caller's value again.
    restored
  };

  Kind kind = Kind::cfa;
  Reg reg = Reg::none;
  std::int64_t offset = 0;
};

/// `instruction` takes any number of operands of these three types, definitions first. A loop
/// probes the stack; `limit` is the register that is live round it. Loops do not nest.
template <class S>
concept FrameSink = requires(S sink, Opcode opcode, UnwindRule rule, Reg limit) {
  sink.instruction(opcode, FrameRegister{}, std::int64_t{}, LoopStart{});
  sink.unwind(rule);
  sink.beginLoop(limit);
  sink.endLoop();
};

} // namespace tessel
