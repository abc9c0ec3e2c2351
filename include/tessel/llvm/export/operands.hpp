// What `Code`'s operands refer to, as LLVM's objects: blocks, frame objects, symbols and tables.
#pragma once

#include "tessel/llvm/register_lookups.hpp"
#include "tessel/select/code.hpp"
#include "tessel/support/bits.hpp"

#include <llvm/CodeGen/MachineConstantPool.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/MachineJumpTableInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Constants.h>

namespace tessel {

/// Creates the incoming arguments among `objects`, in order, in linear time. LLVM's own call puts
/// each at the front of a vector. The definition is in src/instruction_writer.cpp.
void createFixedObjects(llvm::MachineFrameInfo &frame, std::span<const FrameObject> objects);

class OperandExporter {
public:
  explicit OperandExporter(const RegisterLookups &registers) : registers_(registers) {}

  /// Creates all but the instructions and their registers.
  void begin(llvm::MachineFunction &function, const Graph &graph, bool hasProbabilities) {
    function_ = &function;
    graph_ = &graph;
    addBlocks();
    addEdges(hasProbabilities);
    addFrameObjects();
    addJumpTables();
  }

  const RegisterLookups &registers() const { return registers_; }
  llvm::MachineBasicBlock &block(BlockId id) const { return *blocks_[id]; }
  int frameIndex(FrameObjectId id) const { return frameIndices_[id]; }

  static llvm::MachineOperand makeRegister(Register reg, RegisterUse use,
                                           std::uint16_t subRegister) {
    return llvm::MachineOperand::CreateReg(index(reg), has(use, RegisterUse::defines),
                                           has(use, RegisterUse::implicit), false,
                                           has(use, RegisterUse::dead), false, false, subRegister);
  }

  void make(const Operand &operand, llvm::MachineOperand &made) const {
    using llvm::MachineOperand;
    if (operand.kind == Operand::Kind::reg)
      made = makeRegister(operand.reg(), operand.use, operand.detail);
    else if (operand.kind == Operand::Kind::immediate)
      made = MachineOperand::CreateImm(operand.value);
    else if (operand.kind == Operand::Kind::frameObject)
      made = MachineOperand::CreateFI(frameIndex(idAt<FrameObjectId>(operand.id)));
    else if (operand.kind == Operand::Kind::block)
      made = MachineOperand::CreateMBB(&block(idAt<BlockId>(operand.id)));
    else if (operand.kind == Operand::Kind::mask)
      made = MachineOperand::CreateRegMask(registers_.maskWords(idAt<RegMask>(operand.id)));
    else if (operand.kind == Operand::Kind::pooled)
      made = MachineOperand::CreateCPI(pooledPattern(operand), 0);
    else
      made = symbol(operand);
  }

private:
  void addBlocks() {
    blocks_.assign(graph_->blocks.size(), nullptr);
    const void *previous = nullptr;
    for (const BlockId id : graph_->layout) {
      const auto *source = static_cast<const llvm::BasicBlock *>(graph_->blocks[id].handle);
      llvm::MachineBasicBlock *block = blocks_[id] = function_->CreateMachineBasicBlock(source);
      function_->push_back(block);
      if (std::exchange(previous, source) != source && source && source->hasAddressTaken())
        block->setAddressTakenIRBlock(const_cast<llvm::BasicBlock *>(source));
    }
  }

  void addEdges(bool hasProbabilities) {
    for (const Edge &edge : graph_->edges) {
      if (hasProbabilities)
        block(edge.from).addSuccessor(&block(edge.to),
                                      llvm::BranchProbability::getRaw(index(edge.probability)));
      else
        block(edge.from).addSuccessorWithoutProb(&block(edge.to));
    }
    if (hasProbabilities)
      for (llvm::MachineBasicBlock &block : *function_)
        if (block.succ_size() > 1)
          block.normalizeSuccProbs();
  }

