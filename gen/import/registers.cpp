// Writes the registers of a live target as records.
#include "records.hpp"

#include <llvm/CodeGen/RegisterBankInfo.h>
#include <llvm/CodeGen/ValueTypes.h>

#include <map>

using namespace llvm;

namespace tessel::gen {
namespace {

// TargetRegisterInfo holds the sizes of every mode but answers only for its own, and a subtarget in
// another mode cannot always be made. An explicit instantiation may name a private member.
unsigned TargetRegisterInfo::*modeMember();
template <unsigned TargetRegisterInfo::*member>
struct ModeAccess {
  friend unsigned TargetRegisterInfo::*modeMember() { return member; }
};
template struct ModeAccess<&TargetRegisterInfo::HwMode>;

/// The public queries round to bytes, and cannot express an alignment of 0.
struct SizeAccess : TargetRegisterInfo {
  using TargetRegisterInfo::getRegClassInfo;
};

/// The conventions whose callee-saved lists are imported. Every CPU target accepts them.
constexpr CallingConv::ID commonConventions[] = {CallingConv::C, CallingConv::Fast,
                                                 CallingConv::Cold, CallingConv::PreserveMost,
                                                 CallingConv::PreserveAll};

std::string typeName(MVT type) {
  return type == MVT::Untyped ? "untyped" : EVT(type).getEVTString();
}

std::string setList(const int *sets) {
  std::vector<int> numbers;
  for (; *sets != -1; ++sets)
    numbers.push_back(*sets);
  return listOf(numbers, std::identity());
}

class RegisterWriter {
public:
  RegisterWriter(const LiveTarget &target, unsigned numModes, raw_ostream &out)
      : target_(target), info_(target.registers()), function_(target.function()),
        modes_(seq(numModes)), out_(out) {}

  void write() {
    for (unsigned subIndex = 1; subIndex < info_.getNumSubRegIndices(); ++subIndex)
      writeIndex(subIndex);
    for (unsigned reg = 1; reg < info_.getNumRegs(); ++reg)
      writeRegister(reg);
    writePressure();
    const std::vector<const TargetRegisterClass *> baseOrder = orderBaseClasses();
    for (const TargetRegisterClass *regClass : info_.regclasses())
      writeClass(*regClass, find(baseOrder, regClass) - baseOrder.begin());
    writeModalClasses();
    writeBanks();
    writeMasks();
  }

private:
  /// What `query` gives in each mode.
  auto inEachMode(auto &&query) const {
    unsigned &current = const_cast<TargetRegisterInfo &>(info_).*modeMember();
    const unsigned own = current;
    std::vector<decltype(query())> answers;
    for (const unsigned mode : modes_) {
      current = mode;
      answers.push_back(query());
    }
    current = own;
    return answers;
  }

  /// A `HwModeSelect` of the given kind, with one object for each mode.
  std::string select(StringRef kind, ArrayRef<std::string> objects) const {
    if (all_equal(objects))
      return (kind + "<[DefaultMode], [" + objects.front() + "]>").str();
    return (kind + "<" + listOf(modes_, modeName) + ", [" + join(objects, ", ") + "]>").str();
  }

  std::string regSet(const auto &regs) const {
    return "(add " + commaSeparated(regs, [&](MCRegister reg) { return info_.getName(reg); }) + ")";
  }

  std::string classList(const auto &ids) const {
    return listOf(ids, [&](unsigned id) { return info_.getRegClassName(info_.getRegClass(id)); });
  }

  void writeIndex(unsigned subIndex) {
    const auto ranges = inEachMode([&] {
      return itostr(static_cast<std::int16_t>(info_.getSubRegIdxSize(subIndex))) + ", " +
             itostr(static_cast<std::int16_t>(info_.getSubRegIdxOffset(subIndex)));
    });
    const std::int64_t lanes = info_.getSubRegIndexLaneMask(subIndex).getAsInteger();
    Def def(out_, info_.getSubRegIndexName(subIndex),
            "StockSubRegIndex<" + ranges.front() + ", " + itostr(lanes) + ">");
    const auto spell = [](const std::string &range) { return "SubRegRange<" + range + ">"; };
    if (!all_equal(ranges))
      def.let("SubRegRanges", select("SubRegRangeByHwMode", to_vector(map_range(ranges, spell))));
  }

