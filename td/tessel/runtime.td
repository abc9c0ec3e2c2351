// The nodes through which a program sees its own frames, shares memory and returns twice.
#ifndef TESSEL_RUNTIME_TD
#define TESSEL_RUNTIME_TD

include "tessel/selection.td"

class Effect<string opcode, int results, int operands>
    : SDNode<opcode, SDTypeProfile<results, operands, []>, [SDNPHasChain]>;

// The frame pointer; and what a frame holds: its caller's frame pointer and its return address.
def own_frame : Effect<"Tessel::OWN_FRAME", 1, 0>;
def outer_frame : Effect<"Tessel::OUTER_FRAME", 1, 1>;
def saved_link : Effect<"Tessel::SAVED_LINK", 1, 1>;
// The return address that is in the link register, without its signature.
def plain_link : Effect<"Tessel::PLAIN_LINK", 1, 0>;

// A call such as that of `setjmp`. Where no rule takes it, it is an ordinary call.
def call_returning_twice : SDNode<"Tessel::CALL_RETURNING_TWICE", SDTCall, [SDNPHasChain]>;

// One or zero, by a condition that the inline assembly just above has left in the flags.
def asm_flag : Effect<"Tessel::ASM_FLAG", 1, 1>;
class AsmCondition<string name> : PatLeaf<(imm), "return Imm == conditionNamed(\"" # name # "\");">;

// What the C library's memcpy, memmove and memset do, on their operands, where a rule can do it.
def bulk_copy : Effect<"Tessel::BULK_COPY", 0, 3>;
def bulk_move : Effect<"Tessel::BULK_MOVE", 0, 3>;
def bulk_fill : Effect<"Tessel::BULK_FILL", 0, 3>;

// Two words at once, the low one first. A rule's last instruction defines both words of the result,
// and its pattern has the type of one. The load and the store are relaxed, and the swap is
// sequentially consistent.
def atomic_load_pair : Effect<"Tessel::ATOMIC_LOAD_PAIR", 1, 1>;
def atomic_store_pair : Effect<"Tessel::ATOMIC_STORE_PAIR", 0, 3>;
def atomic_cmp_swap_pair : Effect<"Tessel::ATOMIC_CMP_SWAP_PAIR", 1, 5>;

// An intrinsic as the graph has it, where that is not as LLVM declares it. If a pointer has an
// `elementtype`, its size in bits is one more operand. Two integer results are a pair, as above.
class IntrinsicNode<string name, int results, int operands>
    : Effect<"llvm." # name, results, operands>;

#endif
