// FrameLowering<T> in the place of LLVM's prologue/epilogue pass.
#pragma once

#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/frame_indices.hpp"
#include "tessel/llvm/frame_objects.hpp"
#include "tessel/llvm/frame_policy.hpp"
#include "tessel/llvm/frame_region.hpp"
#include "tessel/llvm/frame_stock_state.hpp"

#include <llvm/CodeGen/MachineInstrBuilder.h>
#include <llvm/IR/DiagnosticInfo.h>

namespace tessel {

template <FrameTarget T>
class Framer final : public FunctionFramer {
  using Tables = typename T::Frame;

public:
  std::optional<Refusal> check(const llvm::MachineFunction &function) override {
    if (function.getFunctionNumber() == 0)
      policies_.clear();
    const FramePolicy &policy = policies_.get(function);
    if (!policy.refusal.empty())
      return Refusal{policy.refusal};
    if (!hasOrdinaryConvention(function))
      return Refusal{"its calling convention saves other registers, or pops its arguments"};
    return std::nullopt;
  }

  void prepare(llvm::MachineFunction &function) override {
    if constexpr (Tables::pushedByCall != 0)
      surveyCallFrames(function);
    if (function.getFrameInfo().hasVarSizedObjects() && policies_.get(function).probeInterval != 0)
      probeStackMoves(function);
  }

  void lower(llvm::MachineFunction &function) override {
    lowerQuietly(function);
    warnOfSize(function, policies_.get(function));
  }

  /// Without the warning that "warn-stack-size" asks for.
  void lowerQuietly(llvm::MachineFunction &function) {
    llvm::MachineFrameInfo &frame = function.getFrameInfo();
    const FramePolicy &policy = policies_.get(function);
    const bool mayPushLater = stock_.mayPushLater(function, policy.optimizesSize);
    if (function.getTarget().getOptLevel() != llvm::CodeGenOptLevel::None)
      dropStockEmergencySlot(function);
    readRequest(function, policy);
    request_.hidesStackMoves = mayPushLater || function.hasInlineAsm();
    FrameLowering<T>::plan(request_, plan_);
    writeFrameObjects(request_, plan_, frame);
    frame.setStackSize(plan_.depth() - Tables::pushedByCall);
    if (plan_.isTooLarge)
      function.getFunction().getContext().diagnose(llvm::DiagnosticInfoUnsupported(
          function.getFunction(),
          "the stack frame exceeds " + llvm::Twine(Tables::maxFrameSize) + " bytes"));

    FrameRegion<T> region(function, plan_, policy.signing != ReturnSigning::always);
    FrameIndexRewriter<T>(function, plan_).run();
    writeSavedRegisters(plan_, frame);
    region.emit();

    if (mayPushLater)
      stock_.declareNoRedZone(function);
    if (plan_.hasFramePointer && function.getFunction().getSubprogram())
      stock_.correctDebugAddresses(function, plan_);
  }

private:
  static bool hasOrdinaryConvention(const llvm::MachineFunction &function) {
    const llvm::CallingConv::ID convention = function.getFunction().getCallingConv();
    if (convention == llvm::CallingConv::Fast)
      return !function.getTarget().Options.GuaranteedTailCallOpt;
    return convention == llvm::CallingConv::C || convention == llvm::CallingConv::Cold;
  }

  /// A pseudo may hide a call, as for a thread's variable. If that overwrites no link register,
  /// only the call frame round it tells.
  static void surveyCallFrames(llvm::MachineFunction &function) {
    llvm::MachineFrameInfo &frame = function.getFrameInfo();
    std::uint64_t largest = 0;
    for (const llvm::MachineOperand &definition :
         function.getRegInfo().def_operands(index(Tables::stackPointer))) {
      const llvm::MachineInstr &setup = *definition.getParent();
      if (setup.getOpcode() != index(Tables::callFrameSetup))
        continue;
      largest = std::max<std::uint64_t>(largest, setup.getOperand(0).getImm());
      frame.setHasCalls(true);
      frame.setAdjustsStack(true);
    }
    frame.setMaxCallFrameSize(largest);
  }

