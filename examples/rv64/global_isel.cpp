// What a back end on GlobalISel has of its own: call lowering, a legaliser and register banks. Only
// the selector is Tessel's, and it runs the rules of rules.td.
#include "global_isel.hpp"
#include "target.hpp"

#include <llvm/CodeGen/GlobalISel/CallLowering.h>
#include <llvm/CodeGen/GlobalISel/LegalizerInfo.h>
#include <llvm/CodeGen/GlobalISel/MachineIRBuilder.h>
#include <llvm/CodeGen/GlobalISel/Utils.h>
#include <tessel/llvm/adapters/global_isel.hpp>

#define GET_REGINFO_ENUM
#include "rv64-register-info.inc"
#define GET_INSTRINFO_ENUM
#include "rv64-instr-info.inc"
#define GET_REGBANK_DECLARATIONS
#include "rv64-register-bank.inc"

namespace llvm {
class Rv64GenRegisterBankInfo : public RegisterBankInfo {
#define GET_TARGET_REGBANK_CLASS
#include "rv64-register-bank.inc"
};
} // namespace llvm

#define GET_TARGET_REGBANK_IMPL
#include "rv64-register-bank.inc"

using namespace llvm;

namespace {

constexpr LLT word = LLT::scalar(64);
constexpr LLT pointer = LLT::pointer(0, 64);

struct Banks final : Rv64GenRegisterBankInfo {
  const InstructionMapping &getInstrMapping(const MachineInstr &instruction) const override {
    const ValueMapping &whole = getValueMapping(0, 64, getRegBank(Rv64::IntegersID));
    const bool mapsResultOnly = instruction.isPHI() || instruction.isCopy();
    SmallVector<const ValueMapping *> operands;
    for (const MachineOperand &operand : instruction.operands())
      operands.push_back(operand.isReg() ? &whole : nullptr);
    return getInstructionMapping(DefaultMappingID, 1, getOperandsMapping(operands),
                                 mapsResultOnly ? 1 : operands.size());
  }
};

/// Leaves only the operations that have rules, on 64 bits.
struct LegalOperations final : LegalizerInfo {
  LegalOperations() {
    using namespace TargetOpcode;
    const auto onWords = [](LegalizeRuleSet &rules, unsigned type = 0) -> LegalizeRuleSet & {
      return rules.widenScalarToNextPow2(type).clampScalar(type, word, word);
    };
    onWords(getActionDefinitionsBuilder({G_ADD, G_SUB, G_MUL, G_SMULH, G_UMULH, G_SDIV, G_UDIV,
                                         G_SREM, G_UREM, G_AND, G_OR, G_XOR, G_BRCOND})
                .legalFor({word}));
    onWords(getActionDefinitionsBuilder(
                {G_CONSTANT, G_IMPLICIT_DEF, G_PHI, G_FREEZE, G_CONSTANT_FOLD_BARRIER})
                .legalFor({word, pointer}));
    for (const unsigned opcode : {G_SHL, G_LSHR, G_ASHR, G_ICMP, G_PTR_ADD, G_INTTOPTR, G_PTRTOINT})
      onWords(onWords(getActionDefinitionsBuilder(opcode).legalForCartesianProduct({word, pointer}),
                      1));
    getActionDefinitionsBuilder({G_GLOBAL_VALUE, G_FRAME_INDEX, G_JUMP_TABLE, G_BLOCK_ADDR, G_BR,
                                 G_BRJT, G_BRINDIRECT, G_TRAP})
        .alwaysLegal();

    // Odd sizes are cut up first: LLVM would narrow a load of nine bytes to one register.
    const auto isOneAccess = [](const LegalityQuery &query) {
      const LegalityQuery::MemDesc &access = query.MMODescrs[0];
      const std::uint64_t bits = access.MemoryTy.getSizeInBits();
      return query.Types[0].getSizeInBits() == 64 && bits >= 8 && isPowerOf2_64(bits) &&
             access.AlignInBits >= bits;
    };
    onWords(getActionDefinitionsBuilder({G_LOAD, G_ZEXTLOAD, G_SEXTLOAD, G_STORE})
                .legalIf(isOneAccess)
                .lowerIfMemSizeNotByteSizePow2())
        .lower();

    getActionDefinitionsBuilder({G_SELECT,  G_SEXT_INREG,     G_ABS,       G_SMIN,        G_SMAX,
                                 G_UMIN,    G_UMAX,           G_FSHL,      G_FSHR,        G_ROTL,
                                 G_ROTR,    G_UADDO,          G_UADDE,     G_USUBO,       G_USUBE,
                                 G_SADDO,   G_SSUBO,          G_UMULO,     G_SMULO,       G_UADDSAT,
                                 G_USUBSAT, G_SADDSAT,        G_SSUBSAT,   G_SCMP,        G_UCMP,
                                 G_BSWAP,   G_DYN_STACKALLOC, G_STACKSAVE, G_STACKRESTORE})
        .lower();
    // The legaliser itself makes these, and cancels most of them against each other.
    onWords(getActionDefinitionsBuilder({G_ANYEXT, G_SEXT, G_ZEXT}));
    getActionDefinitionsBuilder({G_MERGE_VALUES, G_UNMERGE_VALUES, G_EXTRACT, G_INSERT}).lower();
    getActionDefinitionsBuilder({G_MEMCPY, G_MEMMOVE, G_MEMSET}).libcall();
    getLegacyLegalizerInfo().computeTables();
  }
};

/// Takes values of up to 64 bits, and aggregates of them. Each has a register or a stack slot.
class Calls final : public CallLowering {
public:
  using CallLowering::CallLowering;

