// Nodes, instructions and tests as text, for the author's tools.
#pragma once

#include "tessel/registers/instruction_info.hpp"
#include "tessel/select/rule_sources.hpp"
#include "tessel/tools/selected.hpp"

namespace tessel::tools {

/// `T` has `Registers` and `Instructions`.
template <class T>
Names namesOf() {
  return {[](Opcode opcode) { return std::string(InstructionInfo<T>::name(opcode)); },
          [](Reg reg) { return std::string(RegisterInfo<T>::name(reg)); }};
}

/// The payload of a leaf that is no symbol.
inline std::string spellPayload(Op op, std::int64_t payload) {
  if (op == Op::cond)
    return "SET" + std::string(condNames[payload]);
  if (op == Op::vt)
    return TypeTable().name(asSeenByRules(idAt<Type>(payload)));
  const char *prefix = op == Op::bb ? "bb." : op == Op::frameindex ? "stack." : "";
  return prefix + std::to_string(payload);
}

class Speller {
public:
  Speller(const Selected &function, const TargetTables &target)
      : function_(function), graph_(function.graph), target_(target) {}

  /// As an operand: `t31`, or a leaf's value.
  std::string reference(NodeId id) const {
    const Node &node = graph_[id];
    if (isSymbol(node.op))
      return symbol(node.symbol(), node.payload);
    if (node.op == Op::undef)
      return "undef";
    return isLeaf(node.op) ? spellPayload(node.op, node.payload) : "t" + std::to_string(index(id));
  }

  /// `t31: i32 = add t29, 4`
  std::string definition(NodeId id) const {
    const Node &node = graph_[id];
    const std::string type = function_.types.name(node.type);
    if (isLeaf(node.op))
      return type + " " + reference(id);
    std::string text = reference(id) + (node.type == Type::none ? "" : ": " + type) + " = ";
    text += target_.name(node.op);
    if (is(node.op, OpTraits::accesses))
      text += "<" + function_.types.name(node.access().type) + ">";
    for (unsigned i = 0; i < node.arity; ++i)
      text += (i == 0 ? " " : ", ") + reference(graph_.operand(id, i));
    return text;
  }

  /// `%3 = ADD %1, %2`
  std::string instruction(const Instruction &instruction) const {
    std::string outputs;
    std::string inputs;
    for (const Operand &each : function_.code.operandsOf(instruction)) {
      std::string &list = has(each.use, RegisterUse::defines) ? outputs : inputs;
      list += (list.empty() ? "" : ", ") + operand(each);
    }
    return (outputs.empty() ? "" : outputs + " = ") + function_.names.opcode(instruction.opcode) +
           (inputs.empty() ? "" : " " + inputs);
  }

private:
  std::string symbol(SymbolId id, std::int64_t offset) const {
    const Symbol &symbol = graph_.symbols[id];
    std::string text = std::string(target_.name(symbol.kind)) + "." + std::to_string(index(id));
    const bool isGlobal = symbol.kind == Op::globaladdr || symbol.kind == Op::globaltlsaddr;
    if (symbol.kind == Op::externalsym)
      text = "&" + graph_.names[symbol.first];
    else if (isGlobal && function_.names.global)
      text = "@" + function_.names.global(symbol.handle);
    return offset == 0 ? text : text + (offset < 0 ? "" : "+") + std::to_string(offset);
  }

  std::string operand(const Operand &operand) const {
    switch (operand.kind) {
    case Operand::Kind::reg:
      return isVirtual(operand.reg()) ? "%" + std::to_string(virtualIndex(operand.reg()))
                                      : "$" + function_.names.reg(idAt<Reg>(operand.id));
    case Operand::Kind::frameObject: return spellPayload(Op::frameindex, operand.id);
    case Operand::Kind::block: return spellPayload(Op::bb, operand.id);
    case Operand::Kind::symbol: return symbol(idAt<SymbolId>(operand.id), operand.value);
    case Operand::Kind::pooled: return "pooled." + std::to_string(operand.value);
    case Operand::Kind::mask: return "mask." + std::to_string(operand.id);
    default: return std::to_string(operand.value);
    }
  }

  const Selected &function_;
  const Graph &graph_;
  const TargetTables &target_;
};

/// `N.1.0` is operand 0 of operand 1 of the root.
inline std::string spellPath(Path path) {
  std::string text = "N";
  for (; path != Path::root; path = otherSteps(path))
    text += "." + std::to_string(firstStep(path));
  return text;
}

/// The operation that the tests before `position` have found at its path.
inline Op opBefore(std::span<const Test> tests, std::size_t position) {
  for (const Test &test : tests.first(position))
    if (test.check == Check::op && test.path == tests[position].path)
      return idAt<Op>(test.value);
  return Op::opaque;
}

/// What a test asks of its node, as in "have type i32". `name` is that of a predicate or a
/// condition, and `op` is the node's operation if it is known.
inline std::string spellDemand(const Test &test, std::string_view name, Op op,
                               const TargetTables &target) {
  const auto type = [&] { return TypeTable().name(idAt<Type>(test.value)); };
  switch (test.check) {
  case Check::op: return "be " + std::string(target.name(idAt<Op>(test.value)));
  case Check::type: return "have type " + type();
  case Check::memoryType: return "access " + type();
  case Check::divergent: return test.value != 0 ? "be divergent" : "be uniform";
  case Check::payload: return "be " + spellPayload(op, test.value);
  case Check::condition: return "be on a subtarget where " + std::string(name);
  case Check::predicate: return "satisfy " + std::string(name);
  case Check::sameAs: return "be the same as " + spellPath(idAt<Path>(test.value));
  case Check::oneUse: return "have one use";
  case Check::movable: return "have one use, and no effect between it and the root";
  case Check::definable: return "be wanted in a register below the root, and not above it";
  }
  return {};
}

} // namespace tessel::tools
