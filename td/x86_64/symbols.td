// The addresses of symbols. A load or a store reaches a direct one by itself.

class Relocation<string name> : XForm<"return {N, relocation::" # name # "};">;
class Reached<SDPatternOperator symbol, string reach>
    : PatLeaf<(symbol), "return N.symbol().reach == Reach::" # reach # ";">;

def symbol : PatFrags<(ops), [(globaladdr), (externalsym), (constpool), (blockaddress)]>;
def linked_symbol : PatFrags<(ops), [(globaladdr), (externalsym)]>;

defvar Itself = Relative<(i64 $s)>.Address;
defvar TableEntry = Relative<(Relocation<"got"> $s)>.Address;

// A routine of the runtime library may be in another module.
def own_symbol : PatFrags<(ops), [(globaladdr), (constpool), (blockaddress)]>;
let Predicates = [LowAddresses] in
  def : Pat<(Reached<own_symbol, "direct">:$s), (MOV32ri64 $s)>;
def : Pat<(Reached<own_symbol, "direct">:$s), With<LEA64r, Itself>.Code>;

// Large data has no rule in position-independent code.
let Predicates = [FixedPosition] in
  def : Pat<(Reached<symbol, "absolute">:$s), (MOV64ri $s)>;
let Predicates = [LargeCode] in
  def : Pat<(linked_symbol:$s), (MOV64ri $s)>;
let Predicates = [SmallCode] in {
  def : Pat<(Reached<globaladdr, "throughTable">:$s), With<MOV64rm, TableEntry>.Code>;
  def : Pat<(externalsym:$s), With<MOV64rm, TableEntry>.Code>;
}

// The thread pointer is the first word of its own segment.
defvar ThreadPointer = (ops zero_reg, 1, zero_reg, 0, FS);

def : Pat<(Reached<globaltlsaddr, "localExec">:$s),
          (LEA64r With<MOV64rm, ThreadPointer>.Code, 1, zero_reg, (Relocation<"threadOffset"> $s),
                  zero_reg)>;
def : Pat<(Reached<globaltlsaddr, "initialExec">:$s),
          With<ADD64rm, ThreadPointer,
               (ops With<MOV64rm,
                         Relative<(Relocation<"gotThreadOffset"> $s)>.Address>.Code)>.Code>;
// A call of __tls_get_addr, in the very bytes that the linker knows how to relax.
def : Pat<(globaltlsaddr:$s),
          (seq (ADJCALLSTACKDOWN64 0, 0, 0),
               (TLS_addr64 zero_reg, 1, zero_reg, (Relocation<"generalDynamic"> $s), zero_reg),
               (ADJCALLSTACKUP64 0, 0), RAX)>;
