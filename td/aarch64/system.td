// What a program can ask of its frames and of the processor.

// A frame pointer points at the caller's, which the return address follows.
def : Pat<(i64 (own_frame)), (COPY_TO_REGCLASS FP, GPR64)>;
def : Pat<(i64 (outer_frame i64:$frame)), (LDRXui $frame, 0)>;
def : Pat<(i64 (saved_link i64:$frame)), (LDRXui $frame, 1)>;
// A processor without pointer authentication takes this for a no-op.
def : Pat<(i64 (plain_link)), (seq (XPACLRI), (COPY_TO_REGCLASS LR, GPR64))>;

include "aarch64/pointer_auth.td"

def thread_pointer : IntrinsicNode<"thread.pointer", 1, 0>;
def : Pat<(i64 (thread_pointer)), (MOVbaseTLS)>;

defvar VirtualCounter = 0xdf02;
def : Pat<(int_readcyclecounter), (MRS VirtualCounter)>;
def : Pat<(int_readsteadycounter), (MRS VirtualCounter)>;

// Bits 22 and 23 of FPCR are one less than C's number for the rounding mode.
def : Pat<(int_get_rounding), (UBFMWri (ADDWri (low_half (MRS_FPCR)), 0x400, 12), 22, 23)>;
def : Pat<(int_set_rounding i32:$mode),
          (MSR_FPCR (BFMXri (MRS_FPCR), (high_undefined (SUBWri $mode, 1, 0)), 42, 1))>;

def : Pat<(int_aarch64_hint imm:$kind), (HINT $kind)>;
def : Pat<(int_aarch64_dmb imm:$domain), (DMB $domain)>;
def : Pat<(int_aarch64_dsb imm:$domain), (DSB $domain)>;
def : Pat<(int_aarch64_isb imm:$domain), (ISB $domain)>;

// The conditions that inline assembly can name as outputs, in the order of their codes.
defvar ConditionNames = [["eq"], ["ne"], ["hs", "cs"], ["lo", "cc"], ["mi"], ["pl"], ["vs"], ["vc"],
                         ["hi"], ["ls"], ["ge"], ["lt"], ["gt"], ["le"]];
foreach number = !range(ConditionNames) in
  foreach name = ConditionNames[number] in
    def : Pat<(i32 (asm_flag (i32 AsmCondition<name>))), (CSINCWr WZR, WZR, !xor(number, 1))>;

// Copies and fills of any length. LLVM's printer writes the three instructions of each.
let Predicates = [Feature<"mops">] in {
  def : Pat<(bulk_copy i64:$to, i64:$from, i64:$bytes), (MOPSMemoryCopyPseudo $to, $from, $bytes)>;
  def : Pat<(bulk_move i64:$to, i64:$from, i64:$bytes), (MOPSMemoryMovePseudo $to, $from, $bytes)>;
  def : Pat<(bulk_fill i64:$to, i32:$byte, i64:$bytes),
            (MOPSMemorySetPseudo $to, $bytes, (high_undefined $byte))>;
}
def tagging_fill : IntrinsicNode<"aarch64.mops.memset.tag", 1, 3>;
let Predicates = [Feature<"mops">, Feature<"mte">] in
  def : Pat<(i64 (tagging_fill i64:$to, i32:$byte, i64:$bytes)),
            (MOPSMemorySetTaggingPseudo $to, $bytes, (high_undefined $byte))>;