  bool lowerFormalArguments(MachineIRBuilder &b, const Function &function,
                            ArrayRef<ArrayRef<Register>> arguments,
                            FunctionLoweringInfo &) const override {
    unsigned position = 0;
    for (const ArrayRef<Register> values : arguments) {
      if (!fit(b, values))
        return false;
      for (const Register value : values)
        receive(b, value, position++);
    }
    return !function.isVarArg();
  }

  bool lowerReturn(MachineIRBuilder &b, const Value *, ArrayRef<Register> values,
                   FunctionLoweringInfo &) const override {
    if (values.size() > 2 || !fit(b, values))
      return false;
    const AttributeList attributes = b.getMF().getFunction().getAttributes();
    ISD::ArgFlagsTy flags;
    addArgFlagsFromAttributes(flags, attributes, AttributeList::ReturnIndex);
    MachineInstrBuilder ret = b.buildInstrNoInsert(Rv64::RET);
    for (const auto [position, value] : enumerate(values))
      send(b, extended(b, value, flags), position, ret);
    b.insertInstr(ret);
    return true;
  }

  bool lowerCall(MachineIRBuilder &b, CallLoweringInfo &info) const override {
    SmallVector<Register> words;
    for (const ArgInfo &argument : info.OrigArgs) {
      if (!fit(b, argument.Regs) || argument.Flags[0].isByVal())
        return false;
      for (const Register value : argument.Regs)
        words.push_back(extended(b, value, argument.Flags[0]));
    }
    const ArrayRef<Register> results =
        info.OrigRet.Ty->isVoidTy() ? ArrayRef<Register>() : info.OrigRet.Regs;
    if (info.IsMustTailCall || results.size() > 2 || !fit(b, results))
      return false;

    const TargetRegisterInfo &registers = *b.getMF().getSubtarget().getRegisterInfo();
    const unsigned bytes = words.size() > inRegisters ? slotOf(words.size()) : 0;
    b.buildInstr(Rv64::CALL_START).addImm(bytes).addImm(0);
    MachineInstrBuilder call = b.buildInstrNoInsert(info.Callee.isReg() ? Rv64::CALLR : Rv64::CALL);
    call.add(info.Callee).addRegMask(registers.getCallPreservedMask(b.getMF(), info.CallConv));
    for (const auto [position, value] : enumerate(words))
      send(b, value, position, call);
    b.insertInstr(call);
    b.buildInstr(Rv64::CALL_END).addImm(bytes).addImm(0);
    for (const auto [position, value] : enumerate(results)) {
      call.addDef(Rv64::A0 + position, RegState::Implicit);
      read(b, value, Rv64::A0 + position);
    }
    return true;
  }

private:
  static constexpr unsigned inRegisters = 8;

  static unsigned slotOf(unsigned position) { return 8 * (position - inRegisters); }

  static bool fit(MachineIRBuilder &b, ArrayRef<Register> values) {
    return all_of(values, [&](Register value) {
      const LLT type = b.getMRI()->getType(value);
      return !type.isVector() && type.getSizeInBits() <= 64;
    });
  }

  static Register extended(MachineIRBuilder &b, Register value, ISD::ArgFlagsTy flags) {
    if (b.getMRI()->getType(value).isPointer())
      return value;
    return (flags.isSExt() ? b.buildSExtOrTrunc(word, value) : b.buildZExtOrTrunc(word, value))
        .getReg(0);
  }

  static void send(MachineIRBuilder &b, Register value, unsigned position,
                   MachineInstrBuilder &user) {
    if (position < inRegisters) {
      b.buildCopy(Register(Rv64::A0 + position), value);
      user.addUse(Rv64::A0 + position, RegState::Implicit);
      return;
    }
    const auto stack = b.buildCopy(pointer, Register(Rv64::SP));
    const auto slot = b.buildPtrAdd(pointer, stack, b.buildConstant(word, slotOf(position)));
    b.buildStore(value, slot, MachinePointerInfo::getStack(b.getMF(), slotOf(position)), Align(8));
  }

  static void read(MachineIRBuilder &b, Register value, Register source) {
    if (b.getMRI()->getType(value).getSizeInBits() == 64)
      b.buildCopy(value, source);
    else
      b.buildTrunc(value, b.buildCopy(word, source));
  }

  static void receive(MachineIRBuilder &b, Register value, unsigned position) {
    if (position < inRegisters) {
      b.getMRI()->addLiveIn(Rv64::A0 + position);
      b.getMBB().addLiveIn(Rv64::A0 + position);
      return read(b, value, Rv64::A0 + position);
    }
    const int slot = b.getMF().getFrameInfo().CreateFixedObject(8, slotOf(position), true);
    b.buildLoad(value, b.buildFrameIndex(pointer, slot),
                MachinePointerInfo::getFixedStack(b.getMF(), slot), Align(8));
  }
};

} // namespace

tessel::rv64::GlobalIsel tessel::rv64::makeGlobalIsel(const TargetSubtargetInfo &subtarget) {
  return {std::make_shared<Calls>(subtarget.getTargetLowering()),
          std::make_shared<LegalOperations>(), std::make_shared<Banks>(),
          std::make_shared<InstructionSelectorAdapter<Target>>()};
}
