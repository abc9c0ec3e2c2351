// Asks Tessel's tables and the live libLLVM the same questions.
#pragma once

#include "live_target.hpp"
#include "tally.hpp"
#include "tessel/registers/instruction_info.hpp"

#include <llvm/CodeGen/RegisterBankInfo.h>
#include <llvm/CodeGen/ValueTypes.h>
#include <llvm/IR/InlineAsm.h>

namespace tessel::test {

template <class T>
class LiveComparison : Tally {
  using Info = RegisterInfo<T>;
  using Instructions = InstructionInfo<T>;
  using LiveClass = llvm::TargetRegisterClass;

public:
  explicit LiveComparison(const gen::LiveTarget &target)
      : target_(target), live_(target.registers()), function_(target.function()),
        mode_(idAt<HwMode>(target.mode())) {}

  using Tally::report;

  /// For the subtarget that was imported.
  void compareAll() {
    same("numRegs", Info::numRegs, live_.getNumRegs());
    same("numClasses", Info::numClasses, live_.getNumRegClasses());
    same("numSubRegIndices", Info::numSubRegIndices, live_.getNumSubRegIndices());
    same("coveringLanes", Info::coveringLanes, live_.getCoveringLanes());
    same("defaultMode", Info::defaultMode, mode_);
    for (unsigned reg = 1; reg < live_.getNumRegs(); ++reg) {
      compareRegister(reg);
      compareStructure(reg);
      compareSplits(idAt<Reg>(reg));
    }
    for (unsigned subIndex = 1; subIndex < live_.getNumSubRegIndices(); ++subIndex)
      compareIndex(subIndex);
    for (const LiveClass *regClass : live_.regclasses()) {
      compareClass(*regClass);
      compareClassAtIndices(*regClass);
      compareClassPairs(*regClass);
    }
    comparePressure();
    compareMasks();
    compareInstructions();
    compareMode();
  }

  /// For any subtarget: all that depends on the hardware mode.
  void compareMode() {
    for (unsigned subIndex = 1; subIndex < live_.getNumSubRegIndices(); ++subIndex) {
      about(subIndex);
      const BitRange range = Info::range(idAt<SubRegIndex>(subIndex), mode_);
      same("range offset", range.offset, live_.getSubRegIdxOffset(subIndex));
      same("range size", range.size, live_.getSubRegIdxSize(subIndex));
    }
    for (const LiveClass *regClass : live_.regclasses())
      compareSizes(*regClass);

    const llvm::MCInstrInfo &instructions = target_.instructions();
    for (unsigned opcode = 0; opcode < instructions.getNumOpcodes(); ++opcode) {
      for (const auto [position, operand] : llvm::enumerate(instructions.get(opcode).operands())) {
        about(opcode, position);
        const int id = instructions.getOpRegClassID(operand, index(mode_));
        const unsigned bits =
            id < 0 ? 0 : live_.getRegSizeInBits(*live_.getRegClass(id)).getFixedValue();
        same("operandClass", Instructions::operandClass(idAt<Opcode>(opcode), position, mode_),
             Info::classById(id));
        same("operandSizeInBits",
             Instructions::operandSizeInBits(idAt<Opcode>(opcode), position, mode_), bits);
      }
    }
  }

private:
  /// Pairs and triples are tried in full up to this many partners, and in a shifting sample above.
  static constexpr unsigned maxPartners = 1000;

  static RegClass idOf(const LiveClass &regClass) { return idAt<RegClass>(regClass.getID()); }
  static llvm::ArrayRef<int> upToMinusOne(const int *list) {
    const int *end = list;
    while (*end != -1)
      ++end;
    return {list, end};
  }

