// The selector's output: machine instructions in SSA form, in a flat buffer. It refers to the graph
// for blocks, symbols, frame objects, memory accesses and source locations.
#pragma once

#include "tessel/graph/graph.hpp"

#include <ranges>

namespace tessel {

/// A physical or a virtual register, numbered as in LLVM.
enum class Register : std::uint32_t { none = 0, firstVirtual = 1U << 31 };

constexpr Register physical(Reg reg) { return idAt<Register>(index(reg)); }
constexpr bool isVirtual(Register reg) { return reg >= Register::firstVirtual; }
constexpr std::uint32_t virtualIndex(Register reg) {
  return index(reg) - index(Register::firstVirtual);
}

enum class RegisterUse : std::uint8_t { noFlags = 0, defines = 1, implicit = 2, dead = 4 };

struct Operand {
  enum class Kind : std::uint8_t { reg, immediate, frameObject, block, symbol, mask, pooled };

  Kind kind;
  RegisterUse use = RegisterUse::noFlags;
  /// A register's sub-register index, or a symbol's target flags.
  std::uint16_t detail = 0;
  /// Which register, frame object, block, symbol or mask. The size of a pooled constant.
  std::uint32_t id = 0;
  /// An immediate, a symbol's offset, or the bits that a pooled constant repeats.
  std::int64_t value = 0;

  Register reg() const { return idAt<Register>(id); }

  static Operand of(Register reg, RegisterUse use = RegisterUse::noFlags) {
    return {Kind::reg, use, 0, index(reg)};
  }
  static Operand of(Kind kind, std::integral auto id) {
    return {.kind = kind, .id = static_cast<std::uint32_t>(id)};
  }
  static Operand immediate(std::int64_t value) { return {.kind = Kind::immediate, .value = value}; }
};

/// The registers that its descriptor reads and writes implicitly are not among its operands.
struct Instruction {
  Opcode opcode;
  std::uint32_t firstOperand;
  std::uint32_t operandCount : 31;
  /// Something reads what it defines implicitly.
  std::uint32_t hasLiveImplicitDefs : 1;
  /// The root of the match that made it.
  NodeId node;
  /// The node whose memory access it performs. The first node never has one, and stands for none.
  NodeId access;
};

class Code {
public:
  /// In program order.
  auto instructionsOf(BlockId block) const {
    return instructions.slice(runs[block].first, runs[block].count) | std::views::reverse;
  }

  std::span<const Operand> operandsOf(const Instruction &instruction) const {
    return operands.slice(instruction.firstOperand, instruction.operandCount);
  }

  Register addRegister(RegClass regClass) {
    return idAt<Register>(index(Register::firstVirtual) + registerClasses.push(regClass));
  }

  void clear() {
    instructions.clear();
    operands.clear();
    registerClasses.clear();
    liveIns.clear();
  }

  struct Run {
    std::uint32_t first;
    std::uint32_t count;
  };

  /// Last first, the order in which they are selected.
  Buffer<Instruction> instructions;
  Buffer<Run, BlockId> runs;
  Buffer<Operand> operands;
  /// By virtual register.
  Buffer<RegClass> registerClasses;
  /// The registers whose values on entry it reads.
  Buffer<Reg> liveIns;
};

} // namespace tessel
