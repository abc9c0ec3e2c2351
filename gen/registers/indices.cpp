// The algebra of sub-register indices: how they compose, and which lanes they cover. An index that
// composes with no other is a leaf and owns one lane.
#include "phases.hpp"

#include <llvm/ADT/DenseSet.h>

#include <bit>

using namespace llvm;

namespace tessel::gen {
namespace {

bool isLeaf(const IndexDesc &desc) { return desc.composed.empty(); }

LaneMask gatherLanes(RegisterFile &file, SubRegIndex subIndex) {
  IndexDesc &desc = file.indices[subIndex];
  if (desc.lanes != 0)
    return desc.lanes;
  // An index that is reached from within itself may lie anywhere.
  desc.lanes = allLanes;
  LaneMask lanes = 0;
  for (const SubRegIndex inner : desc.composed)
    if (inner != SubRegIndex::none)
      lanes |= gatherLanes(file, inner);
  return desc.lanes = lanes;
}

int highestLane(LaneMask lanes) { return std::bit_width(lanes) - 1; }

void addLaneStep(IndexDesc &desc, LaneMask from, LaneMask to) {
  const auto rotation = static_cast<std::uint8_t>((highestLane(to) - highestLane(from)) & 63);
  const auto found = find_if(
      desc.laneSteps, [&](const rows::LaneStep &step) { return step.rotateLeft == rotation; });
  if (found == desc.laneSteps.end())
    desc.laneSteps.push_back({from, rotation});
  else
    found->lanes |= from;
}

} // namespace

bool addComposition(RegisterFile &file, SubRegIndex first, SubRegIndex second, SubRegIndex result) {
  std::vector<SubRegIndex> &composed = file.indices[first].composed;
  if (index(second) >= composed.size())
    composed.resize(index(second) + 1);
  if (composed[index(second)] == SubRegIndex::none)
    composed[index(second)] = result;

  bool learnt = false;
  for (const HwMode mode : file.modes.ids()) {
    const BitRange outer = file.indices[first].ranges[mode];
    const BitRange inner = file.indices[second].ranges[mode];
    BitRange &range = file.indices[result].ranges[mode];
    if (range.offset != BitRange::unknown || outer.offset == BitRange::unknown ||
        inner.offset == BitRange::unknown)
      continue;
    range = {static_cast<std::uint16_t>(outer.offset + inner.offset), inner.size};
    learnt = true;
  }
  return learnt;
}

void failUnnamed(const RegisterFile &file, Reg reg, Reg sub) {
  const RegisterDesc &desc = file.registers[reg];
  if (reg == sub)
    fail(desc.record,
         "register '" + desc.name + "' is made of the same parts as one of its sub-registers");
  fail(desc.record, "in register '" + desc.name + "', sub-register '" + file.registers[sub].name +
                        "' has no index");
}

void completeCompositions(RegisterFile &file) {
  DenseSet<unsigned> structuresSeen;
  IdTable<Reg, SubRegIndex> indexOf(file.registers.size());
  for (const Reg reg : file.realRegisters()) {
    const RegisterDesc &desc = file.registers[reg];
    if (!structuresSeen.insert(desc.structure).second)
      continue;
    for (const SubReg sub : desc.subRegs)
      indexOf[sub.reg] = sub.index;
    for (const SubReg outer : desc.subRegs) {
      for (const SubReg inner : file.registers[outer.reg].subRegs) {
        if (indexOf[inner.reg] == SubRegIndex::none)
          failUnnamed(file, reg, inner.reg);
        addComposition(file, outer.index, inner.index, indexOf[inner.reg]);
      }
    }
    for (const SubReg sub : desc.subRegs)
      indexOf[sub.reg] = SubRegIndex::none;
  }
}

void assignLanes(RegisterFile &file) {
  LaneMask next = 1;
  for (IndexDesc &desc : drop_begin(file.indices)) {
    if (!isLeaf(desc))
      continue;
    if (next == 0)
      fail(desc.record,
           "sub-register index '" + desc.name + "' needs a 65th lane; 64 is the limit");
    desc.lanes = std::exchange(next, next << 1);
  }
  for (const SubRegIndex subIndex : file.realIndices())
    gatherLanes(file, subIndex);

  for (const RegisterDesc &desc : file.registers)
    if (!desc.isCoveredBySubRegs)
      for (const SubReg sub : desc.subRegs)
        file.coveringLanes &= ~file.indices[sub.index].lanes;
}

void deriveLaneSteps(RegisterFile &file) {
  file.indices.front().lanes = allLanes;
  file.indices.front().laneSteps = {{allLanes, 0}};
  for (IndexDesc &desc : drop_begin(file.indices)) {
    // A register with no sub-registers has lane 0 alone.
    if (isLeaf(desc))
      addLaneStep(desc, 1, desc.lanes);
    for (const SubRegIndex inner : file.realIndices())
      if (isLeaf(file.indices[inner]) && desc.compose(inner) != SubRegIndex::none)
        addLaneStep(desc, file.indices[inner].lanes, file.indices[desc.compose(inner)].lanes);
  }
}

} // namespace tessel::gen
