// Moves registers to and from stack slots.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/addresses.hpp"

namespace tessel::amdgpu {

enum class Direction : bool { save, restore };

/// What a slot is to take or to give.
struct Transfer {
  Direction direction;
  Reg reg;
  int slot;
  /// The register may hold nothing, but its lanes have to be kept all the same.
  bool isUndefined = false;
  /// Describes the access to the whole slot, if something does already.
  llvm::MachineMemOperand *memory = nullptr;
};

namespace detail {

/// By direction, then without and with a scalar address, then by the number of dwords.
inline constexpr Opcode scratchOpcodes[2][2][5] = {
    {{inst::SCRATCH_STORE_SHORT_ST_t16, inst::SCRATCH_STORE_DWORD_ST,
      inst::SCRATCH_STORE_DWORDX2_ST, inst::SCRATCH_STORE_DWORDX3_ST,
      inst::SCRATCH_STORE_DWORDX4_ST},
     {inst::SCRATCH_STORE_SHORT_SADDR_t16, inst::SCRATCH_STORE_DWORD_SADDR,
      inst::SCRATCH_STORE_DWORDX2_SADDR, inst::SCRATCH_STORE_DWORDX3_SADDR,
      inst::SCRATCH_STORE_DWORDX4_SADDR}},
    {{inst::SCRATCH_LOAD_SHORT_D16_ST_t16, inst::SCRATCH_LOAD_DWORD_ST,
      inst::SCRATCH_LOAD_DWORDX2_ST, inst::SCRATCH_LOAD_DWORDX3_ST, inst::SCRATCH_LOAD_DWORDX4_ST},
     {inst::SCRATCH_LOAD_SHORT_D16_SADDR_t16, inst::SCRATCH_LOAD_DWORD_SADDR,
      inst::SCRATCH_LOAD_DWORDX2_SADDR, inst::SCRATCH_LOAD_DWORDX3_SADDR,
      inst::SCRATCH_LOAD_DWORDX4_SADDR}}};

inline llvm::MachineInstrBuilder emitAccess(Site &site, const Transfer &part, unsigned bytes,
                                            Reg base, std::int64_t offset) {
  const Frame &frame = site.frame();
  const bool saves = part.direction == Direction::save;
  llvm::MachineOperand data = llvm::MachineOperand::CreateReg(index(part.reg), !saves);
  data.setIsUndef(saves && part.isUndefined);
  // After the offset come the cache policy and, for a buffer, whether the instruction swizzles.
  if (frame.model.isFlat) {
    const Opcode opcode = scratchOpcodes[saves ? 0 : 1][base == Reg::none ? 0 : 1][bytes / 4];
    return base == Reg::none ? site.emit(opcode, data, offset, 0)
                             : site.emit(opcode, data, base, offset, 0);
  }
  const Opcode opcode = saves ? inst::BUFFER_STORE_DWORD_OFFSET : inst::BUFFER_LOAD_DWORD_OFFSET;
  const Reg descriptor = frame.state.scratchDescriptor;
  return base == Reg::none ? site.emit(opcode, data, descriptor, 0, offset, 0, 0)
                           : site.emit(opcode, data, descriptor, base, offset, 0, 0);
}

inline llvm::MachineMemOperand *describeAccess(const Frame &frame, const Transfer &whole,
                                               unsigned start, unsigned bytes) {
  using llvm::MachineMemOperand;
  if (whole.memory && whole.memory->getSize() == bytes)
    return whole.memory;
  return frame.function.getMachineMemOperand(
      llvm::MachinePointerInfo::getFixedStack(frame.function, whole.slot, start),
      whole.direction == Direction::save ? MachineMemOperand::MOStore : MachineMemOperand::MOLoad,
      bytes, frame.objects.getObjectAlign(whole.slot));
}

} // namespace detail

/// Parts of a tuple may hold nothing. Naming the whole beside a part makes it legal to read.
inline void noteWhole(const llvm::MachineInstrBuilder &reader, const Transfer &whole, Reg part) {
  if (whole.direction == Direction::save && part != whole.reg && !whole.isUndefined)
    reader.addReg(index(whole.reg), llvm::RegState::Implicit);
}

/// The active lanes of a vector register of any size.
inline void transferVector(Site &site, const Transfer &whole) {
  const Frame &frame = site.frame();
  const bool saves = whole.direction == Direction::save;
  const unsigned size = bytesIn(whole.reg);
  const bool isIndirect =
      !frame.model.storesAgprs && frame.model.hasAgprs && isAgpr(dwordOf(whole.reg, 0));
  const unsigned step = frame.model.isFlat && !isIndirect ? 16 : 4;

  withAccessOperands(site, frame.addressOf(whole.slot), size, [&](Reg base, std::int64_t offset) {
    for (unsigned start = 0; start < size; start += step) {
      const unsigned bytes = std::min(size - start, step);
      const Reg own = bytes == size ? whole.reg : tupleAt(dwordOf(whole.reg, start / 4), bytes / 4);
      Transfer part = whole;
      part.reg = isIndirect ? frame.state.agprCopy : own;
      if (isIndirect && saves)
        noteWhole(site.emit(inst::V_ACCVGPR_READ_B32_e64, Def{part.reg},
                            MaybeUndefined{own, whole.isUndefined}),
                  whole, own);
      const auto access = detail::emitAccess(site, part, bytes, base, offset + start);
      access.setMemRefs(detail::describeAccess(frame, whole, start, bytes));
      noteWhole(access, whole, own);
      if (isIndirect && !saves)
        site.emit(inst::V_ACCVGPR_WRITE_B32_e64, Def{own}, part.reg);
    }
  });
}

inline void setMask(Site &site, Reg mask, auto value) {
  site.emit(site.frame().model.waveSize == 32 ? inst::S_MOV_B32 : inst::S_MOV_B64, Def{mask},
            value);
}

/// Runs the code that `emit` makes with all lanes on.
void withWholeWave(Site &site, auto &&emit) {
  const Frame &frame = site.frame();
  const Reg reserved = frame.state.execCopy;
  const Reg oldExec = reserved != Reg::none ? reserved : site.take(frame.maskClass());
  if (site.sccIsLive()) {
    setMask(site, oldExec, frame.exec());
    setMask(site, frame.exec(), -1);
  } else {
    site.emit(frame.model.waveSize == 32 ? inst::S_OR_SAVEEXEC_B32 : inst::S_OR_SAVEEXEC_B64,
              Def{oldExec}, -1);
  }
  emit();
  setMask(site, frame.exec(), oldExec);
}

/// Lends `use` a VGPR that the site's subject does not name, and keeps its active lanes meanwhile.
void withBorrowedVector(Site &site, auto &&use) {
  const Frame &frame = site.frame();
  const Reg borrowed = lowest(reg_class::VGPR_32, [&](Reg reg) {
    return !frame.isReserved(reg) && !site.isNamedBySubject(reg);
  });
  if (borrowed == Reg::none)
    return site.reportNoRegister();
  const bool isDead = !site.isLive(borrowed);
  transferVector(site, {Direction::save, borrowed, *frame.emergencySlot, isDead});
  use(borrowed);
  transferVector(site, {Direction::restore, borrowed, *frame.emergencySlot});
}

/// SGPRs reach memory through the lanes of a VGPR. Which lanes are active may differ between the
/// save and the restore, so all of them are used.
inline void transferScalar(Site &site, const Transfer &whole) {
  const bool saves = whole.direction == Direction::save;
  withWholeWave(site, [&] {
    withBorrowedVector(site, [&](Reg lanes) {
      if (!saves)
        transferVector(site, {Direction::restore, lanes, whole.slot});
      for (unsigned lane = 0; lane < bytesIn(whole.reg) / 4; ++lane) {
        const Reg part = dwordOf(whole.reg, lane);
        if (saves)
          noteWhole(site.emit(inst::SI_SPILL_S32_TO_VGPR, Def{lanes},
                              MaybeUndefined{part, whole.isUndefined}, lane,
                              MaybeUndefined{lanes, lane == 0}),
                    whole, part);
        else
          site.emit(inst::SI_RESTORE_S32_FROM_VGPR, Def{part}, lanes, lane);
      }
      if (saves)
        transferVector(site, {Direction::save, lanes, whole.slot});
    });
  });
}

/// The transfer that one of the register allocator's pseudos stands for.
inline Transfer transferOf(const llvm::MachineInstr &spill) {
  const llvm::MachineOperand &data = spill.getOperand(0);
  return {data.isDef() ? Direction::restore : Direction::save, regOf(data),
          spill.getOperand(1).getIndex(), data.isUndef(),
          spill.memoperands_empty() ? nullptr : spill.memoperands().front()};
}

} // namespace tessel::amdgpu
