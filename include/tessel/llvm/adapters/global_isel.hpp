// GlobalISel's InstructionSelector on a target's rule tables, for a back end that keeps its own
// call lowering, legaliser and register banks. A subclass can take some instructions itself, before
// or after it calls `select`, which changes no instruction when it returns false.
#pragma once

#include "tessel/llvm/adapters/generic_tree.hpp"
#include "tessel/llvm/adapters/hardening.hpp"
#include "tessel/llvm/export/operands.hpp"
#include "tessel/select/selector.hpp"

#include <llvm/CodeGen/GlobalISel/InstructionSelector.h>
#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/IR/DiagnosticInfo.h>

namespace tessel {

/// Serves one subtarget.
template <SelectableTarget T>
class InstructionSelectorAdapter : public llvm::InstructionSelector {
public:
  void setupGeneratedPerFunctionState(llvm::MachineFunction &function) override {
    const llvm::Function &source = function.getFunction();
    for (const auto &unmet : {checkHardening<T>(*source.getParent()), checkHardening<T>(source)})
      if (unmet)
        source.getContext().diagnose(llvm::DiagnosticInfoUnsupported(source, *unmet));

    Subtarget subtarget;
    subtarget.optimize =
        function.getTarget().getOptLevel() != llvm::CodeGenOptLevel::None && !source.hasOptNone();
    subtarget.optimizeForSize = subtarget.optimize && source.hasOptSize();

    std::unique_ptr<Legality> &known = legalities_[subtarget.optimize + subtarget.optimizeForSize];
    if (!known) {
      const llvm::TargetSubtargetInfo &own = function.getSubtarget();
      subtarget.handle = &own;
      subtarget.mode = idAt<HwMode>(own.getHwMode(llvm::MCSubtargetInfo::HwMode_RegInfo));
      for (const auto &feature : own.getEnabledProcessorFeatures())
        subtarget.features.emplace_back(feature.Key);
      known = std::make_unique<Legality>(T::tables, subtarget);
    }
    legality_ = known.get();
    tree_.begin(function, *legality_);
  }

  bool select(llvm::MachineInstr &instruction) override {
    using namespace llvm::TargetOpcode;
    switch (instruction.getOpcode()) {
    case G_PHI: return rename(instruction, PHI);
    case G_IMPLICIT_DEF: return rename(instruction, IMPLICIT_DEF);
    case COPY:
    case G_FREEZE:
    case G_INTTOPTR:
    case G_PTRTOINT: return rename(instruction, COPY);
    default: return !instruction.isPreISelOpcode() || selectByRule(instruction);
    }
  }

private:
  const llvm::MCInstrDesc &descriptorOf(unsigned opcode) const {
    return MF->getSubtarget().getInstrInfo()->get(opcode);
  }

  const llvm::TargetRegisterClass &classOf(RegClass id) const {
    return *MF->getSubtarget().getRegisterInfo()->getRegClass(index(id));
  }

  bool constrain(llvm::Register reg, RegClass id) const {
    return llvm::RegisterBankInfo::constrainGenericRegister(reg, classOf(id), MF->getRegInfo());
  }

  /// For an instruction that needs only a class for its result.
  bool rename(llvm::MachineInstr &instruction, unsigned opcode) const {
    const llvm::Register result = instruction.getOperand(0).getReg();
    if (result.isVirtual() && !MF->getRegInfo().getRegClassOrNull(result)) {
      const Type type = tree_.typeOf(result);
      if (type == Type::none || !constrain(result, legality_->registerType(type).regClass))
        return false;
    }
    instruction.setDesc(descriptorOf(opcode));
    return true;
  }

  /// What the rule has folded is left for LLVM to erase, once it has no other user.
  bool selectByRule(llvm::MachineInstr &root) {
    const std::optional<NodeId> node = tree_.import(root);
    if (!node || !selector_.runOn(tree_.graph, *legality_, *node) || !bindRegisters())
      return false;
    for (const Instruction &instruction : selector_.code().instructions | std::views::reverse)
      insertBefore(root, instruction);
    root.eraseFromParent();
    return true;
  }

  /// The code's registers are the function's own where it has them, and otherwise new.
  bool bindRegisters() {
    const Buffer<RegClass> &classes = selector_.code().registerClasses;
    registers_.assign(classes.size(), {});
    for (const auto [reg, node] : tree_.values) {
      const Register used = selector_.registerOf(node);
      if (used == Register::none)
        continue;
      if (!constrain(reg, classes[virtualIndex(used)]))
        return false;
      registers_[virtualIndex(used)] = reg;
    }
    for (std::uint32_t i = 0; i < classes.size(); ++i)
      if (!registers_[i])
        registers_[i] = MF->getRegInfo().createVirtualRegister(&classOf(classes[i]));
    return true;
  }

  void insertBefore(llvm::MachineInstr &root, const Instruction &instruction) const {
    const auto made = llvm::BuildMI(*root.getParent(), root, llvm::MIMetadata(root),
                                    descriptorOf(index(instruction.opcode)));
    if (!instruction.hasLiveImplicitDefs)
      for (llvm::MachineOperand &implicit : made->all_defs())
        implicit.setIsDead();
    for (const Operand &operand : selector_.code().operandsOf(instruction))
      made.add(convert(operand));
    if (made->getDesc().mayRaiseFPException())
      made.setMIFlag(llvm::MachineInstr::NoFPExcept);
    if (instruction.access != NodeId{})
      made.cloneMemRefs(tree_.originOf(instruction.access));
  }

  llvm::MachineOperand convert(const Operand &operand) const {
    if (operand.kind == Operand::Kind::immediate)
      return llvm::MachineOperand::CreateImm(operand.value);
    if (operand.kind == Operand::Kind::reg) {
      const Register own = operand.reg();
      const Register reg =
          isVirtual(own) ? idAt<Register>(registers_[virtualIndex(own)].id()) : own;
      return OperandExporter::makeRegister(reg, operand.use, operand.detail);
    }
    if (operand.kind != Operand::Kind::symbol)
      return tree_.leaves[operand.id];
    llvm::MachineOperand made = tree_.leaves[tree_.graph.symbols[idAt<SymbolId>(operand.id)].first];
    made.setTargetFlags(operand.detail);
    return made;
  }

  /// Without optimisation, for speed, and for size.
  std::array<std::unique_ptr<Legality>, 3> legalities_;
  const Legality *legality_ = nullptr;
  GenericTree tree_;
  Selector<T> selector_;
  /// By the code's virtual register.
  llvm::SmallVector<llvm::Register, 16> registers_;
};

} // namespace tessel
