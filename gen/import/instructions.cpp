// Writes the instruction descriptors of a live target as records.
#include "records.hpp"

using namespace llvm;

namespace tessel::gen {
namespace {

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

std::string kindOf(const MCOperandInfo &operand, const MCRegisterInfo &registers) {
  if (operand.isLookupRegClassByHwMode())
    return modalClassName(operand.RegClass);
  if (operand.RegClass >= 0)
    return registers.getRegClassName(&registers.getRegClass(operand.RegClass));
  return operand.OperandType == MCOI::OPERAND_REGISTER ? "unknown" : "stock_operand";
}

struct OperandLists {
  std::string outs;
  std::string ins;
  std::string constraints;
};

OperandLists operandListsOf(const MCInstrDesc &desc, const MCRegisterInfo &registers) {
  std::vector<std::string> outs;
  std::vector<std::string> ins;
  std::vector<std::string> constraints;
  for (const auto [position, operand] : enumerate(desc.operands())) {
    const std::string name = "$op" + utostr(position);
    (position < desc.getNumDefs() ? outs : ins).push_back(kindOf(operand, registers) + ":" + name);
    if (const int tied = desc.getOperandConstraint(position, MCOI::TIED_TO); tied >= 0)
      constraints.push_back(name + " = $op" + utostr(tied));
    if (desc.getOperandConstraint(position, MCOI::EARLY_CLOBBER) >= 0)
      constraints.push_back("@earlyclobber " + name);
  }
  if (desc.isVariadic())
    ins.emplace_back("variable_ops");
  return {"(outs " + join(outs, ", ") + ")", "(ins " + join(ins, ", ") + ")",
          join(constraints, ", ")};
}

/// Target.td defines the standard pseudos, but a target gives the pointer operands of a few a
/// class.
void restateStandardPseudo(StringRef name, const OperandLists &lists, raw_ostream &out) {
  Def def(out, "", "TargetSpecializedStandardPseudoInstruction<" + name + ">");
  def.let("OutOperandList", lists.outs);
  def.let("InOperandList", lists.ins);
}

} // namespace

void writeInstructionRecords(const LiveTarget &target, raw_ostream &out) {
  const MCRegisterInfo &registers = target.registers();
  const MCInstrInfo &info = target.instructions();
  const auto regName = [&](MCPhysReg reg) { return registers.getName(reg); };
  const auto hasClass = [](const MCOperandInfo &operand) { return operand.RegClass >= 0; };

  for (unsigned opcode = 0; opcode < info.getNumOpcodes(); ++opcode) {
    const MCInstrDesc &desc = info.get(opcode);
    const OperandLists lists = operandListsOf(desc, registers);
    if (!isTargetSpecificOpcode(opcode)) {
      if (any_of(desc.operands(), hasClass))
        restateStandardPseudo(info.getName(opcode), lists, out);
      continue;
    }
    Def def(out, info.getName(opcode), "StockInstruction<" + lists.outs + ", " + lists.ins + ">");
    if (!lists.constraints.empty())
      def.let("Constraints", '"' + lists.constraints + '"');
    if (!desc.implicit_defs().empty())
      def.let("Defs", listOf(desc.implicit_defs(), regName));
    if (!desc.implicit_uses().empty())
      def.let("Uses", listOf(desc.implicit_uses(), regName));
    for (const auto &[flag, field] : flagFields)
      def.letNumber(field, desc.getFlags() >> flag & 1);
  }
}

} // namespace tessel::gen
