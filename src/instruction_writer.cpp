// `addOperand` is made for editing: on every call it looks for implicit operands to move, room to
// grow and constraints to apply, which came to a third of all selection. Here the operands are
// known, so they are written once, in place.
//
// That takes private members, and this file alone is built with -fno-access-control. Their layout
// is part of libLLVM's ABI, since its inline accessors read them. The machine verifier, which runs
// in every test, checks the parents, ties and use lists that result.
#include "tessel/llvm/export/instructions.hpp"

#include <llvm/CodeGen/MachineRegisterInfo.h>

#include <cstring>

namespace tessel {
namespace {

using llvm::MachineInstr;
using llvm::MachineOperand;

[[gnu::noinline]] void applyConstraints(MachineInstr &made, const llvm::MCInstrDesc &descriptor) {
  for (unsigned i = 0; i < descriptor.getNumOperands(); ++i) {
    if (const int tiedTo = descriptor.getOperandConstraint(i, llvm::MCOI::TIED_TO); tiedTo >= 0)
      made.tieOperands(tiedTo, i);
    if (descriptor.getOperandConstraint(i, llvm::MCOI::EARLY_CLOBBER) >= 0)
      made.getOperand(i).setIsEarlyClobber();
  }
}

} // namespace

void InstructionWriter::begin(llvm::MachineFunction &function, const Code &code) {
  function_ = &function;
  code_ = &code;
  static constexpr llvm::MCInstrDesc noOperands{};
  blank_ = function.CreateMachineInstr(noOperands, {}, true);

  const llvm::TargetRegisterInfo &target = *function.getSubtarget().getRegisterInfo();
  auto &registers = function.getRegInfo().VRegInfo;
  registers.resize(code.registerClasses.size());
  for (std::uint32_t i = 0; i < code.registerClasses.size(); ++i)
    registers[llvm::Register::index2VirtReg(i)].first =
        target.getRegClass(index(code.registerClasses[i]));
}

[[gnu::flatten]] MachineInstr &InstructionWriter::add(llvm::MachineBasicBlock &block,
                                                      const llvm::MCInstrDesc &descriptor,
                                                      const Instruction &instruction) {
  const unsigned count =
      instruction.operandCount + descriptor.NumImplicitDefs + descriptor.NumImplicitUses;
  void *storage = function_->Allocator.Allocate<MachineInstr>();
  auto &made = *static_cast<MachineInstr *>(
      std::memcpy(storage, static_cast<const void *>(blank_), sizeof(MachineInstr)));
  made.MCID = &descriptor;
  made.Opcode = descriptor.Opcode;
  made.Parent = &block;
  made.CapOperands = MachineInstr::OperandCapacity::get(count);
  made.NumOperands = count;
  MachineOperand *next = made.Operands = function_->allocateOperandArray(made.CapOperands);

  llvm::MachineRegisterInfo &registers = function_->getRegInfo();
  const auto adopt = [&](bool isRegister) {
    next->ParentMI = &made;
    if (isRegister)
      registers.addRegOperandToUseList(next);
    ++next;
  };
  for (const Operand &operand : code_->operandsOf(instruction)) {
    convert_.make(operand, *next);
    adopt(operand.kind == Operand::Kind::reg);
  }
  if (count != instruction.operandCount) {
    for (const llvm::MCPhysReg reg : descriptor.implicit_defs()) {
      *next = MachineOperand::CreateReg(reg, true, true, false, !instruction.hasLiveImplicitDefs);
      adopt(true);
    }
    for (const llvm::MCPhysReg reg : descriptor.implicit_uses()) {
      *next = MachineOperand::CreateReg(reg, false, true);
      adopt(true);
    }
  }

  if (std::ranges::any_of(descriptor.operands(), &llvm::MCOperandInfo::Constraints)) [[unlikely]]
    applyConstraints(made, descriptor);
  // The plain list's own insertion, as the block's would link the operands again. Only a C cast
  // reaches a private base with both compilers.
  using PlainList = llvm::simple_ilist<MachineInstr, llvm::ilist_sentinel_tracking<true>>;
  ((PlainList &)block.Insts).push_back(made);
  return made;
}

} // namespace tessel
