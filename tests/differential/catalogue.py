"""Every scalar operation, each written so that no operand makes it undefined or unspecified."""

from collections.abc import Callable
from functools import partial

from case import Case, Operation
from scalars import FLOATS, I1, I8, I32, I64, Type, Value, constant, float_pattern, integer
from toolchain import TARGET

INTEGER_PREDICATES = "eq ne ult ule ugt uge slt sle sgt sge".split()
FLOAT_PREDICATES = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split()


def binary(opcode: str, case: Case, type_: Type) -> Value:
    return case.binary(opcode, case.operand(type_), case.operand(type_))


def intrinsic(name: str, arity: int, case: Case, type_: Type) -> Value:
    return case.intrinsic(name, type_, *(case.operand(type_) for _ in range(arity)))


def condition(case: Case, type_: Type) -> Value:
    match case.random.randrange(4):
        case 0:
            return case.operand(I1)
        case 1:
            predicate = case.random.choice(FLOAT_PREDICATES)
            return binary(f"fcmp {predicate}", case, case.random.choice(FLOATS))
        case _:
            compared = case.any_integer_type() if type_.is_float else type_
            return binary(f"icmp {case.random.choice(INTEGER_PREDICATES)}", case, compared)


def select(case: Case, type_: Type) -> Value:
    return case.select(condition(case, type_), case.operand(type_), case.operand(type_))


def branch(case: Case, type_: Type) -> Value:
    yes, no = case.operand(type_), case.operand(type_)
    return case.merge(condition(case, type_), yes, no)


def loop(case: Case, type_: Type) -> Value:
    """Two phis that swap on each turn."""
    first, second = case.operand(type_), case.operand(type_)
    turns = case.binary("and", case.variable(I8), 3)
    source, (body, done) = case.block, case.labels(2)
    case.perform(f"br label %{body}")
    case.begin(body)
    for phi, initial, following in (("a", first, "b"), ("b", second, "a"), ("n", turns, "next")):
        case.perform(f"%{body}.{phi} = phi {initial.type} [{initial.text}, %{source}], "
                     f"[%{body}.{following}, %{body}]")
    case.perform(f"%{body}.next = add i8 %{body}.n, -1")
    again = case.binary("icmp ne", Value(I8, f"%{body}.n"), 0)
    case.perform(f"br {again}, label %{body}, label %{done}")
    case.begin(done)
    return Value(type_, f"%{body}.a")


def indexed_memory(case: Case, type_: Type) -> Value:
    """Fills an array, loads one element, and overwrites another before the value is used."""
    filler, stored = case.operand(type_), case.operand(type_)
    array = case.alloca(f"[4 x {type_}]")
    for index in range(4):
        element = case.address(type_.name, array, constant(I64, index))
        case.perform(f"store {filler if index % 2 else case.any_constant(type_)}, ptr {element}")
    middle = case.address(type_.name, array, constant(I32, 2))

    def any_element() -> str:
        index = case.binary("and", case.variable(case.random.choice([I8, I32, I64])), 3)
        return case.address(type_.name, middle, case.binary("sub", index, 2))

    align = case.random.choice(["", ", align 1"])
    loaded = case.emit(type_, f"load {type_}, ptr {any_element()}{align}")
    case.perform(f"store {stored}, ptr {any_element()}{align}")
    case.output(case.emit(type_, f"load {type_}, ptr {middle}"), 32)
    return loaded


def freeze(case: Case, type_: Type) -> Value:
    return case.emit(type_, f"freeze {case.operand(type_)}")


def switch(case: Case, type_: Type) -> Value:
    """Dense and scattered cases, several of which go straight to the block with the phi."""
    value, fallback = case.operand(type_), case.operand(type_)
    start = case.random.choice([0, -4, (1 << type_.bits - 1) - 3])
    keys = [constant(type_, start + i) for i in range(case.random.choice([1, 3, 14])) if i % 5 != 2]
    keys += [case.any_constant(type_) for _ in range(case.random.choice([0, 2, 9]))]
    source, (join, *arms) = case.block, case.labels(5)
    default, *targets = (case.random.choice([join, *arms]) for _ in range(len(keys) + 1))
    edges = dict(zip(keys, targets))
    listed = " ".join(f"{key}, label %{target}" for key, target in edges.items())
    case.perform(f"switch {value}, label %{default} [{listed}]")
    incoming = [f"[{fallback.text}, %{source}]"] * [default, *edges.values()].count(join)
    for arm in arms:
        case.begin(arm)
        case.perform(f"br label %{join}")
        incoming.append(f"[{case.any_constant(type_).text}, %{arm}]")
    case.begin(join)
    return case.emit(type_, f"phi {type_} {', '.join(incoming)}")


