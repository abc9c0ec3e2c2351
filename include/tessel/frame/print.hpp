// A frame plan as text, for people and tests.
#pragma once

#include "tessel/frame/plan.hpp"
#include "tessel/registers/register_info.hpp"

#include <ostream>
#include <utility>

namespace tessel {

template <FrameTarget T>
void printFramePlan(std::ostream &out, const FramePlan &plan) {
  out << "upper " << plan.upperDepth << ", lower " << plan.lowerSize;
  if (plan.redZoneSize != 0)
    out << ", red zone " << plan.redZoneSize;
  if (plan.realignment != 0)
    out << ", realigned to " << plan.realignment;
  if (plan.probeInterval != 0)
    out << ", probed every " << plan.probeInterval;
  const std::pair<bool, const char *> traits[] = {{plan.hasFramePointer, "frame pointer"},
                                                  {plan.hasBasePointer, "base pointer"},
                                                  {plan.hasDynamicObjects, "dynamic objects"},
                                                  {plan.signsReturn, "signed return"},
                                                  {plan.isTooLarge, "too large"}};
  for (const auto &[applies, text] : traits)
    if (applies)
      out << ", " << text;
  out << '\n';

  for (const SaveSlot &slot : plan.saves) {
    out << "  CFA" << slot.offset << ": " << RegisterInfo<T>::name(slot.first);
    if (slot.second != Reg::none)
      out << ", " << RegisterInfo<T>::name(slot.second);
    out << '\n';
  }
  for (std::size_t object = 0; object < plan.offsets.size(); ++object)
    out << "  CFA" << plan.offsets[object] << ": object " << object << '\n';
}

} // namespace tessel
