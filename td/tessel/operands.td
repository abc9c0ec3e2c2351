// For machines with fixed registers and long operands.
#ifndef TESSEL_OPERANDS_TD
#define TESSEL_OPERANDS_TD

include "tessel/selection.td"

// In a result: `(assign CL, $n)` copies a value to a register that a later instruction reads.
def assign;

// In a result: `(group $node)` stands for `count` operands, such as those of an address.
// `function`, a `void(Emitter &, NodeId, Operand *)`, writes them all and cannot fail.
class OperandGroup<int count, string function> {
  int Count = count;
  string Function = function;
}

// Makes types legal that fill only the low part of a register, and that its class does not list.
class PartialRegisterType<list<ValueType> types, RegisterClass regclass>
    : RegisterType<types, regclass>;

#endif
