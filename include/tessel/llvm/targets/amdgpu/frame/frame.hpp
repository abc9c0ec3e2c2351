// One function's frame while it is being lowered: what the steps know, and what they have decided.
#pragma once

#include "amdgpu.instructions.hpp"
#include "tessel/frame/upward.hpp"
#include "tessel/llvm/liveness.hpp"
#include "tessel/llvm/targets/amdgpu/frame/policy.hpp"
#include "tessel/llvm/targets/amdgpu_state.hpp"
#include "tessel/registers/instruction_info.hpp"
#include "tessel/targets/amdgpu/tuples.hpp"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/IR/DiagnosticInfo.h>

namespace tessel::amdgpu {

struct InstructionSet : RegisterFile {
  using Instructions = InstructionTables;
};

using Instrs = InstructionInfo<InstructionSet>;

inline Opcode opcodeOf(const llvm::MachineInstr &instruction) {
  return idAt<Opcode>(instruction.getOpcode());
}

inline Reg regOf(const llvm::MachineOperand &operand) { return idAt<Reg>(operand.getReg().id()); }

inline bool isSgpr(Reg reg) { return Regs::contains(reg_class::SGPR_32, reg); }
inline bool isVgpr(Reg reg) { return Regs::contains(reg_class::VGPR_32, reg); }
inline bool isAgpr(Reg reg) { return Regs::contains(reg_class::AGPR_32, reg); }

/// A lane's byte in scratch. Without a base it counts from the start of the wave's scratch.
struct StackAddress {
  Reg base = Reg::none;
  std::int64_t offset = 0;
};

struct Frame {
  static constexpr Reg basePointer = reg::SGPR34;

  llvm::MachineFunction &function;
  const ScratchModel &model;
  const FrameWishes &wishes;
  UpwardPlan &plan;

  FunctionState state{};
  const llvm::TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
  llvm::MachineFrameInfo &objects = function.getFrameInfo();
  llvm::MachineRegisterInfo &registers = function.getRegInfo();
  /// The registers that the body names, and those of them that it writes.
  RegSet named{};
  RegSet written{};
  /// A slot for a VGPR that has to be borrowed, if any may be.
  std::optional<int> emergencySlot{};

  RegClass maskClass() const {
    return model.waveSize == 32 ? reg_class::SGPR_32 : reg_class::SGPR_64;
  }
  Reg exec() const { return model.waveSize == 32 ? reg::EXEC_LO : reg::EXEC; }

  bool wantsFramePointer() const {
    return wishes.wantsFramePointer || objects.isFrameAddressTaken() ||
           (wishes.wantsFramePointerWithCalls && objects.hasCalls());
  }

  StackAddress addressOf(int object, std::int64_t displacement = 0) const {
    const std::int64_t offset = objects.getObjectOffset(object) + displacement;
    if (state.isEntry)
      return {Reg::none, offset};
    if (plan.hasBasePointer && objects.isFixedObjectIndex(object))
      return {basePointer, offset};
    return {plan.hasFramePointer ? state.framePointer : state.stackPointer, offset};
  }

  const llvm::MCInstrDesc &describe(Opcode opcode) const { return instructions.get(index(opcode)); }

  int addSlot() { return objects.CreateSpillStackObject(4, llvm::Align(4)); }

  bool isReserved(Reg reg) const { return registers.isReserved(index(reg)); }
  bool isUnnamed(Reg reg) const { return !isReserved(reg) && !named.overlaps(reg); }
  bool isClobberedByCalls(Reg reg) const {
    return registers.getUsedPhysRegsMask().test(index(reg));
  }

  /// Whether `reg` can be had for nothing between calls, and whether also across them.
  bool isSpare(Reg reg) const { return isUnnamed(reg) && !model.calleeSaved.overlaps(reg); }
  bool isSpareThroughout(Reg reg) const { return isSpare(reg) && !isClobberedByCalls(reg); }

  /// Takes `reg` for the whole function. No later pass needs to know where it is live.
  Reg claim(Reg reg) {
    registers.reserveReg(index(reg), registers.getTargetRegisterInfo());
    named.add(reg);
    return reg;
  }

  void reportError(const llvm::Twine &problem) const {
    const llvm::Function &source = function.getFunction();
    source.getContext().diagnose(llvm::DiagnosticInfoUnsupported(source, problem));
  }
};

/// The lowest register of the class that suits, or none.
Reg lowest(RegClass regClass, std::predicate<Reg> auto suits) {
  for (const Reg reg : Regs::members(regClass))
    if (suits(reg))
      return reg;
  return Reg::none;
}

} // namespace tessel::amdgpu
