// Emits everything that moves the stack pointer, and keeps the unwind table's rule for the CFA true
// after each instruction.
#pragma once

#include "tessel/frame/arithmetic.hpp"
#include "tessel/frame/plan.hpp"

namespace tessel {

template <FrameTarget T, FrameSink Sink>
class StackWriter {
  using Tables = typename T::Frame;
  using Forms = FrameForms<T>;
  using Arithmetic = FrameArithmetic<T>;
  static constexpr Reg stackPointer = Tables::stackPointer;

public:
  /// More probes than this are made by a loop.
  static constexpr std::int64_t maxUnrolledProbes = 4;

  /// The stack pointer starts `depth` bytes below the CFA. `cfaBase` is the register that the table
  /// computes the CFA from, or none to leave the table alone. `scratch` may be none.
  StackWriter(Sink &sink, std::int64_t depth, Reg cfaBase, Reg scratch = Reg::none)
      : sink_(sink), depth_(depth), cfaBase_(cfaBase), scratch_(scratch) {}

  /// May change the flags.
  void move(std::int64_t delta) {
    if (delta != 0 && Forms::template tryEmit<FrameStep::moveStack>(sink_, role::imm(delta)))
      moved(delta);
    else
      add(delta);
  }

  void add(std::int64_t delta) {
    if (delta != 0)
      Arithmetic::add(sink_, stackPointer, stackPointer, delta, scratch_,
                      [this](std::int64_t part) { moved(part); });
  }

  /// Moves the stack pointer back to the bottom of the upper area, by way of the frame pointer.
  void leaveLowerArea(const FramePlan &plan) {
    Arithmetic::compute(sink_, stackPointer, Tables::framePointer,
                        plan.framePointerDepth - plan.upperDepth);
    moved(depth_ - plan.upperDepth);
  }

  /// From here on the CFA is computed from `base`, which equals the stack pointer plus `delta`.
  void unwindFrom(Reg base, std::int64_t delta = 0) {
    if (cfaBase_ == Reg::none)
      return;
    cfaBase_ = base;
    sink_.unwind({UnwindRule::Kind::cfa, base, depth_ - delta});
  }

  /// Moves the stack pointer down to `slot` and saves it.
  void push(const SaveSlot &slot) {
    const std::int64_t delta = -slot.offset - depth_;
    if (transfer<FrameStep::push>(slot, -delta)) {
      moved(-delta);
    } else {
      add(-delta);
      store(slot);
    }
  }

  /// Restores `slot`, which the stack pointer points at, and frees `size` bytes.
  void pop(const SaveSlot &slot, std::int64_t size) {
    if (transfer<FrameStep::pop>(slot, size)) {
      moved(size);
    } else {
      load(slot);
      add(size);
    }
  }

  void store(const SaveSlot &slot) { access<FrameStep::store>(slot); }
  void load(const SaveSlot &slot) { access<FrameStep::load>(slot); }

  void probe() { Forms::template emit<FrameStep::probe>(sink_); }

  /// Moves the stack pointer down from memory that has been touched, with a probe every `interval`
  /// bytes. At most `slack` bytes are left untouched.
  void allocateProbed(std::int64_t size, std::int64_t interval, std::int64_t slack) {
    const std::int64_t probes = size / interval;
    if (probes > maxUnrolledProbes && scratch_ != Reg::none) {
      loopProbes(probes * interval, interval);
    } else {
      for (std::int64_t made = 0; made < probes; ++made) {
        move(-interval);
        probe();
      }
    }
    move(-(size % interval));
    if (size % interval > slack)
      probe();
  }

  /// Adds `delta` to the stack pointer and rounds it down. The CFA must not depend on it.
  void realign(std::int64_t delta, std::int64_t alignment) {
    constexpr bool isInPlace = Forms::template worksInPlace<FrameStep::alignDown>;
    if (isInPlace)
      move(delta);
    else
      Arithmetic::compute(sink_, scratch_, stackPointer, delta);
    Arithmetic::alignDown(sink_, stackPointer, isInPlace ? stackPointer : scratch_, alignment);
  }

private:
  void moved(std::int64_t delta) {
    depth_ -= delta;
    if (cfaBase_ == stackPointer)
      sink_.unwind({UnwindRule::Kind::cfaOffset, stackPointer, depth_});
  }

  template <FrameStep step>
  bool transfer(const SaveSlot &slot, std::int64_t immediate) {
    return Forms::template tryEmit<step>(sink_, role::first(slot.first), role::second(slot.second),
                                         role::imm(immediate));
  }

  template <FrameStep step>
  void access(const SaveSlot &slot) {
    [[maybe_unused]] const bool emitted = transfer<step>(slot, slot.offset + depth_);
    assert(emitted && "the generator checks that every slot is within reach");
  }

  /// A rule in a loop cannot follow the stack pointer, so the CFA hangs on the loop's limit.
  void loopProbes(std::int64_t size, std::int64_t interval) {
    const bool followedStack = cfaBase_ == stackPointer;
    Arithmetic::compute(sink_, scratch_, stackPointer, -size);
    if (followedStack)
      unwindFrom(scratch_, -size);

    sink_.beginLoop(scratch_);
    StackWriter(sink_, 0, Reg::none).move(-interval);
    probe();
    Forms::template tryEmit<FrameStep::compareStack>(sink_, role::src(scratch_));
    Forms::template emit<FrameStep::repeat>(sink_, role::src(scratch_), role::label(LoopStart{}));
    sink_.endLoop();

    depth_ += size;
    if (followedStack)
      unwindFrom(stackPointer);
  }

  Sink &sink_;
  std::int64_t depth_;
  Reg cfaBase_;
  Reg scratch_;
};

} // namespace tessel
