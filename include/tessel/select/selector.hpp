// Turns a graph into `Code` in one backward walk. A node is selected only if it has an effect or
// an instruction below asked for its register, so folded and dead nodes cost one test each.
//
// Floating operands are computed above the whole of a rule's sequence, never inside it. Nothing can
// therefore come between an instruction that sets flags and the one that reads them.
#pragma once

#include "tessel/select/emitter.hpp"
#include "tessel/select/rule_sources.hpp"

#include <optional>
#include <utility>

namespace tessel {

/// What `-gen-selector` writes as `Description`, or a type derived from it.
template <class T>
concept SelectableTarget = requires {
  { T::tables } -> std::convertible_to<TargetTables>;
  { T::ruleGroups[0] } -> std::convertible_to<const RuleGroup *>;
};

template <SelectableTarget T>
class Selector {
public:
  /// From now on each match goes through `watcher`. Until then nothing even tests for one.
  void watch(SelectionWatcher &watcher) {
    out_.watcher = &watcher;
    std::ranges::fill(rules_, matchWatched);
  }

  /// Returns a node that no rule matches, if there is one. The code is then incomplete.
  std::optional<NodeId> run(const Graph &graph, const Legality &legality) {
    out_.begin(graph, legality);
    out_.code.runs.assign(graph.blocks.size(), {});
    unmatched_.reset();
    debugUsesLeft_ = graph.debugUses.size();
    debugOperands_.clear();
    for (const NodeId forward : graph.forwards)
      out_.registers[forward] = out_.demand(idAt<NodeId>(graph[forward].payload));
    demandPhiInputs();
    if (T::tables.lanes)
      broadcastToPhis();

    BlockId next = BlockId::none;
    for (const BlockId block : graph.layout | std::views::reverse)
      selectBlock(block, std::exchange(next, block));
    locateDebugUses();
    return unmatched_;
  }

  /// Selects only `root` and the floating nodes that it reads, for a caller that walks the function
  /// itself. Says whether rules matched them all.
  bool runOn(const Graph &graph, const Legality &legality, NodeId root) {
    out_.begin(graph, legality);
    out_.blockStart = {};
    unmatched_.reset();
    selectWithOperands(root, graph[root].type == Type::none ? Register::none : out_.demand(root));
    return !unmatched_;
  }

  /// None if the code neither defines nor reads `node`, or computes it afresh for each use.
  Register registerOf(NodeId node) const { return out_.registers[node]; }

  const Code &code() const { return out_.code; }

private:
  static constexpr std::uint32_t endOfList = UINT32_MAX;

  struct PhiOperand {
    Register reg;
    /// Floating inputs are listed by the block that must compute them.
    std::uint32_t nextFloating;
    bool isBroadcast = false;
  };

  static bool matchNothing(Emitter &, NodeId, Register) { return false; }

  static std::vector<decltype(OpSelector::select)> rulesByOp() {
    std::vector rules(coreOps.size() + T::tables.opNames.size(), &matchNothing);
    for (const RuleGroup *group : T::ruleGroups)
      for (const OpSelector &selector : *group)
        rules[index(selector.op)] = selector.select;
    return rules;
  }

  static bool matchWatched(Emitter &out, NodeId root, Register result) {
    static const auto rules = rulesByOp();
    out.watcher->beforeMatch(out, root);
    const bool matched = rules[index(out[root].op)](out, root, result);
    out.watcher->afterMatch(out);
    return matched;
  }

  const Graph &graph() const { return *out_.graph; }

  /// A loop's phis are reached after the nodes that feed them, so their inputs are asked for first.
  void demandPhiInputs() {
    phiOperands_.clear();
    floatingInputs_.assign(graph().blocks.size(), endOfList);
    for (const auto [value, from] : graph().phiInputs) {
      if (!graph()[value].is(NodeFlags::floating))
        phiOperands_.push({out_.demand(value), endOfList});
      else if (const Register shared = recentInput(value, from); shared != Register::none)
        phiOperands_.push({shared, endOfList});
      else
        floatingInputs_[from] =
            phiOperands_.push({out_.addRegisterFor(value), floatingInputs_[from]});
    }
  }

