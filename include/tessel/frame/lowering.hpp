// A target's frame lowering: plan first, then emit the plan's prologue, epilogues and references.
//
//   FramePlan plan;
//   FrameLowering<T>::plan(request, plan);
//   FrameLowering<T>::emitPrologue(plan, sink, scratch);
//   FrameLowering<T>::References(plan).resolve(plan.offsets[object], 0, access);
#pragma once

#include "tessel/frame/planner.hpp"
#include "tessel/frame/references.hpp"
#include "tessel/frame/stack_writer.hpp"

#include <ranges>
#include <span>

namespace tessel {

template <FrameTarget T>
class FrameLowering : public FramePlanner<T> {
  using Tables = typename T::Frame;
  using Forms = FrameForms<T>;
  using Arithmetic = FrameArithmetic<T>;

  template <FrameSink Sink>
  using Writer = StackWriter<T, Sink>;

public:
  using References = FrameReferences<T>;

  static constexpr bool canProbe = Forms::template has<FrameStep::probe, FrameStep::repeat>;
  static constexpr bool canSign =
      Forms::template has<FrameStep::signReturn, FrameStep::authenticateReturn>;

  /// Whether the prologue must have a scratch register, and an epilogue may be shorter for one.
  static bool needsScratch(const FramePlan &plan) {
    if (plan.realignment != 0)
      return true;
    return plan.lowerSize != 0 && (needsProbes(plan) || Arithmetic::isHuge(-plan.lowerSize));
  }

  /// Changes the flags only in a probing loop, unless the description has `Flags`.
  template <FrameSink Sink>
  static void emitPrologue(const FramePlan &plan, Sink &sink, Reg scratch) {
    const bool describes = describesEachStep(plan);
    Writer<Sink> stack(sink, Tables::pushedByCall, describes ? Tables::stackPointer : Reg::none,
                       scratch);
    if (plan.signsReturn)
      Forms::template emit<FrameStep::signReturn>(sink);

    if constexpr (Tables::pushesEachSave)
      pushSaves(plan, sink, stack);
    else
      storeSaves(plan, sink, stack);
    allocateLowerArea(plan, stack);
    if (plan.hasBasePointer)
      Arithmetic::copy(sink, Tables::basePointer, Tables::stackPointer);
    if (!describes && plan.unwind != UnwindTables::none) [[unlikely]]
      describeCompactly(plan, sink);
  }

  /// Leaves the flags alone, unless the function is about to return.
  template <FrameSink Sink>
  static void emitEpilogue(const FramePlan &plan, Sink &sink, Reg scratch, bool returns = false) {
    Writer<Sink> stack(sink, plan.depth(), cfaBaseInBody(plan), scratch);
    const bool knowsDepth = !plan.hasDynamicObjects && plan.realignment == 0;
    const bool takesSeveralAdds = Arithmetic::firstPart(plan.lowerSize) != plan.lowerSize;
    if (!knowsDepth || (plan.hasFramePointer && takesSeveralAdds))
      stack.leaveLowerArea(plan);
    else if (returns)
      stack.move(plan.lowerSize);
    else
      stack.add(plan.lowerSize);

    if constexpr (Tables::pushesEachSave)
      popSaves(plan, sink, stack, returns);
    else
      loadSaves(plan, sink, stack);
    if (plan.signsReturn)
      Forms::template emit<FrameStep::authenticateReturn>(sink);
  }

  /// Computes the base pointer again, after an instruction that has destroyed it.
  static void emitBasePointer(const FramePlan &plan, FrameSink auto &sink) {
    Arithmetic::compute(sink, Tables::basePointer, Tables::framePointer,
                        plan.framePointerDepth - plan.upperDepth - plan.lowerSize);
    if (plan.realignment != 0)
      Arithmetic::alignDown(sink, Tables::basePointer, Tables::basePointer, plan.realignment);
  }

  /// Makes room for a call's `size` bytes of arguments. Only a frame with dynamic objects needs
  /// this: any other has the room already.
  template <FrameSink Sink>
  static void emitCallSetup(const FramePlan &plan, Sink &sink, std::int64_t size) {
    Writer<Sink> stack(sink, 0, Reg::none);
    if (plan.probeInterval != 0)
      stack.allocateProbed(callFrameSize(size), plan.probeInterval, Tables::maxUnprobed);
    else
      stack.move(-callFrameSize(size));
  }

  template <FrameSink Sink>
  static void emitCallDestroy(Sink &sink, std::int64_t size) {
    Writer<Sink>(sink, 0, Reg::none).move(callFrameSize(size));
  }

  /// Frees `reg` for a far reference when every scratch register is live, by keeping it below the
  /// stack pointer until `emitRepay`. Meanwhile the stack pointer is lower by `borrowedSize`.
  template <FrameSink Sink>
  static void emitBorrow(const FramePlan &plan, Sink &sink, Reg reg) {
    Writer<Sink>(sink, plan.depth(), cfaBaseInBody(plan)).push(borrowedSlot(plan, reg));
  }

  template <FrameSink Sink>
  static void emitRepay(const FramePlan &plan, Sink &sink, Reg reg) {
    Writer<Sink>(sink, plan.depth() + borrowedSize, cfaBaseInBody(plan))
        .pop(borrowedSlot(plan, reg), borrowedSize);
  }

  static constexpr std::int64_t borrowedSize =
      std::max<std::int64_t>(Tables::stackAlignment, Tables::saved[0].size);

private:
  static SaveSlot borrowedSlot(const FramePlan &plan, Reg reg) {
    return {.first = reg, .offset = -plan.depth() - borrowedSize};
  }

