// InstructionInfo<T>: a target's instruction descriptors, in constant expressions and at run time.
// An opcode out of range is treated as RegisterInfo<T> treats any ID. An operand that the
// descriptor does not list, as in a variadic instruction, has no class.
#pragma once

#include "tessel/registers/register_info.hpp"

namespace tessel {

/// A target names the `InstructionTables` that `tessel-tblgen -gen-instructions` wrote for it.
template <class T>
concept HasInstructions = HasRegisters<T> && requires { T::Instructions::descriptors; };

template <HasInstructions T>
class InstructionInfo {
  using Tables = typename T::Instructions;
  using Pool = detail::Pools<Tables>;
  using Registers = RegisterInfo<T>;

public:
  static constexpr std::size_t numOpcodes = Tables::numOpcodes;

  static constexpr std::string_view name(Opcode opcode) {
    const std::size_t number = detail::clamped(opcode, numOpcodes);
    const std::uint32_t start = Tables::nameStarts[number];
    return Pool::text({start, Tables::nameStarts[number + 1] - start});
  }

  static constexpr unsigned numOperands(Opcode opcode) { return row(opcode).operands.size; }
  static constexpr unsigned numDefs(Opcode opcode) { return row(opcode).numDefs; }
  static constexpr IdList<Reg> implicitDefs(Opcode opcode) {
    return Pool::template list<Reg>(row(opcode).implicitDefs);
  }
  static constexpr IdList<Reg> implicitUses(Opcode opcode) {
    return Pool::template list<Reg>(row(opcode).implicitUses);
  }

  static constexpr bool isVariadic(Opcode opcode) { return has(opcode, rows::variadic); }
  static constexpr bool mayLoad(Opcode opcode) { return has(opcode, rows::mayLoad); }
  static constexpr bool mayStore(Opcode opcode) { return has(opcode, rows::mayStore); }
  static constexpr bool isCall(Opcode opcode) { return has(opcode, rows::call); }
  static constexpr bool isTerminator(Opcode opcode) { return has(opcode, rows::terminator); }

  static constexpr bool isRegister(Opcode opcode, unsigned position) {
    return operand(opcode, position).isRegister;
  }
  static constexpr bool isEarlyClobber(Opcode opcode, unsigned position) {
    return operand(opcode, position).isEarlyClobber;
  }
  /// For a use, the definition that must have the same register. Otherwise -1.
  static constexpr int tiedTo(Opcode opcode, unsigned position) {
    return operand(opcode, position).tiedTo;
  }

  /// None unless the operand's class depends on the hardware mode.
  static constexpr ModalClass operandModalClass(Opcode opcode, unsigned position) {
    return idAt<ModalClass>(operand(opcode, position).modalClass);
  }

  /// None for an immediate and for a register of any class.
  static constexpr RegClass operandClass(Opcode opcode, unsigned position,
                                         HwMode mode = Registers::defaultMode) {
    const ModalClass modal = operandModalClass(opcode, position);
    if (modal != ModalClass::none)
      return Registers::resolve(modal, mode);
    return idAt<RegClass>(operand(opcode, position).regClass);
  }

  /// 0 if the operand has no class.
  static constexpr unsigned operandSizeInBits(Opcode opcode, unsigned position,
                                              HwMode mode = Registers::defaultMode) {
    return Registers::sizeInBits(operandClass(opcode, position, mode), mode);
  }

private:
  static constexpr const rows::Descriptor &row(Opcode opcode) {
    return Tables::descriptors[Tables::descriptorOf[detail::clamped(opcode, numOpcodes)]];
  }
  static constexpr rows::Operand operand(Opcode opcode, unsigned position) {
    return detail::entryOf(Tables::operands, row(opcode).operands, position);
  }
  static constexpr bool has(Opcode opcode, rows::InstructionFlag flag) {
    return (row(opcode).flags & flag) != 0;
  }
};

} // namespace tessel
