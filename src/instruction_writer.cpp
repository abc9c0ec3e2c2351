// `addOperand` is made for editing: on every call it looks for implicit operands to move, room to
// grow and constraints to apply, which came to a third of all selection. Here the operands are
// known, so they are written once, in place.
//
// That takes private members, and this file alone is built with -fno-access-control. Their layout
// is part of libLLVM's ABI, since its inline accessors read them. The machine verifier, which runs
// in every test, checks the parents, ties and use lists that result.
#include "tessel/llvm/export/instructions.hpp"
#include "tessel/llvm/insert_instruction.hpp"

#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/TargetInstrInfo.h>

#include <cstring>

namespace tessel {
namespace {

using llvm::MachineInstr;
using llvm::MachineOperand;

/// A register's operands form a list with the definitions first. `Prev` goes round; `Next` ends.
void link(MachineOperand &operand, MachineOperand *&head) {
  auto &own = operand.Contents.Reg;
  if (!head) {
    own.Prev = head = &operand;
    return;
  }
  own.Prev = std::exchange(head->Contents.Reg.Prev, &operand);
  if (operand.isDef())
    own.Next = std::exchange(head, &operand);
  else
    own.Prev->Contents.Reg.Next = &operand;
}

/// Says whether there were any.
[[gnu::noinline]] bool applyConstraints(MachineInstr &made, const llvm::MCInstrDesc &descriptor) {
  for (unsigned i = 0; i < descriptor.getNumOperands(); ++i) {
    if (const int tiedTo = descriptor.getOperandConstraint(i, llvm::MCOI::TIED_TO); tiedTo >= 0)
      made.tieOperands(tiedTo, i);
    if (descriptor.getOperandConstraint(i, llvm::MCOI::EARLY_CLOBBER) >= 0)
      made.getOperand(i).setIsEarlyClobber();
  }
  return std::ranges::any_of(descriptor.operands(), &llvm::MCOperandInfo::Constraints);
}

/// The plain list, as the block's own would link the operands again. Only a C cast reaches a
/// private base with both compilers.
auto &plainListOf(llvm::MachineBasicBlock &block) {
  return (llvm::simple_ilist<MachineInstr, llvm::ilist_sentinel_tracking<true>> &)block.Insts;
}

} // namespace

void createFixedObjects(llvm::MachineFrameInfo &frame, std::span<const FrameObject> objects) {
  auto reversed = std::exchange(frame.Objects, {});
  std::ranges::reverse(reversed);
  for (const FrameObject &object : objects) {
    if (object.kind != FrameObject::Kind::incomingArgument)
      continue;
    frame.CreateFixedObject(object.size, object.offset, !object.isMutable && !object.isOverwritten,
                            object.isMutable);
    reversed.push_back(frame.Objects.back());
    frame.Objects.clear();
  }
  std::ranges::reverse(reversed);
  frame.Objects = std::move(reversed);
  // One allocation, not one for each doubling.
  frame.Objects.reserve(frame.Objects.size() + objects.size());
}

MachineInstr &insertInstruction(llvm::MachineBasicBlock &block,
                                llvm::MachineBasicBlock::iterator position,
                                const llvm::MCInstrDesc &descriptor, const llvm::DebugLoc &location,
                                std::span<const MachineOperand> operands) {
  llvm::MachineFunction &function = *block.getParent();
  MachineInstr &made = *function.CreateMachineInstr(descriptor, location, true);
  const auto add = [&](const MachineOperand &operand) {
    MachineOperand &copy = made.Operands[made.NumOperands++] = operand;
    copy.ParentMI = &made;
    if (!copy.isReg())
      return;
    copy.TiedTo = 0;
    copy.Contents.Reg.Next = nullptr;
    link(copy, function.getRegInfo().getRegUseDefListHead(copy.getReg()));
  };
  std::ranges::for_each(operands, add);
  for (const llvm::MCPhysReg reg : descriptor.implicit_defs())
    add(MachineOperand::CreateReg(reg, true, true));
  for (const llvm::MCPhysReg reg : descriptor.implicit_uses())
    add(MachineOperand::CreateReg(reg, false, true));
  if (std::ranges::any_of(descriptor.operands(), &llvm::MCOperandInfo::Constraints))
    applyConstraints(made, descriptor);
  made.Parent = &block;
  plainListOf(block).insert(position.getInstrIterator(), made);
  return made;
}

void InstructionWriter::begin(llvm::MachineFunction &function, const Code &code) {
  function_ = &function;
  code_ = &code;
  isUnconstrained_.resize(function.getSubtarget().getInstrInfo()->getNumOpcodes());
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
  const auto capacity = MachineInstr::OperandCapacity::get(count);
  void *storage = function_->Allocator.Allocate(
      sizeof(MachineInstr) + capacity.getSize() * sizeof(MachineOperand), alignof(MachineInstr));
  auto &made = *static_cast<MachineInstr *>(
      std::memcpy(storage, static_cast<const void *>(blank_), sizeof(MachineInstr)));
  made.MCID = &descriptor;
  made.Opcode = descriptor.Opcode;
  made.Parent = &block;
  made.CapOperands = capacity;
  made.NumOperands = count;
  MachineOperand *next = made.Operands = reinterpret_cast<MachineOperand *>(&made + 1);

  llvm::MachineRegisterInfo &registers = function_->getRegInfo();
  const auto addRegister = [&](Register reg, RegisterUse use, std::uint16_t subRegister) {
    *next = OperandExporter::makeRegister(reg, use, subRegister);
    next->ParentMI = &made;
    link(*next++, registers.getRegUseDefListHead(index(reg)));
  };
  for (const Operand &operand : code_->operandsOf(instruction)) {
    if (operand.kind == Operand::Kind::reg) {
      addRegister(operand.reg(), operand.use, operand.detail);
      continue;
    }
    if (operand.kind == Operand::Kind::immediate)
      *next = MachineOperand::CreateImm(operand.value);
    else
      convert_.make(operand, *next);
    next++->ParentMI = &made;
  }
  if (count != instruction.operandCount) {
    const RegisterUse definition = RegisterUse::implicit | RegisterUse::defines |
                                   flagIf(!instruction.hasLiveImplicitDefs, RegisterUse::dead);
    for (const llvm::MCPhysReg reg : descriptor.implicit_defs())
      addRegister(idAt<Register>(reg), definition, 0);
    for (const llvm::MCPhysReg reg : descriptor.implicit_uses())
      addRegister(idAt<Register>(reg), RegisterUse::implicit, 0);
  }

  if (!isUnconstrained_[descriptor.Opcode]) [[unlikely]]
    isUnconstrained_[descriptor.Opcode] = !applyConstraints(made, descriptor);
  plainListOf(block).push_back(made);
  return made;
}

} // namespace tessel
