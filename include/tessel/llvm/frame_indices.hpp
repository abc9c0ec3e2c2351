// Replaces frame indices and call-frame pseudos, in one walk over a function whose objects have
// their offsets.
#pragma once

#include "tessel/frame/lowering.hpp"
#include "tessel/llvm/frame_debug.hpp"
#include "tessel/llvm/frame_scratch.hpp"
#include "tessel/llvm/frame_sink.hpp"

#include <llvm/CodeGen/MachineFrameInfo.h>

namespace tessel {

template <FrameTarget T>
class FrameIndexRewriter {
  using Tables = typename T::Frame;
  using Lowering = FrameLowering<T>;
  using References = typename Lowering::References;

public:
  FrameIndexRewriter(llvm::MachineFunction &function, const FramePlan &plan)
      : function_(function), frame_(function.getFrameInfo()), plan_(plan), references_(plan) {}

  [[gnu::flatten]] void run() {
    if (!frame_.hasStackObjects() && !hasCallFrames())
      return;
    if (plan_.hasBasePointer)
      repairBasePointer();
    for (llvm::MachineBasicBlock &block : function_) {
      for (auto next = block.instr_begin(), end = block.instr_end(); next != end;) {
        llvm::MachineInstr &instruction = *next++;
        const FrameUse use = References::useOf(idAt<Opcode>(instruction.getOpcode()));
        if (use >= FrameUse::firstAccess)
          rewriteAccess(instruction, *References::accessOf(use));
        else if (use != FrameUse::none) [[unlikely]]
          rewriteOther(instruction, use);
      }
      if (!far_.empty()) [[unlikely]]
        rewriteFar(block);
    }
  }

  /// From the operand that holds a frame index to the one that holds its offset.
  static constexpr unsigned offsetDistance = std::max<unsigned>(Tables::uniformOffsetDistance, 1);

  static void apply(llvm::MachineInstr &instruction, unsigned operand,
                    const FrameReference &reference) {
    instruction.getOperand(operand).ChangeToRegister(index(reference.address.base), false);
    const FrameAccess *access = reference.access;
    if (!access)
      return;
    instruction.getOperand(operand + offsetDistance)
        .setImm(access->field.encode(reference.address.offset));
    if (Tables::uniformOffsetDistance == 0 && instruction.getOpcode() != index(access->opcode))
      instruction.setDesc(
          instruction.getMF()->getSubtarget().getInstrInfo()->get(index(access->opcode)));
  }

private:
  struct FarReference {
    llvm::MachineInstr *instruction;
    unsigned operand;
    FrameAddress address;
    const FrameAccess *access;
  };

  bool hasCallFrames() const {
    return llvm::any_of(function_.getRegInfo().def_instructions(index(Tables::stackPointer)),
                        [](const llvm::MachineInstr &instruction) {
                          return References::useOf(idAt<Opcode>(instruction.getOpcode())) ==
                                 FrameUse::callFrame;
                        });
  }

  /// Reserving the base pointer does not keep it from inline assembly, or from a callee of another
  /// convention. Such an instruction may destroy it, but nothing may keep a value in it.
  [[gnu::noinline]] void repairBasePointer() {
    llvm::SmallVector<llvm::MachineInstr *> destroyers;
    bool isRead = false;
    for (llvm::MachineBasicBlock &block : function_) {
      for (llvm::MachineInstr &instruction :
           llvm::instructionsWithoutDebug(block.begin(), block.end())) {
        isRead |= mentions<T>(instruction.all_uses(), Tables::basePointer);
        // A pseudo-instruction of the target that borrows the register gives it back.
        const bool borrows = instruction.isPseudo() && !instruction.isCall() &&
                             llvm::isTargetSpecificOpcode(instruction.getOpcode());
        if (!borrows && mentions<T>(instruction.all_defs(), Tables::basePointer))
          destroyers.push_back(&instruction);
      }
    }
    for (llvm::MachineInstr *destroyer : destroyers) {
      if (isRead || destroyer->getOpcode() == llvm::TargetOpcode::INLINEASM_BR)
        return destroyer->emitGenericError("the frame needs " +
                                           llvm::Twine(RegisterInfo<T>::name(Tables::basePointer)) +
                                           " as its base pointer");
      auto sink = MachineFrameSink<T>::after(*destroyer);
      Lowering::emitBasePointer(plan_, sink);
    }
  }

  FrameReference resolve(const llvm::MachineOperand &operand, std::int64_t displacement,
                         const FrameAccess *access) const {
    return references_.resolve(frame_.getObjectOffset(operand.getIndex()), displacement, access);
  }

  void rewriteAccess(llvm::MachineInstr &instruction, const FrameAccess &access) {
    const llvm::MachineOperand &base = instruction.getOperand(access.baseOperand);
    if (!base.isFI())
      return;
    const std::int64_t field = instruction.getOperand(access.baseOperand + offsetDistance).getImm();
    const FrameReference reference = resolve(base, access.field.decode(field), &access);
    if (reference.access) [[likely]]
      apply(instruction, access.baseOperand, reference);
    else
      deferOrCompute({&instruction, access.baseOperand, reference.address, &access});
  }

