// What the lanes of a wave, and the waves of a group, do together.

def read_first_lane : PatFrags<(ops node:$a), [(first_lane $a), (int_amdgcn_readfirstlane $a)]>;
foreach t = Words in {
  def : Pat<(t (read_first_lane t:$a)), (S_MOV_B32 $a)>;
  def : Pat<(t (read_first_lane t:$a)), (V_READFIRSTLANE_B32 $a)>;
}
foreach t = Pairs in {
  def : Pat<(t (read_first_lane t:$a)), (S_MOV_B64 $a)>;
  def : Pat<(t (read_first_lane t:$a)),
            (s_pair (V_READFIRSTLANE_B32 (low $a)), (V_READFIRSTLANE_B32 (high $a)))>;
}

// The first lane of a value that depends on the second operand alone, if that is uniform. Otherwise
// the value itself.
def uniform_if : Node<"AMDGPU::UNIFORM_IF", [i32], [i32, i32]>;
def : Pat<(uniform_if $first, srcvalue), (S_MOV_B32 $first)>;
def : Pat<(uniform_if (first_lane $a), srcvalue), (V_MOV_B32_e32 $a)>;

// The lane, and the value that is written to it, are uniform.
def read_lane : SDNode<"AMDGPU::READ_LANE", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>]>>;
def write_lane : SDNode<"AMDGPU::WRITE_LANE", SDTypeProfile<1, 3, [SDTCisSameAs<0, 1>]>>;
foreach t = [i32, f32] in {
  def : Pat<(t (read_lane t:$a, i32:$lane)), (V_READLANE_B32 $a, $lane)>;
  def : Pat<(t (write_lane t:$a, i32:$lane, t:$old)),
            (seq (assign M0, (S_MOV_B32 $lane)), (V_WRITELANE_B32 $a, M0, $old))>;
}
foreach t = Pairs in {
  def : Pat<(t (read_lane t:$a, i32:$lane)),
            (s_pair (V_READLANE_B32 (low $a), $lane), (V_READLANE_B32 (high $a), $lane))>;
  def : Pat<(t (write_lane t:$a, i32:$lane, t:$old)),
            (seq (assign M0, (S_MOV_B32 $lane)), (v_pair (V_WRITELANE_B32 (low $a), M0, (low $old)),
                                          (V_WRITELANE_B32 (high $a), M0, (high $old))))>;
}

foreach w = WaveSizes in let Predicates = w.When in {
  def : Pat<(w.Mask (int_amdgcn_ballot i1:$c)), (I<"S_AND" # w.B>.Op $c, w.Exec)>;
  def : Pat<(w.Mask (int_amdgcn_ballot (i1 -1))), (I<"S_MOV" # w.B>.Op w.Exec)>;
  def : Pat<(i32 (int_amdgcn_wavefrontsize)), (S_MOV_B32 w.Mask.Size)>;
}
let Predicates = [Wave32] in
def : Pat<(i64 (int_amdgcn_ballot i1:$c)), (s_pair (S_AND_B32 $c, EXEC_LO), (S_MOV_B32 0))>;

def : Pat<(i32 (int_amdgcn_mbcnt_lo i32:$mask, i32:$n)), (V_MBCNT_LO_U32_B32_e64 $mask, $n)>;
def : Pat<(i32 (int_amdgcn_mbcnt_hi i32:$mask, i32:$n)), (V_MBCNT_HI_U32_B32_e64 $mask, $n)>;
def : Pat<(i32 (int_amdgcn_ds_bpermute i32:$from, i32:$a)), (DS_BPERMUTE_B32 $from, $a)>;
def : Pat<(i32 (int_amdgcn_ds_permute i32:$to, i32:$a)), (DS_PERMUTE_B32 $to, $a)>;

def greatest_of_lanes : Node<"AMDGPU::GREATEST_OF_LANES", [i32], [i32]>;
def : Pat<(greatest_of_lanes $a), (S_MOV_B32 $a)>;
def : Pat<(greatest_of_lanes $a), (WAVE_REDUCE_UMAX_PSEUDO_U32 $a, 0)>;

def : Pat<(int_amdgcn_s_barrier), (S_BARRIER)>;
def : Pat<(int_amdgcn_wave_barrier), (WAVE_BARRIER)>;
def : Pat<(int_amdgcn_s_sleep (i32 imm:$cycles)), (S_SLEEP $cycles)>;
def : Pat<(int_amdgcn_s_sendmsg (i32 imm:$message), i32:$data),
          (seq (assign M0, (S_MOV_B32 $data)), (S_SENDMSG $message))>;
def : Pat<(int_amdgcn_s_sendmsghalt (i32 imm:$message), i32:$data),
          (seq (assign M0, (S_MOV_B32 $data)), (S_SENDMSGHALT $message))>;
