// Carries stack objects from MachineFrameInfo to the planner, and the plan back.
#pragma once

#include "tessel/frame/plan.hpp"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>

#include <span>

namespace tessel {

inline Protection protectionOf(const llvm::MachineFrameInfo &frame, int object) {
  if (object == frame.getStackProtectorIndex())
    return Protection::guard;
  switch (frame.getObjectSSPLayout(object)) {
  case llvm::MachineFrameInfo::SSPLK_LargeArray: return Protection::largeArray;
  case llvm::MachineFrameInfo::SSPLK_SmallArray: return Protection::smallArray;
  case llvm::MachineFrameInfo::SSPLK_AddrOf: return Protection::addressTaken;
  default: return Protection::none;
  }
}

/// LLVM's LocalStackSlotAllocation may have packed the allocas, and the stack guard, into a block,
/// and made code depend on the distances within it.
inline bool isInLocalBlock(const llvm::MachineFrameInfo &frame, int object) {
  return frame.getUseLocalStackAllocationBlock() && frame.isObjectPreAllocated(object);
}

/// LLVM's shrink-wrapping may ask the stock target which registers to save, and that may add an
/// emergency slot. Tessel has no use for it, and whether it is there can depend on `-g`.
inline void dropStockEmergencySlot(llvm::MachineFunction &function) {
  llvm::MachineFrameInfo &frame = function.getFrameInfo();
  const int last = frame.getObjectIndexEnd() - 1;
  if (last < 0 || frame.isDeadObjectIndex(last) || !frame.isSpillSlotObjectIndex(last))
    return;
  for (const llvm::MachineBasicBlock &block : function)
    for (const llvm::MachineInstr &instruction : block.instrs())
      for (const llvm::MachineOperand &operand : instruction.operands())
        if (operand.isFI() && operand.getIndex() == last)
          return;
  frame.RemoveStackObject(last);
}

/// The objects keep their numbers, and the local block, if it is in use, is one more.
inline void readFrameObjects(const llvm::MachineFrameInfo &frame, FrameRequest &request) {
  const int count = frame.getObjectIndexEnd();
  request.objects.resize(count);
  for (int object = 0; object < count; ++object) {
    const bool takesRoom = !frame.isDeadObjectIndex(object) && !isInLocalBlock(frame, object);
    request.objects[object] =
        takesRoom ? StackObject{static_cast<std::uint64_t>(frame.getObjectSize(object)),
                                frame.getObjectAlign(object).value(), protectionOf(frame, object)}
                  : StackObject{};
  }
  if (frame.getUseLocalStackAllocationBlock()) {
    const llvm::Align alignment = frame.getLocalFrameMaxAlign();
    request.objects.push_back(
        {llvm::alignTo(frame.getLocalFrameSize(), alignment), alignment.value(),
         frame.hasStackProtectorIndex() ? Protection::guard : Protection::none});
  }
}

/// LLVM's distances within the local block count from `blockOrigin`.
inline void writeObjectOffsets(std::span<const std::int64_t> offsets, std::int64_t blockOrigin,
                               llvm::MachineFrameInfo &frame) {
  for (int object = 0, count = frame.getObjectIndexEnd(); object < count; ++object)
    if (!frame.isDeadObjectIndex(object))
      frame.setObjectOffset(object, offsets[object]);
  if (!frame.getUseLocalStackAllocationBlock())
    return;
  for (int entry = 0; entry < frame.getLocalFrameObjectCount(); ++entry) {
    const auto [object, offset] = frame.getLocalFrameObjectMap(entry);
    if (!frame.isDeadObjectIndex(object))
      frame.setObjectOffset(object, offsets.back() + blockOrigin + offset);
  }
}

inline void writeFrameObjects(const FrameRequest &request, const FramePlan &plan,
                              llvm::MachineFrameInfo &frame) {
  const std::uint64_t blockSize = request.objects.empty() ? 0 : request.objects.back().size;
  writeObjectOffsets(plan.offsets, static_cast<std::int64_t>(blockSize), frame);
}

/// Later passes learn from this which registers hold the caller's values, and where.
inline void writeSavedRegisters(const FramePlan &plan, llvm::MachineFrameInfo &frame) {
  std::vector<llvm::CalleeSavedInfo> &saved = frame.getCalleeSavedInfo();
  saved.reserve(2 * plan.saves.size());
  const auto add = [&](Reg reg, std::int32_t size, std::int64_t offset) {
    const int object = frame.CreateSpillStackObject(size, llvm::Align(size));
    frame.setObjectOffset(object, offset);
    frame.setIsCalleeSavedObjectIndex(object, true);
    saved.emplace_back(index(reg), object);
  };
  for (const SaveSlot &slot : plan.saves) {
    add(slot.first, slot.size, slot.offset);
    if (slot.second != Reg::none)
      add(slot.second, slot.size, slot.offset + slot.size);
  }
  frame.setCalleeSavedInfoValid(true);
}

} // namespace tessel
