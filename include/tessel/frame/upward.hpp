// Plans a frame on a stack that grows up. Saved registers are objects like any other, so there may
// be any number of them. Outgoing arguments lie above the stack pointer, in the callee's frame.
//
//                  | dynamic allocations |
//            SP -> +---------------------+    Without a frame pointer the stack pointer does not
//                  | objects, large to   |    move, and the objects lie above it.
//                  |   small             |
//            FP -> +- - - - - - - - - - -+    Realignment moves the frame pointer up from the old
//                  | incoming arguments  |    stack pointer. The objects still keep clear of as
//    old SP, BP -> +---------------------+    many bytes above it as the arguments take.
#pragma once

#include "tessel/frame/objects.hpp"

namespace tessel {

struct UpwardStack {
  /// What the stack pointer is known to be a multiple of on entry.
  std::uint64_t entryAlignment = 1;
  /// What it must be a multiple of at a call, and otherwise.
  std::uint64_t callAlignment = 1;
  std::uint64_t leafAlignment = 1;
  std::uint64_t maxFrameSize = 0;
};

struct UpwardPlan {
  /// One for each object of the request, from the frame pointer or else the stack pointer.
  std::vector<std::int64_t> offsets;
  /// From the old stack pointer to the end of the objects, with the most padding.
  std::int64_t size = 0;
  /// What the frame pointer is realigned to, or 0.
  std::int64_t realignment = 0;
  bool hasFramePointer = false;
  /// It keeps the old stack pointer, where neither of the other two pointers leads back to that.
  bool hasBasePointer = false;
  /// The objects exceed the limit, and the plan must not be run.
  bool isTooLarge = false;
};

/// Overwrites `plan`, and reuses its storage.
inline void planUpward(const UpwardStack &stack, const FrameRequest &request, UpwardPlan &plan) {
  const ObjectLayout objects(request, stack.maxFrameSize);
  const bool realigns = objects.alignment() > stack.entryAlignment;
  const bool isDynamic = request.hasDynamicObjects;
  const std::uint64_t padding = realigns ? objects.alignment() - stack.entryAlignment : 0;
  const std::uint64_t size =
      roundUp(padding + objects.place(request.incomingSize, plan.offsets),
              request.makesCalls || isDynamic ? stack.callAlignment : stack.leafAlignment);

  plan.size = static_cast<std::int64_t>(size);
  plan.realignment = realigns ? static_cast<std::int64_t>(objects.alignment()) : 0;
  plan.hasFramePointer =
      request.wantsFramePointer || realigns || isDynamic || (request.makesCalls && size != 0);
  plan.hasBasePointer = realigns && (isDynamic || request.incomingSize != 0);
  plan.isTooLarge = size > stack.maxFrameSize;
}

} // namespace tessel