def divide(opcode: str, case: Case, type_: Type) -> Value:
    dividend, divisor = case.operand(type_), case.operand(type_)
    signed = opcode[0] == "s"
    if signed and type_ == I1:  # Only 0 / -1 is defined.
        return case.binary(opcode, constant(I1, 0), case.binary("or", divisor, 1))
    if divisor.text.isdigit() and 0 < int(divisor.text) < (1 << type_.bits) - signed:
        return case.binary(opcode, dividend, divisor)
    undefined = case.binary("icmp eq", divisor, 0)
    if signed:
        least = case.binary("icmp eq", dividend, 1 << type_.bits - 1)
        overflows = case.binary("and", least, case.binary("icmp eq", divisor, -1))
        undefined = case.binary("or", undefined, overflows)
    return case.binary(opcode, dividend, case.select(undefined, constant(type_, 1), divisor))


def shift(opcode: str, case: Case, type_: Type) -> Value:
    value, amount = case.operand(type_), case.operand(type_)
    if amount.text.isdigit() or type_ == I1:
        amount = constant(type_, case.random.randrange(type_.bits))
    else:
        amount = case.binary("and", amount, (1 << (type_.bits - 1).bit_length()) - 1)
        if type_.bits.bit_count() > 1:
            amount = case.intrinsic("umin", type_, amount, constant(type_, type_.bits - 1))
    if opcode.endswith(".sat"):
        return case.intrinsic(opcode, type_, value, amount)
    return case.binary(opcode, value, amount)


def with_poison_flag(name: str, case: Case, type_: Type) -> Value:
    """`ctlz`, `cttz` and `abs`. An odd operand is neither zero nor, above i1, the least."""
    value, flag = case.operand(type_), case.random.randrange(2) if type_ != I1 else 0
    if flag:
        value = case.binary("or", value, 1 << type_.bits - 1 if name == "cttz" else 1)
    return case.intrinsic(name, type_, value, constant(I1, flag))


def funnel_shift(name: str, rotates: bool, case: Case, type_: Type) -> Value:
    high = case.operand(type_)
    low = high if rotates else case.operand(type_)
    # llc cannot reduce a variable amount by an odd width above 128.
    fixed = type_.bits > 128 and type_.bits.bit_count() > 1
    amount = case.any_constant(type_) if fixed else case.operand(type_)
    return case.intrinsic(name, type_, high, low, amount)