  void addFrameObjects() {
    llvm::MachineFrameInfo &frame = function_->getFrameInfo();
    int lastFixed = frame.getObjectIndexBegin();
    createFixedObjects(frame, graph_->frameObjects);
    frameIndices_.clear();
    for (const FrameObject &object : graph_->frameObjects) {
      const llvm::Align alignment(object.alignment);
      const auto *alloca = static_cast<const llvm::AllocaInst *>(object.handle);
      if (object.kind == FrameObject::Kind::local)
        frameIndices_.push(frame.CreateStackObject(object.size, alignment, false, alloca));
      else if (object.kind == FrameObject::Kind::incomingArgument)
        frameIndices_.push(--lastFixed);
      else // The code aligns the pointer itself.
        frameIndices_.push(frame.CreateVariableSizedObject(llvm::Align(), alloca));
      if (object.isStackGuard)
        frame.setStackProtectorIndex(frameIndices_.back());
    }
  }

  void addJumpTables() {
    tables_.clear();
    if (graph_->tableBlocks.empty())
      return;
    const unsigned encoding = function_->getSubtarget().getTargetLowering()->getJumpTableEncoding();
    llvm::MachineJumpTableInfo &tables = *function_->getOrCreateJumpTableInfo(encoding);
    for (const Symbol &symbol : graph_->symbols) {
      if (symbol.kind != Op::jumptable)
        continue;
      std::vector<llvm::MachineBasicBlock *> targets;
      for (const BlockId target : graph_->tableBlocks.slice(symbol.first, symbol.extent))
        targets.push_back(&block(target));
      tables_[symbol.first] = tables.createJumpTableIndex(targets);
    }
  }

  unsigned pooledConstant(const Symbol &symbol) const {
    auto *lane = llvm::IntegerType::get(function_->getFunction().getContext(), symbol.elementBits);
    llvm::SmallVector<llvm::Constant *, 16> lanes;
    for (const std::uint64_t bits : graph_->constantElements.slice(symbol.first, symbol.extent))
      lanes.push_back(llvm::ConstantInt::get(lane, bits));
    return function_->getConstantPool()->getConstantPoolIndex(
        llvm::ConstantVector::get(lanes), llvm::Align(std::uint64_t{1} << symbol.alignLog2));
  }

  [[gnu::noinline]] unsigned pooledPattern(const Operand &operand) const {
    const unsigned bytes = std::min(operand.id, 8U);
    llvm::Constant *constant = llvm::ConstantInt::get(
        llvm::IntegerType::get(function_->getFunction().getContext(), 8 * bytes),
        zeroExtend(operand.value, 8 * bytes));
    if (operand.id > bytes)
      constant = llvm::ConstantDataVector::getSplat(operand.id / bytes, constant);
    return function_->getConstantPool()->getConstantPoolIndex(constant, llvm::Align(operand.id));
  }

  [[gnu::noinline]] llvm::MachineOperand symbol(const Operand &operand) const {
    using llvm::MachineOperand;
    const Symbol &symbol = graph_->symbols[idAt<SymbolId>(operand.id)];
    switch (symbol.kind) {
    case Op::externalsym:
      return MachineOperand::CreateES(
          function_->createExternalSymbolName(graph_->names[symbol.first]), operand.detail);
    case Op::constpool:
      return MachineOperand::CreateCPI(pooledConstant(symbol), static_cast<int>(operand.value),
                                       operand.detail);
    case Op::jumptable:
      return MachineOperand::CreateJTI(tables_.lookup(symbol.first), operand.detail);
    case Op::blockaddress:
      return MachineOperand::CreateBA(static_cast<const llvm::BlockAddress *>(symbol.handle),
                                      operand.value, operand.detail);
    default:
      return MachineOperand::CreateGA(static_cast<const llvm::GlobalValue *>(symbol.handle),
                                      operand.value, operand.detail);
    }
  }

  const RegisterLookups &registers_;
  llvm::MachineFunction *function_ = nullptr;
  const Graph *graph_ = nullptr;
  Buffer<llvm::MachineBasicBlock *, BlockId> blocks_;
  Buffer<int, FrameObjectId> frameIndices_;
  /// By where the graph keeps their blocks.
  llvm::DenseMap<std::uint32_t, unsigned> tables_;
};

} // namespace tessel
