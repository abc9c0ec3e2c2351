// What follows from the sub-register graph: register units, their lanes, and super-registers.
#include "interner.hpp"
#include "phases.hpp"

using namespace llvm;

namespace tessel::gen {
namespace {

using Edges = std::vector<SubReg> RegisterDesc::*;

/// Visits each register once, in the order of their numbers but after all that its `edges` lead to.
class BottomUp {
public:
  BottomUp(RegisterFile &file, Edges edges)
      : file_(file), edges_(edges), reached_(file.registers.size()) {}

  void run(function_ref<void(Reg, RegisterDesc &)> visit) {
    for (const Reg reg : file_.realRegisters())
      descend(reg, visit);
  }

  /// True from before the registers below `reg` are visited.
  bool hasReached(Reg reg) const { return reached_.test(index(reg)); }

private:
  void descend(Reg reg, function_ref<void(Reg, RegisterDesc &)> visit) {
    if (hasReached(reg))
      return;
    reached_.set(index(reg));
    for (const SubReg sub : file_.registers[reg].*edges_)
      if (!hasReached(sub.reg))
        descend(sub.reg, visit);
    visit(reg, file_.registers[reg]);
  }

  RegisterFile &file_;
  Edges edges_;
  BitVector reached_;
};

void addUnit(RegisterFile &file, const std::vector<Reg> &roots) {
  if (file.units.size() == 0xffff)
    fail(file.registers[roots.front()].record, "the limit of 65,535 register units is passed");
  file.units.push_back({roots});
}

/// Whether `sub`, a sub-register of `reg`, is reached only by way of one that straddles parts. LLVM
/// does not pass on the aliases of such a register.
bool isStraddledBy(const RegisterFile &file, Reg reg, Reg sub) {
  const std::vector<SubReg> &parts = file.registers[reg].parts;
  const auto leadsToSub = [&](SubReg part) {
    return part.reg == sub || (is_contained(file.registers[sub].superRegs, part.reg) &&
                               !isStraddledBy(file, part.reg, sub));
  };
  return !parts.empty() && none_of(parts, leadsToSub);
}

} // namespace

void createUnits(RegisterFile &file) {
  BottomUp walk(file, &RegisterDesc::parts);
  walk.run([&](Reg reg, const RegisterDesc &desc) {
    if (desc.parts.empty())
      addUnit(file, {reg});
    for (const Reg alias : desc.aliases)
      if (!walk.hasReached(alias))
        addUnit(file, {reg, alias});
  });
}

void inheritUnits(RegisterFile &file) {
  // Going unit by unit leaves each list sorted.
  for (const RegUnit unit : file.units.ids()) {
    const auto give = [&](Reg reg) {
      std::vector<RegUnit> &units = file.registers[reg].units;
      if (units.empty() || units.back() != unit)
        units.push_back(unit);
    };
    for (const Reg root : file.units[unit].roots) {
      give(root);
      for (const Reg super : file.registers[root].superRegs)
        if (file.units[unit].roots.size() == 1 || !isStraddledBy(file, super, root))
          give(super);
    }
  }
}

void deriveUnitLanes(RegisterFile &file) {
  IdTable<RegUnit, LaneMask> lanes(file.units.size());
  for (RegisterDesc &desc : file.registers) {
    for (const RegUnit unit : desc.units)
      lanes[unit] = allLanes;
    for (const SubReg sub : desc.subRegs)
      if (const RegisterDesc &leaf = file.registers[sub.reg]; leaf.subRegs.empty())
        for (const RegUnit unit : leaf.units)
          lanes[unit] &= file.indices[sub.index].lanes;
    for (const RegUnit unit : desc.units)
      desc.unitLanes.push_back(lanes[unit]);
  }
}

void linkSuperRegisters(RegisterFile &file) {
  Interner structures;
  std::vector<unsigned> structure;
  BottomUp(file, &RegisterDesc::subRegs).run([&](Reg reg, RegisterDesc &desc) {
    structure.clear();
    for (const SubReg sub : desc.subRegs) {
      RegisterDesc &inner = file.registers[sub.reg];
      inner.superRegs.push_back(reg);
      structure.push_back(inner.structure << 16 | index(sub.index));
      if (!desc.isArtificial() && !inner.isArtificial())
        file.indices[sub.index].isArtificial = false;
    }
    desc.structure = structures.intern(structure).number;
  });
}

} // namespace tessel::gen