def swap_bytes(case: Case, type_: Type) -> Value:
    return intrinsic("bswap", 1, case, integer(-(-type_.bits // 16) * 16))


def with_overflow(name: str, case: Case, type_: Type) -> Value:
    pair = case.intrinsic(f"{name}.with.overflow", Type(f"{{{type_}, i1}}", 0),
                          case.operand(type_), case.operand(type_))
    result = case.emit(type_, f"extractvalue {pair}, 0")
    case.output(case.emit(I1, f"extractvalue {pair}, 1"), 32)
    return result


def three_way(name: str, case: Case, type_: Type) -> Value:
    result = case.random.choice([integer(2), I8, I32, I64, integer(128)])
    return case.intrinsic(name, result, case.operand(type_), case.operand(type_))


def resize(case: Case, type_: Type) -> Value:
    return case.convert(case.operand(case.any_integer_type()), type_)


def negate(case: Case, type_: Type) -> Value:
    return case.emit(type_, f"fneg {case.operand(type_)}")


def copy_sign(case: Case, type_: Type) -> Value:
    magnitude, sign = case.operand(type_), case.operand(type_)
    return case.intrinsic("copysign", type_, magnitude, case.settle_nan(sign))


def library(name: str, arity: int, case: Case, type_: Type) -> Value:
    """Takes no constants, which llc would fold with the host's library."""
    return case.intrinsic(name, type_, *(case.variable(type_) for _ in range(arity)))


def two_results(name: str, case: Case, type_: Type) -> Value:
    second = I32 if name == "frexp" else type_
    value = case.variable(type_)
    pair = case.intrinsic(name, Type(f"{{{type_}, {second}}}", 0), value)
    extra = case.emit(second, f"extractvalue {pair}, 1")
    if name == "frexp":  # The exponent of an infinity or a NaN is unspecified.
        finite = case.intrinsic("is.fpclass", I1, value, constant(I32, 0x1f8))
        extra = case.select(finite, extra, constant(I32, 0))
    case.output(extra, 32)
    return case.emit(type_, f"extractvalue {pair}, 0")


def with_exponent(name: str, case: Case, type_: Type) -> Value:
    return case.intrinsic(name, type_, case.variable(type_), case.convert(case.variable(I8), I32))


def loose_extreme(name: str, case: Case, type_: Type) -> Value:
    """`minnum` and `maxnum` leave open the order of zeros and what a signalling NaN does."""
    left, right = (case.settle_nan(case.operand(type_)) for _ in range(2))
    result = case.intrinsic(name, type_, left, right)
    return case.select(case.binary("fcmp oeq", result, 0), constant(type_, 0), result)


def multiply_add(case: Case, type_: Type) -> Value:
    """The product is exact, so fusing makes no difference."""
    left, right = (case.cast("sitofp", case.operand(integer(5)), type_) for _ in range(2))
    return case.intrinsic("fmuladd", type_, left, right, case.operand(type_))


def classify(case: Case, type_: Type) -> Value:
    mask = case.random.choice([case.random.getrandbits(10), 0x3, 0x204, 0x1f8, 0x60, 0x108])
    return case.intrinsic("is.fpclass", I1, case.variable(type_), constant(I32, mask))


def change_precision(source: Type, case: Case, type_: Type) -> Value:
    if source == type_:
        return case.convert(case.operand(integer(type_.bits)), type_)
    opcode = "fpext" if source.bits < type_.bits else "fptrunc"
    return case.cast(opcode, case.operand(source), type_)


def in_range(case: Case, value: Value, bits: int, signed: bool) -> Value:
    """Replaces by zero a value that is not below 2**bits in magnitude."""
    type_ = value.type
    lowest = float_pattern(type_, bits if signed else 0, negative=True)
    fits = case.binary("and", case.binary("fcmp ogt", value, lowest),
                       case.binary("fcmp olt", value, float_pattern(type_, bits)))
    return case.select(fits, value, constant(type_, 0))


def round_to_integer(name: str, case: Case, type_: Type) -> Value:
    return case.intrinsic(name, I64, in_range(case, case.operand(type_), 62, True))


def to_integer(opcode: str, source: Type, case: Case, type_: Type) -> Value:
    value = case.operand(source)
    if opcode.endswith(".sat"):
        return case.intrinsic(opcode, type_, value)
    signed = opcode == "fptosi"
    return case.cast(opcode, in_range(case, value, type_.bits - signed, signed), type_)


def to_float(opcode: str, result: Type, case: Case, type_: Type) -> Value:
    return case.cast(opcode, case.operand(type_), result)


def family(operation: Callable[..., Value], names: str, *arguments: object) -> dict[str, Operation]:
    return {name: partial(operation, name, *arguments) for name in names.split()}


ANY_TYPE: dict[str, Operation] = {
    "select": select, "branch": branch, "loop": loop, "memory": indexed_memory, "freeze": freeze}

# What ordinary code is mostly made of, and selectors fold.
COMMON_INTEGER: dict[str, Operation] = {
    **family(binary, "add sub mul and or xor"),
    **family(shift, "shl lshr ashr"),
    "resize": resize, "condition": condition, "select": select,
}
COMMON_FLOAT: dict[str, Operation] = {
    **family(binary, "fadd fsub fmul fdiv"),
    **family(intrinsic, "fabs", 1),
    "fneg": negate, "select": select,
}

INTEGER: dict[str, Operation] = {
    **COMMON_INTEGER, **ANY_TYPE,
    **{f"icmp.{name}": partial(binary, f"icmp {name}") for name in INTEGER_PREDICATES},
    **family(divide, "udiv sdiv urem srem"),
    **family(shift, "ushl.sat sshl.sat"),
    **family(intrinsic, "ctpop bitreverse", 1),
    **family(intrinsic, "smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat", 2),
    **family(funnel_shift, "fshl fshr", False),
    **family(with_poison_flag, "ctlz cttz abs"),
    **family(with_overflow, "uadd sadd usub ssub umul smul"),
    **family(three_way, "scmp ucmp"),
    "rotl": partial(funnel_shift, "fshl", True), "rotr": partial(funnel_shift, "fshr", True),
    "bswap": swap_bytes, "switch": switch,
}

CONVERSIONS: dict[str, Operation] = {
    **{f"{name}.{other}": partial(to_integer, name, other)
       for name in ("fptosi", "fptoui", "fptosi.sat", "fptoui.sat") for other in FLOATS},
    **{f"{name}.{other}": partial(to_float, name, other)
       for name in ("sitofp", "uitofp") for other in FLOATS},
}

FLOAT: dict[str, Operation] = {
    **COMMON_FLOAT, **ANY_TYPE,
    **{f"fcmp.{name}": partial(binary, f"fcmp {name}") for name in FLOAT_PREDICATES},
    **{f"from.{other}": partial(change_precision, other) for other in FLOATS},
    **family(binary, "frem"),
    **family(intrinsic, "sqrt floor ceil trunc rint nearbyint round roundeven canonicalize", 1),
    **family(intrinsic, "minimumnum maximumnum", 2),
    **family(intrinsic, "fma", 3),
    **family(loose_extreme, "minnum maxnum"),
    **family(library, "sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10", 1),
    **family(library, "pow atan2", 2),
    **family(two_results, "frexp modf sincos"),
    **family(with_exponent, "powi ldexp"),
    **family(round_to_integer, "lround llround lrint llrint"),
    "copysign": copy_sign, "fmuladd": multiply_add, "is.fpclass": classify,
}


def operations_on(type_: Type) -> dict[str, Operation]:
    """Leaves out what llc cannot compile: wide conversions, `minimum` and `maximum` of fp128, and
    on x86-64 `modf` of a half."""
    if type_.is_float:
        offered = FLOAT | (family(intrinsic, "minimum maximum", 2) if type_.bits < 128 else {})
        if TARGET == "x86_64" and type_.bits == 16:
            del offered["modf"]
        return offered
    return INTEGER | (CONVERSIONS if type_.bits <= 128 else {})