  /// The register in which `from` already computes `value` for another phi, if it is among the last
  /// few. Phis with the same operands then need only one copy on each edge.
  Register recentInput(NodeId value, BlockId from) const {
    // Each divergent phi needs a broadcast of its own.
    unsigned triesLeft = T::tables.lanes ? 0 : 4;
    for (auto i = floatingInputs_[from]; i != endOfList && triesLeft != 0; --triesLeft) {
      if (graph().phiInputs[i].value == value)
        return phiOperands_[i].reg;
      i = phiOperands_[i].nextFloating;
    }
    return Register::none;
  }

  /// A divergent phi gets a copy of each uniform input, made as floating inputs are.
  void broadcastToPhis() {
    for (const NodeId phi : graph().phis) {
      const RegisterType &row = out_.legality->registerType(graph()[phi].type);
      if (!graph()[phi].is(NodeFlags::divergent) || row.divergentClass == row.regClass)
        continue;
      std::uint32_t position = graph()[phi].payload;
      for (const auto [value, from] : graph().inputsOf(phi)) {
        PhiOperand &operand = phiOperands_[position++];
        if (graph()[value].is(NodeFlags::divergent))
          continue;
        operand.reg = out_.addRegisterFor(phi);
        operand.isBroadcast = true;
        if (!graph()[value].is(NodeFlags::floating))
          operand.nextFloating = std::exchange(floatingInputs_[from], position - 1);
      }
    }
  }

  void selectBlock(BlockId block, BlockId next) {
    const Block &extent = graph().blocks[block];
    const std::uint32_t firstInstruction = out_.code.instructions.size();
    out_.blockStart = extent.first;
    std::uint32_t position = selectTerminators(extent, next);
    block_ = block;
    if (extent.earlyExit == NodeId{})
      selectFloatingInputs();

    while (debugUsesLeft_ != 0 && graph().debugUses[debugUsesLeft_ - 1].position >= extent.first) {
      const std::uint32_t stop = index(graph().debugUses[--debugUsesLeft_].position);
      position = selectDownTo(stop, position);
      addDebugUse();
    }
    selectDownTo(index(extent.first), position);
    out_.code.runs[block] = {firstInstruction, out_.code.instructions.size() - firstInstruction};
  }

  /// What the successors' phis receive must be ready before control can first leave the block.
  void selectFloatingInputs() {
    for (auto i = floatingInputs_[block_]; i != endOfList; i = phiOperands_[i].nextFloating) {
      out_.pending.push(
          {graph().phiInputs[i].value, phiOperands_[i].reg, phiOperands_[i].isBroadcast});
      selectPending();
    }
  }

  /// Returns where the rest of the block ends.
  std::uint32_t selectTerminators(const Block &extent, BlockId next) {
    std::uint32_t end = index(extent.end);
    for (; end > index(extent.first); --end) {
      const auto id = idAt<NodeId>(end - 1);
      const Node &node = graph()[id];
      if (node.is(NodeFlags::floating))
        continue;
      if (isTargetBranch(id)) [[unlikely]] {
        selectWithOperands(id, node.type == Type::none ? Register::none : out_.demand(id));
        continue;
      }
      if (!is(node.op, OpTraits::terminates))
        break;
      if (T::keepsJumps || node.op != Op::br || graph()[node.operands[0]].payload != index(next))
        selectWithOperands(id, Register::none);
    }
    return end;
  }

  /// One of the target's own nodes ends its block if its last operand is a block.
  bool isTargetBranch(NodeId id) const {
    const Node &node = graph()[id];
    return node.op >= Op::firstTargetOp && node.arity != 0 &&
           graph()[graph().operand(id, node.arity - 1)].op == Op::bb;
  }

  std::uint32_t selectDownTo(std::uint32_t first, std::uint32_t end) {
    for (; end > first; --end) {
      const auto id = idAt<NodeId>(end - 1);
      const Node &node = graph()[id];
      if (out_.registers[id] != Register::none)
        selectWithOperands(id, out_.registers[id]);
      else if (node.is(NodeFlags::ordered))
        selectWithOperands(id, node.type == Type::none ? Register::none : out_.demand(id));
    }
    return end;
  }

  [[gnu::always_inline]] void selectWithOperands(NodeId id, Register result) {
    select(id, result);
    if (!out_.pending.empty())
      selectPending();
  }

  [[gnu::noinline]] void selectPending() {
    while (!out_.pending.empty()) {
      const Emitter::Pending operand = out_.pending.pop();
      if (operand.isBroadcast) [[unlikely]]
        broadcast(operand);
      else
        select(operand.node, operand.reg);
    }
  }

