// Jumps, calls and traps. Conditional branches are with the conditions.

def : Pat<(br bb:$target), (B $target)>;
def : Pat<(brind i64:$address), (BR $address)>;
def : Pat<(br_table jumptable:$table, i64:$position),
          (BR (JumpTableDest32 (MOVaddrJT (page $table), (low12 $table)), $position, $table))>;
def : Pat<(br_table Reached<jumptable, "nearby">:$table, i64:$position),
          (BR (JumpTableDest32 (nearby_address $table), $position, $table))>;
def : Pat<(br_table Reached<jumptable, "absolute">:$table, i64:$position),
          (BR (JumpTableDest32 (absolute_address $table), $position, $table))>;

// Whatever the code model, the linker adds a veneer where a branch does not reach.
def callee : PatFrags<(ops), [(globaladdr), (externalsym)],
                      [{ return N.symbol().reach < Reach::throughTable && Imm == 0; }]>;

def : Pat<(call i64:$address), (BLR $address)>;
def : Pat<(call callee:$symbol), (BL $symbol)>;
def : Pat<(tail_call i64:$address), (TCRETURNri $address, 0)> {
  let Predicates = [NoFeature<"branch-target-enforcement">];
}
def : Pat<(tail_call callee:$symbol), (TCRETURNdi $symbol, 0)>;
def : Pat<(ret), (RET_ReallyLR)>;
def : Pat<(call_start imm:$bytes, imm), (ADJCALLSTACKDOWN $bytes, 0)>;
def : Pat<(call_end imm:$bytes, imm), (ADJCALLSTACKUP $bytes, 0)>;

// LLVM's later pass marks the branch targets. A function's mark admits jumps only through X16 and
// X17, and `longjmp` comes back by a jump.
def HasBTI : Feature<"branch-target-enforcement">;
let Predicates = [HasBTI] in
  def : Pat<(tail_call i64:$address), (TCRETURNrix16x17 $address, 0)>;
let Predicates = [HasBTI, NoFeature<"no-bti-at-return-twice">] in {
  def : Pat<(call_returning_twice i64:$address), (BLR_BTI $address)>;
  def : Pat<(call_returning_twice callee:$symbol), (BLR_BTI $symbol)>;
}

def : Pat<(trap), (BRK 1)>;
def : Pat<(debugtrap), (BRK 0xf000)>;
def : Pat<(ubsantrap imm:$kind), (BRK (XForm<[{ return 'U' << 8 | (Imm & 0xff); }]> $kind))>;
