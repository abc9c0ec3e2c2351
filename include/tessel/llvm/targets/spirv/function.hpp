// Builds a function's graph for SPIR-V, in one pass over the blocks that can be reached. Pointers,
// aggregates, element addresses and switches stay whole.
#pragma once

#include "tessel/llvm/import/predicates.hpp"
#include "tessel/llvm/targets/spirv/atomics.hpp"
#include "tessel/llvm/targets/spirv/calls.hpp"
#include "tessel/llvm/targets/spirv/intrinsics.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

namespace tessel::spirv {

class FunctionImporter {
public:
  explicit FunctionImporter(Context &context)
      : in_(context), b_(context.b), lowering_(context.lowering), memory_(context.memory) {}

  /// Writes the function's header too. The builder has any refusal.
  ResultId run(const llvm::Function &function) {
    in_.beginFunction(function);
    origins_.assign(1, nullptr);
    phis_.clear();
    pairs_.clear();
    checkAttributes(function);

    // SPIR-V wants each block after its dominators.
    const llvm::ReversePostOrderTraversal order(&function);
    blocks_.assign(function.getMaxBlockNumber(), {});
    for (const llvm::BasicBlock *block : order)
      stateOf(block).first = b_.addBlock(block);
    b_.enter(stateOf(&function.front()).first);
    function_ = calls_.open(function);
    for (const llvm::BasicBlock *block : order)
      importBlock(*block);
    for (const Phi &phi : phis_)
      connect(phi);
    b_.finish();
    return function_;
  }

  /// Null for a node that no instruction made.
  const llvm::Instruction *originOf(NodeId node) const { return origins_[b_.graph[node].origin]; }
  /// The instruction that was being imported when the builder refused.
  const llvm::Instruction *culprit() const { return origins_[b_.graph.origin]; }

private:
  /// One of LLVM's blocks may become several.
  struct BlockState {
    BlockId first = BlockId::none;
    BlockId last = BlockId::none;
    /// A switch may have several edges to one block, and a phi takes only one input from it.
    const llvm::PHINode *lastPhi = nullptr;
  };

  struct Phi {
    const llvm::PHINode *source;
    Value value;
  };

  BlockState &stateOf(const llvm::BasicBlock *block) { return blocks_[block->getNumber()]; }

  /// The consumer makes the frame and the machine code, and cannot be asked for any of these.
  void checkAttributes(const llvm::Function &function) {
    using A = llvm::Attribute;
    if (function.hasStackProtectorFnAttr())
      b_.refuse("SPIR-V has no stack protector");
    if (function.hasPrologueData() || function.hasPrefixData())
      b_.refuse("SPIR-V has no prologue or prefix data");
    for (const A::AttrKind kind :
         {A::SafeStack, A::ShadowCallStack, A::SpeculativeLoadHardening, A::SanitizeMemTag})
      if (function.hasFnAttribute(kind))
        b_.refuse("SPIR-V has no " + A::getNameFromAttrKind(kind).str());
    for (const llvm::StringRef name : {"split-stack", "probe-stack", "zero-call-used-regs"})
      if (const A given = function.getFnAttribute(name);
          given.isValid() && given.getValueAsString() != "skip")
        b_.refuse("SPIR-V has no " + name.str());
  }

  void importBlock(const llvm::BasicBlock &block) {
    if (const BlockId first = stateOf(&block).first; first != b_.currentBlock())
      b_.enter(first);
    for (const llvm::Instruction &instruction : block) {
      if (b_.refusal() || in_.isOutOfTypes()) [[unlikely]]
        return;
      b_.graph.origin = origins_.push(&instruction);
      if (const Value value = import(instruction); value && !instruction.use_empty())
        in_.define(instruction, value);
    }
    stateOf(&block).last = b_.currentBlock();
  }

  void connect(const Phi &phi) {
    if (b_.refusal())
      return;
    b_.graph.origin = origins_.push(phi.source);
    incoming_.clear();
    for (unsigned i = 0; i < phi.source->getNumIncomingValues(); ++i) {
      BlockState &from = stateOf(phi.source->getIncomingBlock(i));
      if (from.last != BlockId::none && std::exchange(from.lastPhi, phi.source) != phi.source)
        incoming_.push({in_(phi.source->getIncomingValue(i)), from.last});
    }
    if (!b_.refusal())
      b_.setIncoming(phi.value, incoming_);
  }

