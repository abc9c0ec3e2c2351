// The rows that `tessel-tblgen -gen-frame` writes. td/tessel/frame.td explains each field.
#pragma once

#include "tessel/registers/ids.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace tessel {

/// The values that an immediate operand can stand for.
struct ScaledField {
  std::int64_t low = 0;
  std::int64_t high = 0;
  std::uint8_t shift = 0;
  bool negated = false;

  constexpr std::int64_t step() const { return std::int64_t{1} << shift; }

  constexpr bool holds(std::int64_t value) const {
    return value >= low && value <= high && (value & (step() - 1)) == 0;
  }

  constexpr std::int64_t encode(std::int64_t value) const {
    return (negated ? -value : value) >> shift;
  }

  constexpr std::int64_t decode(std::int64_t field) const {
    return (negated ? -field : field) << shift;
  }
};

enum class FrameStep : std::uint8_t {
  addImmediate,
  addRegister,
  loadImmediate,
  alignDown,
  store,
  load,
  push,
  pop,
  probe,
  compareStack,
  repeat,
  signReturn,
  authenticateReturn,
  moveStack,
  copy
};

/// Where an operand of a form comes from: the form itself for the first two, or else the step.
enum class FormRole : std::uint8_t { reg, constant, dst, src, index, first, second, imm, label };

struct FormOperand {
  FormRole role = FormRole::constant;
  bool isDef = false;
  std::int64_t value = 0;
};

struct FrameForm {
  static constexpr unsigned maxOperands = 8;

  FrameStep step{};
  Opcode opcode{};
  ScaledField field;
  /// The class of `$first`.
  RegClass regClass = RegClass::none;
  unsigned numOperands = 0;
  std::array<FormOperand, maxOperands> operands;

  constexpr bool names(FormRole role) const {
    return std::ranges::contains(operands, role, &FormOperand::role);
  }
  constexpr bool takesPair() const { return names(FormRole::second); }
};

struct FrameAccess {
  ScaledField field;
  /// Of no use where addresses are uniform, as many instructions then share a row.
  Opcode opcode{};
  std::uint8_t baseOperand = 0;
  /// A row of the same table, which may be this one.
  std::uint8_t alternative = 0;
  bool yieldsAddress = false;
};

/// What an opcode has to do with frames. `firstAccess` and above number the FrameAccess rows.
enum class FrameUse : std::uint8_t { none, anyOperand, callFrame, firstAccess };

struct SavedRegister {
  Reg reg = Reg::none;
  std::uint8_t size = 0;
};

/// One bit for each row of the target's saved registers.
using SavedSet = std::uint64_t;

/// A register, and the saved registers that writing it destroys.
struct SavedAlias {
  Reg reg = Reg::none;
  SavedSet overlaps = 0;
};

struct FrameObstacle {
  std::string_view name;
  std::string_view reason;
};

/// `Frame` and `Registers` name the generated `FrameTables` and `RegisterTables`. The hook gives
/// the
/// `$imm` of the FrameAlignDown form for an alignment in bytes.
template <class T>
concept FrameTarget = requires(std::int64_t alignment) {
  typename T::Registers;
  { T::Frame::forms[0] } -> std::convertible_to<FrameForm>;
  { T::encodeAlignment(alignment) } -> std::same_as<std::int64_t>;
};

} // namespace tessel
