// Builds the MachineFunction for finished `Code`. Nothing here can fail.
#pragma once

#include "tessel/llvm/export/debug_values.hpp"
#include "tessel/llvm/export/exceptions.hpp"
#include "tessel/llvm/export/inline_asm.hpp"
#include "tessel/llvm/export/instructions.hpp"
#include "tessel/llvm/export/operands.hpp"
#include "tessel/llvm/import/function.hpp"

namespace tessel {

class FunctionExporter {
public:
  FunctionExporter(const FunctionImporter &source, const RegisterLookups &registers)
      : source_(source), graph_(source.graph()), operands_(registers) {}

  /// Only the optimising passes read memory operands, flags and probabilities.
  void run(llvm::MachineFunction &function, const Code &code, bool optimizes) {
    function_ = &function;
    code_ = &code;
    optimizes_ = optimizes;
    describesAccesses_ = source_.isForLanes();
    hasLocations_ = function.getFunction().getSubprogram() != nullptr;
    descriptors_ = function.getSubtarget().getInstrInfo();
    operands_.begin(function, graph_, optimizes);
    writer_.begin(function, code);
    for (const Reg reg : code.liveIns) {
      function.front().addLiveIn(llvm::MCRegister(index(reg)));
      function.getRegInfo().addLiveIn(index(reg));
    }
    for (const auto &[type, id] : source_.exceptions().typeIds)
      function.getTypeIDFor(type);

    addBlocks();
    function.setExposesReturnsTwice(source_.returnsTwice());
    function.setCallsUnwindInit(source_.frameNeeds().savesAllRegisters);
    function.getFrameInfo().setFrameAddressIsTaken(source_.frameNeeds().framePointer);
    source_.debug().forEachHome([&](const VariableLocation &location, FrameObjectId object) {
      exportHome(function, location, operands_.frameIndex(object));
    });
  }

private:
  /// An unreachable loop can define a value by itself, which LLVM's optimising passes follow
  /// forever.
  void addBlocks() {
    llvm::SmallVector<llvm::MachineBasicBlock *, 4> unreached;
    for (const BlockId id : graph_.layout) {
      llvm::MachineBasicBlock &block = operands_.block(id);
      if (optimizes_ && !source_.isReached(id)) [[unlikely]] {
        unreached.push_back(&block);
        continue;
      }
      for (const Instruction &instruction : code_->instructionsOf(id))
        add(block, instruction);
    }
    for (llvm::MachineBasicBlock *block : unreached) {
      for (; !block->succ_empty(); block->removeSuccessor(block->succ_begin()))
        (*block->succ_begin())->removePHIsIncomingValuesForPredecessor(*block);
    }
  }

  [[gnu::always_inline]] void add(llvm::MachineBasicBlock &block, const Instruction &instruction) {
    const unsigned opcode = index(instruction.opcode);
    if (isFrontEnds(opcode)) [[unlikely]]
      return addFrontEnds(block, instruction);

    const llvm::MCInstrDesc &descriptor = descriptors_->get(opcode);
    llvm::MachineInstr &made = writer_.add(block, descriptor, instruction);
    if (descriptor.mayRaiseFPException())
      made.setFlag(llvm::MachineInstr::NoFPExcept);
    if (descriptor.isCall())
      noteCall(descriptor);
    if (hasLocations_)
      locate(made, instruction.node);
    if (optimizes_)
      annotate(made, instruction);
    else if (describesAccesses_ && instruction.access != NodeId{})
      made.setMemRefs(*function_, memoryOperand(instruction.access));
  }

  /// Whether the instruction needs more than `Code` says of it.
  static bool isFrontEnds(unsigned opcode) {
    using namespace llvm::TargetOpcode;
    return opcode == INLINEASM || opcode == DBG_VALUE || opcode == EH_LABEL ||
           opcode == LOAD_STACK_GUARD || opcode == FAKE_USE;
  }