  /// A leaf is made afresh in the divergent register if a rule can, and anything else is copied.
  [[gnu::noinline]] void broadcast(const Emitter::Pending &wanted) {
    const Op op = graph()[wanted.node].op;
    if (op == Op::undef)
      return selectBuiltIn(wanted.node, wanted.reg);
    if (isLeaf(op) && wanted.part == SubRegIndex::none) {
      out_.isBroadcasting = true;
      const bool isMade = rules_[index(op)](out_, wanted.node, wanted.reg);
      out_.isBroadcasting = false;
      if (isMade)
        return;
    }
    out_.copy(wanted.reg, out_.use(wanted.node), wanted.node);
    out_.code.operands.back().detail = index(wanted.part);
  }

  [[gnu::always_inline]] void select(NodeId id, Register result) {
    const Op op = graph()[id].op;
    if (is(op, OpTraits::builtIn))
      selectBuiltIn(id, result);
    else
      selectByRule(id, result);
  }

  void selectByRule(NodeId id, Register result) {
    if (!rules_[index(graph()[id].op)](out_, id, result)) [[unlikely]]
      unmatched_ = id;
  }

  [[gnu::noinline]] void selectBuiltIn(NodeId id, Register result) {
    const Node &node = graph()[id];
    const StandardOpcodes &opcodes = T::tables.opcodes;
    switch (node.op) {
    case Op::call:
    case Op::callReturningTwice:
    case Op::tailCall:
    case Op::ret: return selectCall(id);
    case Op::phi: return selectPhi(id, result);
    case Op::inlineAsm:
    case Op::pseudo: return selectFrontEndInstruction(id, result);
    case Op::pair: return selectPair(id, result);
    case Op::copy:
    case Op::narrowed: return move(result, node.operands[0], id);
    case Op::copyToRegister: return move(idAt<Register>(node.payload), node.operands[0], id);
    case Op::liveIn: out_.code.liveIns.push(idAt<Reg>(node.payload)); [[fallthrough]];
    case Op::physicalRegister:
    case Op::copyFromRegister: return out_.copy(result, idAt<Register>(node.payload), id);
    case Op::undef:
      *out_.add(opcodes.implicitDef, 1, id) = Operand::of(result, RegisterUse::defines);
      return;
    case Op::lifetimeStart:
    case Op::lifetimeEnd:
      *out_.add(node.op == Op::lifetimeEnd ? opcodes.lifetimeEnd : opcodes.lifetimeStart, 1, id) =
          out_.leaf(node.operands[0]);
      return;
    // A call defines its results, and a stand-in shares its definition's register.
    default: return;
    }
  }

  void move(Register to, NodeId value, NodeId user) {
    if (graph()[value].is(NodeFlags::floating))
      select(value, to);
    else
      out_.copy(to, out_.demand(value), user);
  }

  void selectPhi(NodeId id, Register result) {
    const auto inputs = graph().inputsOf(id);
    Operand *operand = out_.add(T::tables.opcodes.phi, 1 + 2 * inputs.size(), id);
    *operand++ = Operand::of(result, RegisterUse::defines);
    std::uint32_t position = graph()[id].payload;
    for (const PhiInput &input : inputs) {
      *operand++ = Operand::of(phiOperands_[position++].reg);
      *operand++ = Operand::of(Operand::Kind::block, index(input.from));
    }
  }

  /// A rule gives the instruction. The convention's registers become its implicit operands.
  void selectCall(NodeId id) {
    const Call &call = graph().calls[idAt<CallId>(graph()[id].payload)];
    const auto isWanted = [&](NodeId value) { return out_.registers[value] != Register::none; };
    for (const auto [reg, value] : graph().outputsOf(call) | std::views::reverse)
      if (isWanted(value))
        out_.copy(out_.registers[value], physical(reg), id);

    const std::uint32_t position = out_.code.instructions.size();
    selectByRule(id, Register::none);
    if (unmatched_)
      return;
    const bool hasMask = call.preserved != RegMask::none;
    Operand *operand = extendOperands(position, hasMask + call.inputs + call.outputs);
    if (hasMask)
      *operand++ = Operand::of(Operand::Kind::mask, index(call.preserved));
    for (const Binding &input : graph().inputsOf(call))
      *operand++ = Operand::of(physical(input.reg), RegisterUse::implicit);
    for (const auto [reg, value] : graph().outputsOf(call))
      *operand++ = Operand::of(physical(reg), RegisterUse::implicit | RegisterUse::defines |
                                                  flagIf(!isWanted(value), RegisterUse::dead));

    for (const auto [reg, value] : graph().inputsOf(call) | std::views::reverse)
      move(physical(reg), value, id);
  }