  /// No value if there is none.
  Value import(const llvm::Instruction &instruction) {
    using llvm::cast;
    using I = llvm::Instruction;
    switch (instruction.getOpcode()) {
    case I::Alloca: return allocate(cast<llvm::AllocaInst>(instruction));
    case I::GetElementPtr: return in_.elementAddress(cast<llvm::GEPOperator>(instruction));
    case I::Call: return call(cast<llvm::CallInst>(instruction));
    case I::PHI: return phi(cast<llvm::PHINode>(instruction));
    case I::Br: branch(cast<llvm::BranchInst>(instruction)); return {};
    case I::Switch: switchOn(cast<llvm::SwitchInst>(instruction)); return {};
    case I::Unreachable: b_.effect(op::never_reached, Type::none, 0); return {};
    case I::Fence: atomics_.fence(cast<llvm::FenceInst>(instruction)); return {};
    case I::AtomicRMW: return atomics_.update(cast<llvm::AtomicRMWInst>(instruction));
    case I::AtomicCmpXchg:
      return pair(instruction, atomics_.compareAndSwap(cast<llvm::AtomicCmpXchgInst>(instruction)));
    default: break;
    }
    if (instruction.isEHPad() ||
        (instruction.isTerminator() && !llvm::isa<llvm::ReturnInst>(instruction)))
      return unsupported(instruction);

    std::array<Value, 3> operands;
    for (unsigned i = 0; i < instruction.getNumOperands(); ++i)
      operands[i] = in_(instruction.getOperand(i));
    const Type type = in_.typeOf(instruction);
    return b_.refusal() ? Value{} : compute(instruction, type, operands);
  }

  Value compute(const llvm::Instruction &instruction, Type type, const std::array<Value, 3> &in) {
    using llvm::cast;
    using I = llvm::Instruction;
    if (instruction.isBinaryOp())
      return b_.binary(binaryOpOf(instruction), in[0], in[1], flagsOf(instruction));
    switch (instruction.getOpcode()) {
    case I::Load: {
      const auto &load = cast<llvm::LoadInst>(instruction);
      return load.isAtomic() ? atomics_.load(load) : memory_.load(type, in[0], accessOf(load, {}));
    }
    case I::Store:
      if (const auto &store = cast<llvm::StoreInst>(instruction); store.isAtomic())
        atomics_.store(store);
      else
        memory_.store(in[0], in[1], accessOf(store, {}));
      return {};
    case I::Ret:
      if (in[0])
        calls_.ret(function_, in[0]);
      else
        b_.effect(op::return_nothing, Type::none, 0);
      return {};
    case I::ICmp:
    case I::FCmp:
      return lowering_.compare(condOf(cast<llvm::CmpInst>(instruction).getPredicate()), in[0],
                               in[1]);
    case I::Select: return lowering_.select(type, in[0], in[1], in[2]);
    case I::FNeg: return b_.unary(Op::fneg, in[0]);
    case I::Freeze: return b_.freeze(in[0]);
    case I::ExtractElement: return lowering_.extractLane(in[0], in[1]);
    case I::InsertElement: return lowering_.insertLane(in[0], in[2], in[1]);
    case I::ShuffleVector:
      return lowering_.shuffle(in[0], in[1],
                               cast<llvm::ShuffleVectorInst>(instruction).getShuffleMask());
    case I::ExtractValue: return extract(cast<llvm::ExtractValueInst>(instruction), in[0], type);
    case I::InsertValue:
      return b_.insertAt(in[0], cast<llvm::InsertValueInst>(instruction).getIndices(),
                         memory_.toStored(in[1]));
    case I::BitCast: return in_.registry.isPointer(type) ? in[0] : lowering_.bitcast(in[0], type);
    case I::AddrSpaceCast: return lowering_.changeSpace(in[0], type);
    case I::IntToPtr: return lowering_.fromAddress(in[0], type);
    case I::PtrToAddr:
    case I::PtrToInt: return b_.resize(lowering_.toAddress(in[0]), type, Extension::zero);
    default:
      return instruction.isCast() ? convertNumber(b_, instruction.getOpcode(), in[0], type)
                                  : unsupported(instruction);
    }
  }

