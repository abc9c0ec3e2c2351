// Shrinks a frame before it is laid out: spills go to unused registers of the other vector file,
// and objects that nothing names are removed.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/survey.hpp"
#include "tessel/llvm/targets/amdgpu/frame/transfers.hpp"

#include <llvm/ADT/SmallBitVector.h>

namespace tessel::amdgpu {

/// A slot moves whole or not at all.
class SpillHomes {
public:
  static void assign(Frame &frame, Survey &survey) {
    if (!frame.model.hasAgprs || !survey.has(StackReference::Kind::vectorSpill))
      return;
    SpillHomes homes(frame);
    for (const StackReference &reference : survey.references)
      if (reference.kind != StackReference::Kind::vectorSpill &&
          reference.kind != StackReference::Kind::debug)
        homes.homes_.try_emplace(reference.object());
    llvm::erase_if(survey.references, [&](const StackReference &reference) {
      return reference.kind == StackReference::Kind::vectorSpill &&
             homes.replace(*reference.instruction);
    });
  }

private:
  /// One register for each dword. Empty for a slot that stays in memory.
  using Home = llvm::SmallVector<Reg, 4>;

  explicit SpillHomes(Frame &frame) : frame_(frame) {}

  Home findHome(const Transfer &spill) {
    const bool spillsAgprs = isAgpr(dwordOf(spill.reg, 0));
    const auto dwords = static_cast<std::size_t>(frame_.objects.getObjectSize(spill.slot) / 4);
    Home home;
    for (const Reg reg : Regs::members(spillsAgprs ? reg_class::VGPR_32 : reg_class::AGPR_32))
      if (home.size() < dwords && frame_.isSpareThroughout(reg))
        home.push_back(reg);
    if (home.size() < dwords)
      return {};
    for (const Reg reg : home)
      frame_.claim(reg);
    return home;
  }

  bool replace(llvm::MachineInstr &pseudo) {
    const Transfer spill = transferOf(pseudo);
    const auto [entry, isNew] = homes_.try_emplace(spill.slot);
    if (isNew)
      entry->second = findHome(spill);
    const Home &home = entry->second;
    if (home.empty())
      return false;
    LazyLiveness unused;
    Site site(frame_, pseudo, false, unused);
    for (unsigned position = 0; position < bytesIn(spill.reg) / 4; ++position) {
      const Reg part = dwordOf(spill.reg, position);
      if (spill.direction == Direction::save)
        noteWhole(
            site.emit(inst::COPY, Def{home[position]}, MaybeUndefined{part, spill.isUndefined}),
            spill, part);
      else
        site.emit(inst::COPY, Def{part}, home[position]);
    }
    pseudo.eraseFromParent();
    return true;
  }

  Frame &frame_;
  llvm::SmallDenseMap<int, Home> homes_;
};

/// Returns whether any object is left.
inline bool removeDeadSlots(Frame &frame, const Survey &survey) {
  llvm::MachineFrameInfo &objects = frame.objects;
  llvm::SmallBitVector isNamed(objects.getObjectIndexEnd());
  for (const StackReference &reference : survey.references)
    for (const llvm::MachineOperand &operand : reference.instruction->explicit_operands())
      if (operand.isFI() && operand.getIndex() >= 0 &&
          reference.kind != StackReference::Kind::debug)
        isNamed.set(operand.getIndex());

  // Code reaches an object of the local block from its neighbours.
  const bool keepsVariables = objects.getUseLocalStackAllocationBlock();
  bool isAnyLeft = objects.getNumFixedObjects() != 0;
  for (int object = 0; object < objects.getObjectIndexEnd(); ++object) {
    if (objects.isDeadObjectIndex(object))
      continue;
    const bool isKept = isNamed[object] || objects.isVariableSizedObjectIndex(object) ||
                        (keepsVariables && !objects.isSpillSlotObjectIndex(object));
    objects.setStackID(object, llvm::TargetStackID::Default);
    if (!isKept)
      objects.RemoveStackObject(object);
    isAnyLeft |= isKept;
  }
  llvm::erase_if(frame.function.getVariableDbgInfo(), [&](const auto &variable) {
    return variable.inStackSlot() && objects.isDeadObjectIndex(variable.getStackSlot());
  });
  return isAnyLeft;
}

} // namespace tessel::amdgpu
