// Replaces frame indices, once the objects have their offsets.
#pragma once

#include "tessel/llvm/frame_debug.hpp"
#include "tessel/llvm/targets/amdgpu/frame/survey.hpp"
#include "tessel/llvm/targets/amdgpu/frame/transfers.hpp"

namespace tessel::amdgpu {

class IndexRewriter {
public:
  static void run(Frame &frame, const Survey &survey) {
    LazyLiveness liveness;
    const llvm::MachineBasicBlock *block = nullptr;
    // Liveness may stand at a replaced instruction, which is then erased last. Otherwise it is
    // erased at once, and the next replacement takes its memory while that is in the cache.
    llvm::SmallVector<llvm::MachineInstr *, 32> replaced;
    for (const StackReference &reference : llvm::reverse(survey.references)) {
      llvm::MachineInstr &instruction = *reference.instruction;
      if (std::exchange(block, instruction.getParent()) != instruction.getParent())
        liveness.reset();
      if (IndexRewriter(frame, reference, liveness).rewrite(reference) == Outcome::changed)
        continue;
      if (liveness)
        replaced.push_back(&instruction);
      else
        instruction.eraseFromParent();
    }
    for (llvm::MachineInstr *instruction : replaced)
      instruction->eraseFromParent();
  }

private:
  enum class Outcome : bool { changed, replaced };

  IndexRewriter(Frame &frame, const StackReference &reference, LazyLiveness &liveness)
      : frame_(frame), instruction_(*reference.instruction),
        site_(frame, instruction_, reference.sccIsLive, liveness) {}

  Outcome rewrite(const StackReference &reference) {
    using enum StackReference::Kind;
    switch (reference.kind) {
    case buffer: rewriteBuffer(reference.operand); return Outcome::changed;
    case scratch: rewriteScratch(reference.operand); return Outcome::changed;
    case debug: rewriteDebug(); return Outcome::changed;
    case vectorSpill: transferVector(site_, transferOf(instruction_)); return Outcome::replaced;
    case scalarSpill: transferScalar(site_, transferOf(instruction_)); return Outcome::replaced;
    case wholeWaveSpill:
      withWholeWave(site_, [&] { transferVector(site_, transferOf(instruction_)); });
      return Outcome::replaced;
    case move:
    case source: break;
    }
    if (replaceComputation(reference))
      return Outcome::replaced;
    for (llvm::MachineOperand &source : instruction_.explicit_operands())
      if (source.isFI())
        rewriteSource(source);
    return Outcome::changed;
  }

  llvm::MachineOperand &operand(unsigned position) { return instruction_.getOperand(position); }

  /// The opcode whose name has `to` in the place of `from`. The forms of one access lie close.
  static Opcode siblingOf(Opcode opcode, std::string_view from, std::string_view to) {
    const std::string_view name = Instrs::name(opcode);
    const std::string_view head = name.substr(0, name.rfind(from));
    const std::string_view tail = name.substr(head.size() + from.size());
    for (int step = 2;; ++step) {
      const Opcode other = idAt<Opcode>(index(opcode) + (step % 2 == 0 ? step / 2 : -step / 2));
      const std::string_view candidate = Instrs::name(other);
      if (candidate.size() == head.size() + to.size() + tail.size() &&
          candidate.starts_with(head) && candidate.substr(head.size()).starts_with(to) &&
          candidate.ends_with(tail))
        return other;
    }
  }

  /// Loads of a half keep the other half, through an operand that is tied to the result.
  void dropAddress(unsigned position, Opcode opcode) {
    const unsigned tied = operand(0).isTied() ? instruction_.findTiedOperandIdx(0) : 0;
    instruction_.untieRegOperand(0);
    instruction_.removeOperand(position);
    instruction_.setDesc(frame_.describe(opcode));
    if (tied != 0)
      instruction_.tieOperands(0, tied - 1);
  }

  /// The operands are the address, the descriptor, the scalar offset and the immediate.
  void rewriteBuffer(unsigned position) {
    const StackAddress address =
        frame_.addressOf(operand(position).getIndex(), operand(position + 3).getImm());
    withAccessOperands(site_, address, 1, [&](Reg base, std::int64_t offset) {
      if (base != Reg::none)
        operand(position + 2).ChangeToRegister(index(base), false);
      operand(position + 3).setImm(offset);
      dropAddress(position, siblingOf(opcodeOf(instruction_), "OFFEN", "OFFSET"));
      site_.goAfter();
    });
  }

  void rewriteScratch(unsigned position) {
    const StackAddress address =
        frame_.addressOf(operand(position).getIndex(), operand(position + 1).getImm());
    withAccessOperands(site_, address, 1, [&](Reg base, std::int64_t offset) {
      const Opcode opcode = opcodeOf(instruction_);
      operand(position + 1).setImm(offset);
      if (base != Reg::none)
        operand(position).ChangeToRegister(index(base), false);
      else if (!llvm::StringRef(Instrs::name(opcode)).contains("_SVS"))
        dropAddress(position, siblingOf(opcode, "_SADDR", "_ST"));
      else
        dropAddress(position, siblingOf(opcode, "_SVS", ""));
      site_.goAfter();
    });
  }