  void compareRegister(unsigned number) {
    const Reg reg = idAt<Reg>(number);
    about(number);
    same("name(Reg)", llvm::StringRef(Info::name(reg)), live_.getName(number));
    same("encoding", Info::encoding(reg), live_.getEncodingValue(number));
    same("costPerUse", Info::costPerUse(reg), live_.getRegisterCosts(function_)[number]);
    same("isConstant", Info::isConstant(reg), live_.isConstantPhysReg(number));
    same("isArtificial", Info::isArtificial(reg), live_.isArtificial(number));
    same("isFixed", Info::isFixed(reg), live_.isFixedRegister(function_, number));
    same("isArgument", Info::isArgument(reg), live_.isArgumentRegister(function_, number));
    same("isGeneralPurpose", Info::isGeneralPurpose(reg),
         live_.isGeneralPurposeRegister(function_, number));
    same("isInAllocatableClass", Info::isInAllocatableClass(reg),
         live_.isInAllocatableClass(number));
    same("minimalClass", Info::minimalClass(reg), live_.getMinimalPhysRegClass(number));
    same("baseClass", Info::baseClass(reg), live_.getPhysRegBaseClass(number));
    for (const unsigned flavour : {0, 1}) {
      const std::int64_t dwarf = live_.getDwarfRegNum(number, flavour == 1);
      same("dwarfNumber", Info::dwarfNumber(reg, flavour), dwarf);
      if (dwarf >= 0)
        same("fromDwarfNumber", Info::fromDwarfNumber(dwarf, flavour),
             live_.getLLVMRegNum(dwarf, flavour == 1).value_or(llvm::MCRegister()));
    }
  }

  void compareStructure(unsigned number) {
    const Reg reg = idAt<Reg>(number);
    about(number);
    sameList("subRegisters", Info::subRegisters(reg), live_.subregs(number));
    sameList("superRegisters", Info::superRegisters(reg), live_.superregs(number));
    sameList("units", Info::units(reg), live_.regunits(number));
    std::vector<llvm::LaneBitmask> lanes;
    for (llvm::MCRegUnitMaskIterator unit(number, &live_); unit.isValid(); ++unit)
      lanes.push_back((*unit).second);
    sameList("unitLanes", Info::unitLanes(reg), lanes);

    std::vector<llvm::MCRegister> subAt(live_.getNumSubRegIndices());
    for (llvm::MCSubRegIndexIterator sub(number, &live_); sub.isValid(); ++sub) {
      subAt[sub.getSubRegIndex()] = sub.getSubReg();
      same("subRegIndex", Info::subRegIndex(reg, idAt<Reg>(sub.getSubReg().id())),
           sub.getSubRegIndex());
    }
    for (const auto [subIndex, sub] : llvm::enumerate(subAt))
      same("subRegister", Info::subRegister(reg, idAt<SubRegIndex>(subIndex)), sub);

    if (const RegClass own = Info::minimalClass(reg);
        own != RegClass::none && !Info::subRegisters(reg).empty()) {
      const Reg part = Info::subRegisters(reg).back();
      for (const SubRegIndex at :
           {Info::subRegIndices(reg).front(), Info::subRegIndices(reg).back()})
        same("matchingSuperRegister", Info::matchingSuperRegister(part, at, own),
             live_.getMatchingSuperReg(index(part), index(at), live_.getRegClass(index(own))));
    }

    const unsigned step = 1 + live_.getNumRegs() / maxPartners;
    for (unsigned other = 1 + number % step; other < live_.getNumRegs(); other += step) {
      about(number, other);
      same("overlap", Info::overlap(reg, idAt<Reg>(other)), live_.regsOverlap(number, other));
    }
  }

  /// LLVM has no such query. The parts must have the size asked for, be apart, and fill the
  /// register.
  void compareSplits(Reg reg) {
    for (const unsigned bits : {8, 16, 32, 64, 128, 256}) {
      about(index(reg), bits);
      const IdList<SubRegIndex> parts = Info::split(reg, bits);
      llvm::LaneBitmask taken;
      for (const SubRegIndex part : parts) {
        same("split has parts", live_.getSubReg(index(reg), index(part)).isValid(), true);
        same("split sizes", live_.getSubRegIdxSize(index(part)), bits);
        same("split is disjoint", (taken & live_.getSubRegIndexLaneMask(index(part))).any(), false);
        taken |= live_.getSubRegIndexLaneMask(index(part));
      }
      if (!parts.empty())
        same("split fills", parts.size() * bits, Info::sizeInBits(Info::minimalClass(reg)));
    }
  }

