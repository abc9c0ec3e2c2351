// Branches, calls and traps.

def : Pat<(br bb:$target), (S_BRANCH $target)>;
def : Pat<(brcond Scc:$c, bb:$target), (seq $c, (S_CBRANCH_SCC1 $target))>;

// LLVM has structured the divergent branches and marked them with intrinsics. These switch lanes
// off, jump if none is left, and give the mask that switches them on again. A jump after one of
// them stays even if its block comes next, as LLVM's passes cannot see through them.
class MaskedBranch<string name, int results>
    : SDNode<name, SDTypeProfile<results, 2, [SDTCisVT<!add(results, 1), OtherVT>]>>;
def masked_if : MaskedBranch<"AMDGPU::IF", 1>;
def masked_else : MaskedBranch<"AMDGPU::ELSE", 1>;
def masked_loop : MaskedBranch<"AMDGPU::LOOP", 0>;
def masked_jump : Node<"AMDGPU::JUMP", [], [OtherVT]>;
def end_masking : SDNode<"AMDGPU::END", SDTypeProfile<0, 1, []>, [SDNPHasChain]>;
// The second boolean in the active lanes, and the first in the others.
def merge_lanes : Node<"AMDGPU::MERGE_LANES", [i1], [i1, i1]>;

def : Pat<(masked_jump bb:$target), (S_BRANCH $target)>;
def : Pat<(int_amdgcn_unreachable), (SI_MASKED_UNREACHABLE)>;

foreach w = WaveSizes in let Predicates = w.When in {
  defvar m = w.Mask;
  def : Pat<(m (masked_if i1:$c, bb:$join)), (SI_IF $c, $join)>;
  def : Pat<(m (masked_else m:$saved, bb:$join)), (SI_ELSE $saved, $join)>;
  def : Pat<(m (int_amdgcn_if_break i1:$c, m:$left)), (SI_IF_BREAK $c, $left)>;
  def : Pat<(masked_loop m:$left, bb:$header), (SI_LOOP $left, $header)>;
  def : Pat<(end_masking m:$saved), (SI_END_CF $saved)>;

  defvar AND = I<"S_AND" # w.B>.Op;
  defvar ANDN2 = I<"S_ANDN2" # w.B>.Op;
  defvar OR = I<"S_OR" # w.B>.Op;
  def : Pat<(merge_lanes $old, $new), (OR (ANDN2 $old, w.Exec), (AND $new, w.Exec))>;
  def : Pat<(merge_lanes 0, $new), (AND $new, w.Exec)>;
  def : Pat<(merge_lanes -1, $new), (I<"S_ORN2" # w.B>.Op $new, w.Exec)>;
  def : Pat<(merge_lanes $old, 0), (ANDN2 $old, w.Exec)>;
  def : Pat<(merge_lanes $old, -1), (OR $old, w.Exec)>;
}

// The symbol is there for LLVM's count of the callee's registers and stack.
def named_callee : Node<"AMDGPU::NAMED_CALLEE", [i64], [i64, i64]>;
def : Pat<(call (named_callee $address, globaladdr:$symbol)), (SI_CALL_ISEL $address, $symbol)>;
def : Pat<(call i64:$address), (SI_CALL_ISEL (S_MOV_B64 $address), 0)>;
def : Pat<(call_start imm, imm), (ADJCALLSTACKUP 0, 0)>;
def : Pat<(call_end imm:$bytes, imm), (ADJCALLSTACKDOWN 0, $bytes)>;
def : Pat<(ret), (SI_RETURN)>;

def end_program : Node<"llvm.amdgcn.endpgm", [], []>;
def : Pat<(end_program), (S_ENDPGM)>;

// Without a handler a trap ends the wave. Where the handler may ignore it, LLVM halts the wave too.

let Predicates = [NoFeature<"trap-handler">] in
def : Pat<(trap), (ENDPGM_TRAP)>;
let Predicates = [Feature<"trap-handler">, NoFeature<"priv-enabled-trap2-nop-bug">] in
def : Pat<(trap), (S_TRAP 2)>;
let Predicates = [Feature<"trap-handler">, Feature<"priv-enabled-trap2-nop-bug">] in
def : Pat<(trap), (SIMULATED_TRAP)>;
let Predicates = [Feature<"trap-handler">] in
def : Pat<(debugtrap), (S_TRAP 3)>;
