// The state of one selection: which nodes have been asked for in a register, and the code so far.
// Code is written from the end backwards, so asking for a node is what keeps it alive.
#pragma once

#include "tessel/legalize/legality.hpp"
#include "tessel/select/rule_tables.hpp"

#include <utility>

namespace tessel {

class SelectionWatcher;

class Emitter {
public:
  /// A floating or glued node that must be computed into `reg` above the instructions just emitted.
  struct Pending {
    NodeId node;
    Register reg;
    /// Or a uniform node of any kind, all or `part` of which a divergent `reg` must receive.
    bool isBroadcast = false;
    SubRegIndex part = SubRegIndex::none;
  };

  /// A uniform value that the instruction being emitted reads, in its own register or in a copy.
  struct Placed {
    NodeId node;
    SubRegIndex part;
    bool isCopy;
    Operand operand;
  };

  void begin(const Graph &source, const Legality &rules) {
    graph = &source;
    legality = &rules;
    code.clear();
    pending.clear();
    defined.clear();
    placed.clear();
    registers.assign(source.nodes.size(), Register::none);
  }

  const Node &operator[](NodeId id) const { return (*graph)[id]; }

  NodeId follow(NodeId id, Path path) const {
    for (; path != Path::root; path = otherSteps(path))
      id = graph->operand(id, firstStep(path));
    return id;
  }

  /// Returns room for the operands.
  Operand *add(Opcode opcode, std::uint32_t operandCount, NodeId node, NodeId access = {},
               bool hasLiveImplicitDefs = false) {
    *code.instructions.extend(1) = {
        opcode, code.operands.size(), operandCount, hasLiveImplicitDefs, node, access};
    return code.operands.extend(operandCount);
  }

  void copy(Register to, Register from, NodeId node) {
    Operand *operands = add(legality->target().opcodes.copy, 2, node);
    operands[0] = Operand::of(to, RegisterUse::defines);
    operands[1] = Operand::of(from);
  }

  Register addRegisterFor(NodeId id) {
    const Node &node = (*this)[id];
    const RegisterType &row = legality->registerType(node.type);
    return code.addRegister(node.is(NodeFlags::divergent) ? row.divergentClass : row.regClass);
  }

  /// The one register of a node that does not float.
  Register demand(NodeId id) {
    Register &reg = registers[id];
    if (reg == Register::none)
      reg = addRegisterFor(id);
    return reg;
  }

  /// The register of a node that the instruction being emitted defines along with its own work.
  Register define(NodeId id) {
    defined.push({id, demand(id)});
    return std::exchange(registers[id], Register::none);
  }

  /// A register that holds `id` at the instruction being emitted.
  Register use(NodeId id, const OperandRow &row = {}) {
    return (*this)[id].is(NodeFlags::floating) ? useFloating(id, row) : demand(id);
  }

  Operand leaf(NodeId id, std::uint16_t targetFlags = 0) const {
    const Node &node = (*this)[id];
    if (node.op == Op::bb)
      return Operand::of(Operand::Kind::block, node.payload);
    if (node.op == Op::frameindex)
      return Operand::of(Operand::Kind::frameObject, node.payload);
    if (isSymbol(node.op))
      return {Operand::Kind::symbol, {}, targetFlags, index(node.symbol()), node.payload};
    return Operand::immediate(node.payload);
  }

  const Graph *graph = nullptr;
  const Legality *legality = nullptr;
  Code code;
  Buffer<Register, NodeId> registers;
  Buffer<Pending> pending;
  /// Their entries in `registers` are cleared, so that the walk passes over them.
  Buffer<Pending> defined;
  Buffer<Placed> placed;
  /// The number of instructions that there were when `placed` was filled.
  std::uint32_t placingFor = 0;
  /// The root is a uniform leaf, and rules are to take it for a divergent one.
  bool isBroadcasting = false;
  /// The first node of the block being selected.
  NodeId blockStart{};
  SelectionWatcher *watcher = nullptr;

private:
  [[gnu::noinline]] Register useFloating(NodeId id, const OperandRow &row) {
    const Node &node = (*this)[id];
    if (row.takesZero && node.op == Op::imm && node.payload == 0)
      return physical(legality->registerType(node.type).zero);
    if (row.takesStackPointer && node.op == Op::physicalRegister)
      return physical(legality->target().stackPointer);
    if (!pending.empty() && pending.back().node == id && !pending.back().isBroadcast)
      return pending.back().reg;
    const Register reg = addRegisterFor(id);
    pending.push({id, reg});
    return reg;
  }
};

} // namespace tessel