  /// Writes the layout if it is new, and returns its name.
  std::string layoutOf(unsigned reg) {
    std::vector<int> indices;
    std::vector<int> distances;
    for (MCSubRegIndexIterator sub(reg, &info_); sub.isValid(); ++sub) {
      indices.push_back(static_cast<int>(sub.getSubRegIndex()));
      distances.push_back(static_cast<int>(sub.getSubReg().id() - reg));
    }
    std::string &name = layouts_[{indices, distances}];
    if (name.empty()) {
      name = "stock_layout" + utostr(layouts_.size());
      const auto indexName = [&](int subIndex) { return info_.getSubRegIndexName(subIndex); };
      Def(out_, name,
          "SubRegLayout<" + listOf(indices, indexName) + ", " + listOf(distances, std::identity()) +
              ">");
    }
    return name;
  }

  void writeRegister(unsigned reg) {
    Def def(out_, info_.getName(reg), "StockRegister<" + layoutOf(reg) + ">");
    def.letNumber("HWEncoding", info_.getEncodingValue(reg));
    const std::int64_t numbers[] = {info_.getDwarfRegNum(reg, /*isEH=*/false),
                                    info_.getDwarfRegNum(reg, /*isEH=*/true)};
    if (numbers[0] != -1 || numbers[1] != -1)
      def.let("DwarfNumbers", listOf(numbers, std::identity()));
    if (numbers[0] >= 0 && info_.getLLVMRegNum(numbers[0], /*isEH=*/false) != MCRegister(reg))
      def.let("OwnsDwarfNumbers", "0");
    if (const unsigned cost = info_.getRegisterCosts(function_)[reg]; cost != 0)
      def.let("CostPerUse", "[" + utostr(cost) + "]");
    def.letNumber("isConstant", info_.isConstant(reg));
    def.letNumber("isArtificial", info_.isArtificial(reg));
    def.letNumber("isFixed", info_.isFixedRegister(function_, reg));
    def.letNumber("isArgument", info_.isArgumentRegister(function_, reg));
    def.letNumber("isGeneralPurpose", info_.isGeneralPurposeRegister(function_, reg));
  }

  void writePressure() {
    for (unsigned set = 0; set < info_.getNumRegPressureSets(); ++set)
      Def(out_, "",
          Twine("StockPressureSet<\"") + info_.getRegPressureSetName(set) + "\", " +
              Twine(info_.getRegPressureSetLimit(function_, set)) + ">");
    for (const MCRegUnit unit : info_.regunits()) {
      std::vector<StringRef> roots;
      for (MCRegUnitRootIterator root(unit, &info_); root.isValid(); ++root)
        roots.emplace_back(info_.getName(*root));
      Def(out_, "",
          "StockRegUnit<[" + join(roots, ", ") + "], " + utostr(info_.getRegUnitWeight(unit)) +
              ", " + setList(info_.getRegUnitPressureSets(unit)) + ">");
    }
  }

  /// An order of precedence that gives each register the base class that LLVM does. The next class
  /// is always one that is the base of every member that no earlier class has claimed.
  std::vector<const TargetRegisterClass *> orderBaseClasses() const {
    std::vector<const TargetRegisterClass *> order;
    copy_if(info_.regclasses(), std::back_inserter(order),
            std::mem_fn(&TargetRegisterClass::isBaseClass));
    BitVector claimed(info_.getNumRegs());
    for (auto next = order.begin(); next != order.end(); ++next) {
      const auto found = std::find_if(next, order.end(), [&](const TargetRegisterClass *regClass) {
        return all_of(*regClass, [&](MCPhysReg reg) {
          return claimed.test(reg) || info_.getPhysRegBaseClass(reg) == regClass;
        });
      });
      if (found != order.end())
        std::rotate(next, found, found + 1);
      for (const MCPhysReg reg : **next)
        claimed.set(reg);
    }
    return order;
  }

  std::string typeList(const TargetRegisterClass &regClass) const {
    return listOf(
        make_range(info_.legalclasstypes_begin(regClass), info_.legalclasstypes_end(regClass)),
        typeName);
  }