  void compareIndex(unsigned number) {
    const auto outer = idAt<SubRegIndex>(number);
    about(number);
    same("name(SubRegIndex)", llvm::StringRef(Info::name(outer)), live_.getSubRegIndexName(number));
    same("lanes(SubRegIndex)", Info::lanes(outer), live_.getSubRegIndexLaneMask(number));

    // LLVM's answer means nothing unless some register has both steps, so take them from registers.
    llvm::BitVector inners(live_.getNumSubRegIndices());
    for (unsigned reg = 1; reg < live_.getNumRegs(); ++reg)
      for (const SubRegIndex inner : Info::subRegIndices(Info::subRegister(idAt<Reg>(reg), outer)))
        inners.set(index(inner));
    for (const unsigned inner : inners.set_bits()) {
      about(number, inner);
      const unsigned composed = live_.composeSubRegIndices(number, inner);
      const llvm::LaneBitmask lanes = live_.getSubRegIndexLaneMask(inner);
      const llvm::LaneBitmask outerLanes = live_.composeSubRegIndexLaneMask(number, lanes);
      same("compose", Info::compose(outer, idAt<SubRegIndex>(inner)), composed);
      same("reverseCompose",
           Info::compose(outer, Info::reverseCompose(outer, idAt<SubRegIndex>(composed))),
           composed);
      same("composeLanes", Info::composeLanes(outer, lanes.getAsInteger()), outerLanes);
      same("reverseComposeLanes",
           Info::reverseComposeLanes(outer, outerLanes.getAsInteger()) & lanes.getAsInteger(),
           live_.reverseComposeSubRegIndexLaneMask(number, outerLanes) & lanes);
    }
  }

  void compareSizes(const LiveClass &regClass) {
    const RegClass id = idOf(regClass);
    about(regClass.getID());
    same("sizeInBits", Info::sizeInBits(id, mode_),
         live_.getRegSizeInBits(regClass).getFixedValue());
    same("spillSize", Info::spillSize(id, mode_), live_.getSpillSize(regClass));
    // LLVM cannot be asked for an alignment of 0 bytes.
    if (Info::spillAlignment(id, mode_) != 0)
      same("spillAlignment", Info::spillAlignment(id, mode_),
           live_.getSpillAlign(regClass).value());
    std::vector<std::string> ours;
    std::vector<std::string> theirs;
    for (const RegType type : Info::valueTypes(id, mode_))
      ours.emplace_back(Info::name(type));
    for (const auto *type = live_.legalclasstypes_begin(regClass); *type != llvm::MVT::Other;
         ++type)
      theirs.push_back(llvm::StringRef(llvm::EVT(*type).getEVTString()).lower());
    sameList("valueTypes", ours, theirs);
  }

