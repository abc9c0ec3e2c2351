// Jumps, calls and traps. Conditional branches are with the conditions.

def : Pat<(br bb:$target), (JMP_1 $target)>;
def : Pat<(brind i64:$address), (JMP64r $address)>;

// Under CET a table's jump is exempt, so that its targets need no mark.
multiclass Tables<string suffix, Predicate predicate> {
  defvar jump = I<"JMP64r" # suffix>.Op;
  defvar jumpThrough = I<"JMP64m" # suffix>.Op;
  defvar pattern = (br_table jumptable:$s, i64:$position);
  let Predicates = [predicate, PositionIndependent] in
    def : Pat<pattern, (seq With<LEA64r, Itself>.Code:$table,
                            (jump (ADD64rr (MOVSX64rm32 $table, 4, $position, 0, zero_reg),
                                   $table)))>;
  let Predicates = [predicate, FixedPosition, SmallCode] in
    def : Pat<pattern, (jumpThrough zero_reg, 8, $position, $s, zero_reg)>;
  let Predicates = [predicate, FixedPosition, LargeCode] in
    def : Pat<pattern, (jumpThrough (MOV64ri $s), 8, $position, 0, zero_reg)>;
}
defm : Tables<"", NoFeature<"cf-protection-branch">>;
defm : Tables<"_NT", Feature<"cf-protection-branch">>;

// The linker sends a call through the PLT if it has to.
def callee : PatFrags<(ops), [(globaladdr), (externalsym)],
                      [{ return N.symbol().reach == Reach::direct && Imm == 0; }]>;

def : Pat<(call i64:$address), (CALL64r $address)>;
def : Pat<(call callee:$symbol), (CALL64pcrel32 $symbol)>;
let Predicates = [SmallCode] in
  def : Pat<(call Reached<linked_symbol, "throughTable">:$s), With<CALL64m, TableEntry>.Code>;
def : Pat<(call loaded:$m), (CALL64m (mem $m))>;
def : Pat<(tail_call i64:$address), (TCRETURNri64 $address, 0)>;
def : Pat<(tail_call callee:$symbol), (TCRETURNdi64 $symbol, 0)>;
def : Pat<(ret), (RET64)>;
def : Pat<(call_start imm:$bytes, imm), (ADJCALLSTACKDOWN64 $bytes, 0, 0)>;
def : Pat<(call_end imm:$bytes, imm), (ADJCALLSTACKUP64 $bytes, 0)>;

def : Pat<(trap), (TRAP)>;
def : Pat<(debugtrap), (INT3)>;
def : Pat<(ubsantrap (i8 imm:$kind)), (UBSAN_UD1 (XForm<[{ return Imm & 0xff; }]> $kind))>;
