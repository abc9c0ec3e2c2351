// The prologue of a kernel or a shader, which sets up scratch for itself and for its callees. It
// saves nothing, and its frame starts at address 0.
#pragma once

#include "tessel/llvm/targets/amdgpu/frame/reserved.hpp"
#include "tessel/llvm/targets/amdgpu/frame/site.hpp"

#include <llvm/Support/AMDGPUAddrSpace.h>

namespace tessel::amdgpu {

class EntryPrologue {
public:
  /// Settles the descriptor's register, which the rest of the frame's code needs to know.
  EntryPrologue(Frame &frame, bool hasObjects) : frame_(frame), state_(frame.state) {
    const bool isPal = frame.function.getTarget().getTargetTriple().getOS() == llvm::Triple::AMDPAL;
    // PAL passes the low half of its global information table's address in the first SGPR.
    tableLow_ = isPal ? reg::SGPR0 : Reg::none;
    const bool makesCalls = frame.objects.hasCalls();
    const bool hasFlatInput =
        input(Input::flatScratchInit) != Reg::none || (isPal && frame.model.isFlat);
    needsFlatScratch_ =
        !frame.model.isArchitected && hasFlatInput &&
        (makesCalls || frame.named.overlaps(reg::FLAT_SCR) || (frame.model.isFlat && hasObjects));
    needsDescriptor_ = !frame.model.isFlat && state_.scratchDescriptor != Reg::none &&
                       (hasObjects || frame.named.overlaps(state_.scratchDescriptor));
    if (needsDescriptor_ && state_.scratchDescriptor != input(Input::privateSegmentBuffer))
      moveDown(frame, state_.scratchDescriptor, reg_class::SGPR_128, [&](Reg reg) {
        return frame.isUnnamed(reg) && !frame.isClobberedByCalls(reg) && !holdsInput(reg);
      });
  }

  void emit() {
    const bool needsStackPointer = frame_.objects.hasCalls() || frame_.objects.hasVarSizedObjects();
    const bool needsFramePointer = state_.framePointer != Reg::none;
    if (!needsFlatScratch_ && !needsDescriptor_ && !needsStackPointer && !needsFramePointer)
      return;
    llvm::MachineBasicBlock &block = frame_.function.front();
    RegSet live;
    live.addLiveIns(block);
    for (const Reg reg : inputsOfPrologue())
      live.add(reg);
    Site site(frame_, block, block.begin(), live, llvm::MachineInstr::FrameSetup);

    Reg waveOffset = Reg::none;
    if (needsFlatScratch_ || needsDescriptor_)
      waveOffset = receive(input(Input::privateSegmentWaveByteOffset));
    if (needsFlatScratch_)
      setFlatScratch(site, waveOffset);
    if (needsDescriptor_)
      setDescriptor(site, waveOffset);
    if (needsStackPointer)
      site.emit(inst::S_MOV_B32, Def{state_.stackPointer}, frame_.plan.size * frame_.model.scale());
    if (needsFramePointer)
      site.emit(inst::S_MOV_B32, Def{state_.framePointer}, 0);
    block.sortUniqueLiveIns();
  }

private:
  Reg input(Input which) const { return state_.input(which).reg; }

  std::array<Reg, 5> inputsOfPrologue() const {
    return {input(Input::privateSegmentBuffer), input(Input::privateSegmentWaveByteOffset),
            input(Input::flatScratchInit), input(Input::implicitBufferPtr), tableLow_};
  }

  bool holdsInput(Reg reg) const {
    return reg != input(Input::privateSegmentBuffer) &&
           llvm::any_of(inputsOfPrologue(), [&](Reg held) { return Regs::overlap(held, reg); });
  }

  /// Selection has dropped the inputs that the body does not use.
  Reg receive(Reg reg) {
    if (!frame_.registers.isLiveIn(index(reg)))
      frame_.registers.addLiveIn(index(reg));
    frame_.function.front().addLiveIn(index(reg));
    return reg;
  }

  void load(Site &site, Reg result, Reg address) {
    // The table's entry for compute shaders.
    constexpr int tableOffset = 16;
    using Memory = llvm::MachineMemOperand;
    const unsigned bytes = bytesIn(result);
    site.emit(bytes == 8 ? inst::S_LOAD_DWORDX2_IMM : inst::S_LOAD_DWORDX4_IMM, Def{result},
              address, tableOffset, 0)
        .addMemOperand(frame_.function.getMachineMemOperand(
            llvm::MachinePointerInfo(llvm::AMDGPUAS::CONSTANT_ADDRESS),
            Memory::MOLoad | Memory::MOInvariant | Memory::MODereferenceable, bytes,
            llvm::Align(4)));
  }

