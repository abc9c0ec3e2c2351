// The copy and spill hooks of TargetInstrInfo, from a target's FrameCopy, FrameStore and FrameLoad
// forms. `Generated` is the class from `llvm-tblgen -gen-instr-info`.
#pragma once

#include "tessel/frame/description.hpp"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

namespace tessel {

template <FrameTarget T, std::derived_from<llvm::TargetInstrInfo> Generated>
class InstrInfoAdapter : public Generated {
  using Tables = typename T::Frame;
  using Block = llvm::MachineBasicBlock;
  using Class = llvm::TargetRegisterClass;

public:
  using Generated::Generated;

  void copyPhysReg(Block &block, Block::iterator position, const llvm::DebugLoc &location,
                   llvm::Register to, llvm::Register from, bool kills, bool, bool) const override {
    const auto copies = [&](const FrameForm &form) {
      return form.step == FrameStep::copy && admits(form, FormRole::dst, to) &&
             admits(form, FormRole::src, from);
    };
    const auto *form = std::ranges::find_if(Tables::forms, copies);
    if (form == Tables::forms.end())
      llvm::reportFatalUsageError(llvm::Twine("no FrameCopy form copies ") +
                                  this->TRI.getName(from) + " to " + this->TRI.getName(to));

    const auto made = llvm::BuildMI(block, position, location, this->get(index(form->opcode)));
    for (const FormOperand &operand : operandsOf(*form)) {
      if (operand.role == FormRole::dst)
        made.addReg(to, llvm::getDefRegState(operand.isDef));
      else if (operand.role == FormRole::src)
        made.addReg(from, llvm::getKillRegState(kills));
      else
        addFixed(made, operand);
    }
  }

  void storeRegToStackSlot(Block &block, Block::iterator position, llvm::Register reg, bool kills,
                           int slot, const Class *regClass, llvm::Register,
                           llvm::MachineInstr::MIFlag flag) const override {
    const auto value = llvm::MachineOperand::CreateReg(reg, false, false, kills);
    transfer(FrameStep::store, block, position, value, slot, *regClass).setFlag(flag);
  }

  /// A request for a sub-register alone is met by loading all of it.
  void loadRegFromStackSlot(Block &block, Block::iterator position, llvm::Register reg, int slot,
                            const Class *regClass, llvm::Register, unsigned,
                            llvm::MachineInstr::MIFlag flag) const override {
    const auto value = llvm::MachineOperand::CreateReg(reg, true);
    transfer(FrameStep::load, block, position, value, slot, *regClass).setFlag(flag);
  }

  using Generated::isLoadFromStackSlot;
  llvm::Register isLoadFromStackSlot(const llvm::MachineInstr &load, int &slot) const override {
    return transferred(FrameStep::load, load, slot);
  }

  using Generated::isStoreToStackSlot;
  llvm::Register isStoreToStackSlot(const llvm::MachineInstr &store, int &slot) const override {
    return transferred(FrameStep::store, store, slot);
  }

private:
  static std::span<const FormOperand> operandsOf(const FrameForm &form) {
    return std::span(form.operands).first(form.numOperands);
  }

  /// In a spill, the slot takes the place of the form's stack pointer.
  static bool isSlot(const FormOperand &operand) {
    return operand.role == FormRole::reg && operand.value == index(Tables::stackPointer);
  }

  /// A register or a number that the form spells out. Its `$imm` is zero.
  static void addFixed(const llvm::MachineInstrBuilder &made, const FormOperand &operand) {
    if (operand.role == FormRole::reg)
      made.addReg(operand.value, llvm::getDefRegState(operand.isDef));
    else
      made.addImm(operand.value);
  }

  bool admits(const FrameForm &form, FormRole role, llvm::Register reg) const {
    const auto position = std::ranges::find(form.operands, role, &FormOperand::role);
    const Class *wanted =
        this->getRegClass(this->get(index(form.opcode)), position - form.operands.begin());
    return wanted && wanted->contains(reg);
  }

  llvm::MachineInstr &transfer(FrameStep step, Block &block, Block::iterator position,
                               const llvm::MachineOperand &value, int slot,
                               const Class &regClass) const {
    const auto *form = std::ranges::find_if(Tables::forms, [&](const FrameForm &candidate) {
      return candidate.step == step && !candidate.takesPair() &&
             this->TRI.getRegClass(index(candidate.regClass))->hasSubClassEq(&regClass);
    });
    const bool stores = step == FrameStep::store;
    if (form == Tables::forms.end())
      llvm::reportFatalUsageError(llvm::Twine(stores ? "no FrameStore" : "no FrameLoad") +
                                  " form takes the class " + this->TRI.getRegClassName(&regClass));

    const auto made = llvm::BuildMI(block, position, {}, this->get(index(form->opcode)));
    for (const FormOperand &operand : operandsOf(*form)) {
      if (operand.role == FormRole::first)
        made.add(value);
      else if (isSlot(operand))
        made.addFrameIndex(slot);
      else
        addFixed(made, operand);
    }
    llvm::MachineFunction &function = *block.getParent();
    return *made.addMemOperand(function.getMachineMemOperand(
        llvm::MachinePointerInfo::getFixedStack(function, slot),
        stores ? llvm::MachineMemOperand::MOStore : llvm::MachineMemOperand::MOLoad,
        this->TRI.getSpillSize(regClass), function.getFrameInfo().getObjectAlign(slot)));
  }

  /// The register that `instruction` moves, if it is one that `transfer` could have made.
  static llvm::Register transferred(FrameStep step, const llvm::MachineInstr &instruction,
                                    int &slot) {
    const auto *form = std::ranges::find_if(Tables::forms, [&](const FrameForm &candidate) {
      return candidate.step == step && index(candidate.opcode) == instruction.getOpcode();
    });
    if (form == Tables::forms.end() || form->takesPair())
      return {};
    llvm::Register reg;
    for (const auto [expected, actual] : llvm::zip(operandsOf(*form), instruction.operands())) {
      if (expected.role == FormRole::first && actual.getSubReg() == 0)
        reg = actual.getReg();
      else if (isSlot(expected) && actual.isFI())
        slot = actual.getIndex();
      else if (!equals(expected, actual))
        return {};
    }
    return reg;
  }

  static bool equals(const FormOperand &expected, const llvm::MachineOperand &actual) {
    if (expected.role == FormRole::reg)
      return !isSlot(expected) && actual.isReg() && actual.getReg().id() == expected.value;
    return actual.isImm() && actual.getImm() == expected.value;
  }
};

} // namespace tessel
