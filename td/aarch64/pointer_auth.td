// Signed pointers. LLVM's printer expands the pseudos, so that neither a plain pointer nor a blended
// discriminator can be spilled between their steps.
include "tessel/operands.td"

def uimm16 : Imm<[{ return Imm >= 0 && Imm < 0x10000; }]>;

def : Pat<(i64 (int_ptrauth_blend i64:$address, uimm16:$number)), (MOVKXi $address, $number, 48)>;
def : Pat<(i64 (int_ptrauth_blend i64:$address, i64:$number)), (BFMXri $address, $number, 16, 15)>;

// A null address would become XZR, which a pseudo takes to mean that nothing is blended.
def blend_variable : PatFrag<(ops node:$a, node:$b), (int_ptrauth_blend node:$a, node:$b),
                             [{ return N.operand(0).op() != Op::imm; }]>;

// A pseudo takes a discriminator as sixteen bits and an address to blend them into.
class Discriminator<dag value, dag operands> {
  dag Value = value;
  dag Operands = operands;
}
class Discriminators<string name> {
  defvar number = name # "_number";
  defvar address = name # "_address";
  defvar both = !dag(ops, ?, [number, address]);
  defvar blended = !con(!dag(blend_variable, [i64], [address]),
                        !dag(blend_variable, [uimm16], [number]));
  list<Discriminator> All = [
    Discriminator<!dag(i64, [i64], [address]), !con((ops 0), !dag(ops, ?, [address]))>,
    Discriminator<!dag(i64, [uimm16], [number]), !con(!dag(ops, ?, [number]), (ops XZR))>,
    Discriminator<(i64 blended), both>,
  ];
}

// These two work on X16, which Darwin's kernel also guards better than other registers.
class OnX16<Instruction pseudo, dag operands> {
  dag Code = (seq (assign X16, $pointer), !setdagop(operands, pseudo),
                  (COPY_TO_REGCLASS X16, GPR64));
}

let Predicates = [Feature<"pauth">] in {
  // LLVM takes this one's discriminator apart itself.
  def : Pat<(i64 (int_ptrauth_sign i64:$pointer, imm:$key, i64:$extra)),
            (PAC $pointer, $key, 0, $extra)>;
  def : Pat<(i64 (int_ptrauth_sign_generic i64:$value, i64:$extra)), (PACGA $value, $extra)>;

  // Keys 0 and 1 are for code, and the others for data.
  def : Pat<(i64 (int_ptrauth_strip i64:$pointer, imm)), (XPACD $pointer)>;
  def : Pat<(i64 (int_ptrauth_strip i64:$pointer, Imm<[{ return Imm < 2; }]>)), (XPACI $pointer)>;

  foreach old = Discriminators<"old">.All in {
    defvar check = !con((ops $key), old.Operands);
    def : Pat<(i64 (int_ptrauth_auth i64:$pointer, imm:$key, old.Value)),
              OnX16<AUTx16x17, check>.Code>;
    foreach new = Discriminators<"new">.All in
      def : Pat<(i64 (int_ptrauth_resign i64:$pointer, imm:$key, old.Value, imm:$next, new.Value)),
                OnX16<AUTPAC, !con(check, (ops $next), new.Operands)>.Code>;
  }
}
