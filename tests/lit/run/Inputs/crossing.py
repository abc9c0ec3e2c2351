"""Writes three modules of IR whose functions call one another with random signatures.

callers.ll has `main`. Each of its calls goes to relays.ll, which jumps on to callees.ll with two
arguments exchanged. Every scalar is checked, and a wrong one ends the program with its case's
number. The types are those that C never passes: odd vectors, `byval` and small aggregates.
"""

import argparse
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

SCALARS = "i1 i7 i8 i16 i32 i48 i64 i64 i128 half float double double fp128".split()
LANES = "i1 i8 i8 i16 i24 i32 i32 i64 i128 half float float double".split()
DECLARATIONS = "declare void @expect(i32, i32)\n"
MAIN = """
declare void @exit(i32)
declare i32 @puts(ptr)
@done = constant [8 x i8] c"crossed\\00"
define void @expect(i32 %holds, i32 %case) {
  %isWrong = icmp eq i32 %holds, 0
  br i1 %isWrong, label %wrong, label %right
wrong:
  call void @exit(i32 %case)
  unreachable
right:
  ret void
}
"""


@dataclass(frozen=True)
class Shape:
    element: str
    count: int = 0
    # "<>" for a vector, "[]" for an array.
    brackets: str = ""
    attribute: str = ""

    def __str__(self) -> str:
        if not self.brackets:
            return self.element
        return f"{self.brackets[0]}{self.count} x {self.element}{self.brackets[1]}"

    @property
    def is_copied(self) -> bool:
        return self.attribute.startswith("byval")

    @property
    def parameter(self) -> str:
        return f"{'ptr' if self.is_copied else self} {self.attribute}"


def random_shape(random: Random, may_copy: bool) -> Shape:
    kind = random.randrange(10 if may_copy else 8)
    if kind < 4:
        element = random.choice(SCALARS)
        is_narrow = element in ("i1", "i8", "i16")
        return Shape(element, attribute=random.choice(["signext", "zeroext"]) * is_narrow)
    if kind < 7:
        return Shape(random.choice(LANES), random.choice([1, 2, 2, 3, 4, 5, 6, 8, 12, 16]), "<>")
    if kind < 8:
        return Shape(random.choice(["i64", "half", "float", "double"]), random.randint(1, 4), "[]")
    array = Shape(random.choice(["i8", "i32", "i64"]), random.choice([1, 3, 9, 40]), "[]")
    alignment = random.choice([8, 8, 16])
    return Shape(array.element, array.count, "[]", f"byval({array}) align {alignment}")


def random_scalar(random: Random, type_: str) -> str:
    if type_[0] == "i":
        return str(random.getrandbits(int(type_[1:])))
    if type_ == "fp128":
        return f"0xL{random.getrandbits(64):016X}4000{random.getrandbits(48):012X}"
    return "0x" + struct.pack(">d", random.randint(-999, 999) / 4).hex()


class Argument:
    def __init__(self, random: Random, shape: Shape, name: str):
        self.shape = shape
        self.name = name
        self.scalars = [random_scalar(random, shape.element) for _ in range(shape.count or 1)]

    def definition(self) -> str:
        shape, value = self.shape, self.scalars[0]
        if shape.brackets:
            members = ", ".join(f"{shape.element} {scalar}" for scalar in self.scalars)
            value = shape.brackets[0] + members + shape.brackets[1]
        return f"@{self.name} = global {shape} {value}, align 16"

    def check(self, case: int) -> Iterator[str]:
        """On the local value of its own name."""
        shape, value = self.shape, f"%{self.name}"
        if shape.is_copied:
            yield f"{value}.copy = load {shape}, ptr {value}"
            # The original is checked again afterwards.
            yield f"store volatile i8 0, ptr {value}"
            value += ".copy"
        yield from self.compare(value, case)

    def compare(self, value: str, case: int) -> Iterator[str]:
        shape = self.shape
        test = "icmp eq" if shape.element[0] == "i" else "fcmp oeq"
        for i, expected in enumerate(self.scalars):
            scalar = f"{value}.{i}" if shape.brackets else value
            if shape.brackets == "<>":
                yield f"{scalar} = extractelement {shape} {value}, i32 {i}"
            elif shape.brackets:
                yield f"{scalar} = extractvalue {shape} {value}, {i}"
            yield f"{scalar}.same = {test} {shape.element} {scalar}, {expected}"
            yield f"{scalar}.holds = zext i1 {scalar}.same to i32"
            yield f"call void @expect(i32 {scalar}.holds, i32 {case})"