  void compareClass(const LiveClass &regClass) {
    const RegClass id = idOf(regClass);
    about(regClass.getID());
    same("name(RegClass)", llvm::StringRef(Info::name(id)), live_.getRegClassName(&regClass));
    sameList("members", Info::members(id), regClass);
    sameList("superClasses", Info::superClasses(id), regClass.superclasses());
    same("lanes(RegClass)", Info::lanes(id), regClass.getLaneMask());
    same("allocationPriority", Info::allocationPriority(id), regClass.AllocationPriority);
    same("hasGlobalPriority", Info::hasGlobalPriority(id), regClass.GlobalPriority);
    same("copyCost", Info::copyCost(id), regClass.getCopyCost());
    same("flags", Info::flags(id), regClass.TSFlags);
    same("isAllocatable", Info::isAllocatable(id), regClass.isAllocatable());
    same("isBaseClass", Info::isBaseClass(id), regClass.isBaseClass());
    same("isCoveredBySubRegs", Info::isCoveredBySubRegs(id), regClass.CoveredBySubRegs);
    same("hasDisjunctSubRegs", Info::hasDisjunctSubRegs(id), regClass.HasDisjunctSubRegs);
    same("isGeneralPurpose(RegClass)", Info::isGeneralPurpose(id),
         live_.isGeneralPurposeRegisterClass(&regClass));
    same("weight", Info::weight(id).weight, live_.getRegClassWeight(&regClass).RegWeight);
    same("weight limit", Info::weight(id).limit, live_.getRegClassWeight(&regClass).WeightLimit);
    sameList("pressureSets(RegClass)", Info::pressureSets(id),
             upToMinusOne(live_.getRegClassPressureSets(&regClass)));

    const auto isLiveOrder = [&](std::size_t order) {
      return std::ranges::equal(Info::allocationOrder(id, order),
                                regClass.getRawAllocationOrder(function_), {}, index<Reg>);
    };
    same("allocationOrder", llvm::any_of(llvm::seq(Info::numAllocationOrders(id)), isLiveOrder),
         true);
    for (unsigned reg = 0; reg < live_.getNumRegs(); ++reg)
      same("contains", Info::contains(id, idAt<Reg>(reg)), regClass.contains(reg));

    const llvm::RegisterBankInfo &banks = *target_.subtarget().getRegBankInfo();
    RegBank first = RegBank::none;
    for (unsigned bank = banks.getNumRegBanks(); bank-- > 0;) {
      const bool covers = banks.getRegBank(bank).covers(regClass);
      same("covers", Info::covers(idAt<RegBank>(bank), id), covers);
      same("name(RegBank)", llvm::StringRef(Info::name(idAt<RegBank>(bank))),
           banks.getRegBank(bank).getName());
      first = covers ? idAt<RegBank>(bank) : first;
    }
    same("bank", Info::bank(id), first);

    using Asm = llvm::InlineAsm;
    Asm::Flag definition(Asm::Kind::RegDefEarlyClobber, 1);
    Asm::Flag tied(Asm::Kind::RegUse, 1);
    Asm::Flag memory(Asm::Kind::Mem, 1);
    definition.setRegClass(regClass.getID());
    tied.setMatchingOp(regClass.getID());
    memory.setMemConstraint(Asm::ConstraintCode::m);
    same("classOfAsmFlag", Info::classOfAsmFlag(definition), id);
    same("classOfAsmFlag, tied", Info::classOfAsmFlag(tied), RegClass::none);
    same("classOfAsmFlag, memory", Info::classOfAsmFlag(memory), RegClass::none);
  }

  void compareClassAtIndices(const LiveClass &regClass) {
    const RegClass id = idOf(regClass);
    std::vector<llvm::BitVector> wholes(live_.getNumSubRegIndices(),
                                        llvm::BitVector(live_.getNumRegClasses()));
    for (llvm::SuperRegClassIterator at(&regClass, &live_); at.isValid(); ++at)
      wholes[at.getSubReg()].setBitsInMask(at.getMask());

    for (unsigned number = 1; number < live_.getNumSubRegIndices(); ++number) {
      const auto subIndex = idAt<SubRegIndex>(number);
      about(regClass.getID(), number);
      // AArch64 overrides two answers by hand with classes that are no sub-classes at all.
      const LiveClass *subClass = live_.getSubClassWithSubReg(&regClass, number);
      if (!subClass || regClass.hasSubClassEq(subClass))
        same("subClassWithSubRegister", Info::subClassWithSubRegister(id, subIndex), subClass);
      same("subRegisterClass", Info::subRegisterClass(id, subIndex),
           live_.getSubRegisterClass(&regClass, number));
      sameList("superRegisterClasses", Info::superRegisterClasses(id, subIndex),
               wholes[number].set_bits());
      if (wholes[number].none())
        continue;
      const unsigned step = 1 + 4 * live_.getNumRegClasses() / maxPartners;
      for (unsigned whole = number % step; whole < live_.getNumRegClasses(); whole += step) {
        about(regClass.getID(), number, whole);
        same("matchingSuperClass", Info::matchingSuperClass(idAt<RegClass>(whole), id, subIndex),
             live_.getMatchingSuperRegClass(live_.getRegClass(whole), &regClass, number));
      }
    }
  }

  void compareClassPairs(const LiveClass &regClass) {
    for (const LiveClass *other : live_.regclasses()) {
      about(regClass.getID(), other->getID());
      same("isSubClass", Info::isSubClass(idOf(*other), idOf(regClass)),
           regClass.hasSubClassEq(other));
      same("commonSubClass", Info::commonSubClass(idOf(regClass), idOf(*other)),
           live_.getCommonSubClass(&regClass, other));
    }
  }

