// Turns a reference to a stack object into a register and an offset that an instruction can hold.
#pragma once

#include "tessel/frame/arithmetic.hpp"
#include "tessel/frame/plan.hpp"

#include <limits>
#include <utility>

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
  explicit FrameReferences(const FramePlan &plan)
      : plan_(plan), bottom_(plan.hasBasePointer ? Tables::basePointer : Tables::stackPointer),
        depth_(plan.depth()), bottomIsNearerBelow_(findDivide(plan)) {}

  static FrameUse useOf(Opcode opcode) { return idAt<FrameUse>(Tables::uses[index(opcode)]); }

  /// Null for an instruction that takes no offset.
  static const FrameAccess *accessOf(FrameUse use) {
    if (use < FrameUse::firstAccess)
      return nullptr;
    return &Tables::accesses[index(use) - index(FrameUse::firstAccess)];
  }

  /// Reaches `displacement` bytes into the object that the plan put at offset `object`, from the
  /// nearer pointer unless only the other is in range. `access` may be null.
  FrameReference resolve(std::int64_t object, std::int64_t displacement,
                         const FrameAccess *access) const {
    const std::int64_t offset = object + displacement + depth_;
    if (object < bottomIsNearerBelow_ && access && access->field.holds(offset)) [[likely]]
      return {{bottom_, offset}, access};
    return search(object, displacement, access);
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
  /// The offset that divides the objects that are best reached from the bottom of the frame from
  /// those that are best reached from the frame pointer.
  static std::int64_t findDivide(const FramePlan &plan) {
    if (!plan.reachesFromBottom(-plan.depth()))
      return std::numeric_limits<std::int64_t>::min();
    if (plan.realignment != 0)
      return -plan.upperDepth;
    if (!plan.hasFramePointer || plan.lowerSize == 0)
      return std::numeric_limits<std::int64_t>::max();
    return -plan.upperDepth - plan.lowerSize / 2;
  }

  [[gnu::noinline]] FrameReference search(std::int64_t object, std::int64_t displacement,
                                          const FrameAccess *access) const {
    FrameAddress nearer{bottom_, object + displacement + depth_};
    FrameAddress farther{Tables::framePointer, object + displacement + plan_.framePointerDepth};
    if (object >= bottomIsNearerBelow_)
      std::swap(nearer, farther);

    if (const FrameAccess *form = formHolding(access, nearer.offset))
      return {nearer, form};
    if (plan_.reachesFromBottom(object) && plan_.reachesFromFramePointer(object))
      if (const FrameAccess *form = formHolding(access, farther.offset))
        return {farther, form};
    return {nearer, nullptr};
  }

  static const FrameAccess *formHolding(const FrameAccess *access, std::int64_t offset) {
    if (!access || access->field.holds(offset))
      return access;
    const FrameAccess &alternative = Tables::accesses[access->alternative];
    return alternative.field.holds(offset) ? &alternative : nullptr;
  }

  const FramePlan &plan_;
  Reg bottom_;
  std::int64_t depth_;
  std::int64_t bottomIsNearerBelow_;
};

} // namespace tessel