def function(header: str, lines: list[str]) -> str:
    return "\n  ".join([f"define {header} {{", *lines]) + "\n}\n"


def listed(arguments: list[Argument], rest: bool = False) -> str:
    return ", ".join([f"{a.shape.parameter} %{a.name}" for a in arguments] + ["..."] * rest)


def write_case(random: Random, case: int, may_be_variadic: bool) -> tuple[str, str, str]:
    """What the case adds to each of the three modules."""
    shapes = [random_shape(random, True) for _ in range(random.randint(1, 14))]
    shapes.insert(random.randrange(len(shapes)), shapes[-1])
    named = [Argument(random, shape, f"a{case}.{i}") for i, shape in enumerate(shapes)]
    variadic = may_be_variadic and case % 2 == 0
    unnamed = [Argument(random, Shape(random.choice(["i32", "i64", "i128", "float", "double"])),
                        f"u{case}.{i}") for i in range(6 * variadic)]
    result = Argument(random, random_shape(random, False), f"r{case}")
    exchanged, twin = named.copy(), shapes.index(shapes[-1])
    exchanged[twin], exchanged[-1] = named[-1], named[twin]
    returned = f"{result.shape.attribute} {result.shape}"
    prototype = ", ".join(["ptr" if s.is_copied else str(s) for s in shapes] + ["..."] * variadic)
    call = f"%{result.name} = {{}}call {returned} ({prototype})"

    caller = [f"%{a.name} = getelementptr i8, ptr @{a.name}, i64 0" if a.shape.is_copied
              else f"%{a.name} = load {a.shape}, ptr @{a.name}" for a in named + unnamed]
    caller += [f"{call.format('')} @relay{case}({listed(named + unnamed)})", *result.check(case)]
    for copied in (a for a in named if a.shape.is_copied):
        caller += [f"%{copied.name}.kept = load {copied.shape}, ptr @{copied.name}",
                   *copied.compare(f"%{copied.name}.kept", case)]

    callee = ["%list = alloca ptr", "call void @llvm.va_start(ptr %list)"] * variadic
    callee += [f"%{a.name} = va_arg ptr %list, {a.shape}" for a in unnamed]
    callee += [line for a in named + unnamed for line in a.check(case)]
    callee += [f"%result = load {result.shape}, ptr @{result.name}", f"ret {result.shape} %result"]

    relay_header = f"{returned} @relay{case}({listed(named, variadic)})"
    callee_header = f"{returned} @callee{case}({listed(exchanged, variadic)})"
    jump = f"{call.format('musttail ')} @callee{case}({listed(exchanged, variadic)})"
    return ("\n".join([*(a.definition() for a in named + unnamed), f"declare {relay_header}",
                       function(f"void @caller{case}()", [*caller, "ret void"])]),
            f"declare {callee_header}\n"
            + function(relay_header, [jump, f"ret {result.shape} %{result.name}"]),
            f"{result.definition()}\n{function(callee_header, callee)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=30, choices=range(1, 256), metavar="N")
    parser.add_argument("--va-arg", action="store_true", help="the target has this instruction")
    options = parser.parse_args()
    random = Random(options.seed)
    cases = range(1, options.count + 1)
    callers, relays, callees = zip(*(write_case(random, case, options.va_arg) for case in cases))
    body = [*(f"call void @caller{case}()" for case in cases), "call i32 @puts(ptr @done)"]

    options.folder.mkdir(parents=True, exist_ok=True)
    main_function = function("i32 @main()", [*body, "ret i32 0"])
    (options.folder / "callers.ll").write_text("".join([MAIN, *callers, main_function]))
    (options.folder / "relays.ll").write_text("".join(relays))
    (options.folder / "callees.ll").write_text("".join([DECLARATIONS, *callees]))


if __name__ == "__main__":
    main()
