// Runs frame code. After every instruction it unwinds, as a signal handler might, and checks that
// the stack pointer has not jumped a guard region.
#pragma once

#include "tessel/frame/lowering.hpp"

#include <doctest/doctest.h>

#include <map>
#include <vector>

namespace tessel::test {

struct Instruction {
  Opcode opcode{};
  /// Registers by number, immediates and positions in the code.
  std::vector<std::int64_t> operands;
};

/// One row of an unwind table.
struct UnwindRow {
  Reg cfaBase = Reg::none;
  std::int64_t cfaOffset = 0;
  std::map<Reg, std::int64_t> savedAt;
};

/// A FrameSink. Like an assembler, it builds the table in the order of the code, not of execution.
struct Code {
  explicit Code(UnwindRow first) : rows{std::move(first)} {}

  void instruction(Opcode opcode, auto... operands) {
    instructions.push_back({opcode, {number(operands)...}});
    rows.push_back(rows.back());
  }

  void unwind(const UnwindRule &rule) {
    UnwindRow &row = rows.back();
    switch (rule.kind) {
    case UnwindRule::Kind::cfa: row.cfaBase = rule.reg; [[fallthrough]];
    case UnwindRule::Kind::cfaOffset: row.cfaOffset = rule.offset; break;
    case UnwindRule::Kind::saved: row.savedAt[rule.reg] = rule.offset; break;
    case UnwindRule::Kind::restored: row.savedAt.erase(rule.reg); break;
    }
  }

  void beginLoop(Reg) { loopStart = std::ssize(instructions); }
  void endLoop() {}

  static std::int64_t number(FrameRegister operand) { return index(operand.reg); }
  static std::int64_t number(std::int64_t immediate) { return immediate; }
  std::int64_t number(LoopStart) const { return loopStart; }

  std::vector<Instruction> instructions;
  /// The row in force before each instruction, and at the end.
  std::vector<UnwindRow> rows;
  std::int64_t loopStart = 0;
};

/// What a target's `execute` works on. Memory holds one value at each address that was stored to.
struct State {
  std::int64_t &reg(std::int64_t number) { return registers[idAt<Reg>(number)]; }

  void store(std::int64_t address, std::int64_t value) {
    touch(address);
    memory[address] = value;
  }

  std::int64_t load(std::int64_t address) {
    touch(address);
    return memory[address];
  }

  void touch(std::int64_t address) {
    largestJump = std::max(largestJump, lowestTouched - address);
    lowestTouched = std::min(lowestTouched, address);
  }

  std::map<Reg, std::int64_t> registers;
  std::map<std::int64_t, std::int64_t> memory;
  std::int64_t next = 0;
  bool equal = false;
  bool returnIsSigned = false;
  std::int64_t lowestTouched = 0;
  std::int64_t largestJump = 0;
};

template <FrameTarget T>
class Machine : public State {
  using Tables = typename T::Frame;

public:
  /// As just after a call, from a caller that has left as much unprobed as it may.
  explicit Machine(std::int64_t cfa)
      : cfa(cfa), code({Tables::stackPointer, Tables::pushedByCall}) {
    for (const SavedRegister &saved : Tables::saved)
      registers[saved.reg] = callersValue(saved.reg);
    stackPointer() = cfa - Tables::pushedByCall;
    lowestTouched = Tables::pushedByCall != 0 ? stackPointer() : cfa + Tables::maxUnprobed;
  }

  static std::int64_t callersValue(Reg reg) { return -1000 - index(reg); }
  std::int64_t &stackPointer() { return registers[Tables::stackPointer]; }

  /// Runs what has been added to `code`.
  void run(bool unwindsEverywhere) {
    while (next < std::ssize(code.instructions)) {
      T::execute(code.instructions[next++], *this);
      if (unwindsEverywhere)
        checkUnwinding();
    }
  }

  void checkUnwinding() {
    const UnwindRow &row = code.rows[next];
    REQUIRE(registers[row.cfaBase] + row.cfaOffset == cfa);
    for (const SavedRegister &saved : Tables::saved) {
      const auto rule = row.savedAt.find(saved.reg);
      // A signal may overwrite whatever is below the red zone.
      const bool found = rule == row.savedAt.end()
                             ? registers[saved.reg] == callersValue(saved.reg)
                             : cfa + rule->second >= stackPointer() - Tables::redZone &&
                                   memory[cfa + rule->second] == callersValue(saved.reg);
      if (!found)
        FAIL("the unwinder cannot recover ", RegisterInfo<T>::name(saved.reg));
    }
  }

  const std::int64_t cfa;
  Code code;
};

} // namespace tessel::test