  /// A debugger cannot be told of an object that is gone, nor of an address with no base.
  void rewriteDebug() {
    for (llvm::MachineOperand &location : instruction_.operands()) {
      if (!location.isFI() || !instruction_.isDebugValue())
        continue;
      if (frame_.objects.isDeadObjectIndex(location.getIndex())) {
        location.ChangeToRegister(0, false);
      } else {
        const StackAddress address = frame_.addressOf(location.getIndex());
        rewriteDebugValue(instruction_, location, address.base, address.offset);
      }
    }
  }

  /// A move of an address, or an add of a constant to one, becomes the code that computes the sum.
  bool replaceComputation(const StackReference &reference) {
    const Opcode opcode = opcodeOf(instruction_);
    const llvm::MCInstrDesc &descriptor = instruction_.getDesc();
    // Further operands say something about liveness, so that the instruction has to stay.
    if (instruction_.getNumImplicitOperands() !=
        descriptor.implicit_uses().size() + descriptor.implicit_defs().size())
      return false;
    std::int64_t addend = 0;
    if (reference.kind != StackReference::Kind::move) {
      const bool onlyAdds = opcode == inst::V_ADD_U32_e32 ||
                            (opcode == inst::V_ADD_U32_e64 && operand(3).getImm() == 0) ||
                            (opcode == inst::S_ADD_I32 && operand(3).isDead());
      if (!onlyAdds || !operand(3 - reference.operand).isImm())
        return false;
      addend = operand(3 - reference.operand).getImm();
    }
    const Reg result = regOf(operand(0));
    StackAddress address = frame_.addressOf(reference.object(), addend);
    address.offset = static_cast<std::int32_t>(address.offset);
    if (isVgpr(result))
      computeVector(site_, result, address);
    else
      computeScalar(site_, result, address, Counting::lane);
    return true;
  }

  /// Whether the constant can stand for `source` within the limits on literals and the constant
  /// bus.
  bool takesConstant(const llvm::MachineOperand &source, RegClass regClass, std::int64_t value) {
    const std::string_view name = Instrs::name(opcodeOf(instruction_));
    const bool isScalar = name.starts_with("S_") && !instruction_.mayLoadOrStore();
    const bool isShort = name.ends_with("_e32");
    if (!Regs::contains(regClass, reg::SGPR0) || !(isScalar || isShort || name.ends_with("_e64")))
      return false;
    const auto isRegister = [&](const llvm::MachineOperand &other) {
      return &other == &source || other.isReg();
    };
    return isInlineInteger(value) ||
           ((isScalar || isShort) && llvm::all_of(instruction_.operands(), isRegister) &&
            !mentions<RegisterFile>(instruction_.all_uses(), reg::VCC));
  }

  /// The instruction's own result, if that can hold the address until it is written.
  Reg reusableResult(RegClass file) {
    if (instruction_.getNumExplicitDefs() == 0 || operand(0).isEarlyClobber())
      return Reg::none;
    const Reg result = regOf(operand(0));
    const bool isUsable = Regs::contains(file, result) && !frame_.isReserved(result) &&
                          !mentions<RegisterFile>(instruction_.all_uses(), result);
    return isUsable ? result : Reg::none;
  }

  void rewriteSource(llvm::MachineOperand &source) {
    const StackAddress address = frame_.addressOf(source.getIndex());
    const RegClass regClass = Instrs::operandClass(opcodeOf(instruction_), source.getOperandNo());
    if (address.base == Reg::none && takesConstant(source, regClass, address.offset))
      return source.ChangeToImmediate(address.offset);

    site_.goBefore();
    const auto use = [&](Reg held) {
      source.ChangeToRegister(index(held), false);
      site_.goAfter();
    };
    if (regClass != RegClass::none && !Regs::contains(regClass, reg::VGPR0)) {
      const Reg result = reusableResult(reg_class::SGPR_32);
      if (result == Reg::none || (frame_.model.isFlat && address.offset == 0))
        return withScalarAddress(site_, address, Counting::lane, use);
      computeScalar(site_, result, address, Counting::lane);
      return use(result);
    }

    // A VGPR leaves the constant bus to the other sources.
    const auto computeAndUse = [&](Reg held) {
      computeVector(site_, held, address);
      use(held);
    };
    Reg free = reusableResult(reg_class::VGPR_32);
    if (free == Reg::none)
      free = site_.findFree(reg_class::VGPR_32);
    if (free != Reg::none)
      return computeAndUse(free);
    if (std::exchange(hasBorrowed_, true))
      site_.reportNoRegister();
    withBorrowedVector(site_, computeAndUse);
  }

  Frame &frame_;
  llvm::MachineInstr &instruction_;
  Site site_;
  /// There is one emergency slot.
  bool hasBorrowed_ = false;
};

} // namespace tessel::amdgpu
