"""Prints a module of random vector operations for driver.c.

Arguments: the seed, the count, and the sets of features to choose among.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

FLOAT_BITS = {"half": 16, "float": 32, "double": 64}
INTEGERS = ["i8", "i16", "i32", "i64"] * 4 + ["i1", "i1", "i24"]
# llc 22 fails on some vectors of one lane. The test of arm_neon.h has the legal ones.
COUNTS = [2, 4, 8, 16] * 4 + [3, 6, 12, 32]
INTEGER_TESTS = "eq ne ugt uge ult ule sgt sge slt sle".split()
FLOAT_TESTS = "oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une".split()


@dataclass(frozen=True)
class Vector:
    count: int
    lane: str

    @property
    def bits(self) -> int:
        return FLOAT_BITS.get(self.lane) or int(self.lane[1:])

    def of(self, lane: str) -> "Vector":
        return Vector(self.count, lane)

    def __str__(self) -> str:
        return f"<{self.count} x {self.lane}>"


class Case:
    """A tree of operations with no undefined behaviour. A value is its type, then its name."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.pick = random.choice
        self.lines: list[str] = []
        self.block = "entry"
        self.budget = random.randint(1, 4)

    def emit(self, type_: Vector | str, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"  {name} = {text}")
        return f"{type_} {name}"

    def binary(self, type_: Vector | str, op: str, left: str, right: str) -> str:
        return self.emit(type_, f"{op} {left}, {bare(right)}")

    def cast(self, op: str, value: str, to: Vector | str) -> str:
        return self.emit(to, f"{op} {value} to {to}")

    def call(self, type_: Vector | str, name: str, *operands: str, flags: str = "") -> str:
        return self.emit(type_, f"call {flags} {type_} @llvm.{name}({', '.join(operands)})")

    def any_lane(self) -> str:
        return self.pick(self.pick([INTEGERS, INTEGERS, list(FLOAT_BITS)]))

    def number(self, t: Vector) -> int | str:
        if t.lane in FLOAT_BITS:
            return self.pick(["0.0", "-0.0", "1.0", "-2.5", "0.125", "100.0", "2048.0"])
        byte = self.random.randrange(256) << self.pick([0, 8, 16, 24])
        value = self.pick([0, -1, 1, byte, ~byte, byte | 0xff, ~(byte | 0xffff), 0xff00ff,
                           self.random.getrandbits(64)])
        return value % (1 << t.bits)

    def constant(self, t: Vector) -> str:
        if self.random.randrange(4):
            return splat(t, self.number(t))
        return f"{t} <{', '.join(f'{t.lane} {self.number(t)}' for _ in range(t.count))}>"

    def load(self, t: Vector) -> str:
        if t.bits % 8:
            return self.cast("trunc", self.load(t.of("i8")), t)
        return self.emit(t, f"load {t}, ptr %{self.pick('abc')}, align 1")

    def value(self, t: Vector) -> str:
        if self.budget == 0 or self.random.randrange(8) == 0:
            return self.load(t)
        self.budget -= 1
        if t.lane in FLOAT_BITS:
            own = [self.float_arithmetic, self.float_arithmetic, self.to_float]
        elif t.lane == "i1":
            own = [self.compare] * 6 + [self.logic, self.logic, self.resize, self.signs]
        else:
            own = [self.arithmetic, self.shift, self.divide, self.intrinsic, self.resize,
                   self.widening, self.narrowing, self.from_float]
        shared = [self.select, self.shuffle, self.move_lane, self.bitcast, self.reduce, self.phi]
        return self.pick(own * 2 + shared + [self.shuffle, self.masked])(t)

    def operand(self, t: Vector) -> str:
        return self.constant(t) if self.random.randrange(3) == 0 else self.value(t)

    def settled(self, t: Vector) -> str:
        """Which NaN an operation gives is unspecified, so its bits must not be seen."""
        value = self.value(t)
        if t.lane not in FLOAT_BITS:
            return value
        is_nan = self.binary(t.of("i1"), "fcmp uno", value, value)
        return self.emit(t, f"select {is_nan}, {splat(t, '7.0')}, {value}")

    def whole_numbers(self, t: Vector, op: str = "sitofp") -> str:
        """Floats that add exactly and convert to any integer of a byte or more."""
        return self.cast(op, self.value(t.of("i8")), t)

    def logic(self, t: Vector) -> str:
        return self.binary(t, self.pick(["and", "or", "xor"]), self.value(t), self.operand(t))

    def arithmetic(self, t: Vector) -> str:
        op = self.pick(["add", "sub", "mul", "and", "or", "xor"])
        return self.binary(t, op, self.operand(t), self.operand(t))

    def shift(self, t: Vector) -> str:
        amount = splat(t, self.random.randrange(t.bits))
        if self.random.randrange(3) == 0:
            amount = self.binary(t, "and", self.value(t), splat(t, t.bits - 1))
        if self.random.randrange(3) == 0:
            amount = self.spread(t, self.binary(t, "and", self.load(t), splat(t, t.bits - 1)))
        return self.binary(t, self.pick(["shl", "lshr", "ashr"]), self.value(t), amount)

    def spread(self, t: Vector, value: str) -> str:
        """The first lane, in every lane."""
        lane = self.emit(t.lane, f"extractelement {value}, i32 0")
        one = self.emit(t, f"insertelement {t} poison, {lane}, i32 0")
        return self.emit(t, f"shufflevector {one}, {t} poison, {t.of('i32')} zeroinitializer")

    def divide(self, t: Vector) -> str:
        op = self.pick(["sdiv", "udiv", "srem", "urem"])
        divisor = splat(t, self.pick([1, 2, 3, 7, 10, 64, 127, -2, -9, 2 ** (t.bits - 1) - 1]))
        return self.binary(t, op, self.value(t), divisor)

    def intrinsic(self, t: Vector) -> str:
        name, arity = self.pick(
            [(name, 2) for name in "smin smax umin umax".split()] +
            [(f"{name}.sat", 2) for name in "sadd uadd ssub usub".split()] +
            [(name, 1) for name in "abs ctlz cttz ctpop bitreverse".split()] +
            [("fshl", 3), ("fshr", 3)] + [("bswap", 1)] * (t.bits % 16 == 0))
        rest = ["i1 0"] * (name in ("abs", "ctlz", "cttz"))
        operands = [self.value(t)] + [self.operand(t) for _ in range(arity - 1)]
        return self.call(t, name, *operands, *rest)

    def resize(self, t: Vector) -> str:
        source = t.of(self.pick([lane for lane in INTEGERS if lane != t.lane]))
        op = "trunc" if source.bits > t.bits else self.pick(["zext", "sext"])
        return self.cast(op, self.value(source), t)

    def widening(self, t: Vector) -> str:
        if t.bits not in (16, 32, 64):
            return self.resize(t)
        op = self.pick(["zext", "sext"])
        left, right = (self.cast(op, self.operand(t.of(f"i{t.bits // 2}")), t) for _ in "lr")
        result = self.binary(t, self.pick(["add", "sub", "mul", "mul"]), left, right)
        if self.random.randrange(4) == 0:
            result = self.call(t, "abs", self.binary(t, "sub", left, right), "i1 0")
        return self.binary(t, self.pick(["add", "sub", "xor"]), self.value(t), result)

    def narrowing(self, t: Vector) -> str:
        if t.bits not in (8, 16, 32):
            return self.resize(t)
        wide, op = t.of(f"i{2 * t.bits}"), self.pick(["zext", "sext"])
        is_mean = self.random.randrange(2)
        left, right = (self.cast(op, self.load(t), wide) if is_mean else self.load(wide)
                       for _ in "lr")
        if self.random.randrange(2):
            left = self.binary(wide, "add", left, splat(wide, 1))
        total = self.binary(wide, self.pick(["add", "add", "sub"]), left, right)
        shifted = self.binary(wide, "lshr", total, splat(wide, 1 if is_mean else t.bits))
        return self.cast("trunc", shifted, t)

    def from_float(self, t: Vector) -> str:
        source = t.of(self.pick(list(FLOAT_BITS)))
        there, back = self.pick([("sitofp", "fptosi"), ("uitofp", "fptoui")])
        return self.cast(back, self.whole_numbers(source, there), t)

    def to_float(self, t: Vector) -> str:
        source = t.of(self.pick([lane for lane in [*INTEGERS[:4], "i1", *FLOAT_BITS]
                                 if lane != t.lane]))
        if source.lane in FLOAT_BITS:
            return self.cast("fpext" if source.bits < t.bits else "fptrunc", self.value(source), t)
        return self.cast(self.pick(["sitofp", "uitofp"]), self.value(source), t)

    def float_arithmetic(self, t: Vector) -> str:
        kind = self.random.randrange(6)
        if kind == 0:
            names = "fabs sqrt floor ceil trunc rint nearbyint round roundeven".split()
            return self.call(t, self.pick(names), self.value(t))
        if kind == 1:
            name = self.pick(["minnum", "maxnum", "minimum", "maximum", "copysign"])
            return self.call(t, name, self.whole_numbers(t), self.whole_numbers(t))
        if kind == 2:
            return self.call(t, "fma", self.value(t), self.operand(t), self.value(t))
        if kind == 3:
            return self.emit(t, f"fneg {self.value(t)}")
        op = self.pick(["fadd", "fsub", "fmul", "fdiv"])
        return self.binary(t, op, self.value(t), self.operand(t))

    def compare(self, t: Vector) -> str:
        source = t.of(self.any_lane())
        is_float = source.lane in FLOAT_BITS
        if is_float and self.random.randrange(6) == 0:
            classes = f"i32 {self.random.getrandbits(8) << 2 | self.pick([0, 3])}"
            return self.call(t, "is.fpclass", self.value(source), classes)
        op = f"fcmp {self.pick(FLOAT_TESTS)}" if is_float else f"icmp {self.pick(INTEGER_TESTS)}"
        return self.binary(t, op, self.value(source), self.operand(source))

    def select(self, t: Vector) -> str:
        self.budget += 1
        test = self.value(t.of("i1"))
        if self.random.randrange(4) == 0:
            test = self.emit("i1", f"extractelement {test}, i32 0")
        return self.emit(t, f"select {test}, {self.operand(t)}, {self.operand(t)}")

    def masked(self, t: Vector) -> str:
        """By way of the output, which the result overwrites."""
        if t.bits % 8:
            return self.load(t)
        value, other, mask = self.value(t), self.operand(t), self.compare(t.of("i1"))
        self.lines += [f"  store {self.load(t)}, ptr %out, align 1",
                       f"  call void @llvm.masked.store({value}, ptr align 1 %out, {mask})"]
        result = self.call(t, "masked.load", "ptr align 1 %out", self.compare(t.of("i1")), other)
        self.lines.append(f"  store {t} zeroinitializer, ptr %out, align 1")
        return result

    def signs(self, t: Vector) -> str:
        """A mask goes through an integer."""
        source = t.of(self.pick(INTEGERS[:4]))
        mask = self.binary(t, "icmp slt", self.value(source), splat(source, 0))
        bits = self.cast("bitcast", mask, f"i{t.count}")
        return self.cast("bitcast", self.emit(f"i{t.count}", f"add {bits}, 1"), t)

    def shuffle(self, t: Vector) -> str:
        n = self.pick([t.count, t.count, t.count, min(2 * t.count, 32), max(t.count // 2, 2),
                       self.pick(COUNTS)])
        k, odd = self.random.randrange(2 * n), self.random.randrange(2)
        source: Callable[[int], int] = self.pick([
            lambda i: k, lambda i: i + k, lambda i: i + odd * n, lambda i: i ^ k,
            lambda i: 2 * i + odd, lambda i: (i + odd * n) // 2 + i % 2 * n,
            lambda i: i // 2 * 2 + odd + i % 2 * n, lambda i: k if i == odd else i,
            lambda i: self.random.randrange(2 * n)])
        limit, flip = self.pick([(n, 0), (2 * n, 0), (2 * n, n)])
        mask = ", ".join(f"i32 {(source(i) + flip) % limit}" for i in range(t.count))
        first, second = (self.value(Vector(n, t.lane)) for _ in "12")
        return self.emit(t, f"shufflevector {first}, {second}, {t.of('i32')} <{mask}>")

    def insert(self, t: Vector, lane: str) -> str:
        position = self.random.randrange(t.count)
        return self.emit(t, f"insertelement {self.operand(t)}, {lane}, i32 {position}")

    def move_lane(self, t: Vector) -> str:
        source = Vector(self.pick(COUNTS), t.lane)
        position = self.random.randrange(source.count)
        if self.random.randrange(4) == 0:
            bounded = self.emit("i8", f"urem {self.emit('i8', 'load i8, ptr %a')}, {t.count}")
            lane = self.emit(t.lane, f"extractelement {self.value(t)}, {bounded}")
            return self.emit(t, f"insertelement {self.value(t)}, {lane}, {bounded}")
        if t.bits % 8 == 0 and self.random.randrange(3) == 0:
            return self.insert(t, self.emit(t.lane, f"load {t.lane}, ptr %c"))
        lane = self.emit(t.lane, f"extractelement {self.value(source)}, i32 {position}")
        return self.insert(t, lane)

    def bitcast(self, t: Vector) -> str:
        total = t.count * t.bits
        sources = [Vector(total // Vector(1, lane).bits, lane) for lane in [*INTEGERS, *FLOAT_BITS]
                   if total % Vector(1, lane).bits == 0]
        source = self.pick([source for source in sources if 2 <= source.count <= 32] or [t])
        value = self.settled(source)
        if total <= 128 and self.random.randrange(2):
            value = self.cast("bitcast", value, f"i{total}")
        return self.cast("bitcast", value, t)

    def reduce(self, t: Vector) -> str:
        source = Vector(self.pick(COUNTS), t.lane)
        if t.lane not in FLOAT_BITS:
            name = self.pick("add mul and or xor smin smax umin umax".split())
            return self.insert(t, self.call(t.lane, f"vector.reduce.{name}", self.value(source)))
        name = self.pick("fadd fadd fmin fmax fminimum fmaximum".split())
        start = [f"{t.lane} 1.0"] * (name == "fadd")
        flags = self.pick(["", "reassoc"]) if t.lane != "half" else ""
        total = self.call(t.lane, f"vector.reduce.{name}", *start, self.whole_numbers(source),
                          flags=flags)
        return self.insert(t, total)

    def phi(self, t: Vector) -> str:
        first, second = self.value(t), self.operand(t)
        test = self.cast("trunc", self.emit("i8", "load i8, ptr %b"), "i1")
        source, side, self.block = self.block, f"s{len(self.lines)}", f"j{len(self.lines)}"
        self.lines += [f"  br {test}, label %{side}, label %{self.block}", f"{side}:",
                       f"  br label %{self.block}", f"{self.block}:"]
        return self.emit(t, f"phi {t} [{bare(first)}, %{source}], [{bare(second)}, %{side}]")

    def text(self, name: str, feature_sets: list[str]) -> str:
        t = Vector(self.pick(COUNTS), self.any_lane())
        result = self.settled(t)
        # llc 22 stores the wrong bytes of a vector that is truncated to <3 x i8>.
        if t.bits % 8 or t == Vector(3, "i8"):
            wide = t.of(self.pick(["i32", "i64"]))
            result = self.cast(self.pick(["zext", "sext"]), result, wide)
        features = self.pick(feature_sets)
        return "\n".join([f"define void @{name}(ptr %out, ptr %a, ptr %b, ptr %c)",
                          f'"target-features"="{features}" {{', "entry:",
                          *self.lines, f"  store {result}, ptr %out, align 1", "  ret void", "}",
                          f'@{name}.name = constant [{len(name) + 1} x i8] c"{name}\\00"'])


def splat(t: Vector, number: int | str) -> str:
    return f"{t} splat ({t.lane} {number})"


def bare(value: str) -> str:
    return value.split("> ", 1)[1]


def main(seed: int, count: int, feature_sets: list[str]) -> None:
    names = [f"case{index}" for index in range(count)]
    for name in names:
        print(Case(Random(f"{seed}.{name}")).text(name, feature_sets))
    rows = "".join(f"[2 x ptr] [ptr @{name}.name, ptr @{name}], " for name in names)
    print(f"@cases = constant [{count + 1} x [2 x ptr]] [{rows}[2 x ptr] zeroinitializer]")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:])