  void writeClass(const TargetRegisterClass &regClass, std::size_t baseOrder) {
    Def def(out_, info_.getRegClassName(&regClass),
            "StockRegisterClass<" + typeList(regClass) + ", " + regSet(regClass) + ">");
    if (const auto types = inEachMode([&] { return typeList(regClass); }); !all_equal(types))
      def.let("TypesByMode", listOf(types, std::identity()));
    def.let("RegInfos",
            select("RegInfoByHwMode", inEachMode([&] {
                     const auto &sizes = (info_.*&SizeAccess::getRegClassInfo)(regClass);
                     return "RegInfo<" + utostr(sizes.RegSize) + ", " + utostr(sizes.SpillSize) +
                            ", " + utostr(sizes.SpillAlignment) + ">";
                   })));

    // Code chooses among the alternative orders, so only those of this subtarget can be seen.
    std::vector<ArrayRef<MCPhysReg>> orders{regClass.getRegisters()};
    for (const bool reversed : {false, true})
      if (const auto order = regClass.getRawAllocationOrder(function_, reversed);
          !is_contained(orders, order))
        orders.push_back(order);
    if (orders.size() > 1)
      def.let("AltOrders", listOf(drop_begin(orders), [&](auto order) { return regSet(order); }));

    def.letNumber("CopyCost", regClass.getCopyCost(), 1);
    def.letNumber("isAllocatable", regClass.isAllocatable(), 1);
    def.letNumber("AllocationPriority", regClass.AllocationPriority);
    def.letNumber("GlobalPriority", regClass.GlobalPriority);
    def.letNumber("TSFlags", regClass.TSFlags);
    def.letNumber("CoveredBySubRegs", regClass.CoveredBySubRegs);
    def.letNumber("HasDisjunctSubRegs", regClass.HasDisjunctSubRegs);
    def.letNumber("isGeneralPurpose", info_.isGeneralPurposeRegisterClass(&regClass));
    def.letNumber("Weight", info_.getRegClassWeight(&regClass).RegWeight);
    def.letNumber("WeightLimit", info_.getRegClassWeight(&regClass).WeightLimit);
    def.let("PressureSets", setList(info_.getRegClassPressureSets(&regClass)));
    if (regClass.isBaseClass())
      def.let("BaseClassOrder", Twine(baseOrder));
  }

  void writeModalClasses() {
    const MCInstrInfo &instructions = target_.instructions();
    int count = 0;
    for (unsigned opcode = 0; opcode < instructions.getNumOpcodes(); ++opcode)
      for (const MCOperandInfo &operand : instructions.get(opcode).operands())
        if (operand.isLookupRegClassByHwMode())
          count = std::max(count, operand.RegClass + 1);

    for (const int modal : seq(count)) {
      const auto classIn = [&](unsigned mode) {
        return instructions.getRegClassByHwModeTable(mode)[modal];
      };
      const auto modes =
          to_vector(make_filter_range(modes_, [&](unsigned mode) { return classIn(mode) >= 0; }));
      Def(out_, modalClassName(modal),
          "StockRegClassByHwMode<" + listOf(modes, modeName) + ", " +
              classList(map_range(modes, classIn)) + ">");
    }
  }

  void writeBanks() {
    const RegisterBankInfo *banks = target_.subtarget().getRegBankInfo();
    for (unsigned id = 0; banks && id < banks->getNumRegBanks(); ++id) {
      const RegisterBank &bank = banks->getRegBank(id);
      const auto covered = make_filter_range(seq(info_.getNumRegClasses()), [&](unsigned regClass) {
        return bank.covers(*info_.getRegClass(regClass));
      });
      Def(out_, bank.getName() + Twine("RegBank"),
          Twine("StockRegisterBank<\"") + bank.getName() + "\", " + classList(covered) + ">");
    }
  }

  /// libLLVM names its masks but not its lists. A list belongs to the mask of the same convention.
  std::map<const std::uint32_t *, std::vector<MCPhysReg>> findSavedLists() const {
    std::map<const std::uint32_t *, std::vector<MCPhysReg>> lists;
    for (const CallingConv::ID convention : reverse(commonConventions)) {
      function_.getFunction().setCallingConv(convention);
      std::vector<MCPhysReg> &list = lists[info_.getCallPreservedMask(function_, convention)];
      list.clear();
      for (const MCPhysReg *reg = info_.getCalleeSavedRegs(&function_); reg && *reg != 0; ++reg)
        list.push_back(*reg);
    }
    return lists;
  }

  void writeMasks() {
    auto saved = findSavedLists();
    for (const auto [name, words] : zip(info_.getRegMaskNames(), info_.getRegMasks())) {
      BitVector preserved(info_.getNumRegs());
      preserved.setBitsInMask(words);
      Def(out_, name,
          "StockCalleeSavedRegs<" + regSet(saved[words]) + ", " + regSet(preserved.set_bits()) +
              ">");
    }
  }

  const LiveTarget &target_;
  const TargetRegisterInfo &info_;
  MachineFunction &function_;
  iota_range<unsigned> modes_;
  raw_ostream &out_;
  std::map<std::pair<std::vector<int>, std::vector<int>>, std::string> layouts_;
};

} // namespace

void writeRegisterRecords(const LiveTarget &target, unsigned numModes, raw_ostream &out) {
  RegisterWriter(target, numModes, out).write();
}

} // namespace tessel::gen
