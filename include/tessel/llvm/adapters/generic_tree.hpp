// One generic instruction as the root of a small graph, with as much of what feeds it as a rule may
// look into. Nothing is legalised, and nothing is kept from one root to the next, so a back end's
// own selector may edit the function in between.
#pragma once

#include "tessel/llvm/adapters/generic_operations.hpp"
#include "tessel/llvm/import/predicates.hpp"
#include "tessel/select/emitter.hpp"

#include <llvm/CodeGen/MachineRegisterInfo.h>
#include <llvm/CodeGen/RegisterBankInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Constants.h>
#include <llvm/Target/TargetMachine.h>

namespace tessel {

class GenericTree {
public:
  void begin(const llvm::MachineFunction &function, const Legality &legality) {
    function_ = &function;
    legality_ = &legality;
  }

  /// Empty if the graph has no way to say `root`.
  std::optional<NodeId> import(const llvm::MachineInstr &root) {
    graph.clear();
    values.clear();
    leaves.clear();
    origins_.assign(1, nullptr);
    root_ = &root;
    const std::optional<NodeId> node = expand(root, 0);
    if (node && root.getNumExplicitDefs() != 0)
      values.push_back({root.getOperand(0).getReg(), *node});
    return node;
  }

  /// The legal type of the register's width whose class is in its bank, an integer if there is one.
  Type typeOf(llvm::Register reg) const {
    const llvm::LLT type = registers().getType(reg);
    if (!type.isValid() || type.isVector())
      return Type::none;
    const llvm::TargetSubtargetInfo &subtarget = function_->getSubtarget();
    const llvm::TargetRegisterInfo &info = *subtarget.getRegisterInfo();
    const llvm::RegisterBank *bank = subtarget.getRegBankInfo()->getRegBank(reg, registers(), info);
    for (auto id = index(Type::i1); id < index(Type::firstVector); ++id) {
      const RegClass regClass = legality_->registerType(idAt<Type>(id)).regClass;
      if (simpleTypes[id].bits == type.getScalarSizeInBits() && regClass != RegClass::none &&
          bank && bank->covers(*info.getRegClass(index(regClass))))
        return idAt<Type>(id);
    }
    return Type::none;
  }

  const llvm::MachineInstr &originOf(NodeId node) const { return *origins_[graph[node].origin]; }

  struct Held {
    llvm::Register reg;
    NodeId node;
  };

  Graph graph;
  /// The register that holds each node.
  llvm::SmallVector<Held, 16> values;
  /// Blocks, frame objects and symbols, by their ID in the graph.
  llvm::SmallVector<llvm::MachineOperand, 4> leaves;

private:
  static constexpr unsigned farthestLoad = 48;

  const llvm::MachineRegisterInfo &registers() const { return function_->getRegInfo(); }

  std::optional<NodeId> valueOf(llvm::Register reg, unsigned depth) {
    if (const auto *known = std::ranges::find(values, reg, &Held::reg); known != values.end())
      return known->node;
    const Type type = typeOf(reg);
    if (type == Type::none)
      return std::nullopt;

    const llvm::MachineInstr &definition = *registers().getVRegDef(reg);
    std::optional<NodeId> node;
    if (mayLookInto(definition, depth))
      node = expand(definition, depth);
    if (!node)
      node = graph.add(Op::result, type, {}, 0);
    values.push_back({reg, *node});
    return node;
  }

  bool mayLookInto(const llvm::MachineInstr &definition, unsigned depth) const {
    if (isLeaf(opOfGeneric(definition.getOpcode())))
      return true;
    if (depth >= maxPathLength || definition.getParent() != root_->getParent())
      return false;
    if (!definition.mayLoad())
      return true;
    unsigned distance = 0;
    for (const llvm::MachineInstr &between :
         llvm::instructionsWithoutDebug(definition.getIterator(), root_->getIterator()))
      if (++distance > farthestLoad || between.isLoadFoldBarrier() || between.hasOrderedMemoryRef())
        return false;
    return true;
  }

  std::optional<NodeId> expand(const llvm::MachineInstr &instruction, unsigned depth) {
    Op op = opOfGeneric(instruction.getOpcode());
    const bool defines = instruction.getNumExplicitDefs() != 0;
    const Type type = defines ? typeOf(instruction.getOperand(0).getReg()) : Type::none;
    if (op == Op::opaque || (defines && type == Type::none))
      return std::nullopt;
    if (isLeaf(op))
      return leafOf(instruction.getOperand(1), type);

    llvm::SmallVector<NodeId, 4> operands;
    // A branch through a table names the table twice, first by its address.
    for (const auto &operand : llvm::drop_begin(instruction.explicit_uses(), op == Op::brTable)) {
      const auto node = operand.isReg() ? valueOf(operand.getReg(), depth + 1)
                                        : leafOf(operand, legality_->target().pointer);
      if (!node)
        return std::nullopt;
      operands.push_back(*node);
    }
    canonicalize(op, operands);

    std::optional<Access> access;
    if (is(op, OpTraits::accesses)) {
      const Type held = defines ? type : graph[operands[0]].type;
      if (access = accessOf(instruction, held); !access)
        return std::nullopt;
      if (access->type != held && (op == Op::load || op == Op::store))
        op = defines ? extendingLoad(type, access->type) : Op::truncstore;
    }

    graph.origin = origins_.push(&instruction);
    const NodeId id = graph.add(op, type, flagsOfGeneric(instruction), operands);
    graph.nodes[id].payload = access ? std::bit_cast<std::int64_t>(*access) : 0;
    // Other users are not in this graph, so no rule may count on them. Zero passes no such test.
    for (const NodeId operand : operands)
      if (const auto *held = std::ranges::find(values, operand, &Held::node); held != values.end())
        graph.nodes[operand].uses = registers().hasOneNonDBGUse(held->reg) ? 1 : 0;
    return id;
  }