  /// None unless the table has to follow code that comes after the prologue.
  static Reg cfaBaseInBody(const FramePlan &plan) {
    if (plan.unwind != UnwindTables::asynchronous)
      return Reg::none;
    return plan.unwindsFromFramePointer ? Tables::framePointer : Tables::stackPointer;
  }

  static std::int64_t callFrameSize(std::int64_t size) {
    return static_cast<std::int64_t>(roundUp(size, Tables::stackAlignment));
  }

  /// Dynamic allocations start from a stack pointer that has been probed.
  static std::int64_t probeSlack(const FramePlan &plan) {
    return plan.hasDynamicObjects ? 0 : Tables::maxUnprobed;
  }

  static bool needsProbes(const FramePlan &plan) {
    return plan.probeInterval != 0 && plan.padding + plan.lowerSize > probeSlack(plan);
  }

  static bool describesEachStep(const FramePlan &plan) {
    return plan.unwind == UnwindTables::asynchronous ||
           (plan.unwind == UnwindTables::synchronous && !plan.isCompact);
  }

  /// The assembler makes a compact entry only of rules in this order, and DWARF of any others.
  static void describeCompactly(const FramePlan &plan, FrameSink auto &sink) {
    using Kind = UnwindRule::Kind;
    if (plan.hasFramePointer)
      sink.unwind({Kind::cfa, Tables::framePointer, plan.framePointerDepth});
    else if (plan.depth() != Tables::pushedByCall)
      sink.unwind({Kind::cfaOffset, Tables::stackPointer, plan.depth()});
    for (const SaveSlot &slot : plan.saves | std::views::reverse) {
      sink.unwind({Kind::saved, slot.second, slot.offset + slot.size});
      sink.unwind({Kind::saved, slot.first, slot.offset});
    }
  }

  /// The frame record lies `height` above the stack pointer.
  static void setFramePointer(const FramePlan &plan, FrameSink auto &sink, auto &stack,
                              std::int64_t height = 0) {
    if (plan.hasFramePointer)
      Arithmetic::compute(sink, Tables::framePointer, Tables::stackPointer, height);
    if (plan.unwindsFromFramePointer)
      stack.unwindFrom(Tables::framePointer, height);
  }

  static void storeSaves(const FramePlan &plan, FrameSink auto &sink, auto &stack) {
    if (plan.saves.empty())
      return;
    stack.push(plan.saves.front());
    for (std::size_t slot = 1; slot < plan.saves.size(); ++slot)
      stack.store(plan.saves[slot]);
    if (describesEachStep(plan))
      describe(plan.saves, sink, UnwindRule::Kind::saved);
    setFramePointer(plan, sink, stack, plan.upperDepth - plan.framePointerDepth);
  }

  static void loadSaves(const FramePlan &plan, FrameSink auto &sink, auto &stack) {
    if (plan.saves.empty())
      return;
    if (plan.unwindsFromFramePointer)
      stack.unwindFrom(Tables::stackPointer);
    for (std::size_t slot = plan.saves.size() - 1; slot > 0; --slot)
      stack.load(plan.saves[slot]);
    stack.pop(plan.saves.front(), plan.upperDepth - Tables::pushedByCall);
    if (plan.unwind == UnwindTables::asynchronous)
      describe(plan.saves, sink, UnwindRule::Kind::restored);
  }

  static void pushSaves(const FramePlan &plan, FrameSink auto &sink, auto &stack) {
    const auto pushAll = [&](std::span<const SaveSlot> slots) {
      for (const SaveSlot &slot : slots | std::views::reverse)
        stack.push(slot);
      if (plan.unwind != UnwindTables::none)
        describe(slots, sink, UnwindRule::Kind::saved);
    };
    const std::span saves(plan.saves);
    pushAll(saves.last(plan.hasFramePointer));
    setFramePointer(plan, sink, stack);
    pushAll(saves.first(saves.size() - plan.hasFramePointer));
  }

  /// Until a return, the red zone keeps what was popped where the table says that it is.
  static void popSaves(const FramePlan &plan, FrameSink auto &sink, auto &stack, bool returns) {
    const bool staysValid = returns && plan.upperDepth <= Tables::redZone;
    for (const SaveSlot &slot : plan.saves) {
      stack.pop(slot, slot.size);
      if (slot.first == Tables::framePointer && plan.hasFramePointer)
        stack.unwindFrom(Tables::stackPointer);
      if (plan.unwind == UnwindTables::asynchronous && !staysValid)
        sink.unwind({UnwindRule::Kind::restored, slot.first});
    }
  }

  static void allocateLowerArea(const FramePlan &plan, auto &stack) {
    if (needsProbes(plan)) {
      // A save has touched the stack. Without one, the caller may have left a stretch untouched.
      if (plan.saves.empty())
        stack.probe();
      // Allocating the most padding first lets realignment move up, over probed memory.
      stack.allocateProbed(plan.padding + plan.lowerSize, plan.probeInterval, probeSlack(plan));
      if (plan.realignment != 0)
        stack.realign(plan.padding, plan.realignment);
    } else if (plan.realignment != 0) {
      stack.realign(-plan.lowerSize, plan.realignment);
    } else {
      stack.move(-plan.lowerSize);
    }
  }

  static void describe(std::span<const SaveSlot> slots, FrameSink auto &sink,
                       UnwindRule::Kind kind) {
    for (const SaveSlot &slot : slots) {
      sink.unwind({kind, slot.first, slot.offset});
      if (slot.second != Reg::none)
        sink.unwind({kind, slot.second, slot.offset + slot.size});
    }
  }
};

} // namespace tessel
