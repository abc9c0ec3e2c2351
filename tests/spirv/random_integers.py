"""Writes a kernel of random expressions on integers and vectors of any size, and a piglit test
with the results that Python computes for them."""

import argparse
import operator
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

WIDTHS = [1, 1, 1, 2, 4, 7, 8, 13, 16, 24, 32, 33, 48, 64]
# 0 is a scalar.
LENGTHS = [0, 0, 0, 1, 2, 3, 4, 4, 5, 6, 8]
WRAPPING = {"add": operator.add, "sub": operator.sub, "mul": operator.mul, "and": operator.and_,
            "or": operator.or_, "xor": operator.xor}
RELATIONS = {"eq": operator.eq, "ne": operator.ne} | {
    sign + name: getattr(operator, name) for sign in "su" for name in ["lt", "le", "gt", "ge"]}


@dataclass(frozen=True)
class Shape:
    width: int
    length: int

    def __str__(self) -> str:
        return f"<{self.length} x i{self.width}>" if self.length else f"i{self.width}"

    @property
    def lanes(self) -> int:
        return max(self.length, 1)

    @property
    def words(self) -> int:
        return -(-self.width * self.lanes // 64)

    def unpack(self, bits: int) -> list[int]:
        return [bits >> i * self.width for i in range(self.lanes)]


class Value:
    def __init__(self, name: str, shape: Shape, lanes: list[int]) -> None:
        self.name, self.shape = name, shape
        self.lanes = [lane % (1 << shape.width) for lane in lanes]
        self.signed = [lane - (lane >> shape.width - 1 << shape.width) for lane in self.lanes]
        self.bits = sum(lane << i * shape.width for i, lane in enumerate(self.lanes))
        self.words = [self.bits >> 64 * i & (1 << 64) - 1 for i in range(shape.words)]

    def __str__(self) -> str:
        return f"{self.shape} {self.name}"


class Kernel:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.inputs: list[int] = []
        self.outputs: list[int] = []

    def emit(self, text: str, shape: Shape, lanes: list[int]) -> Value:
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return Value(f"%v{len(self.lines) - 1}", shape, lanes)

    def place(self, buffer: str, words: list[int], value: Value) -> str:
        self.lines.append(f"%p{len(self.lines)} = getelementptr i64, ptr addrspace(1) {buffer}, "
                          f"i64 {len(words)}")
        words += value.words
        return f"ptr addrspace(1) %p{len(self.lines) - 1}, align 8"

    def leaf(self, shape: Shape, low: int, high: int) -> Value:
        """A constant or a load, with lanes from `low` to `high`."""
        lanes = [self.random.choice([low, high, self.random.randint(low, high)])
                 for _ in range(shape.lanes)]
        value = Value("", shape, lanes)
        if self.random.random() < 0.8:
            return self.emit(f"load {shape}, {self.place('%in', self.inputs, value)}", shape, lanes)
        spelt = ", ".join(f"i{shape.width} {lane}" for lane in value.signed)
        return Value(f"<{spelt}>" if shape.length else str(value.signed[0]), shape, lanes)

    def value(self, shape: Shape, depth: int) -> Value:
        if depth == 0:
            return self.leaf(shape, 0, (1 << shape.width) - 1)
        makers = [self.wrapping, self.bounded, self.select, self.resize, self.bitcast,
                  self.intrinsic, self.shuffle if shape.length else self.extract]
        if shape.width == 1:
            makers += [self.compare] * 3
        return self.random.choice(makers)(shape, lambda other: self.value(other, depth - 1))

    def wrapping(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        name, a, b = self.random.choice(list(WRAPPING)), operand(shape), operand(shape)
        lanes = list(map(WRAPPING[name], a.lanes, b.lanes))
        return self.emit(f"{name} {a}, {b.name}", shape, lanes)

    def bounded(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        a = operand(shape)
        amount = self.leaf(shape, 0, shape.width - 1)
        choices = [("shl", amount, operator.lshift, a.lanes),
                   ("lshr", amount, operator.rshift, a.lanes),
                   ("ashr", amount, operator.rshift, a.signed)]
        if shape.width <= 64:
            divisor = self.leaf(shape, 1, (1 << shape.width) - 1)
            choices += [("udiv", divisor, operator.floordiv, a.lanes),
                        ("urem", divisor, operator.mod, a.lanes)]
        name, b, function, lanes = self.random.choice(choices)
        return self.emit(f"{name} {a}, {b.name}", shape, list(map(function, lanes, b.lanes)))

    def compare(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        name = self.random.choice(list(RELATIONS))
        compared = Shape(self.random.choice(WIDTHS), shape.length)
        a, b = operand(compared), operand(compared)
        sides = (a.signed, b.signed) if name[0] == "s" else (a.lanes, b.lanes)
        return self.emit(f"icmp {name} {a}, {b.name}", shape, list(map(RELATIONS[name], *sides)))

    def select(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        test = operand(Shape(1, self.random.choice([0, shape.length])))
        a, b = operand(shape), operand(shape)
        lanes = [x if t else y for t, x, y in zip(test.lanes * shape.lanes, a.lanes, b.lanes)]
        return self.emit(f"select {test}, {a}, {b}", shape, lanes)

    def resize(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        width = self.random.choice([other for other in WIDTHS if other != shape.width])
        a = operand(Shape(width, shape.length))
        name = "trunc" if a.shape.width > shape.width else self.random.choice(["zext", "sext"])
        return self.emit(f"{name} {a} to {shape}", shape, a.signed if name == "sext" else a.lanes)

    def bitcast(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        bits = shape.width * shape.lanes
        length = self.random.choice([n for n in [*LENGTHS, 16, 32] if bits % max(n, 1) == 0])
        a = operand(Shape(bits // max(length, 1), length))
        return self.emit(f"bitcast {a} to {shape}", shape, shape.unpack(a.bits))

    def intrinsic(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        a, b = operand(shape), operand(shape)
        top = (1 << shape.width) - 1
        swaps = [("bswap", f"{a}", [int.from_bytes(x.to_bytes(shape.width // 8, "big"), "little")
                                    for x in a.lanes])] if shape.width % 16 == 0 else []
        choices = [
            ("smin", f"{a}, {b}", [min(pair) for pair in zip(a.signed, b.signed)]),
            ("umax", f"{a}, {b}", [max(pair) for pair in zip(a.lanes, b.lanes)]),
            ("uadd.sat", f"{a}, {b}", [min(x + y, top) for x, y in zip(a.lanes, b.lanes)]),
            ("abs", f"{a}, i1 0", [abs(x) for x in a.signed]),
            ("ctpop", f"{a}", [x.bit_count() for x in a.lanes]),
            ("ctlz", f"{a}, i1 0", [shape.width - x.bit_length() for x in a.lanes]),
            *swaps]
        # Reducing a wider amount would take a division.
        if shape.width <= 64:
            choices.append(("fshl", f"{a}, {a}, {b}", [
                (x * (top + 2) << y % shape.width) >> shape.width
                for x, y in zip(a.lanes, b.lanes)]))
        name, arguments, lanes = self.random.choice(choices)
        return self.emit(f"call {shape} @llvm.{name}({arguments})", shape, lanes)

    def shuffle(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        source = Shape(shape.width, max(self.random.choice(LENGTHS), 1))
        a, b = operand(source), operand(source)
        mask = [self.random.randrange(2 * source.length) for _ in range(shape.length)]
        spelt = f"<{shape.length} x i32> <{', '.join(f'i32 {lane}' for lane in mask)}>"
        lanes = [(a.lanes + b.lanes)[lane] for lane in mask]
        return self.emit(f"shufflevector {a}, {b}, {spelt}", shape, lanes)

    def extract(self, shape: Shape, operand: Callable[[Shape], Value]) -> Value:
        a = operand(Shape(shape.width, max(self.random.choice(LENGTHS), 1)))
        if self.random.random() < 0.5:
            name, lane = self.random.choice([("add", sum(a.lanes)), ("umax", max(a.lanes))])
            return self.emit(f"call {shape} @llvm.vector.reduce.{name}({a})", shape, [lane])
        at = self.leaf(Shape(8, 0), 0, a.shape.length - 1)
        return self.emit(f"extractelement {a}, {at}", shape, [a.lanes[at.bits]])

    def add_case(self) -> None:
        result = self.value(Shape(self.random.choice(WIDTHS), self.random.choice(LENGTHS)), 2)
        self.lines.append(f"store {result}, {self.place('%out', self.outputs, result)}")


def buffer(words: list[int]) -> str:
    return f"buffer ulong[{len(words)}] {' '.join(map(hex, words))}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("kernel", type=Path)
    parser.add_argument("test", type=Path)
    options = parser.parse_args()
    kernel = Kernel(options.seed)
    for _ in range(options.count):
        kernel.add_case()
    options.kernel.write_text("\n".join([
        'target triple = "spirv64"',
        "define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {",
        *kernel.lines, "ret void\n}\n"]))
    options.test.write_text("\n".join([
        "/*!\n[config]\nkernel_name: test\n[test]\nname: integers",
        f"arg_in: 0 {buffer([0] * len(kernel.outputs))}", f"arg_in: 1 {buffer(kernel.inputs)}",
        f"arg_out: 0 {buffer(kernel.outputs)}", "!*/\n"]))


if __name__ == "__main__":
    main()
