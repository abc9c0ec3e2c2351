#include "lanes.hpp"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/TableGen/Record.h>

namespace tessel::gen {

LaneModel::LaneModel(const llvm::Record *record, const RegisterModel &registers,
                     const std::vector<RegisterType> &types)
    : record_(record), registers_(registers), types_(types) {
  for (const llvm::Record *regClass : record->getValueAsListOfDefs("ConstantClasses"))
    constantClasses_.push_back(registers.regClass(regClass));
}

RegClass LaneModel::intern(const std::vector<RegClass> &classes) const {
  std::vector<RegClass> possible = classes;
  std::erase(possible, RegClass::none);
  if (llvm::all_equal(possible))
    return possible.empty() ? RegClass::none : possible.front();
  const std::size_t position = llvm::find(modalClasses_, classes) - modalClasses_.begin();
  if (position == modalClasses_.size())
    modalClasses_.push_back(classes);
  return idAt<RegClass>(index(firstModalClass) + position);
}

RegClass LaneModel::classOf(const InstructionOperand &operand) const {
  if (operand.modalClass == ModalClass::none)
    return operand.regClass;
  const RegisterFile &file = registers_.file();
  std::vector<RegClass> classes;
  for (const HwMode mode : file.modes.ids())
    classes.push_back(file.modalClasses[operand.modalClass].classes[mode]);
  return intern(classes);
}

std::vector<RegClass> LaneModel::byMode(RegClass regClass) const {
  if (regClass >= firstModalClass && regClass != RegClass::none)
    return modalClasses_[index(regClass) - index(firstModalClass)];
  return std::vector(registers_.file().modes.size(), regClass);
}

RegClass LaneModel::any(RegClass regClass) const { return std::ranges::min(byMode(regClass)); }

RegClass LaneModel::commonSubClass(RegClass a, RegClass b) const {
  std::vector<RegClass> common;
  for (const auto [left, right] : llvm::zip(byMode(a), byMode(b))) {
    const bool isPossible = left != RegClass::none && right != RegClass::none;
    common.push_back(isPossible ? registers_.commonSubClass(left, right) : RegClass::none);
  }
  return intern(common);
}

bool LaneModel::contains(RegClass regClass, Reg reg) const {
  const auto isIt = [&](const llvm::Record *placeholder) {
    return registers_.reg(placeholder) == reg;
  };
  if (llvm::any_of(record_->getValueAsListOfDefs("Placeholders"), isIt))
    return true;
  return llvm::any_of(byMode(regClass), [&](RegClass each) {
    return each != RegClass::none && registers_.contains(each, reg);
  });
}

bool LaneModel::takesConstants(RegClass regClass) const {
  return llvm::any_of(byMode(regClass),
                      [&](RegClass each) { return llvm::is_contained(constantClasses_, each); });
}

bool LaneModel::hasDivergentRegisters(RegClass regClass) const {
  return llvm::any_of(types_, [&](const RegisterType &row) {
    return row.divergentClass != row.regClass &&
           registers_.commonSubClass(any(regClass), row.divergentClass) != RegClass::none;
  });
}

bool LaneModel::hasBanks(Type type) const {
  const auto row = std::ranges::find(types_, type, &RegisterType::type);
  return row != types_.end() && row->divergentClass != row->regClass;
}

std::optional<Bank> LaneModel::banksIn(RegClass regClass, Type type, SubRegIndex part) const {
  const auto holds = [&](RegClass RegisterType::*bank) {
    for (const RegisterType &row : types_) {
      if (row.type != type)
        continue;
      const RegClass own =
          part == SubRegIndex::none ? row.*bank : registers_.subRegisterClass(row.*bank, part);
      for (const RegClass each : byMode(regClass))
        if (each != RegClass::none && own != RegClass::none && registers_.isSubClass(own, each))
          return true;
    }
    return false;
  };
  const bool holdsUniform = holds(&RegisterType::regClass);
  if (holds(&RegisterType::divergentClass))
    return holdsUniform ? Bank::either : Bank::divergent;
  return holdsUniform ? std::optional(Bank::uniform) : std::nullopt;
}

RegClass LaneModel::divergentPart(Type type, SubRegIndex part) const {
  const auto row = std::ranges::find(types_, type, &RegisterType::type);
  return registers_.subRegisterClass(row->divergentClass, part);
}

void LaneModel::write(llvm::raw_ostream &out, llvm::ArrayRef<FixedBank> banks,
                      std::size_t opCount) const {
  using llvm::formatv;
  out << formatv("constexpr auto banks = tabulateBanks<{0}>({{\n", opCount);
  for (const auto [op, type, bank] : banks)
    out << formatv("  {{Op({0}), Type({1}), Bank({2})},\n", index(op), index(type), +index(bank));

  std::vector<RegisterRange> ranges;
  for (const Reg reg : registers_.file().realRegisters()) {
    const auto holds = [&](const RegisterType &row) {
      return row.divergentClass != row.regClass && registers_.contains(row.divergentClass, reg);
    };
    if (llvm::none_of(types_, holds))
      continue;
    if (ranges.empty() || index(ranges.back().last) + 1 != index(reg))
      ranges.push_back({reg, reg});
    ranges.back().last = reg;
  }
  out << formatv("});\nconstexpr std::array<RegisterRange, {0}> divergentRegisters{{{{",
                 ranges.size());
  for (const auto [first, last] : ranges)
    out << formatv("{{Reg({0}), Reg({1})}, ", index(first), index(last));

  const std::size_t modes = registers_.file().modes.size();
  out << formatv("}};\nconstexpr std::array<RegClass, {0}> modalClasses{{",
                 modes * modalClasses_.size());
  for (const std::vector<RegClass> &classes : modalClasses_)
    for (const RegClass regClass : classes)
      out << formatv("RegClass({0}), ", index(regClass));

  out << "};\nconstexpr LaneTables lanes{\n"
      << "  []([[maybe_unused]] const tessel::Subtarget &Subtarget) -> unsigned { "
      << record_->getValueAsString("UniformOperands") << "\n  },\n"
      << "  []([[maybe_unused]] std::int64_t Imm, [[maybe_unused]] unsigned Bits) -> bool { "
      << record_->getValueAsString("IsInlineConstant") << "\n  },\n"
      << formatv("  banks, divergentRegisters, modalClasses, {0}};\n\n", modes);
}

} // namespace tessel::gen
