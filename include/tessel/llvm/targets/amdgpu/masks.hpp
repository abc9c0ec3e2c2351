// Divergent control flow. LLVM's earlier passes have structured it, marked it with intrinsics, and
// put a phi on every value that leaves a loop. So lanes that took different paths meet again at a
// known successor of each marked branch, its join, and only the phis there are divergent by it.
#pragma once

#include "tessel/llvm/import/control_flow.hpp"
#include "tessel/targets/amdgpu/target.hpp"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsAMDGPU.h>

namespace tessel::amdgpu {

class MaskImporter {
public:
  MaskImporter(Builder &builder, ValueImporter &values, ControlFlowImporter &control)
      : b_(builder), values_(values), control_(control) {}

  void begin(const llvm::Function &function) {
    forks_.assign(function.getMaxBlockNumber(), {});
    for (const llvm::BasicBlock &block : function)
      if (const llvm::IntrinsicInst *mark = markOf(block.back()))
        forks_[block.back().getSuccessor(isLoop(*mark) ? 0 : 1)->getNumber()] = {&block,
                                                                                 isLoop(*mark)};
    booleans_.clear();
    inputs_.clear();
    untested_.clear();
  }

  /// Says whether the phi is at a join, and so has been imported.
  bool phi(const llvm::PHINode &phi) {
    const Fork fork = forkOf(*phi.getParent());
    if (!fork.block)
      return false;
    if (fork.isLoop && phi.getNumIncomingValues() == 1 && isLoopMask(phi.getIncomingValue(0))) {
      values_.define(phi, values_(phi.getIncomingValue(0)));
      return true;
    }
    const Type type = values_.types(phi.getType());
    const bool hasMasks = hasBooleans(phi.getType());
    const bool takesWords = hasMasks && carriesWords(phi, fork);
    const auto phiOf = [&](Type legal) {
      return b_.phi(takesWords && legal == Type::i1 ? Type::i32 : legal).as(legal);
    };
    const Value merged = hasMasks ? b_.fromRegisters(type, phiOf) : control_.phi(phi);
    if (fork.isLoop || !followsInput(phi))
      markDivergent(merged);
    if (hasMasks)
      booleans_.push({&phi, merged});
    if (takesWords)
      untested_.push({&phi, merged});
    else
      values_.define(phi, merged);
    return true;
  }

  /// What `llvm.amdgcn.if` and `llvm.amdgcn.else` give is defined by the branch on it.
  static bool isLeftToBranch(const llvm::ExtractValueInst &field) {
    return asMark(field.getAggregateOperand()) != nullptr;
  }

  void end(Value mask) {
    b_.effect(op::end_masking, Type::none, 0, mask);
    testWords();
  }

  /// Comes before each instruction that is neither a phi nor the end of masking.
  void testWords() {
    while (!untested_.empty()) {
      const auto [phi, merged] = untested_.pop();
      const WordList parts = registersOf(merged);
      const Value *next = parts.data();
      values_.define(*phi, b_.fromRegisters(merged.type, [&](Type legal) {
        const Value part = *next++;
        return legal == Type::i1 ? b_.compare(Cond::ne, part, 0) : part;
      }));
    }
  }

  /// Says whether the branch is a marked one, and so has been imported.
  bool branch(const llvm::BranchInst &branch) {
    addInputs(*branch.getParent(), *branch.getSuccessor(0));
    if (branch.isConditional() && branch.getSuccessor(1) != branch.getSuccessor(0))
      addInputs(*branch.getParent(), *branch.getSuccessor(1));

    const llvm::IntrinsicInst *mark = markOf(branch);
    if (!mark)
      return false;
    const BlockId next = control_.idOf(branch.getSuccessor(0));
    const BlockId other = control_.idOf(branch.getSuccessor(1));
    const Value operand = values_(mark->getArgOperand(0));
    const Value target = b_.leaf(Op::bb, Type::none, index(other));
    if (isLoop(*mark)) {
      b_.effect(op::masked_loop, Type::none, 0, operand, target);
    } else {
      const Op op =
          mark->getIntrinsicID() == llvm::Intrinsic::amdgcn_if ? op::masked_if : op::masked_else;
      const Value saved =
          b_.effect(op, values_.types(mark->getType()->getContainedType(1)), 0, operand, target);
      for (const llvm::User *user : mark->users())
        if (const auto *field = llvm::dyn_cast<llvm::ExtractValueInst>(user);
            field && field != branch.getCondition())
          values_.define(*field, saved);
    }
    b_.effect(op::masked_jump, Type::none, 0, b_.leaf(Op::bb, Type::none, index(next)));
    b_.graph.addEdge(b_.currentBlock(), next, Probability::unknown);
    b_.graph.addEdge(b_.currentBlock(), other, Probability::unknown);
    return true;
  }

