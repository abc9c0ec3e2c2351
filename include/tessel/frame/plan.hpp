// What a function needs of its frame, and the plan that meets the need. Both are plain values.
//
// The stack grows down. Offsets count from the canonical frame address (CFA), the stack pointer
// before the call. The prologue allocates the upper area as it saves the first register, and then
// the lower area:
//
//                     the general frame                  a small frame
//                  | incoming arguments  |          | incoming arguments  |
//           CFA -> +---------------------+          +---------------------+
//                  | pushed by the call  |          | pushed by the call  |
//                  +---------------------+          +---------------------+
//                  | other saves         |          | objects             |
//         upper    | link register       |          | other saves         |
//            FP -> | frame pointer       |          | link register       |
//                  +---------------------+ SP, FP ->| frame pointer       |
//         padding  | for realignment     |          +---------------------+
//                  +---------------------+
//                  | stack guard         |      A small frame has no lower area, which saves an
//         lower    | arrays it protects  |      instruction at each end.
//                  | objects, large to   |
//                  |   small             |
//        SP, BP -> | outgoing arguments  |
//                  +---------------------+
//                  | dynamic allocations |      With these, each call makes room for its own
//                                               arguments.
//
// Where each save is a push, the frame pointer comes first, at the top of the upper area, and there
// are no small frames. A leaf's lower area may then lie in the red zone, below the stack pointer.
//
// A compact frame is one that Darwin's compact unwind format can describe. Its saves are whole
// pairs in the opposite order, with the frame record at the top, and it is never small.
#pragma once

#include "tessel/frame/description.hpp"

#include <cstdint>
#include <vector>

namespace tessel {

/// How an object matters to the stack protector. Later ones lie higher, nearer the guard.
enum class Protection : std::uint8_t { none, addressTaken, smallArray, largeArray, guard };

struct StackObject {
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  Protection protection = Protection::none;
};

enum class UnwindTables : std::uint8_t {
  none,
  /// Right at calls.
  synchronous,
  /// Right at every instruction.
  asynchronous
};

enum class ReturnSigning : std::uint8_t { never, whenSaved, always };

struct FrameRequest {
  std::vector<StackObject> objects;
  SavedSet clobbered = 0;
  std::uint64_t outgoingSize = 0;
  /// Of the arguments on the stack. Only a frame that grows up has to step over them.
  std::uint64_t incomingSize = 0;
  /// Of the stack pointer after the prologue. It is raised to that of each object.
  std::uint64_t alignment = 1;
  bool makesCalls = false;
  bool hasDynamicObjects = false;
  /// Code that the planner cannot see, such as inline assembly, may move the stack pointer for a
  /// while. Unwinding then starts from the frame pointer, if there is one.
  bool hidesStackMoves = false;
  bool allowsRedZone = false;
  /// Only a target that saves in pairs takes notice.
  bool wantsCompact = false;
  /// The planner adds either pointer to a frame that cannot do without it.
  bool wantsFramePointer = false;
  bool wantsBasePointer = false;
  UnwindTables unwind = UnwindTables::none;
  ReturnSigning signing = ReturnSigning::never;
  /// The size of the guard region that the stack pointer must not jump, or 0.
  std::int64_t probeInterval = 0;
};

/// The registers that one instruction saves.
struct SaveSlot {
  Reg first = Reg::none;
  Reg second = Reg::none;
  /// Of each register.
  std::int32_t size = 0;
  std::int64_t offset = 0;
};

struct FramePlan {
  /// From the lowest address up.
  std::vector<SaveSlot> saves;
  /// One for each object of the request. In a realigned frame they assume the most padding.
  std::vector<std::int64_t> offsets;

  /// How far below the CFA the upper area ends.
  std::int64_t upperDepth = 0;
  /// How far below the CFA the frame pointer points, if there is one.
  std::int64_t framePointerDepth = 0;
  std::int64_t padding = 0;
  std::int64_t lowerSize = 0;
  /// How much of the red zone the objects take. There is then no lower area.
  std::int64_t redZoneSize = 0;
  /// What the stack pointer is realigned to, or 0.
  std::int64_t realignment = 0;
  std::int64_t probeInterval = 0;

  bool hasFramePointer = false;
  bool hasBasePointer = false;
  bool hasDynamicObjects = false;
  bool unwindsFromFramePointer = false;
  bool signsReturn = false;
  bool isCompact = false;
  /// The objects exceed the target's limit, and the plan must not be run.
  bool isTooLarge = false;
  UnwindTables unwind = UnwindTables::none;

  /// How far below the CFA the prologue leaves the stack pointer, at most.
  std::int64_t depth() const { return upperDepth + padding + lowerSize; }

  /// Whether the object at `offset` is a fixed distance from the stack pointer that the prologue
  /// leaves, and a register still holds that value.
  bool reachesFromBottom(std::int64_t offset) const {
    return (!hasDynamicObjects || hasBasePointer) && (realignment == 0 || offset < -upperDepth);
  }

  bool reachesFromFramePointer(std::int64_t offset) const {
    return hasFramePointer && (realignment == 0 || offset >= -upperDepth);
  }
};

} // namespace tessel
