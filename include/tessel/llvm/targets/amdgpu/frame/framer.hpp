// AMDGPU's frame lowering, in the place of LLVM's prologue/epilogue pass. docs/amdgpu-frames.md
// describes the steps.
#pragma once

#include "tessel/llvm/backend.hpp"
#include "tessel/llvm/frame_objects.hpp"
#include "tessel/llvm/targets/amdgpu/frame/callable.hpp"
#include "tessel/llvm/targets/amdgpu/frame/entry.hpp"
#include "tessel/llvm/targets/amdgpu/frame/indices.hpp"
#include "tessel/llvm/targets/amdgpu/frame/inference.hpp"
#include "tessel/llvm/targets/amdgpu/frame/slots.hpp"

namespace tessel::amdgpu {

class Framer final : public FunctionFramer {
public:
  std::optional<Refusal> check(const llvm::MachineFunction &function) override {
    // A new module may reuse the addresses that the caches know.
    if (function.getFunctionNumber() == 0) {
      models_.clear();
      wishes_.clear();
    }
    const llvm::CallingConv::ID convention = function.getFunction().getCallingConv();
    if (modelOf(function).generation == 0)
      return Refusal{"frames are lowered only for GFX9, GFX10 and GFX11"};
    if (!isEntryConvention(convention) && !isCallableConvention(convention))
      return Refusal{"it is not a kernel, a compute shader or an ordinary function"};
    if (const std::string &refusal = wishesOf(function).refusal; !refusal.empty())
      return Refusal{refusal};
    return std::nullopt;
  }

  void prepare(llvm::MachineFunction &) override {}

  void lower(llvm::MachineFunction &function) override {
    function.getFrameInfo().setMaxCallFrameSize(0);
    function.getFrameInfo().setCalleeSavedInfoValid(true);
    if (isBareKernel(function))
      return;
    Frame frame{function, modelOf(function), wishesOf(function), plan_};
    survey_.run(frame);
    if (!inferState(frame, survey_))
      frame.state = access_.read(function);
    const Reg oldAgprCopy = frame.state.agprCopy;
    const Reg oldLongBranch = frame.state.longBranch;

    moveVectorsDown(frame);
    SpillHomes::assign(frame, survey_);
    const bool hasObjects = removeDeadSlots(frame, survey_);
    moveScalarsDown(frame, survey_);
    // Where a long branch finds no free pair, LLVM borrows one through the emergency slot.
    const bool mayBorrowLater = frame.state.longBranch == Reg::none &&
                                mayBranchFar(function, survey_.numInstructions) &&
                                !hasManySparePairs(frame);
    if (mayBorrowLater || survey_.has(StackReference::Kind::scalarSpill) ||
        survey_.has(StackReference::Kind::source))
      frame.emergencySlot = frame.addSlot();

    if (frame.state.isEntry)
      lowerEntry(frame, hasObjects || mayBorrowLater);
    else
      lowerCallable(frame);
    reportSize(frame);
    if (mayBorrowLater || frame.state.agprCopy != oldAgprCopy ||
        frame.state.longBranch != oldLongBranch)
      publishState(frame);
  }

private:
  /// A wave's offsets, which count all its lanes, have to fit 31 bits.
  static constexpr std::uint64_t maxFrameSize = 1 << 24;
  static constexpr UpwardStack callableStack{
      .entryAlignment = 16, .callAlignment = 16, .leafAlignment = 4, .maxFrameSize = maxFrameSize};
  static constexpr UpwardStack entryStack{.entryAlignment = llvm::Value::MaximumAlignment,
                                          .callAlignment = 16,
                                          .leafAlignment = 4,
                                          .maxFrameSize = maxFrameSize};

  const ScratchModel &modelOf(const llvm::MachineFunction &function) {
    const bool isEntry = isEntryConvention(function.getFunction().getCallingConv());
    return models_.try_emplace({&function.getSubtarget(), isEntry}, function).first->second;
  }

