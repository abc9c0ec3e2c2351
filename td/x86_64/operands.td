// Operand forms that several kinds of instruction share.

// The five operands of an address: base, scale, index, offset and segment. `mem` gives those of a
// load, a store or an atomic operation, and `at` those of a pointer.
def mem : OperandGroup<5, "addressOfAccess">;
def at : OperandGroup<5, "addressOf">;

// A load, for `mem`. The engine decides whether it can be folded.
def loaded : PatFrag<(ops), (load srcvalue)>;

// An instruction on its first operands, an address that is spelt out, and its last operands.
class With<Instruction op, dag address, dag first = (ops), dag last = (ops)> {
  dag Code = !setdagop(!con(first, address, last), op);
}
class Relative<dag symbol> {
  dag Address = (ops RIP, 1, zero_reg, symbol, zero_reg);
}

// The address of `bytes` in the constant pool, which repeat the low `width` bits of a number.
class Pool<Predicate predicate, bit isNear> {
  list<Predicate> Needs = [predicate];
  bit IsNear = isNear;
}
defvar Pools = [Pool<SmallCode, true>, Pool<LargeCode, false>];
class Pooled<Pool pool, int bytes, int width, dag number> {
  defvar body = "return Piece::pooled(repeated(Imm, " # width # "), " # bytes # ");";
  defvar entry = (XForm<body> number);
  dag Address = !if(pool.IsNear, Relative<entry>.Address,
                    (ops (MOV64ri entry), 1, zero_reg, 0, zero_reg));
}

// The same register under another width. `Within` leaves anything in the bits above.
def low8 : OutPatFrag<(ops node:$x), (EXTRACT_SUBREG $x, sub_8bit)>;
def low16 : OutPatFrag<(ops node:$x), (EXTRACT_SUBREG $x, sub_16bit)>;
def low32 : OutPatFrag<(ops node:$x), (EXTRACT_SUBREG $x, sub_32bit)>;
class Part<ValueType type> {
  SubRegIndex Index = !cond(!eq(type.Size, 8): sub_8bit, !eq(type.Size, 16): sub_16bit,
                            true: sub_32bit);
}
class Within<ValueType wide, ValueType narrow> : OutPatFrag<(ops node:$x),
    !if(!eq(wide, narrow), (wide $x),
        (wide (INSERT_SUBREG (IMPLICIT_DEF), $x, Part<narrow>.Index)))>;
class LowPart<ValueType narrow, ValueType wide> : OutPatFrag<(ops node:$x),
    !if(!eq(wide, narrow), (narrow $x), (EXTRACT_SUBREG $x, Part<narrow>.Index))>;
// For the result of an instruction that writes 32 bits, which clears the rest.
def high_zero : OutPatFrag<(ops node:$x), (i64 (SUBREG_TO_REG 0, $x, sub_32bit))>;
def as_xmm : OutPatFrag<(ops node:$x), (COPY_TO_REGCLASS $x, VR128)>;

def unsigned32 : Imm<[{ return std::in_range<std::uint32_t>(Imm); }]>;
def low_word : XForm<[{ return std::int32_t(Imm); }]>;
def low_byte : XForm<[{ return std::int8_t(Imm); }]>;

// The condition codes. One that differs in the lowest bit is the opposite.
defvar Overflow = 0;
defvar Below = 2;
defvar NotBelow = 3;
defvar Equal = 4;
defvar NotEqual = 5;
defvar Above = 7;
defvar Sign = 8;
defvar NoSign = 9;
defvar Parity = 10;
defvar NoParity = 11;
