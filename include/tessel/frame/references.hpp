// Turns a reference to a stack object into a register and an offset that an instruction can hold.
#pragma once

#include "tessel/frame/arithmetic.hpp"
#include "tessel/frame/plan.hpp"

#include <cstdlib>

namespace tessel {

struct FrameAddress {
  Reg base = Reg::none;
  std::int64_t offset = 0;
};

struct FrameReference {
  FrameAddress address;
  /// The form of the instruction that holds the offset. Null if none does: the reference is far.
  const FrameAccess *access = nullptr;
};

template <FrameTarget T>
class FrameReferences {
  using Tables = typename T::Frame;

public:
  static FrameUse useOf(Opcode opcode) { return idAt<FrameUse>(Tables::uses[index(opcode)]); }

  /// Null for an instruction that takes no offset.
  static const FrameAccess *accessOf(FrameUse use) {
    if (use < FrameUse::firstAccess)
      return nullptr;
    return &Tables::accesses[index(use) - index(FrameUse::firstAccess)];
  }

  /// Reaches `displacement` bytes into the object that the plan put at offset `object`, from the
  /// nearer pointer unless only the other is in range. `access` may be null.
  static FrameReference resolve(const FramePlan &plan, std::int64_t object,
                                std::int64_t displacement, const FrameAccess *access) {
    const std::int64_t target = object + displacement;
    FrameAddress best{plan.hasBasePointer ? Tables::basePointer : Tables::stackPointer,
                      target + plan.depth()};
    FrameAddress other;
    if (plan.reachesFromFramePointer(object)) {
      other = {Tables::framePointer, target + plan.upperDepth};
      if (!plan.reachesFromBottom(object))
        best = std::exchange(other, {});
      else if (std::abs(other.offset) < std::abs(best.offset))
        std::swap(best, other);
    }

    if (const FrameAccess *form = formHolding(access, best.offset))
      return {best, form};
    if (const FrameAccess *form = formHolding(access, other.offset);
        form && other.base != Reg::none)
      return {other, form};
    return {best, nullptr};
  }

  /// Computes most of a far address into `scratch`, and returns a reference to the rest.
  static FrameReference emitFar(FrameSink auto &sink, FrameAddress address,
                                const FrameAccess *access, Reg scratch) {
    std::int64_t rest = address.offset & (FrameArithmetic<T>::coarsestStep - 1);
    if (!formHolding(access, rest))
      rest = 0;
    FrameArithmetic<T>::compute(sink, scratch, address.base, address.offset - rest);
    return {{scratch, rest}, formHolding(access, rest)};
  }

private:
  static const FrameAccess *formHolding(const FrameAccess *access, std::int64_t offset) {
    if (!access || access->field.holds(offset))
      return access;
    const FrameAccess &alternative = Tables::accesses[access->alternative];
    return alternative.field.holds(offset) ? &alternative : nullptr;
  }
};

} // namespace tessel
