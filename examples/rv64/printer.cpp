// Writes assembly for the GNU assembler, which also lengthens branches that do not reach.
#include "printer.hpp"

#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/MachineInstr.h>
#include <llvm/MC/MCAsmInfoELF.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCInst.h>
#include <llvm/MC/MCInstPrinter.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <tessel/graph/ops.hpp>

#define GET_REGINFO_ENUM
#define GET_REGINFO_MC_DESC
#include "rv64-register-info.inc"
#define GET_INSTRINFO_ENUM
#define GET_INSTRINFO_MC_DESC
#include "rv64-instr-info.inc"
#define GET_SUBTARGETINFO_MC_DESC
#include "rv64-subtarget.inc"

// The generated printer names its class and LLVM's types without a namespace.
using namespace llvm;

namespace {

class Rv64InstPrinter final : public MCInstPrinter {
public:
  using MCInstPrinter::MCInstPrinter;

  void printInst(const MCInst *instruction, std::uint64_t address, StringRef note,
                 const MCSubtargetInfo &, raw_ostream &out) override {
    printInstruction(instruction, address, out);
    printAnnotation(out, note);
  }

  void printRegName(raw_ostream &out, MCRegister reg) override { out << getRegisterName(reg); }

  void printOperand(const MCInst *instruction, unsigned position, raw_ostream &out) {
    const MCOperand &operand = instruction->getOperand(position);
    if (operand.isReg())
      printRegName(out, operand.getReg());
    else if (operand.isImm())
      out << operand.getImm();
    else
      MAI.printExpr(out, *operand.getExpr());
  }

  static void printCondition(const MCInst *instruction, unsigned position, raw_ostream &out) {
    constexpr std::array relations{"", "eq", "gt", "ge", "lt", "le", "ne"};
    const auto cond = tessel::idAt<tessel::Cond>(instruction->getOperand(position).getImm());
    out << relations[tessel::index(cond) % 8] << (cond < tessel::Cond::eq ? "u" : "");
  }

  // These are generated.
  std::pair<const char *, std::uint64_t> getMnemonic(const MCInst &) const override;
  void printInstruction(const MCInst *, std::uint64_t, raw_ostream &);
  static const char *getRegisterName(MCRegister);
};

class Printer final : public AsmPrinter {
public:
  Printer(TargetMachine &machine, std::unique_ptr<MCStreamer> streamer)
      : AsmPrinter(machine, std::move(streamer)) {}

  /// With this, `la` goes through the GOT.
  void emitStartOfAsmFile(Module &) override { OutStreamer->emitRawText("\t.option\tpic"); }

  void emitInstruction(const MachineInstr *instruction) override {
    MCInst lowered;
    lowered.setOpcode(instruction->getOpcode());
    for (const MachineOperand &operand : instruction->explicit_operands())
      lowered.addOperand(lower(operand));
    EmitToStreamer(*OutStreamer, lowered);
  }

private:
  MCOperand lower(const MachineOperand &operand) {
    if (operand.isReg())
      return MCOperand::createReg(operand.getReg());
    if (operand.isImm())
      return MCOperand::createImm(operand.getImm());
    const MCExpr *address = MCSymbolRefExpr::create(symbolOf(operand), OutContext);
    if ((operand.isGlobal() || operand.isCPI()) && operand.getOffset() != 0)
      address = MCBinaryExpr::createAdd(
          address, MCConstantExpr::create(operand.getOffset(), OutContext), OutContext);
    return MCOperand::createExpr(address);
  }

  MCSymbol *symbolOf(const MachineOperand &operand) {
    switch (operand.getType()) {
    case MachineOperand::MO_MachineBasicBlock: return operand.getMBB()->getSymbol();
    case MachineOperand::MO_GlobalAddress: return getSymbol(operand.getGlobal());
    case MachineOperand::MO_ExternalSymbol: return GetExternalSymbolSymbol(operand.getSymbolName());
    case MachineOperand::MO_JumpTableIndex: return GetJTISymbol(operand.getIndex());
    case MachineOperand::MO_ConstantPoolIndex: return GetCPISymbol(operand.getIndex());
    default: return GetBlockAddressSymbol(operand.getBlockAddress());
    }
  }
};

struct AsmInfo final : MCAsmInfoELF {
  AsmInfo(const Triple &, const MCTargetOptions &) {
    CodePointerSize = CalleeSaveStackSlotSize = 8;
    ExceptionsType = ExceptionHandling::DwarfCFI;
    EnableDwarfFileDirectoryDefault = false;
    SupportsDebugInformation = true;
    UseIntegratedAssembler = false;
  }
};

} // namespace

#include "rv64-asm-writer.inc"

void tessel::rv64::registerPrinter(Target &target) {
  const RegisterMCAsmInfo<AsmInfo> syntax(target);
  const RegisterAsmPrinter<Printer> printer(target);
  TargetRegistry::RegisterMCSubtargetInfo(target, [](const Triple &triple, StringRef, StringRef) {
    return createRv64MCSubtargetInfoImpl(triple, "generic", "generic", "");
  });
  TargetRegistry::RegisterMCRegInfo(target, [](const Triple &) {
    auto *registers = new MCRegisterInfo;
    InitRv64MCRegisterInfo(registers, Rv64::RA);
    return registers;
  });
  TargetRegistry::RegisterMCInstrInfo(target, [] {
    auto *instructions = new MCInstrInfo;
    InitRv64MCInstrInfo(instructions);
    return instructions;
  });
  TargetRegistry::RegisterMCInstPrinter(
      target,
      [](const Triple &, unsigned, const MCAsmInfo &syntax, const MCInstrInfo &instructions,
         const MCRegisterInfo &registers) -> MCInstPrinter * {
        return new Rv64InstPrinter(syntax, instructions, registers);
      });
}
