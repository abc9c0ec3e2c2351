// Gives an operand its value in a bank that it takes. A divergent value is used as it is: the rule
// would not have matched otherwise. A uniform one becomes an inline constant, stays in its register
// while the instruction may read one more of those, or else is copied to a divergent register.
#pragma once

#include "tessel/select/emitter.hpp"
#include "tessel/support/bits.hpp"

namespace tessel::recipes {

inline Operand inOwnBank(Emitter &out, NodeId id, SubRegIndex part) {
  return {Operand::Kind::reg, {}, index(part), index(out.use(id))};
}

[[gnu::noinline]] inline Operand placeUniform(Emitter &out, NodeId id, const OperandRow &row) {
  const Node &node = out[id];
  const Placement wanted = Placement::unpack(row.value);
  if (wanted.takesConstant && (node.op == Op::imm || node.op == Op::fpimm)) {
    const unsigned bits = wanted.partBits != 0 ? wanted.partBits : simpleInfo(node.type).bits;
    const std::int64_t value = signExtend(node.payload >> wanted.partOffset, bits);
    if (out.legality->target().lanes->isInlineConstant(value, bits))
      return Operand::immediate(value);
  }
  if (wanted.bank == Bank::uniform)
    return inOwnBank(out, id, row.subRegister);

  // Reading one register twice counts once.
  if (std::exchange(out.placingFor, out.code.instructions.size()) != out.code.instructions.size())
    out.placed.clear();
  unsigned reads = wanted.uniformOthers;
  for (const Emitter::Placed &earlier : out.placed) {
    const bool suits = earlier.isCopy || wanted.bank == Bank::either;
    if (earlier.node == id && earlier.part == row.subRegister && suits)
      return earlier.operand;
    reads += !earlier.isCopy;
  }

  const bool isCopy = wanted.bank == Bank::divergent || reads >= out.legality->uniformOperands();
  Operand operand;
  if (isCopy) {
    const RegClass whole = out.legality->registerType(node.type).divergentClass;
    operand = Operand::of(out.code.addRegister(wanted.partBits != 0 ? wanted.partClass : whole));
    out.pending.push({id, operand.reg(), true, row.subRegister});
  } else {
    operand = inOwnBank(out, id, row.subRegister);
  }
  out.placed.push({id, row.subRegister, isCopy, operand});
  return operand;
}

inline Operand place(Emitter &out, NodeId id, const OperandRow &row) {
  return out[id].is(NodeFlags::divergent) ? inOwnBank(out, id, row.subRegister)
                                          : placeUniform(out, id, row);
}

} // namespace tessel::recipes
