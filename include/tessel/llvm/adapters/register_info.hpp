// The hooks of TargetRegisterInfo that a back end must write, from its frame tables. `Generated` is
// the class from `llvm-tblgen -gen-register-info`. Any TargetFrameLowering will do.
#pragma once

#include "tessel/call/convention.hpp"
#include "tessel/llvm/frame_indices.hpp"

#include <llvm/CodeGen/RegisterScavenging.h>
#include <llvm/CodeGen/TargetFrameLowering.h>
#include <llvm/Target/TargetMachine.h>

namespace tessel {

template <FrameTarget T, std::derived_from<llvm::TargetRegisterInfo> Generated>
class RegisterInfoAdapter : public Generated {
  using Tables = typename T::Frame;
  using References = FrameReferences<T>;

public:
  RegisterInfoAdapter() : Generated(index(Tables::linkRegister)) {}
  using Generated::Generated;

  const llvm::MCPhysReg *getCalleeSavedRegs(const llvm::MachineFunction *) const override {
    static constexpr auto list = [] {
      std::array<llvm::MCPhysReg, Tables::saved.size() + 1> endingInZero{};
      for (std::size_t row = 0; row < Tables::saved.size(); ++row)
        endingInZero[row] = index(Tables::saved[row].reg);
      return endingInZero;
    }();
    return list.data();
  }

  /// The `Preserved` mask of the target's `Convention`, if it has one.
  const std::uint32_t *
  getCallPreservedMask(const llvm::MachineFunction &,
                       [[maybe_unused]] llvm::CallingConv::ID id) const override {
    if constexpr (HasConventions<T>)
      for (const Convention &convention : conventionsOf<T>)
        if (index(convention.id) == id && convention.preserved != RegMask::none)
          return RegisterInfo<T>::maskWords(convention.preserved).data();
    return nullptr;
  }

  /// The constant registers, and the pointers that this function's frame uses.
  llvm::BitVector getReservedRegs(const llvm::MachineFunction &function) const override {
    llvm::BitVector reserved(this->getNumRegs());
    const auto reserve = [&](Reg reg) {
      for (llvm::MCRegAliasIterator alias(index(reg), this, true); alias.isValid(); ++alias)
        reserved.set((*alias).id());
    };
    for (unsigned reg = 1; reg < reserved.size(); ++reg)
      if (this->isConstantPhysReg(reg))
        reserve(idAt<Reg>(reg));

    reserve(Tables::stackPointer);
    if (hasFramePointer(function) || function.getTarget().Options.FramePointerIsReserved(function))
      reserve(Tables::framePointer);
    const llvm::MachineFrameInfo &frame = function.getFrameInfo();
    if (frame.hasVarSizedObjects() && frame.getMaxAlign() > Tables::stackAlignment)
      reserve(Tables::basePointer);
    return reserved;
  }

  /// Once registers are being allocated, it is too late to take the pointers that this needs.
  bool canRealignStack(const llvm::MachineFunction &function) const override {
    const llvm::MachineRegisterInfo &registers = function.getRegInfo();
    return Generated::canRealignStack(function) &&
           registers.canReserveReg(index(Tables::framePointer)) &&
           (!function.getFrameInfo().hasVarSizedObjects() ||
            registers.canReserveReg(index(Tables::basePointer)));
  }

  llvm::Register getFrameRegister(const llvm::MachineFunction &function) const override {
    return index(hasFramePointer(function) ? Tables::framePointer : Tables::stackPointer);
  }

  /// The class that the scratch registers, which hold addresses, are stored from.
  const llvm::TargetRegisterClass *getPointerRegClass(unsigned) const override {
    const FrameForm *store =
        FrameForms<T>::findTransfer(FrameStep::store, Tables::scratch.front(), Reg::none);
    return this->getRegClass(index(store->regClass));
  }

  bool requiresRegisterScavenging(const llvm::MachineFunction &) const override { return true; }

  /// Only a frame lowering other than Tessel's leads here. A far offset takes a register from the
  /// scavenger, for which that frame lowering should set a slot aside.
  bool eliminateFrameIndex(llvm::MachineBasicBlock::iterator position, int stackAdjustment,
                           unsigned operand, llvm::RegScavenger *scavenger) const override {
    llvm::MachineInstr &instruction = *position;
    FrameReference reference = referenceOf(instruction, operand, stackAdjustment);
    const std::int64_t offset = reference.address.offset;
    if (reference.access ? !reference.access->field.holds(offset) : offset != 0) {
      const llvm::Register scratch = scavenger->scavengeRegisterBackwards(
          addressClass(instruction, operand), position, false, stackAdjustment);
      auto sink = MachineFrameSink<T>::before(instruction);
      reference =
          References::emitFar(sink, reference.address, reference.access, idAt<Reg>(scratch.id()));
    }
    FrameIndexRewriter<T>::apply(instruction, operand, reference);
    return false;
  }

private:
  static bool hasFramePointer(const llvm::MachineFunction &function) {
    return function.getSubtarget().getFrameLowering()->hasFP(function);
  }

  static FrameReference referenceOf(const llvm::MachineInstr &instruction, unsigned operand,
                                    int stackAdjustment) {
    const llvm::MachineFunction &function = *instruction.getMF();
    llvm::Register base;
    std::int64_t offset =
        function.getSubtarget()
            .getFrameLowering()
            ->getFrameIndexReference(function, instruction.getOperand(operand).getIndex(), base)
            .getFixed();
    if (base == index(Tables::stackPointer))
      offset += stackAdjustment;
    const FrameAccess *access =
        References::accessOf(References::useOf(idAt<Opcode>(instruction.getOpcode())));
    const unsigned field = operand + FrameIndexRewriter<T>::offsetDistance;
    if (access)
      offset += access->field.decode(instruction.getOperand(field).getImm());
    return {{idAt<Reg>(base.id()), offset}, access};
  }

  const llvm::TargetRegisterClass &addressClass(const llvm::MachineInstr &instruction,
                                                unsigned operand) const {
    const llvm::TargetInstrInfo &instructions = *instruction.getMF()->getSubtarget().getInstrInfo();
    const llvm::TargetRegisterClass *own = instructions.getRegClass(instruction.getDesc(), operand);
    return own ? *own : *getPointerRegClass(0);
  }
};

} // namespace tessel
