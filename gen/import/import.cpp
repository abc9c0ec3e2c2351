#include "import.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/CodeGen/ValueTypes.h>
#include <llvm/IR/Module.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/TableGen/Error.h>
#include <llvm/Target/TargetMachine.h>

#include <map>

using namespace llvm;

namespace tessel::gen {
namespace {

/// `getSpillAlign` cannot express the alignment 0 that some classes have.
struct SizeAccess : TargetRegisterInfo {
  using TargetRegisterInfo::getRegClassInfo;
};

void writeRegisters(const TargetRegisterInfo &info, raw_ostream &out) {
  for (unsigned i = 1; i < info.getNumSubRegIndices(); ++i)
    out << "def " << info.getSubRegIndexName(i) << " : StockSubRegIndex<"
        << int16_t(info.getSubRegIdxSize(i)) << ", " << int16_t(info.getSubRegIdxOffset(i)) << ", "
        << int64_t(info.getSubRegIndexLaneMask(i).getAsInteger()) << ">;\n";
  std::map<std::string, unsigned> layouts;
  for (unsigned reg = 1; reg < info.getNumRegs(); ++reg) {
    std::vector<std::string> indices, distances, units;
    for (MCSubRegIndexIterator sub(reg, &info); sub.isValid(); ++sub) {
      indices.emplace_back(info.getSubRegIndexName(sub.getSubRegIndex()));
      distances.push_back(itostr(int(sub.getSubReg().id()) - int(reg)));
    }
    for (const MCRegUnit unit : info.regunits(reg))
      for (MCRegUnitRootIterator root(unit, &info); root.isValid(); ++root)
        if (*root == reg)
          units.push_back(utostr(unsigned(unit)));
    const auto [layout, isNew] = layouts.try_emplace(
        "[" + join(indices, ", ") + "], [" + join(distances, ", ") + "]", layouts.size());
    if (isNew)
      out << "def stock_layout" << layout->second << " : SubRegLayout<" << layout->first << ">;\n";
    out << "def " << info.getName(reg) << " : StockRegister<stock_layout" << layout->second << ", ["
        << join(units, ", ") << "]>;\n";
  }
  for (const TargetRegisterClass *regClass : info.regclasses()) {
    out << "def " << info.getRegClassName(regClass) << " : StockRegisterClass<[";
    interleaveComma(
        make_range(info.legalclasstypes_begin(*regClass), info.legalclasstypes_end(*regClass)), out,
        [&](MVT type) { out << (type == MVT::Untyped ? "untyped" : EVT(type).getEVTString()); });
    out << "], (add ";
    interleaveComma(*regClass, out, [&](MCPhysReg reg) { out << info.getName(reg); });
    out << ")> { let Size = " << info.getSpillSize(*regClass) * 8
        << "; let Alignment = " << (info.*&SizeAccess::getRegClassInfo)(*regClass).SpillAlignment
        << "; }\n";
  }
  for (const auto [name, mask] : zip(info.getRegMaskNames(), info.getRegMasks())) {
    out << "def " << name << " : StockRegMask<(add ";
    ListSeparator comma;
    for (unsigned reg = 1; reg < info.getNumRegs(); ++reg)
      if (!MachineOperand::clobbersPhysReg(mask, reg))
        out << comma << info.getName(reg);
    out << ")>;\n";
  }
}

constexpr std::pair<MCID::Flag, const char *> flagFields[] = {
    {MCID::Pseudo, "isPseudo"},
    {MCID::Return, "isReturn"},
    {MCID::Call, "isCall"},
    {MCID::Barrier, "isBarrier"},
    {MCID::Terminator, "isTerminator"},
    {MCID::Branch, "isBranch"},
    {MCID::IndirectBranch, "isIndirectBranch"},
    {MCID::MayLoad, "mayLoad"},
    {MCID::MayStore, "mayStore"},
    {MCID::MayRaiseFPException, "mayRaiseFPException"},
    {MCID::UnmodeledSideEffects, "hasSideEffects"},
    {MCID::Commutable, "isCommutable"},
    {MCID::UsesCustomInserter, "usesCustomInserter"},
    {MCID::HasPostISelHook, "hasPostISelHook"},
    {MCID::Convergent, "isConvergent"}};

void writeInstructions(const TargetSubtargetInfo &subtarget, raw_ostream &out) {
  const TargetRegisterInfo &registers = *subtarget.getRegisterInfo();
  const MCInstrInfo &info = *subtarget.getInstrInfo();
  for (unsigned opcode = TargetOpcode::GENERIC_OP_END + 1; opcode < info.getNumOpcodes();
       ++opcode) {
    const MCInstrDesc &desc = info.get(opcode);
    std::vector<std::string> outs, ins, constraints;
    for (const auto [i, operand] : enumerate(desc.operands())) {
      const int regClass =
          info.getOpRegClassID(operand, subtarget.getHwMode(MCSubtargetInfo::HwMode_RegInfo));
      std::string kind =
          operand.OperandType == MCOI::OPERAND_REGISTER ? "unknown" : "stock_operand";
      if (regClass >= 0)
        kind = registers.getRegClassName(registers.getRegClass(regClass));
      (i < desc.getNumDefs() ? outs : ins).push_back(kind + ":$op" + utostr(i));
      if (const int tied = desc.getOperandConstraint(i, MCOI::TIED_TO); tied >= 0)
        constraints.push_back("$op" + utostr(i) + " = $op" + utostr(tied));
      if (desc.getOperandConstraint(i, MCOI::EARLY_CLOBBER) >= 0)
        constraints.push_back("@earlyclobber $op" + utostr(i));
    }
    if (desc.isVariadic())
      ins.emplace_back("variable_ops");
    out << "def " << info.getName(opcode) << " : StockInstruction<(outs " << join(outs, ", ")
        << "), (ins " << join(ins, ", ") << ")> {";
    if (!constraints.empty())
      out << " let Constraints = \"" << join(constraints, ", ") << "\";";
    for (const auto &[field, list] :
         {std::pair("Defs", desc.implicit_defs()), std::pair("Uses", desc.implicit_uses())}) {
      if (list.empty())
        continue;
      out << " let " << field << " = [";
      interleaveComma(list, out, [&](MCPhysReg reg) { out << registers.getName(reg); });
      out << "];";
    }
    for (const auto &[flag, field] : flagFields)
      if (desc.getFlags() >> flag & 1)
        out << " let " << field << " = 1;";
    out << " }\n";
  }
}

} // namespace

void importTarget(StringRef name, raw_ostream &out) {
  InitializeAllTargetInfos();
  InitializeAllTargets();
  InitializeAllTargetMCs();
  const Triple triple(Triple::normalize(name));
  std::string error;
  const Target *target = TargetRegistry::lookupTarget(triple, error);
  if (!target)
    PrintFatalError("cannot import '" + name + "': " + error);
  const std::unique_ptr<TargetMachine> machine(target->createTargetMachine(triple, "", "", {}, {}));
  LLVMContext context;
  Module module("", context);
  const Function *function = Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                                              Function::ExternalLinkage, "f", module);
  const TargetSubtargetInfo &subtarget = *machine->getSubtargetImpl(*function);

  const std::string guard = "TESSEL_STOCK_" + StringRef(target->getBackendName()).upper();
  out << "// Generated by tessel-tblgen from the installed LLVM. Do not edit.\n"
      << "#ifndef " << guard << "\n#define " << guard << "\ninclude \"tessel/base.td\"\n";
  writeRegisters(*subtarget.getRegisterInfo(), out);
  writeInstructions(subtarget, out);
  out << "def " << target->getBackendName() << " : StockTarget<\"" << triple.str()
      << "\">;\n#endif\n";
}

} // namespace tessel::gen
