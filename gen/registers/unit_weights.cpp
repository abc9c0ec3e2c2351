// Registers that are joined by a chain of allocatable classes form a family, and each must come to
// weigh as much as the family's heaviest. A light register has its one unit made heavier where that
// is safe, and takes ballast otherwise. Either can unsettle its super-registers, so the work
// repeats. Weights only grow, which lets every figure be kept up to date change by change.
#include "unit_weights.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/IntEqClasses.h>

using namespace llvm;

namespace tessel::gen {
namespace {

constexpr unsigned maxRounds = 100;
constexpr std::uint32_t maxWeight = 0xffff;

class Balancer {
public:
  explicit Balancer(const RegisterFile &file) : file_(file), states_(file.registers.size()) {
    for (const UnitDesc &unit : file.units) {
      result_.weights.push_back(0);
      result_.isArtificial.push_back(
          any_of(unit.roots, [&](Reg root) { return file.registers[root].isArtificial(); }));
    }
    for (const RegisterDesc &desc : file.registers) {
      std::vector<unsigned> &units = result_.unitsOf.emplace_back();
      for (const RegUnit unit : desc.units)
        units.push_back(index(unit));
      // For pressure, even a register that this one straddles takes the unit of its alias.
      if (!desc.aliases.empty())
        markSuperRegistersStale(desc);
    }
    formFamilies();
    const auto all = to_vector(file.realRegisters());
    for (const Reg reg : all)
      countUnits(reg);
    reweigh(all);
  }

  WeighedUnits run() && {
    for (unsigned round = 0; balanceAll(); ++round)
      if (round == maxRounds)
        failToBalance();
    return std::move(result_);
  }

private:
  struct Family {
    std::uint32_t weight = 0;
    /// Units that alone have given some member the family's weight. They must not grow.
    DenseSet<unsigned> pinned;
  };

  struct State {
    /// Family 0 holds the registers that are never allocated, and has no weight.
    unsigned family = 0;
    std::uint32_t weight = 0;
    /// A sub-register has a unit that this register may lack.
    bool isStale = false;
  };

  void formFamilies() {
    IntEqClasses joined(file_.registers.size());
    BitVector isAllocatable(file_.registers.size());
    for (const ClassDesc &desc : file_.classes) {
      if (!desc.traits.isAllocatable)
        continue;
      for (const Reg reg : desc.members) {
        isAllocatable.set(index(reg));
        joined.join(index(desc.members.front()), index(reg));
      }
    }
    joined.compress();
    families_.resize(joined.getNumClasses());
    for (const unsigned number : isAllocatable.set_bits())
      states_[idAt<Reg>(number)].family = joined[number];
  }

  /// The real units of an allocatable register weigh at least 1.
  void countUnits(Reg reg) {
    if (states_[reg].family == 0)
      return;
    for (const unsigned unit : result_.unitsOf[reg])
      if (!result_.isArtificial[unit])
        result_.weights[unit] = std::max(result_.weights[unit], 1U);
  }

  void reweigh(ArrayRef<Reg> regs) {
    for (const Reg reg : regs) {
      State &state = states_[reg];
      state.weight = result_.weightOf(result_.unitsOf[reg]);
      if (state.weight > maxWeight)
        failToBalance();
      if (state.family != 0)
        families_[state.family].weight = std::max(families_[state.family].weight, state.weight);
    }
    for (const Reg reg : regs)
      if (result_.unitsOf[reg].size() == 1 && shortfall(reg) == 0)
        families_[states_[reg].family].pinned.insert(result_.unitsOf[reg].front());
  }

  /// Reweighs every register that may have `unit`.
  void reweighUsers(unsigned unit) {
    std::vector<Reg> users;
    for (const Reg root : file_.units[idAt<RegUnit>(unit)].roots) {
      users.push_back(root);
      append_range(users, file_.registers[root].superRegs);
    }
    reweigh(users);
  }

  std::uint32_t shortfall(Reg reg) const {
    const State &state = states_[reg];
    return state.family == 0 ? 0 : families_[state.family].weight - state.weight;
  }

  void markSuperRegistersStale(const RegisterDesc &desc) {
    for (const Reg super : desc.superRegs)
      states_[super].isStale = true;
  }

  /// Returns whether any register was too light.
  bool balanceAll() {
    lastLight_ = Reg::none;
    const auto needsWork = [&](Reg reg) { return states_[reg].isStale || shortfall(reg) != 0; };
    for (const Reg reg : file_.realRegisters()) {
      const std::vector<SubReg> &subRegs = file_.registers[reg].subRegs;
      if (!needsWork(reg) && none_of(subRegs, [&](SubReg sub) { return needsWork(sub.reg); }))
        continue;
      visited_.clear();
      settled_.clear();
      balance(reg);
    }
    return lastLight_ != Reg::none;
  }

  /// Balances the sub-registers first. Their units are then settled, and may not grow for `reg`.
  void balance(Reg reg) {
    if (!visited_.insert(index(reg)).second)
      return;
    for (const SubReg sub : file_.registers[reg].subRegs)
      balance(sub.reg);
    if (std::exchange(states_[reg].isStale, false))
      takeUnitsOfSubRegisters(reg);
    if (shortfall(reg) != 0)
      makeHeavier(reg);
    settled_.insert_range(result_.unitsOf[reg]);
  }

  void takeUnitsOfSubRegisters(Reg reg) {
    std::vector<unsigned> &units = result_.unitsOf[reg];
    BitVector all(result_.weights.size());
    for (const unsigned unit : units)
      all.set(unit);
    for (const SubReg sub : file_.registers[reg].subRegs)
      for (const unsigned unit : result_.unitsOf[sub.reg])
        all.set(unit);
    if (all.count() == units.size())
      return;
    units.assign(all.set_bits_begin(), all.set_bits_end());
    countUnits(reg);
    reweigh(reg);
  }

  void makeHeavier(Reg reg) {
    lastLight_ = reg;
    std::vector<unsigned> &units = result_.unitsOf[reg];
    const unsigned own = units.front();
    if (units.size() == 1 && !settled_.contains(own) &&
        !families_[states_[reg].family].pinned.contains(own)) {
      if (result_.isArtificial[own])
        failToBalance();
      result_.weights[own] += shortfall(reg);
      reweighUsers(own);
      return;
    }
    units.push_back(result_.weights.size());
    result_.weights.push_back(shortfall(reg));
    result_.isArtificial.push_back(false);
    reweigh(reg);
    markSuperRegistersStale(file_.registers[reg]);
  }

  [[noreturn]] void failToBalance() const {
    const auto culprit = find_if(file_.classes, [&](const ClassDesc &desc) {
      return desc.traits.isAllocatable && is_contained(desc.members, lastLight_);
    });
    fail(culprit == file_.classes.end() ? file_.classes.front().record : culprit->record,
         "register '" + file_.registers[lastLight_].name +
             "' cannot be made to weigh as much as the registers it shares allocatable classes "
             "with");
  }

  const RegisterFile &file_;
  WeighedUnits result_;
  IdTable<Reg, State> states_;
  std::vector<Family> families_;
  DenseSet<unsigned> visited_;
  DenseSet<unsigned> settled_;
  Reg lastLight_ = Reg::none;
};

} // namespace

WeighedUnits weighUnits(const RegisterFile &file) { return Balancer(file).run(); }

} // namespace tessel::gen
