"""Random modules with no undefined behaviour, in which odd integers, floats, vectors and aggregates
flow through tangled blocks. Variables are written as allocas, and `opt` turns them into phis."""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import catalogue
import operations
import vectors
from case import Tree
from scalars import FLOATS, I8, I64, INTEGERS, NATIVE, Type, Value, constant, integer
from toolchain import NoReference

POOL_SIZE = 6
NOISE_BYTES = 512
PIPELINES = ["mem2reg", "mem2reg", "default<O1>"]


@dataclass(frozen=True)
class Composite(Type):
    """A structure, an array or a vector."""

    members: tuple[Type, ...] = ()
    vector: vectors.Vector | None = None


def any_type(random: Random, depth: int) -> Type:
    kind = random.randrange(7 if depth else 5)
    if kind < 4:
        return random.choice(random.choice([NATIVE, NATIVE[2:], INTEGERS, FLOATS]))
    if kind == 4:
        lane = random.choice([*NATIVE, integer(1), *FLOATS[1:3]])
        vector = vectors.Vector(random.choice([2, 2, 3, 4, 4, 8]), lane.name)
        return Composite(str(vector), 0, members=(lane,) * vector.count, vector=vector)
    count = random.randint(1, 3)
    if kind == 5:
        element = any_type(random, depth - 1)
        return Composite(f"[{count} x {element}]", 0, members=(element,) * count)
    members = tuple(any_type(random, depth - 1) for _ in range(count))
    return Composite(f"{{{', '.join(map(str, members))}}}", 0, members=members)


class Lanes(vectors.Case):
    """Writes a tree of vector operations into a tangle, and reads that tangle's variables."""

    def __init__(self, tangle: "Tangle") -> None:
        super().__init__(tangle.random)
        self.tangle = tangle
        self.lines, self.block, self.budget = tangle.lines, tangle.block, 2

    def masked(self, t: vectors.Vector) -> str:
        """A tangle's output has no room for it."""
        return self.load(t)

    def load(self, t: vectors.Vector) -> str:
        slots = [slot for slot, type_ in self.tangle.variables.items() if type_.name == str(t)]
        if slots and self.random.randrange(3):
            return str(self.tangle.read(self.pick(slots)))
        return super().load(t)


