// Jumps, calls and traps. Conditional branches are with the conditions.

def : Pat<(br bb:$target), (B $target)>;
def : Pat<(brind i64:$address), (BR $address)>;
def : Pat<(br_table jumptable:$table, i64:$position),
          (BR (JumpTableDest32 (MOVaddrJT (page $table), (low12 $table)), $position, $table))>;

def callee : PatFrags<(ops), [(globaladdr), (externalsym)],
                      [{ return N.symbol().reach == Reach::direct && Imm == 0; }]>;

def : Pat<(call i64:$address), (BLR $address)>;
def : Pat<(call callee:$symbol), (BL $symbol)>;
def : Pat<(tail_call i64:$address), (TCRETURNri $address, 0)>;
def : Pat<(tail_call callee:$symbol), (TCRETURNdi $symbol, 0)>;
def : Pat<(ret), (RET_ReallyLR)>;
def : Pat<(call_start imm:$bytes, imm), (ADJCALLSTACKDOWN $bytes, 0)>;
def : Pat<(call_end imm:$bytes, imm), (ADJCALLSTACKUP $bytes, 0)>;

def : Pat<(trap), (BRK 1)>;
def : Pat<(debugtrap), (BRK 0xf000)>;
def : Pat<(ubsantrap imm:$kind), (BRK (XForm<[{ return 'U' << 8 | (Imm & 0xff); }]> $kind))>;
