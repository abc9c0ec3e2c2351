// Short names for what rules say often. A target includes this only if it wants them.
#ifndef TESSEL_SHORTHAND_TD
#define TESSEL_SHORTHAND_TD

include "tessel/selection.td"

// `I<stem # "rr">.Op` is the instruction with that name.
class I<string name> {
  Instruction Op = !cast<Instruction>(name);
}

// A constant that passes a test, and a constant computed from a matched one. Both see `Imm`.
class Imm<code test> : PatLeaf<(imm), test>;
class XForm<code body> : SDNodeXForm<imm, body>;

#endif