  /// Rules expect a constant on the right, and a comparison's code last.
  void canonicalize(Op op, llvm::MutableArrayRef<NodeId> operands) const {
    if (op == Op::setcc)
      std::rotate(operands.begin(), operands.begin() + 1, operands.end());
    if ((op != Op::setcc && !is(op, OpTraits::commutative)) || graph[operands[0]].op != Op::imm)
      return;
    std::swap(operands[0], operands[1]);
    if (op == Op::setcc)
      operands[2] = Graph::condNode(swapped(idAt<Cond>(graph[operands[2]].payload)));
  }

  /// Any extension will do for a G_LOAD that is narrower than its register.
  Op extendingLoad(Type type, Type inMemory) const {
    for (const Op op : {Op::zextload, Op::sextload})
      if (legality_->isLegal(op, type, inMemory))
        return op;
    return Op::extload;
  }

  static std::optional<Access> accessOf(const llvm::MachineInstr &instruction, Type held) {
    const llvm::MachineMemOperand &memory = **instruction.memoperands_begin();
    const unsigned bits = memory.getMemoryType().getSizeInBits();
    Access access = Access::aligned(memory.getAlign().value());
    access.type = bits == simpleInfo(held).bits ? held : simpleInteger(bits);
    access.addressSpace = memory.getAddrSpace();
    access.isVolatile = memory.isVolatile();
    if (memory.isAtomic() || access.type == Type::none)
      return std::nullopt;
    return access;
  }

  std::optional<NodeId> leafOf(const llvm::MachineOperand &operand, Type type) {
    using llvm::MachineOperand;
    switch (operand.getType()) {
    case MachineOperand::MO_CImmediate:
      return numberOf(Op::imm, type, operand.getCImm()->getValue());
    case MachineOperand::MO_FPImmediate:
      return numberOf(isFloat(type) ? Op::fpimm : Op::imm, type,
                      operand.getFPImm()->getValueAPF().bitcastToAPInt());
    case MachineOperand::MO_Predicate:
      return Graph::condNode(condOf(llvm::CmpInst::Predicate(operand.getPredicate())));
    // The only such operand is the width that G_SEXT_INREG extends from.
    case MachineOperand::MO_Immediate:
      return leaf(Op::vt, Type::none, index(simpleInteger(operand.getImm())));
    case MachineOperand::MO_MachineBasicBlock: return leaf(Op::bb, Type::none, keep(operand));
    case MachineOperand::MO_FrameIndex: return leaf(Op::frameindex, type, keep(operand));
    case MachineOperand::MO_JumpTableIndex: return symbolOf(operand, type, {Op::jumptable});
    case MachineOperand::MO_ConstantPoolIndex: return symbolOf(operand, type, {Op::constpool});
    case MachineOperand::MO_BlockAddress: return symbolOf(operand, type, {Op::blockaddress});
    case MachineOperand::MO_GlobalAddress: return globalOf(operand, type);
    default: return std::nullopt;
    }
  }

  NodeId leaf(Op op, Type type, std::int64_t payload) {
    return graph.add(op, type, NodeFlags::floating, payload);
  }

  std::optional<NodeId> numberOf(Op op, Type type, const llvm::APInt &bits) {
    if (bits.getBitWidth() > 64 || isFloat(type) != (op == Op::fpimm))
      return std::nullopt;
    return leaf(op, type, op == Op::imm ? bits.getSExtValue() : bits.getZExtValue());
  }

  std::uint32_t keep(const llvm::MachineOperand &operand) {
    leaves.push_back(operand);
    return leaves.size() - 1;
  }

  std::optional<NodeId> globalOf(const llvm::MachineOperand &operand, Type type) {
    const llvm::GlobalValue &global = *operand.getGlobal();
    if (global.isThreadLocal() || global.isTagged())
      return std::nullopt;
    const bool isDirect =
        function_->getTarget().shouldAssumeDSOLocal(&global) && !global.hasExternalWeakLinkage();
    return symbolOf(operand, type,
                    {Op::globaladdr, isDirect ? Reach::direct : Reach::throughTable});
  }

  /// `Reach::direct` stands for the small code model.
  std::optional<NodeId> symbolOf(const llvm::MachineOperand &operand, Type type, Symbol symbol) {
    if (function_->getTarget().getCodeModel() == llvm::CodeModel::Large)
      return std::nullopt;
    symbol.first = keep(operand);
    const std::int64_t offset = operand.isJTI() ? 0 : operand.getOffset();
    return graph.addSymbol(graph.symbols.push(symbol), type, NodeFlags::floating, offset);
  }

  const llvm::MachineFunction *function_ = nullptr;
  const Legality *legality_ = nullptr;
  const llvm::MachineInstr *root_ = nullptr;
  Buffer<const llvm::MachineInstr *, Origin> origins_;
};

} // namespace tessel
