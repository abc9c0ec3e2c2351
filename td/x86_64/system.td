// What a program can ask of its frames and of the processor.

// A frame pointer points at the caller's, which the return address follows.
def : Pat<(i64 (own_frame)), (COPY_TO_REGCLASS RBP, GR64)>;
def : Pat<(i64 (outer_frame i64:$frame)), (MOV64rm $frame, 1, zero_reg, 0, zero_reg)>;
def : Pat<(i64 (saved_link i64:$frame)), (MOV64rm $frame, 1, zero_reg, 8, zero_reg)>;

def thread_pointer : IntrinsicNode<"thread.pointer", 1, 0>;
def : Pat<(i64 (thread_pointer)), With<MOV64rm, ThreadPointer>.Code>;

foreach counter = [int_readcyclecounter, int_x86_rdtsc] in
  def : Pat<(i64 (counter)), (seq (RDTSC), (COPY_TO_REGCLASS RAX, GR64):$low,
                            (OR64rr (SHL64ri (COPY_TO_REGCLASS RDX, GR64), 32), $low))>;

def : Pat<(int_x86_sse2_pause), (PAUSE)>;
def : Pat<(int_x86_sse_sfence), (SFENCE)>;
def : Pat<(int_x86_sse2_lfence), (LFENCE)>;
def : Pat<(int_x86_sse2_mfence), (MFENCE)>;
def : Pat<(int_x86_sse2_clflush i64:$p), (CLFLUSH (at $p))>;
foreach e = Encodings in let Predicates = e.Needs in {
  def : Pat<(int_x86_sse_ldmxcsr i64:$p), (I<e.V # "LDMXCSR">.Op (at $p))>;
  def : Pat<(int_x86_sse_stmxcsr i64:$p), (I<e.V # "STMXCSR">.Op (at $p))>;
}

// The conditions that inline assembly can name as outputs, in the order of their codes.
defvar ConditionNames = [
  ["o"], ["no"], ["b", "c", "nae"], ["ae", "nb", "nc"], ["e", "z"], ["ne", "nz"], ["be", "na"],
  ["a", "nbe"], ["s"], ["ns"], ["p"], ["np"], ["l", "nge"], ["ge", "nl"], ["le", "ng"],
  ["g", "nle"],
];
foreach number = !range(ConditionNames) in
  foreach name = ConditionNames[number] in
    def : Pat<(i32 (asm_flag (i32 AsmCondition<name>))), (MOVZX32rr8 (SETCCr number))>;