  /// Returns room for `count` more operands of an instruction that is already emitted.
  Operand *extendOperands(std::uint32_t position, std::uint32_t count) {
    Instruction &instruction = out_.code.instructions[position];
    Buffer<Operand> &operands = out_.code.operands;
    if (instruction.firstOperand + instruction.operandCount != operands.size()) {
      const std::uint32_t old = std::exchange(instruction.firstOperand, operands.size());
      for (std::uint32_t i = 0; i < instruction.operandCount; ++i)
        operands.push(operands[old + i]);
    }
    instruction.operandCount += count;
    return operands.extend(count);
  }

  [[gnu::noinline]] void selectFrontEndInstruction(NodeId id, Register result) {
    if (graph()[id].op == Op::inlineAsm)
      selectInlineAsm(id);
    else
      selectPseudo(id, result);
    if (id == graph().blocks[block_].earlyExit)
      selectFloatingInputs();
  }

  void selectPseudo(NodeId id, Register result) {
    const Node &node = graph()[id];
    const bool defines = result != Register::none;
    Operand *operand = out_.add(idAt<Opcode>(node.payload), defines + node.arity, id);
    if (defines)
      *operand++ = Operand::of(result, RegisterUse::defines);
    for (const NodeId input : std::span(node.operands).first(node.arity))
      *operand++ = Operand::of(out_.use(input));
  }

  /// A rule has one result, so it leaves the second dead: in its last instruction that has such.
  [[gnu::noinline]] void selectPair(NodeId id, Register result) {
    const std::uint32_t position = out_.code.instructions.size();
    const NodeId operation = graph()[id].operands[0];
    selectByRule(operation, result);
    if (unmatched_)
      return;
    Code &code = out_.code;
    const auto isSpare = [](const Operand &operand) {
      return has(operand.use, RegisterUse::dead) && isVirtual(operand.reg());
    };
    const auto operands =
        std::span(code.operands).subspan(code.instructions[position].firstOperand);
    const auto second = std::ranges::find_if(operands, isSpare);
    if (second == operands.end())
      unmatched_ = operation;
    else
      *second = Operand::of(out_.demand(idAt<NodeId>(index(id) + 1)), RegisterUse::defines);
  }

  /// Its operands are the outputs and then the inputs. The front end knows the constraints.
  void selectInlineAsm(NodeId id) {
    const Call &call = graph().calls[idAt<CallId>(graph()[id].payload)];
    Operand *operand = out_.add(T::tables.opcodes.inlineAsm, call.inputs + call.outputs, id);
    for (const Binding &output : graph().outputsOf(call))
      *operand++ = Operand::of(out_.demand(output.value), RegisterUse::defines);
    for (const Binding &input : graph().inputsOf(call))
      *operand++ = Operand::of(out_.use(input.value));
  }

  /// Its operands are the value's place and the position of the use in the graph's list.
  void addDebugUse() {
    debugOperands_.push(out_.code.operands.size());
    const NodeId position = graph().debugUses[debugUsesLeft_].position;
    out_.add(T::tables.opcodes.debugValue, 2, position)[1] = Operand::immediate(debugUsesLeft_);
  }

  /// Only now is it known which values have a register. The others have no place.
  void locateDebugUses() {
    for (const Emitter::Pending &defined : out_.defined)
      out_.registers[defined.node] = defined.reg;
    for (const std::uint32_t first : debugOperands_) {
      Operand *operands = &out_.code.operands[first];
      const NodeId value = graph().debugUses[operands[1].value].value;
      const bool isFrameObject = graph()[value].op == Op::frameindex;
      operands[0] = isFrameObject ? out_.leaf(value) : Operand::of(out_.registers[value]);
    }
  }

  Emitter out_;
  std::vector<decltype(OpSelector::select)> rules_ = rulesByOp();
  std::optional<NodeId> unmatched_;
  BlockId block_{};
  Buffer<PhiOperand> phiOperands_;
  Buffer<std::uint32_t, BlockId> floatingInputs_;
  std::uint32_t debugUsesLeft_ = 0;
  Buffer<std::uint32_t> debugOperands_;
};

} // namespace tessel