  void finish() {
    std::ranges::sort(inputs_, std::less(), [](const PhiInput &input) {
      return std::pair(input.phi, input.incoming.from);
    });
    for (const auto [phi, merged] : booleans_) {
      const auto inputs = std::ranges::equal_range(inputs_, phi, std::less(), &PhiInput::phi);
      llvm::SmallVector<Incoming, 4> incoming;
      for (const PhiInput &input : inputs)
        incoming.push_back(input.incoming);
      b_.setIncoming(merged, incoming);
    }
  }

private:
  /// The block whose marked branch a join belongs to.
  struct Fork {
    const llvm::BasicBlock *block = nullptr;
    bool isLoop = false;
  };

  struct Phi {
    const llvm::PHINode *source;
    /// Of the phi's type, though the node of a boolean may be a word.
    Value merged;
  };

  struct PhiInput {
    const llvm::PHINode *phi;
    Incoming incoming;
  };

  static bool isLoop(const llvm::IntrinsicInst &mark) {
    return mark.getIntrinsicID() == llvm::Intrinsic::amdgcn_loop;
  }

  static bool isLoopMask(const llvm::Value *value) {
    const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(value);
    return call && call->getIntrinsicID() == llvm::Intrinsic::amdgcn_if_break;
  }

  static const llvm::IntrinsicInst *markOf(const llvm::Instruction &terminator) {
    const auto *branch = llvm::dyn_cast<llvm::BranchInst>(&terminator);
    if (!branch || branch->isUnconditional())
      return nullptr;
    const llvm::Value *condition = branch->getCondition();
    if (const auto *field = llvm::dyn_cast<llvm::ExtractValueInst>(condition))
      condition = field->getAggregateOperand();
    return asMark(condition);
  }

  static const llvm::IntrinsicInst *asMark(const llvm::Value *value) {
    const auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(value);
    const bool isMark =
        call && (isLoop(*call) || call->getIntrinsicID() == llvm::Intrinsic::amdgcn_if ||
                 call->getIntrinsicID() == llvm::Intrinsic::amdgcn_else);
    return isMark ? call : nullptr;
  }

  static bool hasBooleans(const llvm::Type *type) {
    return type->isIntegerTy(1) || llvm::any_of(type->subtypes(), hasBooleans);
  }

  Fork forkOf(const llvm::BasicBlock &join) const { return forks_[join.getNumber()]; }

  WordList registersOf(Value value) {
    WordList parts;
    b_.forEachRegister(value, [&](Value part) { parts.push_back(part.as(b_.view(part).type())); });
    return parts;
  }

  /// To LLVM a phi of one value and `undef` is as uniform as that value, and has it in every lane.
  static bool followsInput(const llvm::PHINode &phi) { return phi.hasConstantOrUndefValue(); }

  static bool carriesWords(const llvm::PHINode &phi, Fork fork) {
    return fork.isLoop || followsInput(phi);
  }

  void markDivergent(Value phi) {
    b_.forEachRegister(
        phi, [&](Value part) { b_.graph.nodes[part.node].flags |= NodeFlags::divergent; });
  }

  void addInputs(const llvm::BasicBlock &from, const llvm::BasicBlock &to) {
    if (const Fork fork = forkOf(to); fork.block)
      for (const llvm::PHINode &phi : to.phis())
        if (hasBooleans(phi.getType()))
          addInput(phi, from, fork);
  }

  /// A mask is written whole, whichever lanes are active. So on the longer way to a join it keeps
  /// the bits of the lanes that went straight there. Out of a loop it goes as a word, which each
  /// lane last writes on its own last turn.
  void addInput(const llvm::PHINode &phi, const llvm::BasicBlock &from, Fork fork) {
    const Value value = values_(phi.getIncomingValueForBlock(&from));
    const bool takesWords = carriesWords(phi, fork);
    const bool merges = !takesWords && &from != fork.block;
    const WordList parts = registersOf(value);
    const WordList others =
        merges ? registersOf(values_(phi.getIncomingValueForBlock(fork.block))) : parts;
    unsigned next = 0;
    const Value input = b_.fromRegisters(value.type, [&](Type legal) {
      const Value part = parts[next];
      const Value other = others[next++];
      if (legal != Type::i1)
        return part;
      if (takesWords)
        return b_.resize(part, Type::i32, Extension::zero).as(legal);
      if (!merges || b_.view(other).op() == Op::undef)
        return part;
      return b_.view(part).op() == Op::undef ? other
                                             : b_.node(op::merge_lanes, legal, {}, other, part);
    });
    inputs_.push({&phi, {input, b_.currentBlock()}});
  }

  Builder &b_;
  ValueImporter &values_;
  ControlFlowImporter &control_;
  /// By LLVM's number for the join.
  Buffer<Fork> forks_;
  /// The phis at joins that hold booleans, and their inputs.
  Buffer<Phi> booleans_;
  Buffer<PhiInput> inputs_;
  /// Those of them whose words are yet to be tested.
  Buffer<Phi> untested_;
};

} // namespace tessel::amdgpu
