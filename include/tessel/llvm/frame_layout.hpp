// A function's finished frame as text, whoever laid it out.
#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetRegisterInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace tessel {

inline std::string describeFrameObject(const llvm::MachineFunction &function, int object) {
  const llvm::MachineFrameInfo &frame = function.getFrameInfo();
  const llvm::TargetRegisterInfo &registers = *function.getSubtarget().getRegisterInfo();
  for (const llvm::CalleeSavedInfo &saved : frame.getCalleeSavedInfo())
    if (!saved.isSpilledToReg() && saved.getFrameIdx() == object)
      return "saved " + std::string(registers.getName(saved.getReg()));
  if (frame.hasStackProtectorIndex() && object == frame.getStackProtectorIndex())
    return "stack guard";
  if (frame.isSpillSlotObjectIndex(object))
    return "spill slot";
  if (const llvm::AllocaInst *alloca = frame.getObjectAllocation(object))
    return alloca->hasName() ? "%" + alloca->getName().str() : "alloca";
  return frame.isFixedObjectIndex(object) ? "fixed by the convention" : "temporary";
}

/// The highest object comes first. Offsets count from the stack pointer before the call.
inline std::string describeFrame(const llvm::MachineFunction &function) {
  const llvm::MachineFrameInfo &frame = function.getFrameInfo();
  std::multimap<std::int64_t, int, std::greater<>> objects;
  for (int object = frame.getObjectIndexBegin(); object < frame.getObjectIndexEnd(); ++object)
    if (!frame.isDeadObjectIndex(object) && !frame.isVariableSizedObjectIndex(object))
      objects.emplace(frame.getObjectOffset(object), object);

  std::string text = llvm::formatv("frame of {0}: {1} bytes\n  offset   size  align\n",
                                   function.getName(), frame.getStackSize());
  for (const auto &[offset, object] : objects)
    text +=
        llvm::formatv("{0,8} {1,6} {2,6}  {3}\n", offset, frame.getObjectSize(object),
                      frame.getObjectAlign(object).value(), describeFrameObject(function, object));
  if (frame.getMaxCallFrameSize() != 0)
    text += llvm::formatv("{0,15} {1,6}  outgoing arguments\n", frame.getMaxCallFrameSize(), "");
  if (frame.hasVarSizedObjects())
    text += llvm::formatv("{0,22}  dynamic allocations\n", "");
  return text;
}

} // namespace tessel
