// The register classes of a target that has `Lanes`. A value's class depends on its bank and may
// depend on the subtarget, and an operand's may depend on the hardware mode. So a class here is one
// for each mode, and a value fits an operand if it does on some subtarget.
#pragma once

#include "../instructions.hpp"
#include "tessel/legalize/target_tables.hpp"

#include <vector>

namespace tessel::gen {

class LaneModel {
public:
  LaneModel(const llvm::Record *record, const RegisterModel &registers,
            const std::vector<RegisterType> &types);

  RegClass classOf(const InstructionOperand &operand) const;
  /// The class in each mode, which is none in a mode that has been ruled out.
  std::vector<RegClass> byMode(RegClass regClass) const;
  /// The class in some mode.
  RegClass any(RegClass regClass) const;
  /// None if there is none in any mode.
  RegClass commonSubClass(RegClass a, RegClass b) const;

  bool contains(RegClass regClass, Reg reg) const;
  bool takesConstants(RegClass regClass) const;
  bool hasDivergentRegisters(RegClass regClass) const;
  /// Whether values of `type` have a class for each bank.
  bool hasBanks(Type type) const;
  /// The banks in which `regClass` holds a value of `type`, or its `part`. Nothing if it is
  /// neither.
  std::optional<Bank> banksIn(RegClass regClass, Type type,
                              SubRegIndex part = SubRegIndex::none) const;
  /// The class of that part of a divergent value.
  RegClass divergentPart(Type type, SubRegIndex part) const;

  /// Defines `lanes`, the `LaneTables`.
  void write(llvm::raw_ostream &out, llvm::ArrayRef<FixedBank> banks, std::size_t opCount) const;

private:
  RegClass intern(const std::vector<RegClass> &classes) const;

  const llvm::Record *record_;
  const RegisterModel &registers_;
  const std::vector<RegisterType> &types_;
  std::vector<RegClass> constantClasses_;
  /// Numbering them as they turn up changes no answer.
  mutable std::vector<std::vector<RegClass>> modalClasses_;
};

} // namespace tessel::gen