  /// Loads the start of the scratch descriptor in PAL's table, or all of it.
  void loadFromTable(Site &site, Reg result) {
    const Reg address = tupleAt(dwordOf(result, 0), 2);
    if (frame_.wishes.tableHigh)
      site.emit(inst::S_MOV_B32, Def{dwordOf(address, 1)},
                static_cast<std::int32_t>(*frame_.wishes.tableHigh));
    else
      site.emit(inst::S_GETPC_B64_pseudo, Def{address});
    site.emit(inst::S_MOV_B32, Def{dwordOf(address, 0)}, receive(tableLow_));
    load(site, result, address);
  }

  static void addWaveOffset(Site &site, Reg result, Reg base, Reg waveOffset) {
    site.emit(inst::S_ADD_U32, Def{dwordOf(result, 0)}, dwordOf(base, 0), waveOffset);
    site.emit(inst::S_ADDC_U32, Def{dwordOf(result, 1)}, dwordOf(base, 1), 0);
  }

  void setFlatScratch(Site &site, Reg waveOffset) {
    Reg base = input(Input::flatScratchInit);
    if (base == Reg::none) {
      base = site.take(reg_class::SGPR_64);
      loadFromTable(site, base);
      // An address has 48 bits. The descriptor keeps flags above them.
      site.emit(inst::S_AND_B32, Def{dwordOf(base, 1)}, dwordOf(base, 1), 0xffff);
    } else {
      receive(base);
    }
    if (frame_.model.generation == 9)
      return addWaveOffset(site, reg::FLAT_SCR, base, waveOffset);

    // Later it is two hardware registers. The operand is their number, and their size less one.
    constexpr auto lowHalf = static_cast<std::int16_t>(20 | 31 << 11);
    addWaveOffset(site, base, base, waveOffset);
    for (const int half : {0, 1})
      site.emit(inst::S_SETREG_B32, dwordOf(base, half), lowHalf + half);
  }

  /// The last dword of a descriptor for scratch: the lane is the index, with the wave as its
  /// stride.
  std::int64_t descriptorFlags() const {
    constexpr std::int64_t addsLane = 1 << 23;
    const std::int64_t stride = (frame_.model.waveSize == 32 ? 2 : 3) << 21;
    // GFX10 also wants a 32-bit float format, the one resource level, and raw bounds checks.
    constexpr std::int64_t gfx10 = 22 << 12 | 1 << 24 | 3 << 28;
    return addsLane | stride | (frame_.model.generation == 10 ? gfx10 : 0);
  }

  /// Mesa gives a shader the address in an input, or has its loader fill it in.
  void buildDescriptor(Site &site, Reg descriptor) {
    if (const Reg pointer = input(Input::implicitBufferPtr); pointer != Reg::none) {
      site.emit(inst::S_MOV_B64, Def{tupleAt(dwordOf(descriptor, 0), 2)}, receive(pointer));
    } else {
      site.emit(inst::S_MOV_B32, Def{dwordOf(descriptor, 0)},
                llvm::MachineOperand::CreateES("SCRATCH_RSRC_DWORD0"));
      site.emit(inst::S_MOV_B32, Def{dwordOf(descriptor, 1)},
                llvm::MachineOperand::CreateES("SCRATCH_RSRC_DWORD1"));
    }
    site.emit(inst::S_MOV_B32, Def{dwordOf(descriptor, 2)}, -1);
    site.emit(inst::S_MOV_B32, Def{dwordOf(descriptor, 3)}, descriptorFlags());
  }

  void setDescriptor(Site &site, Reg waveOffset) {
    const Reg descriptor = state_.scratchDescriptor;
    const Reg given = input(Input::privateSegmentBuffer);
    if (Regs::overlap(descriptor, waveOffset)) {
      const Reg moved = site.take(reg_class::SGPR_32);
      site.emit(inst::S_MOV_B32, Def{moved}, std::exchange(waveOffset, moved));
    }
    if (tableLow_ != Reg::none) {
      loadFromTable(site, descriptor);
      // PAL's descriptor has the stride of 64 lanes.
      if (frame_.model.waveSize == 32)
        site.emit(inst::S_BITSET0_B32, Def{dwordOf(descriptor, 3)}, 21, dwordOf(descriptor, 3));
    } else if (given == Reg::none) {
      buildDescriptor(site, descriptor);
    } else if (receive(given) != descriptor) {
      site.emit(inst::COPY, Def{descriptor}, given);
    }
    addWaveOffset(site, descriptor, descriptor, waveOffset);
  }

  Frame &frame_;
  FunctionState &state_;
  Reg tableLow_ = Reg::none;
  bool needsFlatScratch_ = false;
  bool needsDescriptor_ = false;
};

} // namespace tessel::amdgpu
