// The state of one wavefront, and the instructions that act on it.
#pragma once

#include "memory.hpp"
#include "statement.hpp"

#include <array>
#include <bit>
#include <functional>

namespace tessel::wave {

/// Where the modelled processors differ, beyond the names of their instructions.
struct Processor {
  unsigned generation = 9;
  bool hasArchitectedScratch = false;
  bool packsWorkItemIds = false;
  bool hasAgprs = false;
};

/// The high halves of flat addresses in LDS and in scratch.
inline constexpr u32 sharedAperture = 0x1000'0000, privateAperture = 0x2000'0000;

class CodeObject;
struct Wave;

/// What an instruction does. Each of these gives an empty one for a statement that it does not
/// know.
using Action = std::function<void(Wave &)>;
Action translateArithmetic(std::vector<Statement> &statements, const Processor &processor);
Action translateAccess(Statement &statement);
Action translateControl(Statement &statement);

struct Instruction {
  std::string text;
  u64 address = 0;
  unsigned size = 0;
  Action action;
};

struct RegisterFiles {
  std::array<Cell, special::end> scalars;
  /// Register by register, then lane by lane.
  std::vector<Cell> vectors;
};

struct Wave : RegisterFiles {
  enum class State : u8 { running, atBarrier, ended };

  struct Call {
    u64 returnAddress = 0;
    /// LLVM lets a function that only its own module calls do without callee-saved registers.
    bool savesRegisters = true;
    RegisterFiles before;
  };

  const CodeObject *code = nullptr;
  Memory *memory = nullptr;
  Processor processor;
  unsigned size = 64;
  /// As many as the kernel's descriptor asks for. The AGPRs come after the VGPRs.
  unsigned numVgprs = 0;
  unsigned numAgprs = 0;
  u64 sharedMemory = 0;
  /// Of the next instruction.
  u64 pc = 0;
  u32 mode = 0;
  /// The operands to which `s_set_gpr_idx_on` has M0 added: three sources, then the result.
  unsigned indexedOperands = 0;
  State state = State::running;
  std::vector<Call> calls;
  const Instruction *current = nullptr;

  /// Reports `problem` with the current instruction, and exits.
  [[noreturn]] void fail(const std::string &problem) const;

  u64 defined(Word word, const char *use) const {
    if (word.poison != 0)
      fail(std::string("poison reaches ") + use);
    return word.bits;
  }

  Cell &cell(const Operand &operand, unsigned part, unsigned lane) {
    const unsigned number = operand.number + part;
    if (operand.kind == Operand::Kind::scalar)
      return scalars[number];
    const bool isAgpr = operand.number >= firstAgpr;
    if (operand.kind != Operand::Kind::vector ||
        number >= (isAgpr ? firstAgpr + numAgprs : numVgprs))
      fail("the kernel's descriptor does not allocate " + operand.text);
    return vectors[(isAgpr ? number - firstAgpr + numVgprs : number) * size + lane];
  }

  /// The low 64 bits of a register, or an integer. `off` is 0.
  Word read(const Operand &operand, unsigned lane = 0) {
    if (operand.kind == Operand::Kind::integer || operand.kind == Operand::Kind::off)
      return {static_cast<u64>(operand.integer)};
    const Cell low = cell(operand, 0, lane);
    const Cell high = operand.count > 1 ? cell(operand, 1, lane) : Cell{};
    return {u64{high.bits} << 32 | low.bits, u64{high.poison} << 32 | low.poison};
  }

  void write(const Operand &operand, Word word, unsigned lane = 0) {
    if (operand.kind == Operand::Kind::scalar && operand.number == special::null)
      return;
    for (unsigned part = 0; part < operand.count; ++part)
      cell(operand, part, lane) = {static_cast<u32>(word.bits >> 32 * part),
                                   static_cast<u32>(word.poison >> 32 * part)};
  }

  Word readMask(unsigned number) { return read(Operand::scalar(number, size / 32)); }
  u64 activeLanes() { return defined(readMask(special::exec), "EXEC"); }

  void forActiveLanes(auto &&visit) {
    for (u64 lanes = activeLanes(); lanes != 0; lanes &= lanes - 1)
      visit(static_cast<unsigned>(std::countr_zero(lanes)));
  }
};

} // namespace tessel::wave
