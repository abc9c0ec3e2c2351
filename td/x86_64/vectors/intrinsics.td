// The intrinsics of immintrin.h that clang does not write as plain IR.

// Its operands in order, of which the last may be an immediate.
class Call<string name, bit endsInImmediate> {
  Intrinsic Op = !cast<Intrinsic>("int_x86_" # name);
  defvar count = !size(Op.ParamTypes);
  defvar names = !foreach(i, !range(count), "a" # i);
  defvar registers = !sub(count, endsInImmediate);
  defvar inputs = !dag(ops, !foreach(i, !range(registers), Op.ParamTypes[i].VT),
                       !foreach(i, !range(registers), names[i]));
  defvar last = !if(endsInImmediate, !dag(ops, [imm], ["a" # registers]), (ops));
  dag Pattern = (Op.RetTypes[0].VT !setdagop(!con(inputs, last), Op));
  dag Operands = !dag(ops, ?, names);
}

multiclass Direct<string name, string instruction, list<Predicate> needs,
                  bit endsInImmediate = !ne(!find(instruction, "ri"), -1)> {
  defvar call = Call<name, endsInImmediate>;
  let Predicates = needs in
  def : Pat<call.Pattern, !setdagop(call.Operands, I<instruction>.Op)>;
}

// In both encodings, and under the name `wide` on 256 bits.
multiclass Family<string name, string stem, string feature, string wide = "", string form = "rr"> {
  foreach e = Encodings in
    defm : Direct<name, e.V # stem # form, !listconcat(e.Needs, [Feature<feature>])>;
  if !not(!empty(wide)) then
    defm : Direct<wide, "V" # stem # "Y" # form,
                  [!if(!eq(!substr(wide, 0, 4), "avx2"), HasAVX2, HasAVX)]>;
}

// One on integers, whose name is its instruction's but for the underscores.
multiclass Packed<string feature, list<string> names, string suffix = ""> {
  foreach name = names in
    defm : Family<!subst(".", "", feature) # "_" # name # suffix, !toupper(!subst("_", "", name)),
                  feature, "avx2_" # name>;
}

//===-- Integers ----------------------------------------------------------------------------------

defm : Packed<"sse2", ["pmulhu_w", "pmulh_w", "pmadd_wd", "pavg_b", "pavg_w", "psad_bw"]>;
defm : Packed<"sse2", ["packsswb", "packssdw", "packuswb"], "_128">;
defm : Packed<"ssse3", ["phadd_w", "phadd_d", "phadd_sw", "phsub_w", "phsub_d", "phsub_sw",
                        "pmadd_ub_sw", "pmul_hr_sw", "pshuf_b", "psign_b", "psign_w", "psign_d"],
              "_128">;
defm : Packed<"sse4.1", ["packusdw"]>;
defm : Family<"sse2_pmovmskb_128", "PMOVMSKB", "sse2", "avx2_pmovmskb">;
defm : Family<"sse41_mpsadbw", "MPSADBW", "sse4.1", "avx2_mpsadbw", "rri">;
defm : Family<"sse41_phminposuw", "PHMINPOSUW", "sse4.1">;

foreach v = !filter(v, WithLanes<[16, 32, 64]>.All, !ge(v.T.Size, 128)) in
  foreach name = !if(!eq(v.Bits, 64), ["psll", "psrl"], ["psll", "psrl", "psra"]) in {
    defvar stem = !if(v.IsWide, "avx2_", "sse2_") # name;
    defvar lane = "_" # !tolower(v.L);
    defvar instruction = "V" # !toupper(name) # "V" # v.L # v.Y # "rr";
    defm : Direct<stem # lane, v.V # !toupper(name) # v.L # v.Y # "rr", v.Needs>;
    let Predicates = v.Needs in
    defm : ShiftAll<!cast<Intrinsic>("int_x86_" # stem # "i" # lane), v, !toupper(name)>;
    if !and(!eq(v.E, VEX), !ge(v.Bits, 32)) then
      defm : Direct<"avx2_" # name # "v" # lane # !if(v.IsWide, "_256", ""), instruction,
                    [HasAVX2]>;
  }

let Predicates = [HasAVX2] in {
  def : Pat<(v8i32 (int_x86_avx2_permd v8i32:$a, v8i32:$from)), (VPERMDYrr $from, $a)>;
  def : Pat<(v8f32 (int_x86_avx2_permps v8f32:$a, v8i32:$from)), (VPERMPSYrr $from, $a)>;
}

//===-- Floats ------------------------------------------------------------------------------------

foreach p = Precisions in {
  defvar sse = !if(!eq(p, Single), "sse_", "sse2_");
  defvar packed = !tolower(p.P);
  defvar scalar = !tolower(p.S);
  foreach name = ["min", "max"] in {
    defm : Family<sse # name # "_" # packed, !toupper(name) # p.P, "sse2",
                  "avx_" # name # "_" # packed # "_256">;
    defm : Family<sse # name # "_" # scalar, !toupper(name) # p.S, "sse2", "", "rr_Int">;
  }
  foreach name = ["addsub", "hadd", "hsub"] in
    defm : Family<"sse3_" # name # "_" # packed, !toupper(name) # p.P, "sse3",
                  "avx_" # name # "_" # packed # "_256">;
  defm : Family<sse # "cmp_" # packed, "CMP" # p.P, "sse2", "avx_cmp_" # packed # "_256", "rri">;
  defm : Family<sse # "cmp_" # scalar, "CMP" # p.S, "sse2", "", "rri_Int">;
  defm : Family<sse # "movmsk_" # packed, "MOVMSK" # p.P, "sse2", "avx_movmsk_" # packed # "_256">;
  defm : Family<"sse41_round_" # packed, "ROUND" # p.P, "sse4.1", "avx_round_" # packed # "_256",
                "ri">;
  defm : Family<"sse41_round_" # scalar, "ROUND" # p.S, "sse4.1", "", "ri_Int">;
  defm : Family<"sse41_dp" # packed, "DP" # p.P, "sse4.1",
                !if(!eq(p, Single), "avx_dp_ps_256", ""), "rri">;
  foreach name = ["cvt", "cvtt"] in {
    defvar stem = !toupper(name) # p.P # "2DQ";
    defm : Family<"sse2_" # name # packed # "2dq", stem, "sse2",
                  "avx_" # name # "_" # packed # "2dq_256">;
    foreach size = ["", "64"] in
      defm : Family<sse # name # scalar # "2si" # size, !toupper(name) # p.S # "2SI" # size, "sse2",
                    "",
                    "rr_Int">;
  }
  foreach y = ["", "Y"] in {
    defvar size = !if(!empty(y), "", "_256");
    defm : Direct<"avx_vpermilvar_" # packed # size, "VPERMIL" # p.P # y # "rr", [HasAVX]>;
    defm : Direct<"fma_vfmaddsub_" # packed # size, "VFMADDSUB213" # p.P # y # "r",
                  [Feature<"fma">]>;
  }
}

defm : Family<"sse2_cvtpd2ps", "CVTPD2PS", "sse2", "avx_cvt_pd2_ps_256">;
defm : Family<"sse2_cvtsd2ss", "CVTSD2SS", "sse2", "", "rr_Int">;
defm : Family<"sse41_insertps", "INSERTPS", "sse4.1", "", "rri">;
defm : Direct<"vcvtps2ph_128", "VCVTPS2PHrr", [Feature<"f16c">], true>;
defm : Direct<"vcvtps2ph_256", "VCVTPS2PHYrr", [Feature<"f16c">], true>;
foreach name = ["rcp", "rsqrt"] in {
  defm : Family<"sse_" # name # "_ps", !toupper(name) # "PS", "sse2", "avx_" # name # "_ps_256",
                "r">;
  foreach e = Encodings in let Predicates = e.Needs in
    def : Pat<(v4f32 (!cast<Intrinsic>("int_x86_sse_" # name # "_ss") v4f32:$a)),
              (I<e.V # !toupper(name) # "SSr_Int">.Op $a, $a)>;
}

//===-- Selects and tests -------------------------------------------------------------------------

// The legacy form reads its last operand from XMM0.
multiclass ThroughXmm0<string name, Instruction instruction, list<Predicate> needs> {
  let Predicates = needs in
  def : Pat<Call<name, false>.Pattern, (seq (assign XMM0, $a2), (instruction $a0, $a1))>;
}

multiclass Blend<string name, string wide> {
  defm : ThroughXmm0<"sse41_" # name, I<!toupper(name) # "rr0">.Op, [NoAVX, HasSSE41]>;
  defm : Direct<"sse41_" # name, "V" # !toupper(name) # "rrr", [HasAVX]>;
  defm : Direct<wide, "V" # !toupper(name) # "Yrrr", [!if(!eq(name, "pblendvb"), HasAVX2, HasAVX)]>;
}
defm : Blend<"pblendvb", "avx2_pblendvb">;
defm : Blend<"blendvps", "avx_blendv_ps_256">;
defm : Blend<"blendvpd", "avx_blendv_pd_256">;

// One or zero, by the flags that an instruction leaves.
multiclass Asks<string name, dag test, dag answer, list<Predicate> needs> {
  let Predicates = needs in
  def : Pat<Call<name, false>.Pattern, (seq test, (MOVZX32rr8 answer))>;
}

foreach i = 0...2 in {
  defvar which = ["z", "c", "nzc"][i];
  defvar condition = [Equal, Below, Above][i];
  defvar answer = (SETCCr condition);
  foreach e = Encodings in
    defm : Asks<"sse41_ptest" # which, (I<e.V # "PTESTrr">.Op $a0, $a1), answer,
                !listconcat(e.Needs, [HasSSE41])>;
  defm : Asks<"avx_ptest" # which # "_256", (VPTESTYrr $a0, $a1), answer, [HasAVX]>;
  foreach p = Precisions in
    foreach y = ["", "Y"] in
      defm : Asks<"avx_vtest" # which # "_" # !tolower(p.P) # !if(!empty(y), "", "_256"),
                  (I<"VTEST" # p.P # y # "rr">.Op $a0, $a1), answer, [HasAVX]>;
}

foreach e = Encodings in
  foreach p = Precisions in
    foreach kind = ["comi", "ucomi"] in {
      defvar stem = !if(!eq(p, Single), "sse_", "sse2_") # kind;
      defvar lane = "_" # !tolower(p.S);
      defvar compare = I<e.V # !toupper(kind) # p.S # "rr_Int">.Op;
      defvar straight = (compare $a0, $a1);
      defvar exchanged = (compare $a1, $a0);
      defm : Asks<stem # "eq" # lane, straight, (AND8rr (SETCCr NoParity), (SETCCr Equal)),
                  e.Needs>;
      defm : Asks<stem # "neq" # lane, straight, (OR8rr (SETCCr Parity), (SETCCr NotEqual)),
                  e.Needs>;
      defm : Asks<stem # "gt" # lane, straight, (SETCCr Above), e.Needs>;
      defm : Asks<stem # "ge" # lane, straight, (SETCCr NotBelow), e.Needs>;
      defm : Asks<stem # "lt" # lane, exchanged, (SETCCr Above), e.Needs>;
      defm : Asks<stem # "le" # lane, exchanged, (SETCCr NotBelow), e.Needs>;
    }

//===-- Memory ------------------------------------------------------------------------------------

foreach v = !filter(v, AllVectors, !and(!eq(v.E, VEX), !ge(v.T.Size, 128), !ge(v.Bits, 32))) in {
  defvar stem = "int_x86_" # !if(v.Lane.isFP, "avx", "avx2") # "_mask";
  defvar shape = "_" # !tolower(!if(v.Lane.isFP, v.P, v.L)) # !if(v.IsWide, "_256", "");
  let Predicates = [HasAVX] in {
    def : Pat<(v.T (!cast<Intrinsic>(stem # "load" # shape) i64:$p, v.Mask:$m)),
              (On<v, "MASKMOV" # v.P, "rm">.Op $m, (at $p))>;
    def : Pat<(!cast<Intrinsic>(stem # "store" # shape) i64:$p, v.Mask:$m, v.T:$a),
              (On<v, "MASKMOV" # v.P, "mr">.Op (at $p), $m, $a)>;
  }
}
foreach e = Encodings in let Predicates = !listconcat(e.Needs, [Feature<"sse3">]) in
  def : Pat<(v16i8 (int_x86_sse3_ldu_dq i64:$p)), (I<e.V # "LDDQUrm">.Op (at $p))>;
let Predicates = [HasAVX] in {
  def : Pat<(v32i8 (int_x86_avx_ldu_dq_256 i64:$p)), (VLDDQUYrm (at $p))>;
  def : Pat<(int_x86_avx_vzeroupper), (VZEROUPPER)>;
  def : Pat<(int_x86_avx_vzeroall), (VZEROALL)>;
}

//===-- Cryptography ------------------------------------------------------------------------------

foreach name = ["aesenc", "aesenclast", "aesdec", "aesdeclast", "aesimc"] in
  defm : Family<"aesni_" # name, !toupper(name), "aes">;
defm : Family<"aesni_aeskeygenassist", "AESKEYGENASSIST", "aes", "", "rri">;
defm : Family<"pclmulqdq", "PCLMULQDQ", "pclmul", "", "rri">;

foreach name = ["sha1nexte", "sha1msg1", "sha1msg2", "sha256msg1", "sha256msg2"] in
  defm : Direct<name, !toupper(name) # "rr", [Feature<"sha">]>;
defm : Direct<"sha1rnds4", "SHA1RNDS4rri", [Feature<"sha">]>;
defm : ThroughXmm0<"sha256rnds2", SHA256RNDS2rr, [Feature<"sha">]>;