  Value unsupported(const llvm::Instruction &instruction) {
    return b_.refuse(std::string(instruction.getOpcodeName()) + " is not supported");
  }

  Value allocate(const llvm::AllocaInst &alloca) {
    if (!alloca.isStaticAlloca() || alloca.getAddressSpace() != index(Space::function))
      return b_.refuse("an alloca must be private, of a constant size and in the first block");
    llvm::Type *type = TypeImporter::allocated(alloca);
    in_.types.require(in_.types.stored(type), type);
    if (b_.refusal())
      return {};
    return memory_.variable(in_.typeOf(alloca), in_.types.extraAlignment(type, alloca.getAlign()));
  }

  Value extract(const llvm::ExtractValueInst &extract, Value whole, Type type) {
    if (const auto found = pairs_.find(extract.getAggregateOperand()); found != pairs_.end())
      return found->second[extract.getIndices()[0]];
    for (const unsigned position : extract.indices())
      whole = b_.extract(whole, position);
    return memory_.fromStored(whole, type);
  }

  /// The struct of an instruction's two results. Most users take it apart again, and it is dead.
  Value pair(const llvm::Instruction &instruction, std::array<Value, 2> results) {
    const Type type = in_.typeOf(instruction);
    if (b_.refusal())
      return {};
    pairs_[&instruction] = results;
    return b_.compose(type, {{memory_.toStored(results[0]), memory_.toStored(results[1])}});
  }

  Value call(const llvm::CallInst &call) {
    const llvm::Function *callee = call.getCalledFunction();
    if (call.isInlineAsm())
      return b_.refuse("inline assembly is not supported");
    if (!callee)
      return b_.refuse("a call must name a function of the same type");
    if (call.isMustTailCall() ||
        call.hasOperandBundlesOtherThan({}) > llvm::isa<llvm::AssumeInst>(call))
      return b_.refuse("musttail and operand bundles are not supported");
    if (!callee->isIntrinsic())
      return calls_.import(call, *callee);

    const auto [op, test] = intrinsics::withOverflow(callee->getIntrinsicID());
    if (op == Op::opaque)
      return intrinsics_.import(call, callee->getIntrinsicID());
    const Value left = in_(call.getArgOperand(0));
    const Value right = in_(call.getArgOperand(1));
    in_.typeOf(call);
    return b_.refusal() ? Value{}
                        : pair(call, {b_.binary(op, left, right), b_.overflows(test, left, right)});
  }

  Value phi(const llvm::PHINode &phi) {
    const Value value = b_.phi(in_.typeOf(phi));
    phis_.push({&phi, value});
    return value;
  }

  void branch(const llvm::BranchInst &branch) {
    const BlockId first = stateOf(branch.getSuccessor(0)).first;
    if (branch.isUnconditional() || branch.getSuccessor(0) == branch.getSuccessor(1))
      return b_.jump(first);
    lowering_.branch(in_(branch.getCondition()), first, stateOf(branch.getSuccessor(1)).first);
  }

  void switchOn(const llvm::SwitchInst &choice) {
    const Value value = in_(choice.getCondition());
    if (b_.bits(value.type) > 64 || choice.getNumCases() > Lowering::maxCases)
      b_.refuse("a switch can have at most 64 bits and 16383 cases");
    if (b_.refusal())
      return;
    std::vector<Case> cases;
    for (const auto &entry : choice.cases())
      cases.push_back(
          {entry.getCaseValue()->getZExtValue(), {stateOf(entry.getCaseSuccessor()).first}});
    lowering_.switchOn(value, stateOf(choice.getDefaultDest()).first, cases);
  }

  Context &in_;
  Builder &b_;
  Lowering &lowering_;
  Memory &memory_;
  CallImporter calls_{in_};
  AtomicImporter atomics_{in_};
  IntrinsicImporter intrinsics_{in_};
  ResultId function_{};
  /// By LLVM's block number.
  Buffer<BlockState> blocks_;
  Buffer<const llvm::Instruction *, Origin> origins_;
  Buffer<Phi> phis_;
  llvm::DenseMap<const llvm::Value *, std::array<Value, 2>> pairs_;
  Buffer<Incoming> incoming_;
};

} // namespace tessel::spirv