  void comparePressure() {
    same("numUnits", Info::numUnits, live_.getNumRegUnits());
    for (const llvm::MCRegUnit unit : live_.regunits()) {
      const auto id = idAt<RegUnit>(index(unit));
      about(index(unit));
      same("roots", Info::roots(id).front(), *llvm::MCRegUnitRootIterator(unit, &live_));
      same("weight(RegUnit)", Info::weight(id), live_.getRegUnitWeight(unit));
      sameList("pressureSets(RegUnit)", Info::pressureSets(id),
               upToMinusOne(live_.getRegUnitPressureSets(unit)));
    }
    same("numPressureSets", Info::numPressureSets, live_.getNumRegPressureSets());
    for (unsigned set = 0; set < live_.getNumRegPressureSets(); ++set) {
      about(set);
      same("name(PressureSet)", llvm::StringRef(Info::name(idAt<PressureSet>(set))),
           live_.getRegPressureSetName(set));
      same("limit", Info::limit(idAt<PressureSet>(set)),
           live_.getRegPressureSetLimit(function_, set));
    }
  }

  void compareMasks() {
    same("numMasks", Info::numMasks, live_.getRegMasks().size());
    for (const auto [number, words, name] :
         llvm::enumerate(live_.getRegMasks(), live_.getRegMaskNames())) {
      const auto mask = idAt<RegMask>(number);
      about(number);
      same("name(RegMask)", llvm::StringRef(Info::name(mask)), name);
      sameList("maskWords", Info::maskWords(mask),
               llvm::ArrayRef(words, llvm::MachineOperand::getRegMaskSize(live_.getNumRegs())));
      if (words != live_.getCallPreservedMask(function_, llvm::CallingConv::C))
        continue;
      const llvm::MCPhysReg *saved = live_.getCalleeSavedRegs(&function_);
      for (const Reg reg : Info::calleeSaved(mask))
        same("calleeSaved", reg, *saved++);
      same("calleeSaved ends", *saved, 0);
    }
  }

  void compareInstructions() {
    const llvm::MCInstrInfo &instructions = target_.instructions();
    same("numOpcodes", Instructions::numOpcodes, instructions.getNumOpcodes());
    for (unsigned number = 0; number < instructions.getNumOpcodes(); ++number) {
      const auto opcode = idAt<Opcode>(number);
      const llvm::MCInstrDesc &desc = instructions.get(number);
      about(number);
      same("name(Opcode)", llvm::StringRef(Instructions::name(opcode)),
           instructions.getName(number));
      same("numOperands", Instructions::numOperands(opcode), desc.getNumOperands());
      same("numDefs", Instructions::numDefs(opcode), desc.getNumDefs());
      sameList("implicitDefs", Instructions::implicitDefs(opcode), desc.implicit_defs());
      sameList("implicitUses", Instructions::implicitUses(opcode), desc.implicit_uses());
      same("isVariadic", Instructions::isVariadic(opcode), desc.isVariadic());
      same("mayLoad", Instructions::mayLoad(opcode), desc.mayLoad());
      same("mayStore", Instructions::mayStore(opcode), desc.mayStore());
      same("isCall", Instructions::isCall(opcode), desc.isCall());
      same("isTerminator", Instructions::isTerminator(opcode), desc.isTerminator());
      for (unsigned position = 0; position < desc.getNumOperands(); ++position) {
        same("tiedTo", Instructions::tiedTo(opcode, position),
             desc.getOperandConstraint(position, llvm::MCOI::TIED_TO));
        same("isEarlyClobber", Instructions::isEarlyClobber(opcode, position),
             desc.getOperandConstraint(position, llvm::MCOI::EARLY_CLOBBER) >= 0);
      }
    }
  }

  const gen::LiveTarget &target_;
  const llvm::TargetRegisterInfo &live_;
  const llvm::MachineFunction &function_;
  HwMode mode_;
};

} // namespace tessel::test