  /// An instruction that yields the address can build it in its own result.
  [[gnu::noinline]] void deferOrCompute(const FarReference &far) {
    llvm::MachineInstr &instruction = *far.instruction;
    const Reg result =
        far.access->yieldsAddress ? idAt<Reg>(instruction.getOperand(0).getReg().id()) : Reg::none;
    // Further operands say something about liveness, so that the instruction has to stay.
    if (result == Reg::none || result == Tables::stackPointer ||
        instruction.getNumOperands() != instruction.getDesc().getNumOperands()) {
      far_.push_back(far);
      return;
    }
    auto sink = MachineFrameSink<T>::before(instruction);
    FrameArithmetic<T>::compute(sink, result, far.address.base, far.address.offset);
    instruction.eraseFromParent();
  }

  [[gnu::noinline]] void rewriteOther(llvm::MachineInstr &instruction, FrameUse use) {
    if (use == FrameUse::callFrame)
      return rewriteCallFrame(instruction);
    for (llvm::MachineOperand &operand : instruction.operands()) {
      // DBG_PHI names a slot, which a later pass looks up.
      if (!operand.isFI() || instruction.isDebugPHI())
        continue;
      if (Tables::uniformOffsetDistance != 0 && instruction.isInlineAsm()) {
        rewriteAsmAddress(instruction, operand);
        continue;
      }
      const FrameReference reference = resolve(operand, 0, nullptr);
      if (instruction.isDebugValue())
        rewriteDebugValue(instruction, operand, reference.address.base, reference.address.offset);
      else if (reference.address.offset == 0 && !instruction.isInlineAsm())
        apply(instruction, operand.getOperandNo(), reference);
      else
        far_.push_back({&instruction, operand.getOperandNo(), reference.address, nullptr});
    }
  }

  /// Where every address has the same form, those of inline assembly have an offset too.
  void rewriteAsmAddress(llvm::MachineInstr &assembly, llvm::MachineOperand &base) {
    llvm::MachineOperand &offset = assembly.getOperand(base.getOperandNo() + offsetDistance);
    const FrameAddress address = resolve(base, offset.getImm(), nullptr).address;
    const bool fits = std::in_range<std::int32_t>(address.offset);
    offset.setImm(fits ? address.offset : 0);
    if (fits)
      base.ChangeToRegister(index(address.base), false);
    else
      far_.push_back({&assembly, base.getOperandNo(), address, nullptr});
  }

  void rewriteCallFrame(llvm::MachineInstr &instruction) {
    if (plan_.hasDynamicObjects) {
      auto sink = MachineFrameSink<T>::before(instruction);
      const std::int64_t size = instruction.getOperand(0).getImm();
      if (instruction.getOpcode() == index(Tables::callFrameSetup))
        Lowering::emitCallSetup(plan_, sink, size);
      else
        Lowering::emitCallDestroy(sink, size);
    }
    instruction.eraseFromParent();
  }

  /// Goes up the block, so that liveness is computed once for all its far references.
  [[gnu::noinline]] void rewriteFar(llvm::MachineBasicBlock &block) {
    ScratchFinder<T> finder(block);
    for (const FarReference &far : llvm::reverse(far_)) {
      llvm::MachineInstr &instruction = *far.instruction;
      finder.moveBefore(instruction);
      if (const Reg scratch = finder.findFor(instruction); scratch != Reg::none)
        reach(far, far.address, scratch);
      else
        reachByBorrowing(far, finder.findUnnamedBy(instruction));
    }
    far_.clear();
  }

  void reach(const FarReference &far, FrameAddress address, Reg scratch) {
    auto sink = MachineFrameSink<T>::before(*far.instruction);
    apply(*far.instruction, far.operand, References::emitFar(sink, address, far.access, scratch));
  }

  void reachByBorrowing(const FarReference &far, Reg borrowed) {
    llvm::MachineInstr &instruction = *far.instruction;
    // Inline assembly may branch, or use the stack pointer. So may the result of an instruction.
    if (borrowed == Reg::none || instruction.isInlineAsm() ||
        instruction.definesRegister(index(Tables::stackPointer), nullptr)) {
      instruction.emitGenericError("no register is left for the address of a stack object");
      reach(far, far.address, Tables::scratch.front());
      return;
    }
    auto before = MachineFrameSink<T>::before(instruction);
    Lowering::emitBorrow(plan_, before, borrowed);
    FrameAddress address = far.address;
    if (address.base == Tables::stackPointer)
      address.offset += Lowering::borrowedSize;
    reach(far, address, borrowed);
    auto after = MachineFrameSink<T>::after(instruction);
    Lowering::emitRepay(plan_, after, borrowed);
  }

  llvm::MachineFunction &function_;
  const llvm::MachineFrameInfo &frame_;
  const FramePlan &plan_;
  References references_;
  /// Those of the current block, in order.
  llvm::SmallVector<FarReference, 8> far_;
};

} // namespace tessel