  const FrameWishes &wishesOf(const llvm::MachineFunction &function) {
    const llvm::Function &source = function.getFunction();
    return wishes_.try_emplace(source.getAttributes().getFnAttrs(), source).first->second;
  }

  /// Enough that one is left after the frame has taken what it needs.
  static bool hasManySparePairs(const Frame &frame) {
    return llvm::count_if(Regs::members(reg_class::SGPR_64),
                          [&](Reg reg) { return frame.isSpare(reg); }) > 3;
  }

  void plan(Frame &frame) {
    const llvm::MachineFrameInfo &objects = frame.objects;
    readFrameObjects(objects, request_);
    request_.incomingSize = 0;
    for (int object = objects.getObjectIndexBegin(); object < 0; ++object)
      request_.incomingSize =
          std::max<std::int64_t>(static_cast<std::int64_t>(request_.incomingSize),
                                 objects.getObjectOffset(object) + objects.getObjectSize(object));
    const llvm::MaybeAlign demanded = frame.function.getFunction().getFnStackAlign();
    request_.alignment = objects.isStackRealignable() ? demanded.valueOrOne().value() : 1;
    request_.makesCalls = objects.hasCalls();
    request_.hasDynamicObjects = objects.hasVarSizedObjects();
    request_.wantsFramePointer = frame.wantsFramePointer();
    planUpward(frame.state.isEntry ? entryStack : callableStack, request_, plan_);
  }

  void rewriteIndices(Frame &frame) {
    writeObjectOffsets(plan_.offsets, 0, frame.objects);
    frame.objects.setStackSize(plan_.size);
    IndexRewriter::run(frame, survey_);
  }

  void lowerEntry(Frame &frame, bool hasObjects) {
    EntryPrologue prologue(frame, hasObjects);
    plan(frame);
    rewriteIndices(frame);
    prologue.emit();
  }

  void lowerCallable(Frame &frame) {
    SavePlanner planner(frame);
    plan(frame);
    const unsigned numObjects = frame.objects.getNumObjects();
    if (plan_.hasFramePointer)
      planner.addScalar(frame.state.framePointer);
    if (plan_.hasBasePointer)
      planner.addScalar(Frame::basePointer);
    if (frame.objects.getNumObjects() != numObjects)
      plan(frame);
    planner.publish();
    rewriteIndices(frame);
    CallableFrame::emit(frame, planner.saves);
  }

  void reportSize(const Frame &frame) const {
    const llvm::Function &source = frame.function.getFunction();
    const auto size = static_cast<std::uint64_t>(plan_.size);
    if (plan_.isTooLarge)
      frame.reportError("the stack frame exceeds " + llvm::Twine(maxFrameSize) + " bytes");
    else if (size > frame.wishes.warningSize)
      source.getContext().diagnose(
          llvm::DiagnosticInfoStackSize(source, size, frame.wishes.warningSize));
  }

  /// Slow, and so done only where a later pass will ask.
  void publishState(Frame &frame) {
    const FunctionState &state = frame.state;
    llvm::SmallVector<PrivateFields::Change> changes{
        {"vgprForAGPRCopy", StateAccess::spell(state.agprCopy)},
        {"longBranchReservedReg", StateAccess::spell(state.longBranch)}};
    if (state.scratchDescriptor != Reg::none)
      changes.push_back({"scratchRSrcReg", StateAccess::spell(state.scratchDescriptor)});
    if (frame.emergencySlot)
      changes.push_back({"scavengeFI", "%stack." + std::to_string(*frame.emergencySlot)});
    access_.write(frame.function, changes);
  }

  StateAccess access_;
  Survey survey_;
  FrameRequest request_;
  UpwardPlan plan_;
  llvm::SmallDenseMap<std::pair<const llvm::TargetSubtargetInfo *, unsigned>, ScratchModel> models_;
  llvm::SmallDenseMap<llvm::AttributeSet, FrameWishes, 16> wishes_;
};

} // namespace tessel::amdgpu
