// Blocks, terminators and phis. The graph's first blocks are the function's own, in order.
#pragma once

#include "tessel/llvm/import/branch_weights.hpp"
#include "tessel/llvm/import/predicates.hpp"
#include "tessel/llvm/import/values.hpp"

namespace tessel {

class ControlFlowImporter {
public:
  ControlFlowImporter(Builder &builder, ValueImporter &values)
      : b_(builder), values_(values), switches_(builder) {}

  void begin(const llvm::Function &function) {
    phis_.clear();
    blocks_.assign(function.getMaxBlockNumber(), {});
    for (const llvm::BasicBlock &block : function)
      blocks_[block.getNumber()].id = b_.addBlock(&block);
  }

  BlockId idOf(const llvm::BasicBlock *block) const { return blocks_[block->getNumber()].id; }

  Value compare(const llvm::CmpInst &compare, bool isInverted = false) {
    const Cond cond = condOf(compare.getPredicate());
    const bool onFloats = compare.isFPPredicate();
    const Value left = values_(compare.getOperand(0));
    const Value right = values_(compare.getOperand(1));
    return b_.compare(isInverted ? inverse(cond, onFloats) : cond, left, right,
                      onFloats ? fastMathFlags(compare) : NodeFlags::noFlags);
  }

  /// Such a comparison is left to the branch, which may want the opposite one.
  static bool servesOnlyNextBranch(const llvm::CmpInst &compare) {
    const llvm::Instruction *next = &*std::next(compare.getIterator());
    return llvm::isa<llvm::BranchInst>(next) && compare.hasOneUse() && compare.user_back() == next;
  }

  void branch(const llvm::BranchInst &branch) {
    if (branch.isUnconditional())
      return b_.jump(idOf(branch.getSuccessor(0)));
    // The true side goes last if it can be reached by falling through.
    const bool isInverted = branch.getSuccessor(0) == branch.getParent()->getNextNode();
    const auto *test = llvm::dyn_cast<llvm::CmpInst>(branch.getCondition());
    weigh(branch, 2);
    const auto towards = [&](unsigned side) { return successor(side, branch.getSuccessor(side)); };
    if (test && servesOnlyNextBranch(*test))
      b_.branch(compare(*test, isInverted), towards(isInverted), towards(!isInverted));
    else if (isInverted)
      b_.branchUnless(values_(branch.getCondition()), towards(1), towards(0));
    else
      b_.branch(values_(branch.getCondition()), towards(0), towards(1));
  }

  [[gnu::noinline]] void indirectBranch(const llvm::IndirectBrInst &branch) {
    weigh(branch, branch.getNumSuccessors());
    std::vector<Successor> targets;
    for (unsigned i = 0; i < branch.getNumSuccessors(); ++i)
      targets.push_back(successor(i, branch.getSuccessor(i)));
    b_.jumpTo(values_(branch.getAddress()), targets);
  }

  [[gnu::noinline]] void switchOn(const llvm::SwitchInst &choice, bool allowsTables) {
    const Value value = values_(choice.getCondition());
    weigh(choice, choice.getNumSuccessors());
    const Successor otherwise = successor(0, choice.getDefaultDest());
    cases_.clear();
    for (const auto &entry : choice.cases()) {
      const Successor target = successor(entry.getSuccessorIndex(), entry.getCaseSuccessor());
      if (b_.bits(value.type) <= 64) {
        cases_.push({entry.getCaseValue()->getZExtValue(), target});
        continue;
      }
      const Successor rest{b_.addBlock(choice.getParent()), Probability::even};
      b_.branch(b_.compare(Cond::eq, value, values_(entry.getCaseValue())), target, rest);
      b_.enter(rest.block);
    }
    const bool isExhaustive = llvm::isa<llvm::UnreachableInst>(choice.getDefaultDest()->front());
    switches_.lower({value, cases_, otherwise, isExhaustive, allowsTables});
  }

  Value phi(const llvm::PHINode &phi) {
    const Value value = b_.phi(values_.types(phi.getType()));
    phis_.push({&phi, value});
    return value;
  }

  /// Once all edges are known. One edge of the IR may have become several, or none.
  void connectPhis() {
    const Graph &graph = b_.graph;
    for (const auto [phi, value] : phis_) {
      for (unsigned i = 0, count = phi->getNumIncomingValues(); i < count; ++i)
        blocks_[phi->getIncomingBlock(i)->getNumber()].incoming = phi->getIncomingValue(i);
      incoming_.clear();
      EdgeId edge = graph.blocks[idOf(phi->getParent())].lastIn;
      for (; edge != EdgeId::none; edge = graph.edges[edge].previousIn) {
        const BlockId from = graph.edges[edge].from;
        const auto *source = static_cast<const llvm::BasicBlock *>(graph.blocks[from].handle);
        const llvm::Value *input = blocks_[source->getNumber()].incoming;
        const auto import = [&] { return values_(input); };
        incoming_.push({llvm::isa<llvm::Constant>(input) ? b_.floating(import) : import(), from});
      }
      if (b_.refusal())
        return;
      b_.setIncoming(value, incoming_);
    }
  }

private:
  struct BlockState {
    BlockId id;
    /// What the phi being connected receives from this block.
    const llvm::Value *incoming;
  };

  struct Phi {
    const llvm::PHINode *source;
    Value value;
  };

  void weigh(const llvm::Instruction &terminator, unsigned successors) {
    if (b_.legality().optimizes())
      b_.graph.blocks[b_.currentBlock()].hasMeasuredEdges = weights_.read(terminator, successors);
  }

  Successor successor(unsigned position, const llvm::BasicBlock *to) const {
    return {idOf(to), b_.legality().optimizes() ? weights_[position] : Probability::unknown};
  }

  Builder &b_;
  ValueImporter &values_;
  SwitchLowering switches_;
  BranchWeights weights_;
  /// By LLVM's block number.
  Buffer<BlockState> blocks_;
  Buffer<Phi> phis_;
  Buffer<Incoming> incoming_;
  Buffer<Case> cases_;
};

} // namespace tessel