  /// Selection allocates dynamically by copying to the stack pointer. The loop that replaces the
  /// copy is the stock target's, and changes the flags. If its pseudo takes more than the new
  /// value, the hook `probeDownTo` builds it.
  static void probeStackMoves(llvm::MachineFunction &function) {
    llvm::MachineRegisterInfo &registers = function.getRegInfo();
    const llvm::TargetInstrInfo &instructions = *function.getSubtarget().getInstrInfo();
    const llvm::MCInstrDesc &probedMove = instructions.get(index(Tables::probedStackMove));
    for (llvm::MachineBasicBlock &block : function) {
      for (llvm::MachineInstr &copy : block) {
        if (!copy.isCopy() || copy.getOperand(0).getReg() != index(Tables::stackPointer))
          continue;
        if constexpr (requires { T::probeDownTo(copy, probedMove); }) {
          T::probeDownTo(copy, probedMove);
          continue;
        }
        const llvm::Register target =
            registers.createVirtualRegister(instructions.getRegClass(probedMove, 0));
        copy.getOperand(0).setReg(target);
        llvm::BuildMI(block, std::next(copy.getIterator()), copy.getDebugLoc(), probedMove)
            .addReg(target);
      }
    }
  }

  void readRequest(const llvm::MachineFunction &function, const FramePolicy &policy) {
    const llvm::MachineFrameInfo &frame = function.getFrameInfo();
    readFrameObjects(frame, request_);
    request_.clobbered = findClobbered(function);
    request_.outgoingSize = frame.getMaxCallFrameSize();
    request_.alignment = frame.isStackRealignable() ? frame.getMaxAlign().value() : 1;
    request_.makesCalls = frame.hasCalls() || frame.adjustsStack();
    request_.wantsCompact = function.getTarget().getTargetTriple().isOSDarwin();
    request_.allowsRedZone = policy.allowsRedZone;
    request_.hasDynamicObjects = frame.hasVarSizedObjects();
    request_.wantsFramePointer = stockHasFramePointer(frame, policy) ||
                                 (function.callsUnwindInit() &&
                                  function.getRegInfo().isReserved(index(Tables::framePointer)));
    request_.wantsBasePointer = function.getRegInfo().isReserved(index(Tables::basePointer));
    request_.signing = policy.signing;
    request_.probeInterval = policy.probeInterval;
    request_.unwind = policy.unwind;
    if (policy.unwind == UnwindTables::none && function.needsFrameMoves())
      request_.unwind = UnwindTables::synchronous;
  }

  /// The stock target has kept the register from the allocator in these cases.
  static bool stockHasFramePointer(const llvm::MachineFrameInfo &frame, const FramePolicy &policy) {
    using enum FramePolicy::FramePointer;
    if (policy.framePointer == always || (policy.framePointer == withCalls && frame.hasCalls()))
      return true;
    return frame.isFrameAddressTaken() ||
           (frame.shouldRealignStack() && frame.isStackRealignable()) ||
           frame.getMaxCallFrameSize() > Tables::maxCallFrameWithoutFramePointer;
  }

  static SavedSet findClobbered(const llvm::MachineFunction &function) {
    if (function.callsUnwindInit())
      return lowBits(Tables::saved.size());
    const llvm::MachineRegisterInfo &registers = function.getRegInfo();
    SavedSet clobbered = 0;
    for (const SavedAlias &alias : Tables::savedAliases)
      if (!registers.def_empty(index(alias.reg)))
        clobbered |= alias.overlaps;
    // A callee of another convention may destroy more than the function itself does.
    for (unsigned row = 0; row < Tables::saved.size(); ++row)
      if (registers.getUsedPhysRegsMask().test(index(Tables::saved[row].reg)))
        clobbered |= SavedSet{1} << row;
    return clobbered;
  }

  void warnOfSize(const llvm::MachineFunction &function, const FramePolicy &policy) const {
    const llvm::MachineFrameInfo &frame = function.getFrameInfo();
    const llvm::Function &source = function.getFunction();
    const std::uint64_t size = frame.getStackSize() + frame.getUnsafeStackSize();
    if (!plan_.isTooLarge && size > policy.warningSize)
      source.getContext().diagnose(llvm::DiagnosticInfoStackSize(source, size, policy.warningSize));
  }

  FramePolicies<T> policies_;
  StockFrameState<T> stock_;
  FrameRequest request_;
  FramePlan plan_;
};

} // namespace tessel
