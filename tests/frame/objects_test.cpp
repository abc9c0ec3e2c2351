// The stack protector's classes and LLVM's local block survive the trip through the planner.
#include "tessel/frame/planner.hpp"
#include "tessel/llvm/frame_objects.hpp"
#include "tessel/targets/aarch64/frame.hpp"

#include <doctest/doctest.h>

namespace tessel::test {
namespace {

struct Frame : llvm::MachineFrameInfo {
  Frame() : MachineFrameInfo(llvm::Align(16), true, false) {}

  int add(std::uint64_t size, SSPLayoutKind kind = SSPLK_None) {
    const int object = CreateStackObject(size, llvm::Align(8), false);
    setObjectSSPLayout(object, kind);
    return object;
  }

  /// Returns the offset of the frame record.
  std::int64_t layOut() {
    FrameRequest request{.wantsFramePointer = true};
    readFrameObjects(*this, request);
    FramePlan plan;
    FramePlanner<aarch64::FrameHooks>::plan(request, plan);
    writeFrameObjects(request, plan, *this);
    return plan.saves.front().offset;
  }
};

TEST_CASE("an overrun array meets the guard before anything that is not an array") {
  Frame frame;
  const int guard = frame.add(8);
  const int large = frame.add(64, Frame::SSPLK_LargeArray);
  const int taken = frame.add(8, Frame::SSPLK_AddrOf);
  const int small = frame.add(4, Frame::SSPLK_SmallArray);
  const int other = frame.add(100);
  frame.setStackProtectorIndex(guard);

  const std::int64_t record = frame.layOut();
  CHECK(frame.getObjectOffset(other) < frame.getObjectOffset(taken));
  CHECK(frame.getObjectOffset(taken) < frame.getObjectOffset(small));
  CHECK(frame.getObjectOffset(small) < frame.getObjectOffset(large));
  CHECK(frame.getObjectOffset(large) + 64 == frame.getObjectOffset(guard));
  CHECK(frame.getObjectOffset(guard) < record);
}

TEST_CASE("the local block keeps its distances, above the spill slots") {
  Frame frame;
  const int guard = frame.add(8);
  const int array = frame.add(24, Frame::SSPLK_LargeArray);
  const int spill = frame.add(1000);
  frame.setStackProtectorIndex(guard);
  frame.mapLocalFrameObject(guard, -8);
  frame.mapLocalFrameObject(array, -40);
  frame.setLocalFrameSize(40);
  frame.setLocalFrameMaxAlign(llvm::Align(8));
  frame.setUseLocalStackAllocationBlock(true);

  const std::int64_t record = frame.layOut();
  CHECK(frame.getObjectOffset(spill) + 1000 <= frame.getObjectOffset(array));
  CHECK(frame.getObjectOffset(array) + 32 == frame.getObjectOffset(guard));
  CHECK(frame.getObjectOffset(guard) + 8 <= record);
}

} // namespace
} // namespace tessel::test
