// Adds a constant of any size to an address, without touching the flags.
#pragma once

#include "tessel/frame/forms.hpp"

#include <algorithm>
#include <cstdlib>

namespace tessel {

template <FrameTarget T>
class FrameArithmetic {
  using Forms = FrameForms<T>;
  static constexpr auto fields = Forms::template fields<FrameStep::addImmediate>;

public:
  /// The coarsest step of any immediate: far offsets are best split at a multiple of it.
  static constexpr std::int64_t coarsestStep =
      std::ranges::max(fields, {}, &ScaledField::shift).step();

  /// As much of `value` as one instruction can add. A part that is not the whole keeps the stack
  /// pointer aligned.
  static constexpr std::int64_t firstPart(std::int64_t value) {
    std::int64_t best = 0;
    for (const ScaledField &field : fields) {
      if (field.holds(value))
        return value;
      const std::int64_t step = std::max(field.step(), T::Frame::stackAlignment);
      const std::int64_t part = std::clamp(value, field.low, field.high) / step * step;
      if (field.holds(part) && std::abs(value - part) < std::abs(value - best))
        best = part;
    }
    return best;
  }

  /// Whether `value` takes more than two instructions, so that it is better put in a register.
  static constexpr bool isHuge(std::int64_t value) {
    const std::int64_t rest = value - firstPart(value);
    return rest != firstPart(rest);
  }

  /// `dst = src + value`. `scratch` may be `dst` or none, but not `src`. `changed` is told what has
  /// been added each time that `dst` is written.
  static void add(FrameSink auto &sink, Reg dst, Reg src, std::int64_t value, Reg scratch,
                  std::invocable<std::int64_t> auto changed) {
    if (scratch != Reg::none && isHuge(value)) {
      Forms::template emit<FrameStep::loadImmediate>(sink, role::dst(scratch), role::imm(value));
      Forms::template emit<FrameStep::addRegister>(sink, role::dst(dst), role::src(src),
                                                   role::index(scratch));
      changed(value);
      return;
    }
    do {
      const std::int64_t part = firstPart(value);
      addPart(sink, dst, src, part);
      changed(part);
      src = dst;
      value -= part;
    } while (value != 0);
  }

  /// `dst = src + value`, for two different registers. Only a small value suits the stack pointer.
  static void compute(FrameSink auto &sink, Reg dst, Reg src, std::int64_t value) {
    add(sink, dst, src, value, dst, [](std::int64_t) {});
  }

  static void copy(FrameSink auto &sink, Reg dst, Reg src) { addPart(sink, dst, src, 0); }

  static void alignDown(FrameSink auto &sink, Reg dst, Reg src, std::int64_t alignment) {
    if (Forms::template worksInPlace<FrameStep::alignDown> && dst != src)
      copy(sink, dst, src);
    Forms::template emit<FrameStep::alignDown>(sink, role::dst(dst), role::src(src),
                                               role::imm(T::encodeAlignment(alignment)));
  }

private:
  static void addPart(FrameSink auto &sink, Reg dst, Reg src, std::int64_t part) {
    Forms::template emit<FrameStep::addImmediate>(sink, role::dst(dst), role::src(src),
                                                  role::imm(part));
  }
};

} // namespace tessel
