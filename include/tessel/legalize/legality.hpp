// A target's tables, narrowed to one subtarget and laid out for constant-time answers.
#pragma once

#include "tessel/legalize/target_tables.hpp"

#include <ranges>

namespace tessel {

class Legality {
public:
  Legality(const TargetTables &target, const Subtarget &subtarget)
      : target_(&target), optimizes_(subtarget.optimize),
        favoursSpeed_(subtarget.optimize && !subtarget.optimizeForSize), mode_(subtarget.mode),
        uniformOperands_(target.lanes ? target.lanes->uniformOperands(subtarget) : 0) {
    conversions_.reserve(usualConversionRows);
    for (const auto test : target.conditions)
      conditions_.push_back(test(subtarget));
    registerTypes_.fill({.regClass = RegClass::none});
    for (const RegisterType &row : target.registerTypes)
      if (holds(row.condition))
        registerTypes_[index(row.type)] = row;
    for (const ActionRow &row : target.actions)
      if (applies(row))
        slot(row) = row.action;
  }

  const TargetTables &target() const { return *target_; }
  bool optimizes() const { return optimizes_; }
  bool favoursSpeed() const { return favoursSpeed_; }
  bool holds(Condition condition) const { return conditions_[index(condition)] != 0; }

  const RegisterType &registerType(Type type) const {
    return registerTypes_[index(asSeenByRules(type))];
  }
  bool hasRegisters(Type type) const { return registerType(type).regClass != RegClass::none; }

  /// What a class that may be modal stands for.
  RegClass resolve(RegClass regClass) const {
    if (regClass < firstModalClass) [[likely]]
      return regClass;
    const LaneTables &lanes = *target_->lanes;
    return lanes
        .modalClasses[(index(regClass) - index(firstModalClass)) * lanes.modes + index(mode_)];
  }

  /// How many uniform registers a divergent instruction can read.
  unsigned uniformOperands() const { return uniformOperands_; }

  Action action(Op op, Type type) const { return actions_[index(op)][index(asSeenByRules(type))]; }

  /// `second` matters only if `op` converts.
  Action action(Op op, Type type, Type second) const {
    if (!is(op, OpTraits::converts))
      return action(op, type);
    const std::uint16_t row = conversionRows_[index(op)][index(asSeenByRules(second))];
    return conversions_[row][index(asSeenByRules(type))];
  }

  bool isLegal(Op op, Type type) const { return action(op, type) == Action::legal; }
  bool isLegal(Op op, Type type, Type second) const {
    return action(op, type, second) == Action::legal;
  }

  /// The row behind an action other than the default.
  const ActionRow &declaration(Op op, Type type, Type second) const {
    const bool converts = is(op, OpTraits::converts);
    return *std::ranges::find_if(target_->actions | std::views::reverse, [&](const ActionRow &row) {
      return row.op == op && row.type == asSeenByRules(type) && applies(row) &&
             (!converts || row.second == asSeenByRules(second));
    });
  }

private:
  static constexpr std::size_t usualConversionRows = 256;

  template <class T>
  using ByType = std::array<T, simpleTypes.size()>;
  template <class T>
  using ByOp = std::array<T, coreOps.size()>;

  /// A rule for a type that this subtarget has no registers for makes nothing legal.
  bool applies(const ActionRow &row) const {
    if (!holds(row.condition) || row.op >= Op::firstTargetOp)
      return false;
    const auto isHeld = [&](Type type) { return type == Type::none || hasRegisters(type); };
    const bool secondIsValue = !is(row.op, OpTraits::accesses) && row.op != Op::sextInReg;
    return row.action != Action::legal ||
           (isHeld(row.type) && (!secondIsValue || isHeld(row.second)));
  }

  Action &slot(const ActionRow &row) {
    if (!is(row.op, OpTraits::converts))
      return actions_[index(row.op)][index(row.type)];
    std::uint16_t &position = conversionRows_[index(row.op)][index(row.second)];
    if (position == 0) {
      position = conversions_.size();
      conversions_.emplace_back();
    }
    return conversions_[position][index(row.type)];
  }

  const TargetTables *target_;
  bool optimizes_;
  bool favoursSpeed_;
  HwMode mode_;
  unsigned uniformOperands_;
  std::vector<std::uint8_t> conditions_;
  ByType<RegisterType> registerTypes_{};
  ByOp<ByType<Action>> actions_{};
  /// Most pairs of operation and second type share row 0, which expands everything.
  ByOp<ByType<std::uint16_t>> conversionRows_{};
  std::vector<ByType<Action>> conversions_{1};
};

} // namespace tessel