  [[gnu::noinline]] void addFrontEnds(llvm::MachineBasicBlock &block,
                                      const Instruction &instruction) {
    const std::span<const Operand> operands = code_->operandsOf(instruction);
    const unsigned opcode = index(instruction.opcode);
    const auto blockOf = [&](const llvm::BasicBlock *source) -> llvm::MachineBasicBlock & {
      return operands_.block(source_.idOf(source));
    };
    if (opcode == llvm::TargetOpcode::INLINEASM)
      return exportInlineAsm(block, source_.assemblyOf(instruction.node), operands, operands_,
                             blockOf);
    if (opcode == llvm::TargetOpcode::DBG_VALUE)
      return exportDebugValue(
          block, *static_cast<const VariableLocation *>(graph_.debugUses[operands[1].value].handle),
          writer_.operandOf(instruction, 0));

    llvm::MachineInstr &made = writer_.add(block, descriptors_->get(opcode), instruction);
    locate(made, instruction.node);
    if (opcode == llvm::TargetOpcode::FAKE_USE)
      function_->setHasFakeUses(true);
    else if (opcode == llvm::TargetOpcode::LOAD_STACK_GUARD)
      describeGuard(made);
    else if (const auto *invoke =
                 llvm::dyn_cast<llvm::InvokeInst>(source_.originOf(instruction.node)))
      labels_.aroundInvoke(made, blockOf(invoke->getUnwindDest()));
    else
      LabelExporter::atPad(made);
  }

  /// LLVM's target finds the guard's variable, if it is one, in the memory operand.
  void describeGuard(llvm::MachineInstr &load) {
    using llvm::MachineMemOperand;
    const llvm::Module &module = *function_->getFunction().getParent();
    const llvm::Value *guard =
        function_->getSubtarget().getTargetLowering()->getSDagStackGuard(module);
    if (!guard)
      return;
    const llvm::DataLayout &layout = module.getDataLayout();
    load.setMemRefs(*function_, function_->getMachineMemOperand(
                                    llvm::MachinePointerInfo(guard),
                                    MachineMemOperand::MOLoad | MachineMemOperand::MOInvariant |
                                        MachineMemOperand::MODereferenceable,
                                    llvm::LLT::scalar(layout.getPointerSizeInBits()),
                                    layout.getPointerABIAlignment(0)));
  }

  void noteCall(const llvm::MCInstrDesc &descriptor) {
    llvm::MachineFrameInfo &frame = function_->getFrameInfo();
    if (descriptor.isReturn())
      return frame.setHasTailCall();
    frame.setHasCalls(true);
    frame.setAdjustsStack(true);
  }

  /// A floating node has no place of its own, so that the debugger does not jump to it.
  void locate(llvm::MachineInstr &made, NodeId node) {
    const llvm::Instruction *origin = source_.originOf(node);
    if (origin && !graph_[node].is(NodeFlags::floating))
      made.setDebugLoc(origin->getDebugLoc());
  }

  [[gnu::noinline]] void annotate(llvm::MachineInstr &made, const Instruction &instruction) {
    if (instruction.access != NodeId{})
      made.setMemRefs(*function_, memoryOperand(instruction.access));
    else if (made.getDesc().mayLoad())
      describePooledLoad(made, instruction);
    const Node &node = graph_[instruction.node];
    const llvm::Instruction *origin = source_.originOf(instruction.node);
    if (made.getDesc().mayRaiseFPException() && node.flags >= NodeFlags::reassociate)
      made.setFlags(made.getFlags() | llvm::MachineInstr::copyFlagsFromInstruction(*origin));
    if (llvm::isa_and_present<llvm::SelectInst>(origin) &&
        origin->hasMetadata(llvm::LLVMContext::MD_unpredictable))
      made.setFlag(llvm::MachineInstr::Unpredictable);
    if (made.getDesc().isCall() || made.getDesc().isTrap())
      if (const auto *call = llvm::dyn_cast_if_present<llvm::CallBase>(origin);
          call && call->cannotMerge())
        made.setFlag(llvm::MachineInstr::NoMerge);
  }