class Tangle(Tree):
    def __init__(self, seed: int) -> None:
        random = Random(seed)
        super().__init__(f"module.{seed}", random, operations.chooser(random))
        self.variables: dict[str, Type] = {}
        for pointer in "abc":
            offset = self.convert(self.variable(integer(7)), I64)
            self.perform(f"%{pointer} = getelementptr i8, ptr @noise.middle, {offset}")
        self.fuel = self.alloca("i8")
        self.perform(f"store i8 {random.randint(1, 6)}, ptr {self.fuel}")
        for _ in range(random.randint(2, 5)):
            type_ = any_type(random, 2)
            slot = self.alloca(type_.name)
            self.perform(f"store {type_} zeroinitializer, ptr {slot}")
            self.variables[slot] = type_
            self.assign(slot, 0)
        self.weave([f"part{index}" for index in range(random.randint(2, 7))] + ["exit"])

    def read(self, slot: str) -> Value:
        return self.emit(self.variables[slot], f"load {self.variables[slot]}, ptr {slot}")

    def member(self, whole: Value, position: int) -> Value:
        assert isinstance(whole.type, Composite)
        how = "extractelement {}, i32 {}" if whole.type.vector else "extractvalue {}, {}"
        return self.emit(whole.type.members[position], how.format(whole, position))

    def scalars(self, value: Value) -> Iterator[Value]:
        if not isinstance(value.type, Composite):
            yield value
            return
        for position in range(len(value.type.members)):
            yield from self.scalars(self.member(value, position))

    def operand(self, type_: Type) -> Value:
        if self.random.randrange(2):
            return super().operand(type_)
        value = self.read(self.random.choice(list(self.variables)))
        while isinstance(value.type, Composite):
            value = self.member(value, self.random.randrange(len(value.type.members)))
        return self.convert(value, type_)

    def changed(self, old: Value) -> Value:
        type_ = old.type
        if not isinstance(type_, Composite):
            return self.convert(self.choose(type_)(self, type_), type_)
        if type_.vector and self.random.randrange(3):
            lanes = Lanes(self)
            text = vectors.bare(lanes.value(type_.vector))
            self.block = lanes.block
            return Value(type_, text)
        position = self.random.randrange(len(type_.members))
        member = self.changed(self.member(old, position))
        how = "insertelement {}, {}, i32 {}" if type_.vector else "insertvalue {}, {}, {}"
        new = self.detour(self.emit(type_, how.format(old, member, position)))
        if self.random.randrange(4):
            return new
        return self.select(catalogue.condition(self, I8), new, old)

    def assign(self, slot: str, budget: int) -> None:
        self.budget = budget
        self.perform(f"store {self.changed(self.read(slot))}, ptr {slot}")

    def weave(self, blocks: list[str]) -> None:
        self.perform(f"br label %{blocks[0]}")
        for position, block in enumerate(blocks[:-1]):
            self.begin(block)
            self.computed.clear()
            for slot in self.random.sample(list(self.variables), self.random.randint(1, 2)):
                self.assign(slot, self.random.randrange(4))
            self.leave(blocks[:position + 1], blocks[position + 1:])
        self.begin(blocks[-1])
        self.output(self.digest())

    def leave(self, behind: list[str], ahead: list[str]) -> None:
        """Only a jump backwards takes fuel. It may enter the middle of a loop."""
        back = f"{behind[-1]}.back"
        first, *others = ahead[0], *self.random.choices([back, back, *ahead], k=4)
        if self.random.randrange(3):
            sides = self.random.sample([first, others[0]], 2)
            self.perform(f"br {catalogue.condition(self, I64)}, "
                         f"label %{sides[0]}, label %{sides[1]}")
        else:
            key = self.operand(integer(3))
            cases = (f"i3 {number - 2}, label %{label}" for number, label in enumerate(others))
            self.perform(f"switch {key}, label %{first} [{' '.join(cases)}]")
        self.begin(back)
        left = self.intrinsic("usub.sat", I8, self.emit(I8, f"load i8, ptr {self.fuel}"),
                              constant(I8, 1))
        self.perform(f"store {left}, ptr {self.fuel}")
        self.perform(f"br {self.binary('icmp eq', left, 0)}, "
                     f"label %{ahead[-1]}, label %{self.random.choice(behind)}")

    def digest(self) -> Value:
        """Every bit of every variable has a part in it."""
        total = constant(I64, 1)
        for slot in self.variables:
            for scalar in self.scalars(self.read(slot)):
                bits = self.convert(scalar, integer(scalar.type.bits))
                for start in range(0, bits.type.bits, 64):
                    word = self.convert(self.binary("lshr", bits, start) if start else bits, I64)
                    total = self.binary("add", self.binary("mul", total, 1021), word)
        return total


def check(seeds: range, work: Path, _: argparse.Namespace) -> int:
    random = Random(seeds.start)
    noise = ", ".join(f"i8 {random.choice([0, 255, 128, random.randrange(256)])}"
                      for _ in range(NOISE_BYTES))
    prelude = (f"@noise = global [{NOISE_BYTES} x i8] [{noise}]\n"
               "@noise.middle = alias i8, getelementptr (i8, ptr @noise, i64 64)\n")
    passes = random.choice(PIPELINES)

    def compare(some: list[Tangle]) -> int:
        """Counts all but those that llc cannot compile."""
        try:
            operations.compare_cases(some, seeds.start, work, POOL_SIZE, prelude, passes)
        except NoReference:
            half = len(some) // 2
            return compare(some[:half]) + compare(some[half:]) if half else 0
        return len(some)

    return compare([Tangle(seed) for seed in seeds])
