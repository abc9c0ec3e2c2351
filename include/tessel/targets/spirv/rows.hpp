// The rows of the tables that td/spirv/tables.td declares. The .td files say what each kind means.
#pragma once

#include "spirv.instructions.hpp"

#include <spirv/unified1/OpenCL.std.h>
#include <spirv/unified1/spirv.hpp11>

#include <array>
#include <string_view>

namespace tessel::spirv {

/// What an instruction asks of one pointer operand (pointers.td).
struct Requirement {
  enum class Kind : std::uint8_t {
    none,
    value,
    lane,
    integers,
    numbers,
    like,
    bytes,
    halves,
    words,
    events,
    arguments,
  };
  static constexpr int fromResult = -1;
  static constexpr int fromGivenType = -2;

  Kind kind;
  std::uint8_t operand;
  std::int8_t source;
  /// A bit for each `Space` that it may point into.
  std::uint8_t spaces;
};

enum class Trait : std::uint8_t { plain, mayWrap, mayBeFast, likeOperand, annotates, endsBlock };

struct InstructionRow {
  Opcode opcode;
  spv::Op op;
  OpenCLLIB::Entrypoints extended;
  bool hasResult;
  Trait trait;
  spv::Capability needs;
  spv::Capability wideNeeds;
  std::string_view extension;
  Requirement pointers[2];
};

/// How one operand of a builtin's instruction is made (builtins/).
struct OperandRecipe {
  enum class Kind : std::uint8_t {
    none,
    argument,
    allArguments,
    spread,
    integer,
    size,
    literal,
    lanes,
    rounding,
    signs,
    zero,
    isTrue,
    localId,
    order,
    scope,
    fence,
    orderedFence,
    sampled,
    firstLevel,
    imageOperands,
  };

  Kind kind;
  std::int16_t value;
};

enum class BuiltinForm : std::uint8_t {
  plain,
  mask,
  plusLast,
  shiftedByLast,
  converts,
  saturates,
  compareExchange,
  workItem,
  texel,
  imageSize,
  sampler,
};

enum class Overloads : std::uint8_t {
  noFlags = 0,
  signedScalars = 1,
  unsignedScalars = 2,
  floatScalars = 4,
  scalars = 7,
  unmangled = 64,
};

struct BuiltinRow {
  std::string_view name;
  std::int8_t arity;
  /// `Overloads`, with the bits for vectors three above those for scalars.
  std::uint8_t overloads;
  BuiltinForm form;
  struct {
    Opcode opcode;
    OperandRecipe operands[6];
  } lowering;
};

} // namespace tessel::spirv