  /// Later passes move and fold such a load only if they know that its value never changes.
  void describePooledLoad(llvm::MachineInstr &made, const Instruction &instruction) {
    using llvm::MachineMemOperand;
    const std::span<const Operand> operands = code_->operandsOf(instruction);
    const auto pooled = std::ranges::find(operands, Operand::Kind::pooled, &Operand::kind);
    if (pooled == operands.end())
      return;
    made.setMemRefs(*function_, function_->getMachineMemOperand(
                                    llvm::MachinePointerInfo::getConstantPool(*function_),
                                    MachineMemOperand::MOLoad | MachineMemOperand::MOInvariant |
                                        MachineMemOperand::MODereferenceable,
                                    llvm::LLT::scalar(8 * pooled->id), llvm::Align(pooled->id)));
  }

  llvm::MachinePointerInfo pointerInfo(NodeId pointer) const {
    const NodeView address(graph_, pointer);
    const bool hasOffset = address.op() == Op::add && address.operand(1).op() == Op::imm;
    const NodeView base = hasOffset ? address.operand(0) : address;
    const std::int64_t offset = hasOffset ? address.operand(1).value() : 0;
    if (base.op() == Op::constpool)
      return llvm::MachinePointerInfo::getConstantPool(*function_);
    if (base.op() == Op::physicalRegister)
      return llvm::MachinePointerInfo::getStack(*function_, offset);
    if (base.op() != Op::frameindex)
      return llvm::MachinePointerInfo();
    const auto object = idAt<FrameObjectId>(base.value());
    if (const void *alloca = graph_.frameObjects[object].handle)
      return llvm::MachinePointerInfo(static_cast<const llvm::AllocaInst *>(alloca), offset);
    return llvm::MachinePointerInfo::getFixedStack(*function_, operands_.frameIndex(object),
                                                   offset);
  }

  llvm::MachineMemOperand *memoryOperand(NodeId id) const {
    using llvm::MachineMemOperand;
    const Node &node = graph_[id];
    const Access access = node.access();
    const bool isLoad = node.type != Type::none;
    auto flags = isLoad ? MachineMemOperand::MOLoad : MachineMemOperand::MOStore;
    if (node.op >= Op::atomicCompareSwap)
      flags |= MachineMemOperand::MOStore;
    if (access.isVolatile)
      flags |= MachineMemOperand::MOVolatile;
    if (node.is(NodeFlags::floating) || access.isInvariant)
      flags |= MachineMemOperand::MOInvariant | MachineMemOperand::MODereferenceable;

    const llvm::Instruction *origin = access.isOrigins ? source_.originOf(id) : nullptr;
    llvm::MachinePointerInfo pointer =
        origin ? llvm::MachinePointerInfo(origin->getOperand(isLoad ? 0 : 1), access.offset)
               : pointerInfo(node.operands[isLoad ? 0 : 1]);
    pointer.AddrSpace = std::max<unsigned>(pointer.AddrSpace, access.addressSpace);
    const bool isAtomic = origin && access.ordering != Ordering::notAtomic;
    const auto bits = static_cast<unsigned>(roundUp(source_.types()[access.type].bits, 8));
    return function_->getMachineMemOperand(
        pointer, flags, llvm::LLT::scalar(bits), llvm::Align(access.alignment()),
        origin ? origin->getAAMetadata() : llvm::AAMDNodes(), nullptr,
        isAtomic ? *llvm::getAtomicSyncScopeID(origin)
                 : llvm::SyncScope::ID{llvm::SyncScope::System},
        static_cast<llvm::AtomicOrdering>(access.ordering));
  }

  const FunctionImporter &source_;
  const Graph &graph_;
  OperandExporter operands_;
  InstructionWriter writer_{operands_};
  LabelExporter labels_;
  llvm::MachineFunction *function_ = nullptr;
  const Code *code_ = nullptr;
  const llvm::MCInstrInfo *descriptors_ = nullptr;
  bool optimizes_ = false;
  /// A GPU's passes order and await accesses by their memory operands, at every level.
  bool describesAccesses_ = false;
  bool hasLocations_ = false;
};

} // namespace tessel
